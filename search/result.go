package search

import (
	"time"

	"github.com/tron/tron/bitboard"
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

// Stats count the work of a search, or of one of its threads.
type Stats struct {
	Nodes  uint64 // positions visited, leaves included
	Floods uint64 // calls of the kernel

	TableProbes, TableHits uint64 // look-ups, and those that found the position
	TableCuts              uint64 // hits that settled the position
	ReachCuts              uint64
	PlanTries, PlanCuts    uint64
	RoamTries, RoamCuts    uint64
	Sketches               uint64 // inexact searches for a guess; their nodes count too

	Splits uint64        // positions whose moves were offered to other threads
	Steals uint64        // moves taken from other threads
	Idle   time.Duration // spent waiting for work
}

// Add adds other's counts to s.
func (s *Stats) Add(other Stats) {
	s.Nodes += other.Nodes
	s.Floods += other.Floods
	s.TableProbes += other.TableProbes
	s.TableHits += other.TableHits
	s.TableCuts += other.TableCuts
	s.ReachCuts += other.ReachCuts
	s.PlanTries += other.PlanTries
	s.PlanCuts += other.PlanCuts
	s.RoamTries += other.RoamTries
	s.RoamCuts += other.RoamCuts
	s.Sketches += other.Sketches
	s.Splits += other.Splits
	s.Steals += other.Steals
	s.Idle += other.Idle
}
