package search

import (
	"sync/atomic"

	"github.com/tron/tron/bitboard"
)

// The countermove heuristic picks the first move of the side that is expected to
// win. Almost any decent move cuts there, so the history is content with one that
// just holds. But a move that punishes the rival's last step widens the lead, and
// plans then cut much sooner. So the first try is the move that takes the most
// territory at once. It is worked out once for each pair of heads, and is replaced
// when another move has to make the cut.

const (
	// Working a countermove out pays only above so many rounds, in a search of so many nodes.
	counterRounds = 3
	counterNodes  = 5000

	// Further from the leaves of a narrow tree, a greedy move would upset a strategy that works.
	narrowCounterDepth = 24
)

// A counterTable holds a set of moves in the low four bits of each slot, below a
// check of its key. The history chooses among them. A wrong match only costs time.
type counterTable []uint16

// maxSlots keeps a table of countermoves or failures in a core's own cache.
const maxSlots = 1 << 15

// counterSlot returns the slot for the mover of a ply, and the check that it should hold.
func (w *worker) counterSlot(ply int, exits bitboard.MoveSet) (slot int, check uint16) {
	here := &w.plies[ply]
	mover := uint64(here.history) + uint64(w.cursor.Head(ply))
	rival := uint64(w.cursor.Head(ply + int(here.rival)))
	key := (mover<<20 | rival<<4 | uint64(exits)) * 0x9e3779b97f4a7c15
	return int(key>>49) & (len(w.counters) - 1), uint16(key>>32) &^ 15
}

// counterMoves returns the exits that are known to answer the rival best, if any are.
func (w *worker) counterMoves(ply int, exits bitboard.MoveSet) bitboard.MoveSet {
	slot, check := w.counterSlot(ply, exits)
	if w.counters[slot]&^15 != check {
		return 0
	}
	return bitboard.MoveSet(w.counters[slot]) & exits
}

// storeCounterMoves notes the moves that answer the rival best.
func (w *worker) storeCounterMoves(ply, depth int, exits, best bitboard.MoveSet) {
	slot, check := w.counterSlot(ply, exits)
	w.counters[slot] = check | uint16(best)
	if w.pool != nil && depth >= poolDepth {
		w.pool[slot].Store(uint32(w.counters[slot]))
	}
}

// A counterPool is the countermoves that all threads share. Without it each would
// have to make the same mistakes for itself.
type counterPool [maxSlots]atomic.Uint32

// Nearer the leaves, writes would be so many that the pool left every core's cache.
const poolDepth = 6

// poolCounters starts the pool for a search. Only the main thread may be running.
func (e *Engine) poolCounters() {
	if e.pool == nil {
		e.pool = new(counterPool)
	}
	*e.pool = counterPool{}
	e.main.pool = e.pool
}

// adoptCounterMoves takes over what the pool holds for the mover of a ply.
func (w *worker) adoptCounterMoves(ply int, exits bitboard.MoveSet) {
	slot, check := w.counterSlot(ply, exits)
	pooled := uint16(w.pool[slot].Load())
	if pooled&^15 == check && pooled != 0 {
		w.counters[slot] = pooled
	}
}

// findCounterMoves works out and stores the exits that take the most territory at once.
func (w *worker) findCounterMoves(ply, depth int, exits bitboard.MoveSet) (best bitboard.MoveSet) {
	ours := w.plies[ply].ours
	most := worst(ours)
	for m := range exits.All() {
		value := w.try(ply, 1, m, 0, 0)
		if value == most {
			best |= 1 << m
		} else if value == better(ours, value, most) {
			best, most = 1<<m, value
		}
	}
	w.storeCounterMoves(ply, depth, exits, best)
	return best
}

// counterFirst puts the best countermove at the front of the moves.
func (w *worker) counterFirst(ply, depth int, exits bitboard.MoveSet, moves moveList) moveList {
	if w.pool != nil && depth >= poolDepth {
		w.adoptCounterMoves(ply, exits)
	}
	best := w.counterMoves(ply, exits)
	if best == 0 {
		dear := depth > counterRounds*w.seats && w.stats.Nodes >= counterNodes
		upsetting := w.narrow && depth > narrowCounterDepth
		if !dear || upsetting || w.weWin != w.plies[ply].ours {
			return moves
		}
		best = w.findCounterMoves(ply, depth, exits)
	}
	if best.Has(moves.first()) {
		return moves
	}
	return moves.startingWith(w.ordered(ply, w.cursor.Head(ply), best).first())
}
