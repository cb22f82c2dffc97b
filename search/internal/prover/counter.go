package prover

import (
	"sync/atomic"

	"github.com/tron/tron/bitboard"
)

// The countermove heuristic picks the first move by where the nearest opponent stands.
//
// For the side that is expected to win, almost any decent move cuts, so the history is
// content with one that just holds. But a move that punishes the rival's last step widens
// the lead, and plans then cut much sooner. So the first try is the move that takes the
// most territory at once. It is worked out once for each pair of heads, and is replaced
// when another move has to make the cut.
//
// Each slot holds a set of moves in its low four bits, below a check of its key.
// A wrong match only costs time. All threads share the slots, which seldom change.
type counters [1 << 15]atomic.Uint32

// Working a countermove out pays only with more than so many rounds left.
const counterRounds = 3

// counterSlot returns the slot for the mover of a ply, and the check that it should hold.
func (w *worker) counterSlot(ply int, exits bitboard.MoveSet) (slot *atomic.Uint32, check uint32) {
	key := (uint64(w.place(ply))<<20 | uint64(w.rival(ply))<<4 | uint64(exits)) * golden
	return &w.learnt.counters[key>>49], uint32(key>>32) & 0xfff0
}

// rival returns the head of the opponent who is nearest to the mover of a ply, and does not roam.
func (w *worker) rival(ply int) (rival bitboard.Square) {
	if w.seats == 2 {
		return w.cursor.Head(ply + 1)
	}
	head, ours, nearest := w.cursor.Head(ply), w.frames[ply].ours, Infinity
	roamers := w.frames[ply].roamers
	for other := ply + 1; other < ply+w.seats; other++ {
		f := &w.frames[other]
		if f.ours == ours || roamers&f.seat != 0 {
			continue
		}
		if distance := head.Distance(w.cursor.Head(other)); distance <= nearest {
			nearest, rival = distance, w.cursor.Head(other)
		}
	}
	return rival
}

// order returns the moves of a ply, the most promising first.
func (w *worker) order(ply, depth int, exits bitboard.MoveSet, favoured bool) MoveList {
	moves := w.learnt.history.order(w.place(ply), exits)
	if depth < w.tuning.CounterDepth || moves.Rest().Empty() || w.relaxation.ghosts {
		return moves
	}
	slot, check := w.counterSlot(ply, exits)
	known := slot.Load()
	if known&^15 != check {
		if !favoured || depth <= counterRounds*w.seats {
			return moves
		}
		known = check | uint32(w.greediest(ply, exits))
		slot.Store(known)
	}
	best := bitboard.MoveSet(known) & exits
	if best.Has(moves.First()) {
		return moves
	}
	return moves.StartingWith(w.learnt.history.order(w.place(ply), best).First())
}

// greediest returns the exits that take the most territory at once.
func (w *worker) greediest(ply int, exits bitboard.MoveSet) (best bitboard.MoveSet) {
	ours := w.frames[ply].ours
	most := worst(ours)
	for m := range exits.All() {
		value := w.leafAfter(ply, m)
		if value == most {
			best |= 1 << m
		} else if value == better(ours, value, most) {
			best, most = 1<<m, value
		}
	}
	return best
}

// reward notes that a move has cut at a ply. If another had to fail first, it becomes the countermove.
func (w *worker) reward(ply int, exits bitboard.MoveSet, m bitboard.Move, first bool) {
	// A ghost may walk over its own trail, so its best moves would mislead the real game.
	ghosts := w.relaxation.ghosts
	if !ghosts || w.frames[ply].ours != w.relaxation.losers {
		w.learnt.history.promote(w.place(ply), m)
	}
	if !first && !ghosts {
		slot, check := w.counterSlot(ply, exits)
		slot.Store(check | 1<<m)
	}
}
