package verify

import (
	"cmp"
	"context"
	"fmt"
	"math/rand/v2"

	"github.com/tron/tron/bench/internal/sample"
	"github.com/tron/tron/bench/internal/trial"
	"github.com/tron/tron/bitboard"
	"github.com/tron/tron/search"
	"github.com/tron/tron/search/solve"
)

// solver is what is checked of a solver. Tests put a broken one in its place.
type solver interface {
	Solve(context.Context, *bitboard.Position, solve.Query) (solve.Result, error)
}

func newSolver(o solve.Options) (solver, error) { return solve.New(o) }

// checkProof holds a solver to the reference's brute force: the verdict, and the
// winners' every move along its line.
func checkProof(ctx context.Context, s solver, c trial.Case, coalition int) (problem string, err error) {
	p, err := c.Position()
	if err != nil {
		return "", err
	}
	r, err := s.Solve(ctx, p, solve.Query{Coalition: coalition})
	if err = cmp.Or(err, ctx.Err()); err != nil {
		return "", err
	}
	g := trial.Reference(c)
	wins := g.Wins(coalition)
	if r.Verdict == solve.Unknown || (r.Verdict == solve.Wins) != wins {
		return fmt.Sprintf("the solver's verdict is %q, but a win is %v", r.Verdict, wins), nil
	}
	if err := p.Play(r.Line...); err != nil || !p.Over() {
		return fmt.Sprintf("the line %v is not a whole game", r.Line), nil
	}
	for _, letter := range []byte(r.Line.String()) {
		if g = g.After(letter); g.Wins(coalition) != wins {
			return fmt.Sprintf("the line %v throws the win away", r.Line), nil
		}
	}
	return "", nil
}

// checkSolver proves a random endgame with drawn options.
func (w *verifier) checkSolver(ctx context.Context, r *rand.Rand) (err error) {
	c := sample.Endgame(r)
	coalition := r.IntN(c.Setup.Coalitions())
	o := solve.Options{TableBytes: w.drawTable(r), NoSymmetry: r.IntN(4) == 0, NoBounds: r.IntN(4) == 0}
	if w.solvers[o] == nil {
		w.countTable(o.TableBytes)
		if w.solvers[o], err = w.newSolver(o); err != nil {
			return err
		}
	}
	problem, err := checkProof(ctx, w.solvers[o], c, coalition)
	if problem == "" {
		if err == nil {
			w.covered.Proofs++
		}
		return err
	}
	proof := w.proved(c, o, coalition)
	return &fault{Mismatch: &Mismatch{Case: c, Problem: problem, command: proof.command}, ways: []way{proof}}
}

// proved returns the way to hold a new solver to brute force.
func (v *Verification) proved(first trial.Case, o solve.Options, coalition int) way {
	try := func(ctx context.Context, c trial.Case, _ search.Options) string {
		fresh, err := v.newSolver(o)
		if err != nil || !canPlayOut(c) && trial.SetupFlags(c) != trial.SetupFlags(first) {
			return ""
		}
		problem, _ := checkProof(ctx, fresh, c, coalition)
		return problem
	}
	flags := fmt.Sprintf("--for %d --hash %dB --threads 1", coalition, o.TableBytes)
	if o.NoSymmetry {
		flags += " --no-symmetry"
	}
	if o.NoBounds {
		flags += " --no-bounds"
	}
	return way{try: try, command: func(c trial.Case, _ search.Options) string { return "tron solve " + trial.SetupFlags(c) + " " + flags }}
}

// canPlayOut reports whether a case is within reach of brute force. Shrinking takes
// walls away, which leaves more cells to play on.
func canPlayOut(c trial.Case) bool {
	p, err := c.Position()
	if err != nil {
		return false
	}
	free := p.Free()
	return free.Count() <= 18
}
