package bench

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"time"

	"github.com/tron/tron/bitboard"
	"github.com/tron/tron/search"
	"github.com/tron/tron/search/solve"
	"github.com/tron/tron/tourney"
)

// Verification says what [Verification.Run] checks.
type Verification struct {
	Seed  uint64
	Count uint64        // of random positions; 0 for no limit
	Time  time.Duration // 0 for no limit
	Cases []Case        // if any, these are checked in place of random positions

	// The depths of the random positions, both included. With none, they go from 1
	// to 48, and whole games and proofs are checked too.
	MinDepth, MaxDepth int

	Workers  int // 0 for the usable cores
	Progress func(done uint64)

	// NewSearcher makes a search to check in place of the engine, for each worker and
	// for each step of shrinking. The options below then do not apply.
	NewSearcher func() (Searcher, error)

	// Every position is searched on every kernel, each time with a drawn number
	// of threads, table size and tuning. Lowered depths are among the tunings,
	// so that small trees use every technique too. Unless Threads is just 1, some
	// positions are also searched by up to 64 simulated threads.
	Kernels    []bitboard.Kernel // nil for all that run here
	Threads    []int             // nil for 1, 2 and 7
	TableBytes []int             // of each of a worker's engines; nil for none, a few entries, and 1 MiB
	Tuning     search.Tuning     // the usual one

	newEngine func(search.Options) (Searcher, error)
	newSolver func(solve.Options) (solver, error)
}

// Run returns a [*Mismatch], shrunk as far as it will go, for the first wrong
// result. It also fails if something that it should have exercised never ran.
func (v Verification) Run(ctx context.Context) (Coverage, error) {
	if v.MinDepth < 0 || v.MinDepth > v.MaxDepth || v.MaxDepth > search.MaxDepth {
		return Coverage{}, fmt.Errorf("depths %d to %d: allowed are 1 to %d, the lower first", v.MinDepth, v.MaxDepth, search.MaxDepth)
	}
	v.fillDefaults()
	limited := ctx
	if v.Time > 0 {
		var cancel context.CancelFunc
		limited, cancel = context.WithTimeout(ctx, v.Time)
		defer cancel()
	}
	jobs := tourney.Range(0, cmp.Or(uint64(len(v.Cases)), v.Count, math.MaxInt64))
	options := tourney.Options{Workers: v.Workers, Block: 1, Progress: v.Progress}
	workers, err := tourney.Run(limited, jobs, options, func() (*verifier, error) { return newVerifier(ctx, &v), nil })

	total := newCoverage()
	for _, w := range workers {
		total.add(w.covered)
		err = cmp.Or(w.failure, err)
		for _, s := range w.engines {
			release(s)
		}
	}
	if wrong, ok := errors.AsType[*fault](err); ok {
		return total, v.shrink(ctx, wrong)
	}
	if err != nil && !(errors.Is(err, context.DeadlineExceeded) && ctx.Err() == nil) {
		return total, err
	}
	if total.Positions < uint64(len(v.Cases)) {
		return total, fmt.Errorf("the time ran out after %d of the %d positions", total.Positions, len(v.Cases))
	}
	return total, v.gaps(total)
}

func (v *Verification) fillDefaults() {
	if v.NewSearcher != nil {
		v.newEngine = func(search.Options) (Searcher, error) { return v.NewSearcher() }
	}
	if v.Kernels == nil {
		v.Kernels = bitboard.Kernels()
	}
	if v.Threads == nil {
		v.Threads = []int{1, 2, 7}
	}
	if v.TableBytes == nil {
		v.TableBytes = []int{0, 128, 1 << 20}
	}
	if v.newEngine == nil {
		v.newEngine = newEngine
	}
	if v.newSolver == nil {
		v.newSolver = newSolver
	}
}

// A fault is a mismatch, with the way to look for it again.
type fault struct {
	*Mismatch
	again trial
}

// shrink returns the simplest form of a fault. After a timed run it is brief.
func (v *Verification) shrink(ctx context.Context, wrong *fault) error {
	limit := 20 * time.Second
	if v.Time > 0 {
		limit = 3 * time.Second
	}
	ctx, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	often := func(ctx context.Context, c Case, o search.Options) (problem string) {
		tries := min(max(o.Threads*o.Threads, 1), 10) // a race may not show at once
		if o.Simulation != nil {
			tries = 1
		}
		for i := 0; i < tries && problem == "" && ctx.Err() == nil; i++ {
			problem = wrong.again(ctx, c, o)
		}
		return problem
	}
	if often(ctx, wrong.Case, wrong.Options) == "" {
		const why = "it is too hard, a race, or needs the searches before it"
		return fmt.Errorf("%w\nIt could not be shrunk: %s (seed %d)", wrong.Mismatch, why, v.Seed)
	}
	return shrink(ctx, *wrong.Mismatch, often)
}

// judged is the trial that holds a new engine to the plain alpha-beta.
func (v *Verification) judged(effort int, allMoves bool) trial {
	return func(ctx context.Context, c Case, o search.Options) string {
		e, _ := expectWithin(c, allMoves, effort)
		if e == nil {
			return ""
		}
		s, err := v.searcher(o)
		if err != nil {
			return ""
		}
		defer release(s)
		problem, _, _ := e.check(ctx, s)
		return problem
	}
}

// related is the trial that holds new engines to a relation.
func (v *Verification) related(holds relation) trial {
	return func(ctx context.Context, c Case, o search.Options) string {
		ctx, cancel := context.WithTimeout(ctx, 4*relationTime)
		defer cancel()
		ask := func(c Case, o search.Options) (search.Result, error) {
			s, err := v.newEngine(o)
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
}
