package strong

import (
	"fmt"
)

// Weights say what a position is worth and where the search spends its time.
// Where the value is learned, odds of e to 1 are worth 250; elsewhere a cell in the
// open is worth about 100. The defaults may change as they are tuned.
type Weights struct {
	Draw int // how much worse a draw is than an even position

	// These are for two players.
	Sealed     int // a step, once neither can reach the other
	SealedEdge int // two cells side by side, then
	Sure       int // the lead at which such a position is searched no further
	Margin     int // for each round of depth: how far a position may lie outside the window and be searched
	Reduce     int // the least rounds of depth at which later moves are first searched a round less; 0 for none

	// These are for more than two players under the classic rules.
	Cell      int // a cell of the best chain of chambers in a player's territory
	Step      int // a step that the checkerboard allows in that chain
	Edge      int // two cells of it side by side
	Rush      int // percent that a chamber keeps if the player must hurry through it to the front
	Mate      int // percent that a side's players count, other than its best
	Rival     int // percent that the others count, while they are several coalitions
	Front     int // a cell of ours beside theirs, then
	Selfish   int // percent of its best territory that such an opponent is expected to keep with its move
	BestReply int // 1 if, between two turns of ours, only one opponent may leave its usual move

	// These are for more than two players under CodinGame's rules.
	Place   int // percent of a first place that it is worth to outlast one rival
	Room    int // percent of a first place that it is worth to have room to fill the whole grid
	Explore int // thousandths by which doubt counts in the choice of a line to sample
	Greed   int // percent that a position's best move counts, beside the mean of its samples
	Outlive int // percent of its steps that a player whose trail may vanish is expected to make
	Exit    int // steps that it gives up, alone in a region, to keep a way to such a trail

	Solve int // the most cells in play at which the exact solver is tried
}

// DefaultWeights returns the weights that have done best in matches.
func DefaultWeights() Weights {
	return Weights{
		Cell: 15, Step: 25, Edge: 30, Rush: 70, Draw: 100,
		Sealed: 400, SealedEdge: 20, Sure: 1000, Margin: 1000, Reduce: 2,
		Mate: 30, Rival: 10, Front: 70, Selfish: 92, BestReply: 1,
		Place: 15, Room: 10, Explore: 320, Greed: 20, Outlive: 80, Exit: 15,
		Solve: 36,
	}
}

// A weight is one field of [Weights], by its name in a bot's spec.
type weight struct {
	Name  string
	Value *int // from 0 to Max
	Max   int
}

// All lists the weights, each with its Name, a pointer to its Value, and its Max.
func (w *Weights) All() []weight {
	return []weight{
		{"cell", &w.Cell, 1000},
		{"step", &w.Step, 1000},
		{"edge", &w.Edge, 1000},
		{"rush", &w.Rush, 100},
		{"draw", &w.Draw, 1e6},
		{"sealed", &w.Sealed, 5000},
		{"sealed-edge", &w.SealedEdge, 1000},
		{"sure", &w.Sure, 1e6},
		{"margin", &w.Margin, 1e6},
		{"reduce", &w.Reduce, 1000},
		{"mate", &w.Mate, 100},
		{"rival", &w.Rival, 100},
		{"front", &w.Front, 1000},
		{"selfish", &w.Selfish, 100},
		{"best-reply", &w.BestReply, 1},
		{"outlive", &w.Outlive, 1000},
		{"exit", &w.Exit, 1000},
		{"solve", &w.Solve, 4096},
		{"place", &w.Place, 1000},
		{"room", &w.Room, 1000},
		{"explore", &w.Explore, 10000},
		{"greed", &w.Greed, 100},
	}
}

func (w Weights) check() error {
	for _, known := range w.All() {
		if *known.Value < 0 || *known.Value > known.Max {
			return fmt.Errorf("%s=%d is not allowed; give a whole number from 0 to %d", known.Name, *known.Value, known.Max)
		}
	}
	return nil
}
