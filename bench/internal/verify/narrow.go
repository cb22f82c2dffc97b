package verify

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/tron/tron/bench/internal/sample"
	"github.com/tron/tron/bench/internal/trial"
	"github.com/tron/tron/search"
)

// An audit's mismatch is shrunk by shorter audits, which have so much time each, and so much in all.
const (
	shortAuditTime = 300 * time.Millisecond
	narrowingTime  = 10 * time.Second
)

// explain returns a mismatch of an audit, with the smallest position that it finds a mismatch in too.
func (a *auditor) explain(ctx context.Context, wrong *Mismatch) error {
	ctx, cancel := context.WithTimeout(ctx, narrowingTime)
	defer cancel()
	small := *wrong
	small.Options.TableBytes = min(small.Options.TableBytes, 1<<20)
	for _, c := range a.suspects() {
		small.Case = c
		if small.Problem = a.shortAudit(ctx, c, small.Options); small.Problem != "" {
			return fmt.Errorf("%w\nIt was shrunk from this: %s", shrink(ctx, small, a.shortAudit, sample.Limits{}, a.due), wrong.Problem)
		}
	}
	if a.Notes != nil {
		return fmt.Errorf("%w\nThat command searches without the folder. If it passes, the fault is in the notes", wrong)
	}
	return fmt.Errorf("%w\nNo smaller position was found that goes wrong too", wrong)
}

// suspects returns the cases in which a mismatch may show more quickly: those on the way
// to the wrong cut or along the best line, the nearest to its end first, and then the shallower ones.
func (a *auditor) suspects() (cases []trial.Case) {
	c, line := a.Case, a.found.PV
	if cut := a.cuts.wrong; cut != nil {
		c.Depth, line = len(cut.Line)+cut.Depth, cut.Line
	}
	for moves := min(len(line), c.Depth-1); moves >= 0; moves-- {
		cases = append(cases, after(c, line[:moves]...))
	}
	shallower := make([]trial.Case, min(c.Depth, 20))
	for i := range shallower {
		shallower[i] = a.Case
		shallower[i].Depth = i + 1
	}
	near := min(len(cases), 8)
	return slices.Concat(cases[:near], shallower, cases[near:])
}

// shortAudit is the attempt to find a mismatch by an audit.
func (a *auditor) shortAudit(ctx context.Context, c trial.Case, o search.Options) string {
	if _, err := newExpectation(c, ""); err != nil || ctx.Err() != nil {
		return ""
	}
	short := &auditor{Audit: Audit{Case: c, Options: o, CutsOnly: a.CutsOnly}, due: time.Now().Add(shortAuditTime), cuts: newCutSample()}
	if short.search(ctx) != nil {
		return ""
	}
	if wrong, ok := errors.AsType[*Mismatch](short.check(ctx)); ok {
		return wrong.Problem
	}
	return ""
}
