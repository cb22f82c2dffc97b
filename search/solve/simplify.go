package solve

import (
	"iter"
	"math/bits"
)

func seats(set uint32) iter.Seq[int] {
	return func(yield func(int) bool) {
		for ; set != 0 && yield(bits.TrailingZeros32(set)%round); set &= set - 1 {
		}
	}
}

// simplify drops the cells that nobody can reach and the players that are alone.
// It returns the winner if the lengths of paths are enough to tell.
func (w *worker[S]) simplify(s *state[S]) (winner side, settled bool) {
	var none, reached, contested S
	for seat := range seats(s.active) {
		cells := w.heads[seat].reach(s.live)
		w.reach[seat], contested, reached = cells, contested.or(reached.and(cells)), reached.or(cells)
	}
	s.live = reached
	var alone uint32
	for seat := range seats(s.active) {
		if w.reach[seat].and(contested) == none {
			alone |= 1 << seat
		}
	}
	if alone == 0 && s.deadline < s.now { // the usual case
		return w.oneSide(s.active)
	}
	for seat := range seats(s.active) {
		w.most[seat] = w.quickBound(w.heads[seat], w.reach[seat])
	}
	for {
		if winner, settled = w.outlasts(s, alone); settled || w.halted {
			return winner, true
		}
		if alone == 0 {
			return 0, false
		}
		alone &^= 1 << w.retire(s, alone)
	}
}

// oneSide reports whether all of some seats are of one side, and which.
func (w *worker[S]) oneSide(active uint32) (side, bool) {
	if active&w.others == 0 {
		return 0, true
	}
	return 1, active&^w.others == 0
}

// outlasts returns a side that is sure to outlast the other: through a player that has
// left the state already, or through the path of one that is alone.
func (w *worker[S]) outlasts(s *state[S], alone uint32) (winner side, sure bool) {
	latest := [2]turn{-1, -1} // that each side can hope for
	for seat := range seats(s.active) {
		latest[w.sides[seat]%2] = max(latest[w.sides[seat]%2], s.now.end(seat, w.most[seat]))
	}
	if s.deadline > latest[1-s.leader] {
		return s.leader, true
	}
	latest[s.leader] = max(latest[s.leader], s.deadline)
	for seat := range seats(alone) {
		if need := s.now.toOutlast(seat, latest[1-w.sides[seat]]); need <= w.most[seat] {
			if w.canWalk(w.heads[seat], w.reach[seat], need) {
				return w.sides[seat], true
			}
			w.most[seat] = need - 1
		}
	}
	return 0, false
}

// retire takes the lone player with the least room out of the state, and returns
// its seat. The small region is the cheap one, and may settle the others.
func (w *worker[S]) retire(s *state[S], alone uint32) int {
	seat := bits.TrailingZeros32(alone)
	for other := range seats(alone) {
		if w.most[other] < w.most[seat] {
			seat = other
		}
	}
	// A path that ends before the deadline does not matter, however long it is.
	for steps := w.most[seat]; steps >= s.now.toOutlast(seat, s.deadline) && !w.halted; steps-- {
		if w.canWalk(w.heads[seat], w.reach[seat], steps) {
			s.deadline, s.leader = s.now.end(seat, steps), w.sides[seat]
			break
		}
	}
	s.active &^= 1 << seat
	s.live = s.live.without(w.reach[seat])
	return seat
}
