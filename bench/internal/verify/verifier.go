package verify

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"sync/atomic"
	"time"

	"github.com/tron/tron/bench/internal/outside"
	"github.com/tron/tron/bench/internal/sample"
	"github.com/tron/tron/bench/internal/trial"
	"github.com/tron/tron/bench/reference"
	"github.com/tron/tron/bitboard"
	"github.com/tron/tron/search"
	"github.com/tron/tron/search/solve"
)

// A verifier is one worker.
type verifier struct {
	*Verification
	untimed context.Context // ends with the caller's context, but not with the time
	done    *atomic.Uint64  // the jobs of all workers
	engines map[search.Options]trial.Searcher
	solvers map[solve.Options]solver
	tables  int // that it has made
	tunings tunings
	covered Coverage
	failure error // The runner drops an error that comes after the time is up, so it is kept here.
}

// The effort on one position, in cells that the floods of a simple search visit.
const (
	usualEffort    = 2e4 // of the reference
	deepEffort     = 1e5 // of the plain alpha-beta
	cutEffort      = 1e6 // of the plain alpha-beta, on the cuts of one search
	heavyEffort    = 3e6
	givenEffort    = 2e7
	relationEffort = 1e9 // which only the engine can afford
)

// One job in so many does more.
const (
	crampedEvery  = 4
	questionEvery = 5
	journalEvery  = 7
	proofEvery    = 10
	heavyEvery    = 23
	gameEvery     = 100
	relationEvery = 61
	remixEvery    = 64
)

// A search of less than leastDepth is plain alpha-beta, and uses no technique.
const leastDepth = 6

// smallDepth is the depth up to which half of the positions are small ones near an elimination.
// A deeper search reaches eliminations anyway.
const smallDepth = 10

// crampedDepth is the depth up to which some positions are cramped ones, whose lines are seldom longer.
const crampedDepth = 25

// relationTime is the longest that one relation may take.
const relationTime = 100 * time.Millisecond

// patience is the longest that a timed run waits for the engine on a drawn
// position. A drawn tuning can be very slow.
const patience = time.Second

// Do does one lane of jobs, which is every so many of them. The lanes are fixed, so that the
// same seed and the same number of workers give each engine the same positions.
func (w *verifier) Do(ctx context.Context, lane uint64) (err error) {
	w.engines, w.solvers = map[search.Options]trial.Searcher{}, map[solve.Options]solver{}
	defer func() {
		for _, s := range w.engines {
			release(s)
		}
		w.engines, w.solvers = nil, nil
	}()
	for job := lane; job < w.jobs() && err == nil; job += uint64(w.Workers) {
		err = w.check(ctx, job)
	}
	if err != nil && !errors.Is(err, context.DeadlineExceeded) && !errors.Is(err, context.Canceled) {
		w.failure = err
	}
	return err
}

func (w *verifier) check(ctx context.Context, job uint64) error {
	err := ctx.Err()
	if err != nil {
		return err
	}
	r := rand.New(rand.NewPCG(w.Seed, job*0x9e3779b97f4a7c15))
	w.remix(job)
	if len(w.Cases) > 0 {
		err = w.checkGiven(ctx, r, w.Cases[job])
	} else {
		err = w.checkDrawn(ctx, r, job)
	}
	if wrong, ok := errors.AsType[*fault](err); ok {
		wrong.job = job
	}
	if errors.Is(err, trial.ErrSkip) {
		w.covered.Skipped++
		err = nil
	}
	if err == nil {
		w.done.Add(1)
	}
	return err
}

func (w *verifier) checkDrawn(ctx context.Context, r *rand.Rand, job uint64) error {
	if w.NewSearcher == nil && job%relationEvery == relationEvery/2 {
		// What this job searches depends on the clock, so it must not teach the engines that are kept.
		defer func(kept map[search.Options]trial.Searcher) { w.engines = kept }(w.engines)
		w.engines = map[search.Options]trial.Searcher{}
		checked, err := w.checkRelations(ctx, r)
		if err != nil {
			return err
		}
		if checked {
			return w.checkExtras(ctx, job)
		}
	}
	e, err := w.draw(ctx, r, job)
	if err != nil {
		return err
	}
	givenUp := w.covered.GivenUp
	if err := w.checkOnAllKernels(ctx, r, e); err != nil {
		return err
	}
	if w.covered.GivenUp-givenUp < uint64(len(w.Kernels)) {
		w.covered.countPosition(e)
	}
	if job%questionEvery == 1 {
		if err := w.checkQuestions(ctx, r, e); err != nil {
			return err
		}
	}
	if job%crampedEvery == crampedEvery/2 || job%journalEvery == 0 {
		if err := w.checkJournal(ctx, r, e); err != nil {
			return err
		}
	}
	return w.checkExtras(ctx, job)
}

