package strong

import (
	"github.com/tron/tron/bitboard"
	"github.com/tron/tron/search/internal/table"
)

// An entry is what a search found in a position.
type entry struct {
	value, depth int
	bounds       uint64
	move         bitboard.Move
}

// The bounds that a value can be.
const (
	atLeast = 1 << iota
	atMost
	boundBits = iota
)

func newEntry(value int, move bitboard.Move, depth, alpha, beta int) entry {
	e := entry{value: value, depth: depth, move: move}
	if value > alpha {
		e.bounds |= atLeast
	}
	if value < beta {
		e.bounds |= atMost
	}
	return e
}

func (e entry) settles(depth, alpha, beta int) bool {
	return e.depth >= depth && (e.bounds == atLeast|atMost || e.bounds == atLeast && e.value >= beta || e.bounds == atMost && e.value <= alpha)
}

func (w *worker) key(replied bool) uint64 {
	if replied {
		return ^w.position.Hash() ^ w.salt
	}
	return w.position.Hash() ^ w.salt
}

func (w *worker) recall(ply int, replied bool) entry {
	if w.table != nil {
		if e, ok := w.table.Load(w.key(replied)); ok {
			return entry{later(int(e.Known>>boundBits)-infinity, ply), e.Depth, e.Known & (atLeast | atMost), e.Move}
		}
	}
	return entry{move: bitboard.Out}
}

func (w *worker) remember(ply int, replied bool, e entry) {
	if w.table != nil {
		known := uint64(later(e.value, -ply)+infinity)<<boundBits | e.bounds
		w.table.Store(w.key(replied), table.Entry{Known: known, Depth: e.depth, Move: e.move})
	}
}

// later puts a win or a loss off by some turns. The table counts them from its
// own position, and the search from the root.
func later(value, turns int) int {
	switch {
	case value > mostEstimate:
		return value - turns
	case value < -mostEstimate:
		return value + turns
	}
	return value
}
