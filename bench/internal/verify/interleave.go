package verify

import (
	"context"
	"math/rand/v2"
	"time"

	"github.com/tron/tron/bench/internal/sample"
	"github.com/tron/tron/bench/internal/trial"
	"github.com/tron/tron/bitboard"
	"github.com/tron/tron/search"
)

// Real threads meet in few of the possible orders, and never in the same one twice.
// Simulated ones meet in the order that a seed gives, however many there are.

// Interleaving returns the simulation that a seed stands for in a verification and
// in the commands that repeat one. Its costs are not those of any machine.
func Interleaving(seed uint64) *search.Simulation {
	const node = 100 * time.Nanosecond
	return &search.Simulation{Seed: seed, Node: node, Steal: node << (seed % 4)}
}

// interleaveEvery is the number of positions for each that gets a simulated search too.
const interleaveEvery = 4

// interleaved turns drawn options into those of a simulated search, which shares even small trees.
func interleaved(r *rand.Rand, o search.Options) search.Options {
	o.Threads = sample.Pick(r, 2, 3, 5, 8, 16, 64)
	o.Tuning.SplitDepth = 1 + r.IntN(6)
	o.Simulation = Interleaving(r.Uint64N(1e6))
	return o
}

// A firstSearch holds a new engine to the one search that [trial.Command] repeats.
// Any other work would teach the engine something, and change the interleaving.
type firstSearch struct{ engine trial.Searcher }

func (s firstSearch) Search(ctx context.Context, p *bitboard.Position, q search.Query) (search.Result, error) {
	q.AllMoves = false
	return s.engine.Search(ctx, p, q)
}

// searcher returns a new searcher with the options.
func (v *Verification) searcher(o search.Options) (trial.Searcher, error) {
	s, err := v.newEngine(o)
	if o.Simulation != nil {
		s = firstSearch{s}
	}
	return s, err
}
