package reference

import (
	"math"
	"slices"
)

// Result is what a search finds.
type Result struct {
	Best       byte         // the first move that reaches Value, or Out
	Value      int          // what the coalition can make sure of
	MoveValues map[byte]int // the value of each move but Out; only from Minimax
	Leaves     int          // positions scored
}

// Minimax is [Node.Minimax] for the territory of the coalition that is to move.
func (g Game) Minimax(depth int) Result {
	return g.Root(Question{Coalition: g.order[g.mover], Depth: depth}).Minimax()
}

// AlphaBeta is [Node.AlphaBeta] for the territory of the coalition that is to move.
func (g Game) AlphaBeta(depth int) Result {
	return g.Root(Question{Coalition: g.order[g.mover], Depth: depth}).AlphaBeta()
}

// Minimax searches every line. It defines the value and the move.
func (n Node) Minimax() Result {
	moves := n.Moves()
	if len(moves) == 0 {
		return Result{Best: Out, Value: n.Value(), Leaves: 1}
	}
	r := Result{MoveValues: map[byte]int{}}
	var values []int
	for _, move := range moves {
		below := n.After(move).Minimax()
		values = append(values, below.Value)
		r.MoveValues[move] = below.Value
		r.Leaves += below.Leaves
	}
	delete(r.MoveValues, Out)
	r.Value = slices.Min(values)
	if n.Ours() {
		r.Value = slices.Max(values)
	}
	r.Best = moves[slices.Index(values, r.Value)]
	return r
}

// AlphaBeta finds the value and the move of [Node.Minimax] with textbook
// pruning, for depths that the full tree cannot reach.
func (n Node) AlphaBeta() Result { return n.Within(math.MinInt, math.MaxInt) }

// Within is [Node.AlphaBeta] with the value held to the range from alpha to beta.
func (n Node) Within(alpha, beta int) Result {
	moves := n.Moves()
	if len(moves) == 0 {
		return Result{Best: Out, Value: min(max(n.Value(), alpha), beta), Leaves: 1}
	}
	r := Result{Best: moves[0], Value: beta}
	if n.Ours() {
		r.Value = alpha
	}
	for _, move := range moves {
		below := n.After(move).Within(alpha, beta)
		r.Leaves += below.Leaves
		if below.Value != r.Value { // Held to the range, it can only be better for the mover.
			r.Best, r.Value = move, below.Value
		}
		if n.Ours() {
			alpha = r.Value
		} else {
			beta = r.Value
		}
		if alpha == beta {
			break
		}
	}
	return r
}

// PlayOut plays the game to its end, each coalition searching to its own
// depth. It returns the last position and the letters of the moves.
func (g Game) PlayOut(depths []int, search func(Game, int) Result) (Game, string) {
	var moves []byte
	for {
		if _, over := g.Winner(); over {
			return g, string(moves)
		}
		move := search(g, depths[g.order[g.mover]]).Best
		g, moves = g.After(move), append(moves, move)
	}
}
