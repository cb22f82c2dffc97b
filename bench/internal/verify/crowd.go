package verify

import (
	"context"
	"math/rand/v2"

	"github.com/tron/tron/bench/internal/sample"
	"github.com/tron/tron/bench/internal/trial"
	"github.com/tron/tron/search"
)

// crowdSize is the number of crowded positions in one job whose results are checked.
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
		var c trial.Case
		switch i % 8 {
		case 0:
			c = sample.Corridors(r)
		case 1, 2, 3:
			c = sample.Apart(r, 7+r.IntN(8))
		default:
			c = limits.Cramped(r, 9+r.IntN(10))
		}
		e, err := expectOfPlain(w.pose(r, c), true, deepEffort)
		if err != nil {
			return err
		}
		if e == nil {
			continue
		}
		if err := w.checkCutsWith(ctx, o, e); err != nil {
			return err
		}
		if err := w.checkWith(ctx, o, e); err != nil {
			return err
		}
		w.covered.Crowds++
	}
	return w.checkOutnumbered(ctx, r)
}

// checkOutnumbered checks only the cuts, and so affords more positions. Some cases
// of a large team's bounds come up once in thousands.
func (w *verifier) checkOutnumbered(ctx context.Context, r *rand.Rand) error {
	o := search.Options{Kernel: w.Kernels[0], Threads: 1, Tuning: allLowered(w.Tuning, 1)}
	for range 3 * crowdSize {
		c := sample.Outnumbered(r)
		c.Valuation = w.Valuation
		e, err := newExpectation(c, "")
		if err == nil {
			err = w.checkCutsWith(ctx, o, e)
		}
		if err != nil {
			return err
		}
		w.covered.Crowds++
	}
	return nil
}

func (w *verifier) checkCutsWith(ctx context.Context, o search.Options, e *expectation) error {
	cuts := way{try: w.attempt(e, (*expectation).checkCuts), command: cutsCommand}
	return w.probeWith(ctx, o, e, (*expectation).checkCuts, []way{cuts})
}
