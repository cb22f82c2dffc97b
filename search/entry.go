package search

import (
	"github.com/tron/tron/bitboard"
	"github.com/tron/tron/search/internal/table"
)

// An entry is what is known of a position at one depth.
type entry struct {
	low, high, depth int
	move             bitboard.Move
}

// settles returns what search would, if the bounds alone tell.
func (e entry) settles(alpha, beta int) (value int, settled bool) {
	if e.high <= alpha {
		return e.high, true
	}
	return e.low, e.low >= beta || e.low == e.high
}

func (e entry) stored() table.Entry {
	return table.Entry{Known: uint64(e.low) | uint64(e.high)<<16, Depth: e.depth, Move: e.move}
}

func entryOf(e table.Entry) entry {
	return entry{int(uint16(e.Known)), int(e.Known >> 16), e.Depth, e.Move}
}

// learn adds the result of a search between alpha and beta.
func (e *entry) learn(ours bool, alpha, beta, value int, best bitboard.Move) {
	if value > alpha {
		e.low = max(e.low, value)
	}
	if value < beta {
		e.high = min(e.high, max(value, 0)) // A try at roaming may fail with -1.
	}
	if ours && value > alpha || !ours && value < beta {
		e.move = best
	}
}
