package verify

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"time"

	"github.com/tron/tron/bench/internal/trial"
	"github.com/tron/tron/search"
)

// A fault is a mismatch, with the ways to look for it again.
type fault struct {
	*Mismatch
	ways []way // those that a command repeats come first
	job  uint64
}

// A way is an attempt to find a mismatch again, and the command that repeats what it finds.
type way struct {
	try     attempt
	command func(trial.Case, search.Options) string // nil for the mismatch's own
	note    string                                  // why the command does not repeat it, if it does not
}

// Shrinking gets the time that the run has left, within these bounds. A position
// that is still too large to check by eye gets the most in any case.
const (
	leastShrinkTime = 500 * time.Millisecond
	mostShrinkTime  = 30 * time.Second
)

// explain returns the simplest form of a fault, which a run found after some time.
// Unless its command has been seen to repeat it, the error says so.
func (v *Verification) explain(ctx context.Context, wrong *fault, spent time.Duration) error {
	due := time.Now().Add(max(cmp.Or(v.Time, math.MaxInt64)-spent, leastShrinkTime))
	ctx, cancel := context.WithTimeout(ctx, mostShrinkTime)
	defer cancel()
	defer func() { release(v.kept) }()
	for _, w := range wrong.ways {
		found := *wrong.Mismatch
		if w.command != nil {
			found.command = w.command
		}
		found.Problem = w.try.often(ctx, found.Case, found.Options)
		if found.Problem == "" {
			continue
		}
		small := shrink(ctx, found, w.try.often, v.Limits, due)
		if w.note != "" {
			return v.withRerun(small, wrong.job, w.note)
		}
		if racing(small.Options) {
			return fmt.Errorf("%w\nIt may be a race between the threads, which takes several tries to repeat", small)
		}
		return small
	}
	if ctx.Err() != nil {
		return v.withRerun(wrong.Mismatch, wrong.job, "There was no time left to see whether that command repeats it.")
	}
	return v.withRerun(wrong.Mismatch, wrong.job, "That command does not repeat it: it needs the searches before it, or is a race.")
}

// racing reports whether a search runs on several real threads, and so differs from run to run.
func racing(o search.Options) bool { return o.Threads > 1 && o.Simulation == nil }

// often is an attempt that gives a race several chances to show.
func (try attempt) often(ctx context.Context, c trial.Case, o search.Options) (problem string) {
	tries := 1
	if racing(o) {
		tries = min(o.Threads*o.Threads, 10)
	}
	for i := 0; i < tries && problem == "" && ctx.Err() == nil; i++ {
		problem = try(ctx, c, o)
	}
	return problem
}

// withRerun adds the command that repeats the whole run up to a job.
func (v *Verification) withRerun(wrong *Mismatch, job uint64, why string) error {
	rerun := fmt.Sprintf("%s --seed %d --threads %d", v.Command, v.Seed, v.Workers)
	if len(v.Cases) == 0 {
		rerun += fmt.Sprint(" --count ", job+1)
	}
	if v.Command == "" {
		rerun = fmt.Sprintf("the same verification with Seed %d, Workers %d, Count %d and no Time", v.Seed, v.Workers, job+1)
	}
	const again = "This makes the same searches again, though a race or a time limit may fall otherwise:"
	return fmt.Errorf("%w\n%s\n%s\n  %s", wrong, why, again, rerun)
}

// judged returns the ways to hold a new searcher to the plain alpha-beta. One search changes
// the next on the same engine, so all ways but the last make just the search of their command.
func (v *Verification) judged(first *expectation) []way {
	attemptOf := func(check probe) attempt { return v.attempt(first, check) }
	bestOnly := way{try: attemptOf(func(e *expectation, ctx context.Context, s trial.Searcher) (string, search.Stats, error) {
		best := *e
		if v.NewSearcher == nil { // An outside engine gives what it gives, whatever is asked.
			best.moveValues = nil
		}
		return best.checkSearch(ctx, s)
	})}
	everyMove := way{try: attemptOf((*expectation).checkSearch), command: allMovesCommand}
	afterMove := way{try: attemptOf((*expectation).check), note: "That command does not repeat it: it takes a search for the move alone first."}
	if first.moveValues == nil {
		return []way{bestOnly, afterMove}
	}
	return []way{bestOnly, everyMove, afterMove}
}

// attempt returns the attempt to find by a probe what it found in a first case.
func (v *Verification) attempt(first *expectation, check probe) attempt {
	return func(ctx context.Context, c trial.Case, o search.Options) string {
		e := first // It may be too hard to judge again.
		if trial.CaseFlags(c) != trial.CaseFlags(first.Case) {
			e, _ = expectWithin(c, first.moveValues != nil, first.effortNearby())
		}
		if e == nil {
			return ""
		}
		return v.onNewSearcher(o, func(s trial.Searcher) string {
			problem, _, _ := check(e, ctx, s)
			return problem
		})
	}
}

// onNewSearcher returns the problem that a check finds in a new searcher. An outside one may be slow
// to start, and most steps of shrinking find nothing. So the last one is kept, and asked first.
func (v *Verification) onNewSearcher(o search.Options, check func(trial.Searcher) string) string {
	if v.NewSearcher != nil && v.kept != nil && check(v.kept) == "" {
		return ""
	}
	s, err := v.searcher(o)
	if err != nil {
		return ""
	}
	release(v.kept)
	v.kept = s
	return check(s)
}

func allMovesCommand(c trial.Case, o search.Options) string {
	return trial.Command(c, o) + " --all-moves"
}

// related returns the way to hold new engines to a relation.
func (v *Verification) related(holds relation) []way {
	try := func(ctx context.Context, c trial.Case, o search.Options) string {
		ctx, cancel := context.WithTimeout(ctx, 4*relationTime)
		defer cancel()
		ask := func(c trial.Case, o search.Options) (search.Result, error) {
			s, err := v.searcher(o)
			if err != nil {
				return search.Result{}, err
			}
			return searchFully(ctx, s, c)
		}
		r, err := ask(c, o)
		if err != nil {
			return ""
		}
		problem, _ := holds(ask, c, o, r)
		return problem
	}
	return []way{{try: try}}
}
