package verify

import (
	"context"
	"errors"
	"fmt"
	"maps"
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

// A verifier is one worker. It keeps its engines, so each table is reused across
// setups, coalitions and depths.
type verifier struct {
	*Verification
	untimed context.Context // ends with the caller's context, but not with the time
	done    *atomic.Uint64  // the jobs of all workers
	engines map[engineKey]trial.Searcher
	solvers map[solve.Options]solver
	mixed   search.Tuning // the tuning drawn for the present run of jobs
	clocked bool          // the present job goes by the clock
	covered Coverage
	failure error // kept, since the runner drops an error that comes after the time is up
}

// Jobs that go by the clock have engines of their own, so that the others learn the same in every run.
type engineKey struct {
	search.Options
	clocked bool
}

func newVerifier(untimed context.Context, v *Verification, done *atomic.Uint64) *verifier {
	return &verifier{Verification: v, untimed: untimed, done: done, covered: newCoverage()}
}

// The effort on one position, in cells that the floods of a simple search visit.
const (
	usualEffort    = 2e4 // of the reference
	deepEffort     = 1e5 // of the plain alpha-beta
	heavyEffort    = 3e6
	givenEffort    = 2e7
	relationEffort = 1e9 // which only the engine can afford
)

// One job in so many does more.
const (
	proofEvery    = 10
	heavyEvery    = 23
	gameEvery     = 100
	relationEvery = 61
	remixEvery    = 64
)

// relationTime is the longest that one relation may take.
const relationTime = 100 * time.Millisecond

// patience is the longest that a timed run waits for the engine on a drawn
// position. A drawn tuning can be very slow.
const patience = time.Second

// Do does one lane of jobs: every so many, on new engines. The lanes are fixed, so that
// a run with the same seed and as many workers teaches each engine the same.
func (w *verifier) Do(ctx context.Context, lane uint64) (err error) {
	w.engines, w.solvers, w.mixed = map[engineKey]trial.Searcher{}, map[solve.Options]solver{}, w.Tuning
	defer w.releaseEngines()
	for job := lane; job < w.jobs() && err == nil; job += uint64(w.Workers) {
		err = w.check(ctx, job)
	}
	if err != nil && !errors.Is(err, context.DeadlineExceeded) && !errors.Is(err, context.Canceled) {
		w.failure = err
	}
	return err
}

func (w *verifier) releaseEngines() {
	for _, s := range w.engines {
		release(s)
	}
}

func (w *verifier) check(ctx context.Context, job uint64) error {
	err := ctx.Err()
	if err != nil {
		return err
	}
	r := rand.New(rand.NewPCG(w.Seed, job*0x9e3779b97f4a7c15))
	if len(w.Cases) > 0 {
		err = w.checkGiven(ctx, r, w.Cases[job])
	} else {
		err = w.checkDrawn(ctx, r, job)
	}
	if wrong, ok := errors.AsType[*fault](err); ok {
		wrong.job = job
	}
	if err == nil {
		w.done.Add(1)
	}
	return err
}

func (w *verifier) checkDrawn(ctx context.Context, r *rand.Rand, job uint64) error {
	w.remix(job)
	w.clocked = w.NewSearcher == nil && job%relationEvery == relationEvery/2
	if w.clocked {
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
	searches := w.covered.GivenUp + uint64(len(w.Kernels))
	if err := w.checkOnAllKernels(ctx, r, e); err != nil {
		return err
	}
	if w.covered.GivenUp < searches {
		w.covered.countPosition(e)
	}
	return w.checkExtras(ctx, job)
}

// checkExtras checks a game or a proof, if it is the job's turn.
func (w *verifier) checkExtras(ctx context.Context, job uint64) error {
	if w.MaxDepth > 0 || w.NewSearcher != nil || job%proofEvery != 0 {
		return nil
	}
	r := rand.New(rand.NewPCG(^w.Seed, job*0x9e3779b97f4a7c15)) // How far the job's own has got may depend on the clock.
	if job%gameEvery == 0 {
		if err := w.checkGame(ctx, r); err != nil {
			return err
		}
	}
	return w.checkSolver(ctx, r)
}

// draw returns a position with its true result.
func (w *verifier) draw(ctx context.Context, r *rand.Rand, job uint64) (*expectation, error) {
	if w.MaxDepth == 0 && job%3 == 0 {
		c := sample.Shallow(r, usualEffort)
		e, err := expect(c, c.Depth <= sample.Affordable(c, usualEffort, sample.MinimaxGrowth))
		if err != nil {
			return nil, err
		}
		fast, _ := trial.Plain(c).Search(c.Depth, false, givenEffort)
		if (trial.Answer{Best: trial.MoveOf(fast.Best), Value: fast.Value}) != e.answer {
			return nil, errPlainDiffers(c)
		}
		return e, nil
	}
	effort := deepEffort
	if job%heavyEvery == heavyEvery/2 && w.NewSearcher == nil { // another search may be a slow one
		effort = heavyEffort
	}
	depth := w.drawDepth(r)
	effort *= max(float64(depth*depth)/600, 1) // few trees are both deep and tiny
	effort = min(effort, heavyEffort)
	for ctx.Err() == nil {
		e, err := expectWithin(sample.Deep(r, depth, effort), r.IntN(4) == 0, int(4*effort))
		if e != nil || err != nil {
			return e, err
		}
	}
	return nil, ctx.Err()
}

func (w *verifier) drawDepth(r *rand.Rand) int {
	least, most := max(w.MinDepth, 1), w.MaxDepth
	if most == 0 {
		span := sample.Pick(r, [2]int{4, 15}, [2]int{8, 25}, [2]int{16, 25}, [2]int{26, 34}, [2]int{26, 48})
		least, most = span[0], span[1]
	}
	return least + r.IntN(most-least+1)
}

// remix draws a new tuning now and then, and drops the engines of the last one.
func (w *verifier) remix(job uint64) {
	mixed := mixedTuning(rand.New(rand.NewPCG(w.Seed, job/remixEvery)), w.Tuning)
	if mixed != w.mixed && w.NewSearcher == nil {
		maps.DeleteFunc(w.engines, func(key engineKey, _ trial.Searcher) bool { return key.Tuning == w.mixed })
		w.mixed = mixed
	}
}

// drawOptions draws the options of one search.
func (w *verifier) drawOptions(r *rand.Rand, k bitboard.Kernel) search.Options {
	tuning := sample.Pick(r, w.Tuning, w.Tuning, w.mixed, w.mixed, allLowered(w.Tuning, 1), allLowered(w.Tuning, 3))
	return search.Options{Kernel: k, Threads: sample.Pick(r, w.Threads...), TableBytes: sample.Pick(r, w.TableBytes...), Tuning: tuning}
}

func (w *verifier) engine(o search.Options) (trial.Searcher, error) {
	if o.Simulation != nil {
		return w.searcher(o)
	}
	key := engineKey{o, w.clocked}
	if w.engines[key] == nil {
		s, err := w.newEngine(o)
		if err != nil {
			return nil, err
		}
		w.engines[key] = s
	}
	return w.engines[key], nil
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
	s, err := w.engine(o)
	if err != nil {
		return err
	}
	defer func() {
		if cause := recover(); cause != nil {
			panic(fmt.Sprintf("%v\n  %s", cause, trial.Command(e.Case, o))) // the runner adds the stack
		}
	}()
	problem, work, err := e.check(ctx, s)
	if err != nil {
		return err
	}
	if problem != "" {
		wrong := &Mismatch{Case: e.Case, Options: o, Problem: problem}
		if program, ok := s.(*outside.Program); ok {
			wrong.command = program.Commands
		}
		return &fault{Mismatch: wrong, ways: w.judged(e)}
	}
	w.covered.countSearch(e.Setup, o, work)
	return nil
}

// checkGame follows a whole game of the reference, turn by turn, on one engine.
func (w *verifier) checkGame(ctx context.Context, r *rand.Rand) error {
	c := sample.Start(r)
	for c.Setup.Width*c.Setup.Height > 300 { // longer games would take most of the time
		c = sample.Start(r)
	}
	o := w.drawOptions(r, sample.Pick(r, w.Kernels...))
	depths := make([]int, c.Setup.Coalitions())
	for i := range depths {
		depths[i] = 1 + r.IntN(sample.Affordable(c, usualEffort/2, sample.AlphaBetaGrowth))
	}
	g := trial.Reference(c)
	end, letters := g.PlayOut(depths, reference.Game.AlphaBeta)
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
