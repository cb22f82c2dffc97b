package bench

import (
	"cmp"
	"context"
	"fmt"
	"math/rand/v2"

	"github.com/tron/tron/bench/reference"
	"github.com/tron/tron/bitboard"
	"github.com/tron/tron/search"
	"github.com/tron/tron/search/solve"
)

// A verifier is one worker. It keeps its engines, so each table is reused across
// setups, coalitions and depths.
type verifier struct {
	*Verification
	engines map[search.Options]searcher
	solvers map[solve.Options]solver
	covered Coverage
}

// The reference's effort on one position, in cells visited.
const (
	usualEffort = 2e4
	deepEffort  = 3e6 // for one position in deepEvery: depth 12 to 18 on small grids
	givenEffort = 2e7
	deepEvery   = 200
	gameEvery   = 100
	proofEvery  = 10
)

func (w *verifier) Do(ctx context.Context, job uint64) error {
	r := rand.New(rand.NewPCG(w.Seed, job*0x9e3779b97f4a7c15))
	if len(w.Cases) > 0 {
		return w.checkGiven(ctx, r, w.Cases[job])
	}
	effort := usualEffort
	if job%deepEvery == deepEvery/2 {
		effort = deepEffort
	}
	c := randomCase(r, effort)
	e, err := expect(c, c.Depth <= c.affordable(effort, minimaxGrowth))
	if err == nil {
		err = w.checkOnAllKernels(ctx, r, e)
	}
	if err == nil && job%gameEvery == 0 {
		err = w.checkGame(ctx, r)
	}
	if err == nil && job%proofEvery == 0 {
		err = w.checkSolver(ctx, r)
	}
	if err == nil {
		w.covered.Positions++
	}
	return err
}

func (w *verifier) engine(o search.Options) (e searcher, err error) {
	if e = w.engines[o]; e == nil {
		if e, err = w.newEngine(o); err == nil {
			w.engines[o] = e
		}
	}
	return e, err
}

func (w *verifier) checkOnAllKernels(ctx context.Context, r *rand.Rand, e *expectation) error {
	for _, k := range w.Kernels {
		if err := w.checkWith(ctx, w.drawOptions(r, k), e); err != nil {
			return err
		}
	}
	return nil
}

func (w *verifier) checkWith(ctx context.Context, o search.Options, e *expectation) error {
	engine, err := w.engine(o)
	if err != nil {
		return err
	}
	problem, work, err := e.check(ctx, engine)
	if err != nil {
		return err
	}
	if problem != "" {
		return &Mismatch{e.Case, o, problem}
	}
	w.covered.Stats.Add(work)
	w.covered.deepest = max(w.covered.deepest, e.Depth)
	if max(e.Setup.Width, e.Setup.Height) > 8 {
		w.covered.wide = true
		w.covered.Searches[o.Kernel]++
	}
	return nil
}

// checkGame follows a whole game of the reference, turn by turn, on one engine.
func (w *verifier) checkGame(ctx context.Context, r *rand.Rand) error {
	c := randomStart(r)
	for c.Setup.Width*c.Setup.Height > 300 { // longer games would take most of the time
		c = randomStart(r)
	}
	o := w.drawOptions(r, pick(r, w.Kernels...))
	depths := make([]int, c.Setup.Coalitions())
	for i := range depths {
		depths[i] = 1 + r.IntN(c.affordable(usualEffort/2, alphaBetaGrowth))
	}
	g := c.reference()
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
		g, c.Moves = g.After(letter), append(c.Moves, moveOf(letter))
	}
	p, _ := bitboard.NewPosition(c.Setup)
	err := p.Play(c.Moves...)
	want, _ := end.Winner()
	if got, over := p.Winner(); err != nil || !over || got != want {
		return &Mismatch{c, o, fmt.Sprintf("the game should end with these moves, won by coalition %d", want)}
	}
	w.covered.Games++
	return nil
}

// checkGiven checks a user's case against the reference as deep as that can go.
// At its full depth all engines must agree, with each other and with any Want.
func (w *verifier) checkGiven(ctx context.Context, r *rand.Rand, c Case) error {
	shallow := c
	shallow.Depth = min(c.Depth, c.affordable(givenEffort, alphaBetaGrowth))
	e, err := expect(shallow, shallow.Depth <= c.affordable(givenEffort, minimaxGrowth))
	if err != nil {
		return fmt.Errorf("%s: %w", c.Name, err)
	}
	if c.Depth == shallow.Depth && c.Want != nil && *c.Want != e.answer {
		return fmt.Errorf("%s: %w: %v is expected, but the reference gives %v", c.Name, ErrWrong, *c.Want, e.answer)
	}
	for range 12 { // enough draws to meet every kind of option
		if err := w.checkOnAllKernels(ctx, r, e); err != nil {
			return err
		}
	}
	if c.Depth > shallow.Depth {
		if e.Case, e.moveValues = c, nil; c.Want != nil {
			e.answer = *c.Want
		} else if e.answer, err = plainAnswer(ctx, e.position, c.Depth); err != nil {
			return err
		}
		if err := w.checkOnAllKernels(ctx, r, e); err != nil {
			return err
		}
	}
	w.covered.Positions++
	return nil
}

// plainAnswer stands in for the reference at depths that it cannot reach: one
// thread, no table and no bounds.
func plainAnswer(ctx context.Context, p *bitboard.Position, depth int) (Answer, error) {
	engine, err := search.New(search.Options{Tuning: search.Tuning{ReachDepth: search.Off, PlanDepth: search.Off}})
	if err != nil {
		return Answer{}, err
	}
	r, err := engine.Search(ctx, p, search.Query{Depth: depth})
	return answerOf(r), cmp.Or(err, ctx.Err())
}
