package strong

import "github.com/tron/tron/bitboard"

// history holds how well each move of each player from each cell has done lately.
type history struct {
	scores        [][4]int32
	width, height int
}

// fit keeps the scores if they are for such a game.
func (h *history) fit(s bitboard.Setup) {
	if n := len(s.Order) * s.Width * s.Height; h.width != s.Width || len(h.scores) != n {
		*h = history{make([][4]int32, n), s.Width, s.Height}
	}
}

type moveList struct {
	moves  [4]bitboard.Move
	count  int
	scores *[4]int32
}

// ordered returns the moves with first in front, and then the more successful.
func (h *history) ordered(p *bitboard.Position, moves bitboard.MoveSet, first bitboard.Move) (l moveList) {
	head := p.Head(p.Mover())
	l.scores = &h.scores[(p.Mover()*h.height+head.Y)*h.width+head.X]
	for ; moves != 0; moves &= moves - 1 {
		m, i := moves.First(), l.count
		for ; i > 0 && l.moves[i-1] != first && (m == first || l.scores[m%4] > l.scores[l.moves[i-1]%4]); i-- {
			l.moves[i] = l.moves[i-1]
		}
		l.moves[i] = m
		l.count++
	}
	return l
}

// reward notes that move i of a list beat those before it. Old scores fade, and
// the faster the deeper the search was.
func (h *history) reward(l *moveList, i, depth int) {
	const most = 1 << 12
	pull := int32(min(max(depth, 1), 12))
	for j, m := range l.moves[:i+1] {
		goal := int32(-most)
		if j == i {
			goal = most
		}
		l.scores[m%4] += (goal - l.scores[m%4]) * pull / 16
	}
}

// idleMove keeps to the walls by Warnsdorff's rule, fewest exits first, and out of dead ends.
func idleMove(p *bitboard.Position) bitboard.Move {
	free, head, best, fewest := p.Free(), p.Head(p.Mover()), bitboard.Out, 5
	for m := range p.Moves().All() {
		exits := 0
		for next := range bitboard.Out {
			if free.Has(head.Step(m).Step(next)) {
				exits++
			}
		}
		if rank := (exits + 3) % 4; rank < fewest {
			best, fewest = m, rank
		}
	}
	return best
}
