package reference

// Win is the margin of a game that is won at once. Each turn until the win takes one off.
const Win = 10000

// A Question says what a search is to find.
type Question struct {
	Coalition int  // whose value it is; all the others are one enemy
	Depth     int  // in turns, at least one
	Margin    bool // the value is the margin, and not the territory
}

// A Node is a position in the tree of a search.
type Node struct {
	game     Game
	question Question
	seated   []bool // the players that live at the root, and so have turns
	turns    int    // from the root to the last move or elimination
	passes   int    // the turns since then, of players that were eliminated below the root
}

// Root returns the root of the tree for a question.
func (g Game) Root(q Question) Node { return Node{game: g, question: q, seated: g.alive} }

// Ours reports whether the mover is of the question's coalition, and so maximises.
func (n Node) Ours() bool { return n.game.order[n.game.mover] == n.question.Coalition }

// Left returns the turns that are left to search.
func (n Node) Left() int { return max(n.question.Depth-n.turns-n.passes, 0) }

// WithLeft returns the node as a search would meet it that has so many turns left there.
func (n Node) WithLeft(turns int) Node {
	n.question.Depth = n.turns + n.passes + turns
	return n
}

// Moves returns the moves that the search looks at. A leaf has none.
func (n Node) Moves() []byte {
	if n.Left() == 0 {
		return nil
	}
	moves := n.game.Moves()
	if !n.question.Margin {
		return moves
	}
	if ours, theirs := n.living(); ours == 0 || theirs == 0 {
		return nil
	}
	if len(moves) == 0 {
		return []byte{Out}
	}
	return moves
}

// After returns the node after one of [Node.Moves], and after the passes that follow it.
func (n Node) After(move byte) Node {
	player := n.game.mover
	n.game = n.game.After(move)
	n.turns += n.passes + 1
	n.passes = 0
	for {
		player = (player + 1) % len(n.seated)
		if player == n.game.mover {
			return n
		}
		if n.seated[player] {
			n.passes++
		}
	}
}

// Value returns what the node is worth as a leaf.
func (n Node) Value() int {
	if !n.question.Margin {
		return n.game.Score(n.question.Coalition)
	}
	ours, theirs := n.living()
	if theirs == 0 {
		return Win - n.turns
	}
	if ours == 0 {
		return n.turns - Win
	}
	margin := 0
	for player, cells := range n.game.Territory() {
		if n.game.order[player] == n.question.Coalition {
			margin += cells
		} else {
			margin -= cells
		}
	}
	return margin
}

// living counts the living players in the question's coalition, and outside it.
func (n Node) living() (ours, theirs int) {
	for _, coalition := range n.game.survivors() {
		if coalition == n.question.Coalition {
			ours++
		} else {
			theirs++
		}
	}
	return ours, theirs
}
