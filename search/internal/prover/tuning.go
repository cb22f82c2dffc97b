package prover

import "time"

// MaxDepth is the limit of a search.
const MaxDepth = 4096

// Off, as a depth in a [Tuning], switches a technique off.
const Off = MaxDepth + 1

// Tuning says where each technique applies. Each number is the least depth, in moves
// left to search, at which it does.
type Tuning struct {
	TableDepth   int // look positions up in the table, and store them
	PlanDepth    int // cut where one fixed plan beats every reply
	RoamDepth    int // leave one player's moves open while the others are searched
	GhostDepth   int // merge the losers' lines by their heads
	CounterDepth int // try first the countermove to where the nearest opponent stands
	SplitDepth   int // share moves with other threads
	DeepenDepth  int // search shallower depths first
	GuessDepth   int // guess the value from further down the last best line
}

// Stats count the work of a search, or of one of its threads.
type Stats struct {
	Nodes  uint64 // positions visited, leaves included
	Floods uint64 // calls of the kernel

	TableProbes, TableHits uint64 // look-ups, and those that found the position
	TableCuts              uint64 // hits that settled the position
	PlanTries, PlanCuts    uint64
	RoamTries, RoamCuts    uint64
	GhostTries, GhostCuts  uint64

	Splits uint64        // moves that it has shown to other threads as under way
	Steals uint64        // results that it has taken from other threads or processes
	Idle   time.Duration // for which it had no question to work on
}

// Add adds other's counts to s.
func (s *Stats) Add(other Stats) {
	s.Nodes += other.Nodes
	s.Floods += other.Floods
	s.TableProbes += other.TableProbes
	s.TableHits += other.TableHits
	s.TableCuts += other.TableCuts
	s.PlanTries += other.PlanTries
	s.PlanCuts += other.PlanCuts
	s.RoamTries += other.RoamTries
	s.RoamCuts += other.RoamCuts
	s.GhostTries += other.GhostTries
	s.GhostCuts += other.GhostCuts
	s.Splits += other.Splits
	s.Steals += other.Steals
	s.Idle += other.Idle
}
