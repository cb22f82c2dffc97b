package solve

import "math/bits"

// The order of the moves changes no result, but nearly all of the time: a proof
// needs just one move wherever the winner is to play.

type move[S any] struct {
	to    S
	score int
}

// insert adds a move to the first n of a list, which has the best first.
func insert[S any](moves *[4]move[S], n int, m move[S]) int {
	i := n
	for ; i > 0 && moves[i-1].score < m.score; i-- {
		moves[i] = moves[i-1]
	}
	moves[i] = m
	return n + 1
}

const (
	farAhead    = 1 << 20
	deepestLook = 9
)

// bestFirst lists the mover's moves by the room that they keep for its side. The
// larger the proof below, the further it pays to look ahead.
func (w *worker[S]) bestFirst(s *state[S], moves *[4]move[S]) (n int) {
	var none S
	seat := s.now.seat()
	from := w.heads[seat]
	rest := from.exits(s.live)
	if s.now == 0 {
		rest = rest.without(w.mirrored)
	}
	if rest.count() == 1 {
		return insert(moves, 0, move[S]{to: rest})
	}
	depth := 0
	if _, unopposed := w.oneSide(s.active); !unopposed {
		depth = min(max(s.live.count()/8-3, 0), deepestLook)
		if cost[S]() > 1 { // floods are too slow there
			depth = min(depth, 1)
		}
	}
	for rest != none {
		to := none.cell(rest.first())
		rest, w.heads[seat] = rest.without(to), to
		score := w.lookAhead(s.live.without(to), s.active, s.now+1, w.sides[seat], depth, -farAhead, farAhead)
		n = insert(moves, n, move[S]{to, score})
	}
	w.heads[seat] = from
	return n
}

// lookAhead is alpha-beta on the room of one side. A player without a move passes.
func (w *worker[S]) lookAhead(live S, active uint32, now turn, us side, depth, alpha, beta int) int {
	var none S
	now = now.nextOf(active)
	if depth == 0 {
		return w.lead(live, active, now, us)
	}
	seat := now.seat()
	from := w.heads[seat]
	rest := from.exits(live)
	if rest == none {
		return w.lookAhead(live, active, now+1, us, depth-1, alpha, beta)
	}
	for rest != none && alpha < beta {
		to := none.cell(rest.first())
		rest, w.heads[seat] = rest.without(to), to
		if score := w.lookAhead(live.without(to), active, now+1, us, depth-1, alpha, beta); w.sides[seat] == us {
			alpha = max(alpha, score)
		} else {
			beta = min(beta, score)
		}
	}
	if w.heads[seat] = from; w.sides[seat] == us {
		return min(alpha, beta)
	}
	return max(alpha, beta)
}

// lead returns how much more room a side has in its territory than the other.
func (w *worker[S]) lead(live S, active uint32, now turn, us side) int {
	var sides [round]side
	n := 0
	for rest := bits.RotateLeft32(active, -now.seat()); rest != 0; rest &= rest - 1 {
		seat := (now.seat() + bits.TrailingZeros32(rest)) % round
		w.reach[n], sides[n] = w.heads[seat], w.sides[seat]
		n++
	}
	live.share(w.reach[:n])
	var room [2]int
	for i, cells := range w.reach[:n] {
		room[sides[i]%2] += cells.room()
	}
	return room[us%2] - room[1-us%2]
}
