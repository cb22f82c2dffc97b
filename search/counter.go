package search

import "github.com/tron/tron/bitboard"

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
type counterTable [1 << 15]uint16

// counterSlot returns the slot for the mover of a ply, and the check that it should hold.
func (w *worker) counterSlot(ply int, exits bitboard.MoveSet) (slot *uint16, check uint16) {
	here := &w.plies[ply]
	mover := uint64(here.history) + uint64(w.cursor.Head(ply))
	rival := uint64(w.cursor.Head(ply + int(here.rival)))
	key := (mover<<20 | rival<<4 | uint64(exits)) * 0x9e3779b97f4a7c15
	return &w.counters[key>>49], uint16(key>>32) &^ 15
}

// counterMoves returns the exits that are known to answer the rival best, if any are.
func (w *worker) counterMoves(ply int, exits bitboard.MoveSet) bitboard.MoveSet {
	slot, check := w.counterSlot(ply, exits)
	if *slot&^15 != check {
		return 0
	}
	return bitboard.MoveSet(*slot) & exits
}

// findCounterMoves works out and stores the exits that take the most territory at once.
func (w *worker) findCounterMoves(ply int, exits bitboard.MoveSet) (best bitboard.MoveSet) {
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
	slot, check := w.counterSlot(ply, exits)
	*slot = check | uint16(best)
	return best
}

// counterFirst puts the best countermove at the front of the moves.
func (w *worker) counterFirst(ply, depth int, exits bitboard.MoveSet, moves moveList) moveList {
	best := w.counterMoves(ply, exits)
	if best == 0 {
		dear := depth > counterRounds*w.seats && w.stats.Nodes >= counterNodes
		upsetting := w.narrow && depth > narrowCounterDepth
		if !dear || upsetting || w.weWin != w.plies[ply].ours {
			return moves
		}
		best = w.findCounterMoves(ply, exits)
	}
	if best.Has(moves.first()) {
		return moves
	}
	return moves.startingWith(w.ordered(ply, w.cursor.Head(ply), best).first())
}

// correctCounterMove notes that m cut after other moves had failed.
func (w *worker) correctCounterMove(ply int, m bitboard.Move) {
	slot, check := w.counterSlot(ply, w.cursor.Exits(w.cursor.Head(ply)))
	*slot = check | 1<<m
}
