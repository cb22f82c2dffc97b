package bench

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/tron/tron/bitboard"
	"github.com/tron/tron/search"
	"github.com/tron/tron/search/solve"
	"github.com/tron/tron/tourney"
)

// Verification says what [Verification.Run] compares with the reference.
type Verification struct {
	Seed  uint64
	Count uint64        // of random positions; 0 for no limit
	Time  time.Duration // 0 for no limit
	Cases []Case        // if any, these are checked in place of random positions

	Workers  int // 0 for the usable cores
	Progress func(done uint64)

	// Every position is searched on every kernel, each time with a drawn number
	// of threads, table size and tuning. Lowered depths are among the tunings,
	// because the reference is too slow to get to where the usual ones apply.
	Kernels    []bitboard.Kernel // nil for all that run here
	Threads    []int             // nil for 1, 2 and 7
	TableBytes []int             // of each of a worker's up to 36 engines; nil for none, a few entries, and 1 MiB
	Tuning     search.Tuning     // the usual one

	newEngine func(search.Options) (searcher, error)
	newSolver func(solve.Options) (solver, error)
}

// Coverage counts what a verification has exercised.
type Coverage struct {
	Positions, Games, Proofs uint64
	Searches                 map[bitboard.Kernel]uint64 // on grids over 8x8, where the kernels differ
	search.Stats

	deepest int  // depth of any position
	wide    bool // some grid was over 8x8
}

func (c *Coverage) add(other Coverage) {
	c.Positions += other.Positions
	c.Games += other.Games
	c.Proofs += other.Proofs
	c.Stats.Add(other.Stats)
	c.deepest, c.wide = max(c.deepest, other.deepest), c.wide || other.wide
	for k, n := range other.Searches {
		c.Searches[k] += n
	}
}

// Run returns a [*Mismatch], shrunk as far as it will go, for the first wrong
// result. It also fails if something that it should have exercised never ran.
func (v Verification) Run(ctx context.Context) (Coverage, error) {
	v.fillDefaults()
	limited := ctx
	if v.Time > 0 {
		var cancel context.CancelFunc
		limited, cancel = context.WithTimeout(ctx, v.Time)
		defer cancel()
	}
	jobs := cmp.Or(uint64(len(v.Cases)), v.Count, math.MaxInt64)
	workers, err := tourney.Run(limited, tourney.Range(0, jobs), tourney.Options{Workers: v.Workers, Block: 1, Progress: v.Progress},
		func() (*verifier, error) {
			return &verifier{&v, map[search.Options]searcher{}, map[solve.Options]solver{}, Coverage{Searches: map[bitboard.Kernel]uint64{}}}, nil
		})

	total := Coverage{Searches: map[bitboard.Kernel]uint64{}}
	for _, w := range workers {
		total.add(w.covered)
	}
	if wrong, ok := errors.AsType[*Mismatch](err); ok {
		return total, v.shrink(ctx, wrong)
	}
	if failed, ok := errors.AsType[*tourney.JobError](err); ok && errors.Is(err, ErrWrong) {
		return total, failed.Err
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

// gaps names the first thing that could have been exercised and was not.
func (v *Verification) gaps(c Coverage) error {
	random := len(v.Cases) == 0
	deep := random || c.deepest >= 6 && c.PlanTries > 100 // the user's trees may be too small to share or to revisit
	type need struct {
		what    string
		applies bool
		count   uint64
	}
	shared := slices.Max(v.Threads) > 1 && v.Tuning.SplitDepth < search.Off && !v.Tuning.NoNullWindow
	needs := []need{
		{"positions", true, c.Positions},
		{"proofs", random, c.Proofs},
		{"table cuts", deep && slices.Max(v.TableBytes) > 0 && v.Tuning.TableDepth < search.Off, c.TableCuts},
		{"splits", deep && shared, c.Splits},
		{"steals", random && shared, c.Steals},
		{"plan cuts", random && v.Tuning.PlanDepth < search.Off, c.PlanCuts},
		{"reach cuts", random && v.Tuning.ReachDepth < search.Off, c.ReachCuts},
	}
	for _, k := range v.Kernels {
		needs = append(needs, need{fmt.Sprintf("searches on the %v kernel", k), random || c.wide, c.Searches[k]})
	}
	for _, n := range needs {
		if n.applies && n.count == 0 {
			return fmt.Errorf("nothing was wrong, but there were no %s, so the check is incomplete; check more positions", n.what)
		}
	}
	return nil
}

// drawOptions draws the options of one search.
func (v *Verification) drawOptions(r *rand.Rand, k bitboard.Kernel) search.Options {
	o := search.Options{Kernel: k, Threads: pick(r, v.Threads...), TableBytes: pick(r, v.TableBytes...), Tuning: v.Tuning}
	if least := r.IntN(4); least > 0 {
		t := &o.Tuning
		for _, depth := range []*int{&t.TableDepth, &t.ReachDepth, &t.PlanDepth, &t.SplitDepth, &t.DeepenDepth} {
			if *depth < search.Off {
				*depth = least
			}
		}
	}
	return o
}