// checkExtras checks a game, crowded positions and a proof, if it is the job's turn.
func (w *verifier) checkExtras(ctx context.Context, job uint64) error {
	if w.MaxDepth > 0 || !w.drawsAll() || w.NewSearcher != nil || job%proofEvery != 0 {
		return nil
	}
	// The job's own generator will not do: how many numbers it has given may depend on the clock.
	r := rand.New(rand.NewPCG(^w.Seed, job*0x9e3779b97f4a7c15))
	if job%gameEvery == 0 {
		if err := w.checkGame(ctx, r); err != nil {
			return err
		}
	}
	if err := w.checkCrowds(ctx, r); err != nil {
		return err
	}
	return w.checkSolver(ctx, r)
}

// draw returns a position with its true result.
func (w *verifier) draw(ctx context.Context, r *rand.Rand, job uint64) (*expectation, error) {
	if w.MaxDepth == 0 && job%3 == 0 {
		c := w.pose(r, w.Shallow(r, usualEffort))
		return expect(c, c.Depth <= sample.Affordable(c, usualEffort, sample.MinimaxGrowth))
	}
	effort := deepEffort
	if job%heavyEvery == heavyEvery/2 && w.NewSearcher == nil { // another search may be a slow one
		effort = heavyEffort
	}
	depth := w.drawDepth(r)
	effort *= max(float64(depth*depth)/600, 1) // few trees are both deep and tiny
	effort = min(effort, heavyEffort)
	draw := func(r *rand.Rand, depth int) trial.Case { return w.Deep(r, depth, effort) }
	if depth <= smallDepth && job%2 == 1 {
		draw = w.Small
	} else if depth <= crampedDepth && job%crampedEvery == crampedEvery/2 {
		draw = w.Cramped
	}
	for ctx.Err() == nil {
		e, err := expectWithin(w.pose(r, draw(r, depth)), r.IntN(4) == 0, int(4*effort))
		if e != nil || err != nil {
			return e, err
		}
	}
	return nil, ctx.Err()
}

// pose says what to find in a drawn position. Only the engine is asked for a named coalition.
func (w *verifier) pose(r *rand.Rand, c trial.Case) trial.Case {
	c.Valuation = w.Valuation
	if p, err := c.Position(); err == nil && w.NewSearcher == nil && r.IntN(5) == 0 {
		c.For = new(sample.Pick(r, livingCoalitions(p)...))
	}
	return c
}

func (w *verifier) drawDepth(r *rand.Rand) int {
	least, most := max(w.MinDepth, 1), w.MaxDepth
	if most == 0 {
		span := sample.Pick(r, [2]int{4, 15}, [2]int{8, 25}, [2]int{16, 25}, [2]int{26, 34}, [2]int{26, usualMaxDepth})
		least, most = span[0], span[1]
	}
	return least + r.IntN(most-least+1)
}

