package verify

import (
	"cmp"
	"context"
	"fmt"
	"math/rand/v2"

	"github.com/tron/tron/bench/internal/sample"
	"github.com/tron/tron/bench/internal/trial"
)

// checkGiven checks a user's case at a depth that suits the reference, at one that
// suits the plain alpha-beta, and at its own.
func (w *verifier) checkGiven(ctx context.Context, r *rand.Rand, c trial.Case) error {
	draws := 6 // At two depths, that is enough to meet every kind of option.
	if w.NewSearcher != nil {
		draws = 1
	}
	check := func(e *expectation, draws int) (err error) {
		for i := 0; i < draws && err == nil && e != nil; i++ {
			err = w.checkOnAllKernels(ctx, r, e)
		}
		if err == nil && e != nil && e.plain.Cells > 0 { // It is quick to search again and again.
			err = w.checkJournal(ctx, r, e)
		}
		return cmp.Or(err, ctx.Err())
	}
	lower := []int{sample.Affordable(c, heavyEffort/4, sample.MinimaxGrowth), sample.Affordable(c, heavyEffort, sample.AlphaBetaGrowth)}
	for _, depth := range lower {
		shallow := c
		shallow.Depth = min(c.Depth, depth)
		e, err := expectWithin(shallow, false, givenEffort)
		if err != nil {
			return fmt.Errorf("%s: %w", c.Name, err)
		}
		if err := check(e, draws); err != nil {
			return err
		}
	}
	e, err := expectDeep(ctx, c)
	if err != nil {
		return err
	}
	if c.Want != nil && *c.Want != e.answer {
		return fmt.Errorf("%s: %w: %v is expected, but the %s gives %v", c.Name, trial.ErrWrong, *c.Want, e.judge, e.answer)
	}
	if err := check(e, 1); err != nil {
		return err
	}
	w.covered.countPosition(e)
	return nil
}

// expectDeep asks the plain alpha-beta. If that is too slow, it takes the case's
// own answer, or else that of the engine without its shortcuts.
func expectDeep(ctx context.Context, c trial.Case) (*expectation, error) {
	e, err := expectWithin(c, false, givenEffort)
	if e != nil || err != nil {
		return e, err
	}
	if c.Want == nil {
		return expectOfEngine(ctx, c, false)
	}
	e, _ = newExpectation(c, byFile) // expectWithin has checked it.
	e.answer = *c.Want
	return e, nil
}
