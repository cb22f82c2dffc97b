package search

import (
	"time"

	"github.com/tron/tron/bitboard"
	"github.com/tron/tron/search/internal/prover"
)

// Query says how far to search, and what to report. With neither a depth nor a
// time, the search goes on until its context ends or nothing is left to find.
// Depth 1 is always finished, whatever the time and the context.
type Query struct {
	Depth    int           // in single moves; 0 for no limit
	Time     time.Duration // 0 for no limit
	AllMoves bool          // find the exact value of every move, not only the best
	OnDepth  func(Result)  // called with each finished depth, without Result.Threads
	Journal  Journal       // if not nil, the search goes on from its notes, and adds to them
	Notice   func(string)  // if not nil, it is told of notes that have to be proved again
}

// Result is the outcome of the deepest depth that a search finished.
type Result struct {
	Best       bitboard.Move // Out if the mover is shut in
	Value      int
	Depth      int
	PV         bitboard.Line         // a best line, or the start of one
	MoveValues map[bitboard.Move]int // only with Query.AllMoves

	// These cover the whole search, with any unfinished depth. Counts repeat
	// only for a new engine with one thread.
	Stats
	Time    time.Duration
	Threads []Stats // of each thread that took part
}

// Stats count the work of a search, or of one of its threads: Nodes, Floods, and the
// tries and cuts of each technique.
type Stats = prover.Stats