func (w *verifier) checkOnAllKernels(ctx context.Context, r *rand.Rand, e *expectation) error {
	if w.NewSearcher != nil && len(w.Cases) == 0 {
		// Its last answer is waited for, or a program that hangs near the end would pass.
		return w.checkWith(w.untimed, search.Options{}, e)
	}
	if w.NewSearcher != nil {
		return w.checkWith(ctx, search.Options{}, e)
	}
	var drawn []search.Options
	for _, k := range w.Kernels {
		drawn = append(drawn, w.drawOptions(r, k))
	}
	if w.shares() && r.IntN(interleaveEvery) == 0 {
		drawn = append(drawn, interleaved(r, w.drawOptions(r, sample.Pick(r, w.Kernels...))))
	}
	for _, o := range drawn {
		check := func(ctx context.Context) error { return w.checkWith(ctx, o, e) }
		var err error
		if w.Time > 0 && len(w.Cases) == 0 {
			_, err = w.within(ctx, patience, check)
		} else {
			err = check(ctx)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// within gives a check up, with no error, if it takes longer than a limit.
func (w *verifier) within(ctx context.Context, limit time.Duration, check func(context.Context) error) (finished bool, err error) {
	limited, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	err = check(limited)
	if errors.Is(err, context.DeadlineExceeded) && ctx.Err() == nil {
		w.covered.GivenUp++
		return false, nil
	}
	return err == nil, err
}

func (w *verifier) checkWith(ctx context.Context, o search.Options, e *expectation) error {
	return w.probeWith(ctx, o, e, (*expectation).check, w.judged(e))
}

// probeWith applies a probe to the worker's engine with some options. The ways look for its fault again.
func (w *verifier) probeWith(ctx context.Context, o search.Options, e *expectation, check probe, ways []way) error {
	s, err := w.engine(o)
	if err != nil {
		return err
	}
	defer func() {
		if cause := recover(); cause != nil {
			panic(fmt.Sprintf("%v\n  %s", cause, trial.Command(e.Case, o))) // the runner adds the stack
		}
	}()
	ctx, cancel := w.forEngine(ctx, e)
	defer cancel()
	problem, work, err := check(e, ctx, s)
	if errors.Is(context.Cause(ctx), errEndless) {
		return &Mismatch{Case: e.Case, Options: o, Problem: errEndless.Error()}
	}
	if err != nil {
		return err
	}
	if problem != "" {
		wrong := &Mismatch{Case: e.Case, Options: o, Problem: problem}
		if program, ok := s.(*outside.Program); ok {
			wrong.command = program.Commands
		}
		return &fault{Mismatch: wrong, ways: ways}
	}
	w.covered.countSearch(e.Setup, o, work)
	return nil
}

// endlessTime is thousands of times what the engine needs for a small tree.
const endlessTime = 30 * time.Second

var errEndless = errors.New("the search does not end")

// forEngine returns the context for the engine's searches of a case. If the tree is small, it ends with
// errEndless after a long wait, and not with the run's time. A search that hangs would otherwise pass.
func (w *verifier) forEngine(ctx context.Context, e *expectation) (context.Context, func()) {
	if w.NewSearcher != nil || e.plain.Cells == 0 || e.plain.Cells > deepEffort {
		return context.WithCancel(ctx)
	}
	return context.WithTimeoutCause(w.untimed, w.endless, errEndless)
}

// checkGame follows a whole game of the reference, turn by turn, on one engine.
func (w *verifier) checkGame(ctx context.Context, r *rand.Rand) error {
	c := w.Start(r)
	for c.Setup.Width*c.Setup.Height > 300 { // longer games would take most of the time
		c = w.Start(r)
	}
	c.Valuation = w.Valuation
	o := w.drawOptions(r, sample.Pick(r, w.Kernels...))
	depths := make([]int, c.Setup.Coalitions())
	for i := range depths {
		depths[i] = 1 + r.IntN(sample.Affordable(c, usualEffort/2, sample.AlphaBetaGrowth))
	}
	g := trial.Reference(c)
	end, letters := g.PlayOut(depths, func(g reference.Game, depth int) reference.Result {
		return g.Root(reference.Question{Coalition: c.Setup.Order[g.Mover()], Depth: depth, Margin: w.Valuation == search.Margin}).AlphaBeta()
	})
	for _, letter := range []byte(letters) {
		c.Depth = depths[c.Setup.Order[g.Mover()]]
		e, err := expect(c, false)
		if err == nil {
			err = w.checkWith(ctx, o, e)
		}
		if err != nil {
			return err
		}
		g, c.Moves = g.After(letter), append(c.Moves, trial.MoveOf(letter))
	}
	p, _ := bitboard.NewPosition(c.Setup)
	err := p.Play(c.Moves...)
	want, _ := end.Winner()
	if got, over := p.Winner(); err != nil || !over || got != want {
		return &Mismatch{Case: c, Options: o, Problem: fmt.Sprintf("the game should end with these moves, won by coalition %d", want)}
	}
	w.covered.Games++
	return nil
}
