// Package verify holds a search to simpler ones on drawn positions, and shrinks what it gets wrong.
package verify

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"runtime"
	"sync/atomic"
	"time"

	"github.com/tron/tron/bench/internal/sample"
	"github.com/tron/tron/bench/internal/trial"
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
	Cases []trial.Case  // if any, these are checked in place of random positions

	// The depths of the random positions, both included. With none, they go from 1
	// to 48, and whole games and proofs are checked too.
	MinDepth, MaxDepth int

	// Valuation is that of the random positions. The engine is asked now and then for the other
	// value too, and for a coalition that is not to move.
	Valuation search.Valuation

	// Limits hold for the random positions, and for shrinking. With any, no games or proofs are checked.
	sample.Limits

	Workers  int // 0 for the usable cores
	Progress func(done uint64)

	// Command is the tron command that the run stands for, if any, without --seed, --threads,
	// --count and --time. An error gives it for a mismatch that no single search repeats.
	Command string

	// NewSearcher makes a search to check in place of the engine, for each worker and
	// for shrinking. The options below then do not apply. It may answer with [trial.ErrSkip].
	NewSearcher func() (trial.Searcher, error)

	// Every position is searched on every kernel, each time with a drawn number of threads,
	// table size and tuning. Most tunings lower the depths, so that small trees use every
	// technique too. Unless Threads is just 1, some positions are also searched by up to 64
	// simulated threads. Others are stopped, resumed and shared through a journal.
	Kernels    []bitboard.Kernel // nil for all that run here
	Threads    []int             // nil for 1, 2 and 7
	TableBytes int               // of all tables together; 0 for 64 MiB, and less for none
	Tuning     search.Tuning     // the usual one

	kept      trial.Searcher // by shrinking, from one step to the next
	endless   time.Duration  // after which a search of a small tree has failed
	newEngine func(search.Options) (trial.Searcher, error)
	newSolver func(solve.Options) (solver, error)
}

// Run returns a [*Mismatch], shrunk as far as it will go, for the first wrong
// result. It also fails if something that it should have exercised never ran.
func (v Verification) Run(ctx context.Context) (Coverage, error) {
	if v.MinDepth < 0 || v.MinDepth > v.MaxDepth || v.MaxDepth > search.MaxDepth {
		return Coverage{}, fmt.Errorf("depths %d to %d: allowed are 1 to %d, the lower first", v.MinDepth, v.MaxDepth, search.MaxDepth)
	}
	if err := v.Limits.Check(); err != nil {
		return Coverage{}, err
	}
	v.fillDefaults()
	start, limited := time.Now(), ctx
	if v.Time > 0 {
		var cancel context.CancelFunc
		limited, cancel = context.WithTimeout(ctx, v.Time)
		defer cancel()
	}
	var done atomic.Uint64
	options := tourney.Options{Workers: v.Workers, Block: 1}
	if v.Progress != nil {
		options.Progress = func(uint64) { v.Progress(done.Load()) }
	}
	lanes := tourney.Range(0, min(uint64(v.Workers), v.jobs()))
	workers, err := tourney.Run(limited, lanes, options, func() (*verifier, error) {
		return &verifier{Verification: &v, untimed: ctx, done: &done, covered: newCoverage()}, nil
	})

	total := newCoverage()
	for _, w := range workers {
		total.add(w.covered)
		err = cmp.Or(w.failure, err)
	}
	if wrong, ok := errors.AsType[*fault](err); ok {
		return total, v.explain(ctx, wrong, time.Since(start))
	}
	if err != nil && !(errors.Is(err, context.DeadlineExceeded) && ctx.Err() == nil) {
		return total, err
	}
	if total.Positions+total.Skipped < uint64(len(v.Cases)) {
		return total, fmt.Errorf("the time ran out after %d of the %d positions", total.Positions, len(v.Cases))
	}
	return total, v.gaps(total)
}

const usualMaxDepth = 48

// drawsAll reports whether the run is free to draw any position.
func (v *Verification) drawsAll() bool { return len(v.Cases) == 0 && !v.Limits.Any() }

func (v *Verification) jobs() uint64 { return cmp.Or(uint64(len(v.Cases)), v.Count, math.MaxInt64) }

func (v *Verification) fillDefaults() {
	v.Workers = cmp.Or(v.Workers, runtime.GOMAXPROCS(0))
	if v.NewSearcher != nil {
		v.newEngine = func(search.Options) (trial.Searcher, error) { return v.NewSearcher() }
	}
	if v.Kernels == nil {
		v.Kernels = bitboard.Kernels()
	}
	if v.Threads == nil {
		v.Threads = []int{1, 2, 7}
	}
	v.endless = cmp.Or(v.endless, endlessTime)
	v.TableBytes = cmp.Or(v.TableBytes, search.DefaultOptions().TableBytes)
	if v.MinDepth == 1 && v.MaxDepth == usualMaxDepth {
		v.MinDepth, v.MaxDepth = 0, 0
	}
	if v.newEngine == nil {
		v.newEngine = newEngine
	}
	if v.newSolver == nil {
		v.newSolver = newSolver
	}
}

func newEngine(o search.Options) (trial.Searcher, error) { return search.New(o) }
