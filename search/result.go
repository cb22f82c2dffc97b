package search

import (
	"time"

	"github.com/tron/tron/bitboard"
	"github.com/tron/tron/search/internal/prover"
)

// Result is the outcome of the deepest depth that a search finished.
type Result struct {
	Best       bitboard.Move // Out if the mover is shut in
	Value      int
	Depth      int
	PV         bitboard.Line         // a best line, or the start of one; players who are out have no turns in it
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

// A Cut is a bound that a search has relied on without searching the position: after Line, with
// Depth turns left, the value lies from Low to High. Its Kind prints as table, entry (one that
// the table keeps), plan, roam, ghost, thread or note. A decided value counts its turns from the root of the search.
type Cut = prover.Cut
