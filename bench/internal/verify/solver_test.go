package verify

import (
	"context"
	"errors"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/tron/tron/bench/internal/sample"
	"github.com/tron/tron/bench/internal/trial"
	"github.com/tron/tron/bitboard"
	"github.com/tron/tron/search/solve"
)

func TestSolverAgreesWithBruteForce(t *testing.T) {
	t.Parallel()
	r, count := rand.New(rand.NewPCG(5, 5)), 1500
	if testing.Short() {
		count = 200
	}
	var solvers []*solve.Solver
	for _, o := range []solve.Options{{TableBytes: 1 << 20}, {TableBytes: 128}, {NoSymmetry: true, NoBounds: true}} {
		solvers = append(solvers, must(solve.New(o)))
	}
	for i := range count {
		c := sample.Endgame(r)
		coalition := r.IntN(c.Setup.Coalitions())
		if problem, err := checkProof(t.Context(), solvers[i%3], c, coalition); problem != "" || err != nil {
			t.Fatal(problem, err, trial.SetupFlags(c), " --for ", coalition)
		}
	}
}

// wishful is a solver that believes in every win with three players.
type wishful struct{ *solve.Solver }

func (w wishful) Solve(ctx context.Context, p *bitboard.Position, q solve.Query) (solve.Result, error) {
	r, err := w.Solver.Solve(ctx, p, q)
	if p.Living() >= 3 {
		r.Verdict = solve.Wins
	}
	return r, err
}

func TestVerifyCatchesABrokenSolver(t *testing.T) {
	t.Parallel()
	v := Verification{Seed: 1, Count: 1000, newSolver: func(o solve.Options) (solver, error) {
		s, err := solve.New(o)
		return wishful{s}, err
	}}
	if _, err := v.Run(t.Context()); !errors.Is(err, trial.ErrWrong) || !strings.Contains(err.Error(), "\n  tron solve --size ") {
		t.Errorf("error %v", err)
	}
}
