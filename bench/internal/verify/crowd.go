package verify

import (
	"context"
	"math/rand/v2"

	"github.com/tron/tron/bench/internal/sample"
	"github.com/tron/tron/search"
)

// crowdSize is the number of crowded positions in one job.
const crowdSize = 48

// checkCrowds checks the results and the cuts of many tiny searches. Team-mates there shut each other
// in, which is the rarest case of the bounds on a team, and each search takes under a millisecond.
func (w *verifier) checkCrowds(ctx context.Context, r *rand.Rand) error {
	o := search.Options{Kernel: w.Kernels[0], Threads: 1, TableBytes: min(w.tableShare(), 1<<16), Tuning: allLowered(w.Tuning, 1)}
	for _, t := range search.Techniques { // Each cut leaves less for the others to do.
		if t.Fired != nil && r.IntN(3) == 0 {
			o.Tuning = withDepth(o.Tuning, t, search.Off)
		}
	}
	defer delete(w.engines, o)
	limits := sample.Limits{MinSide: 3, MaxSide: 5, NoWalls: true}
	for i := range crowdSize {
		c := limits.Cramped(r, 9+r.IntN(10))
		if i%3 == 0 {
			c = sample.Apart(r, 7+r.IntN(8))
		}
		e, err := expectOfPlain(w.pose(r, c), true, deepEffort)
		if err != nil {
			return err
		}
		if e == nil {
			continue
		}
		cuts := way{try: w.attempt(e, (*expectation).checkCuts), command: cutsCommand}
		if err := w.probeWith(ctx, o, e, (*expectation).checkCuts, []way{cuts}); err != nil {
			return err
		}
		if err := w.checkWith(ctx, o, e); err != nil {
			return err
		}
		w.covered.Crowds++
	}
	return nil
}
