package strong

import (
	"fmt"
	"strconv"
	"strings"
)

// Weights say what a position is worth and where the search spends its time.
// A cell in the open is worth about 100. The defaults may change as they are tuned.
type Weights struct {
	Cell int // a cell of the best chain of chambers in a player's territory
	Step int // a step that the checkerboard allows in that chain
	Edge int // two cells of it side by side
	Rush int // percent that a chamber keeps if the player must hurry through it to the front

	Sealed     int // a step, once no player can reach another
	SealedEdge int // two cells side by side, then
	Sure       int // the lead at which such a position is searched no further

	Mate  int // percent that a side's players count, other than its best
	Rival int // percent that the other side counts, while it is several coalitions
	Out   int // an eliminated opponent
	Draw  int // how much worse a draw is than an even position

	Margin    int // for each two moves of depth: how far a position may lie outside the window and be searched
	Reduce    int // the least depth at which later moves are first searched less deep; 0 for none
	BestReply int // 1 if, between two turns of ours, only one opponent may leave its usual move
	Solve     int // the most cells in play at which the exact solver is tried
}

// DefaultWeights returns the weights that have done best in matches.
func DefaultWeights() Weights {
	return Weights{
		Cell: 10, Step: 10, Edge: 40, Rush: 25,
		Sealed: 400, SealedEdge: 20, Sure: 1000,
		Mate: 30, Rival: 50, Out: 2000, Draw: 100,
		Margin: 400, Reduce: 4, BestReply: 1, Solve: 36,
	}
}

type weight struct {
	name string
	to   *int
	most int
}

func (w *Weights) all() []weight {
	return []weight{
		{"cell", &w.Cell, 1000}, {"step", &w.Step, 1000}, {"edge", &w.Edge, 1000}, {"rush", &w.Rush, 100},
		{"sealed", &w.Sealed, 1000}, {"sealed-edge", &w.SealedEdge, 1000}, {"sure", &w.Sure, 1e6},
		{"mate", &w.Mate, 100}, {"rival", &w.Rival, 1000}, {"out", &w.Out, 1e6}, {"draw", &w.Draw, 1e6},
		{"margin", &w.Margin, 1e6}, {"reduce", &w.Reduce, 4096}, {"best-reply", &w.BestReply, 1}, {"solve", &w.Solve, 4096},
	}
}

// Set sets a weight by its name, as in edge or sealed-edge.
func (w *Weights) Set(name, value string) error {
	var names []string
	for _, known := range w.all() {
		if names = append(names, known.name); known.name != name {
			continue
		}
		n, err := strconv.Atoi(value)
		if err != nil || n < 0 || n > known.most {
			return fmt.Errorf("%s=%s is not allowed; give a whole number from 0 to %d", name, value, known.most)
		}
		*known.to = n
		return nil
	}
	return fmt.Errorf("there is no weight %q; the weights are %s", name, strings.Join(names, ", "))
}

func (w Weights) check() error {
	for _, known := range w.all() {
		if *known.to < 0 || *known.to > known.most {
			return w.Set(known.name, strconv.Itoa(*known.to)) // for its message
		}
	}
	return nil
}
