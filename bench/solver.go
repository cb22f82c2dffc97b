package bench

import (
	"cmp"
	"context"
	"fmt"
	"math/rand/v2"

	"github.com/tron/tron/bitboard"
	"github.com/tron/tron/search"
	"github.com/tron/tron/search/solve"
	"github.com/tron/tron/tourney/positions"
)

// solveWorkloads time proofs whose verdicts are among the golden results.
func solveWorkloads(o search.Options) (all []workload) {
	for _, row := range [][]string{
		{"8x8-1v1-won", "8", "0 1", "1", "5,3 4,7", "wins"},
		{"8x8-1v1-lost", "8", "0 1", "0", "4,7 1,3", "loses"},
		{"8x8-1v2", "8", "0 1 1", "0", "6,3 3,2 5,4", "loses"},
	} {
		all = append(all, workload{"Solve/" + row[0], func(ctx context.Context, m *Measurement) (func() error, error) {
			c, err := positions.Parse(map[string]string{"size": row[1], "order": row[2], "first": row[3], "locations": row[4]}, nil)
			solver, solverErr := solve.New(solve.Options{Threads: o.Threads, TableBytes: cmp.Or(o.TableBytes, 1<<20)})
			if err = cmp.Or(err, solverErr); err != nil {
				return nil, err
			}
			p, err := c.Position()
			return func() error {
				solver.Clear()
				r, err := solver.Solve(ctx, p, solve.Query{Detail: solve.VerdictOnly})
				if err = cmp.Or(err, ctx.Err()); err == nil && r.Verdict.String() != row[5] {
					return fmt.Errorf("%w: coalition 0 %v", ErrWrong, r.Verdict)
				}
				m.Nodes = r.Nodes
				return err
			}, err
		}})
	}
	return all
}

// randomEndgame draws a position that the reference can play out in full: a few
// free cells on a small grid, or strung out along a long one, so that every size
// of the solver's sets has its turn.
func randomEndgame(r *rand.Rand) Case {
	for {
		t := bitboard.Template{Width: 2 + r.IntN(5), Height: 2 + r.IntN(4), Random: true}
		t.Order = pick(r, []int{0, 1}, []int{0, 1}, []int{0, 1, 1}, []int{1, 0, 1}, []int{0, 1, 0, 1}, []int{2, 0, 1}, []int{0, 1, 2, 1, 0})
		for range t.Width * t.Height * r.IntN(3) / 8 {
			t.Walls = append(t.Walls, bitboard.Cell{X: r.IntN(t.Width), Y: r.IntN(t.Height)})
		}
		setup, err := t.Setup(r.Uint64())
		if err != nil {
			continue
		}
		c := Case{Setup: setup}
		p, _ := c.Position()
		for free := p.Free(); free.Count() > 16 && !p.Over(); free = p.Free() {
			p.Make(randomMove(r, p))
		}
		if c.Moves = p.Line(); !p.Over() {
			if r.IntN(3) == 0 {
				c.trailsToWalls() // the corridor could make an x among the moves illegal
				c.addTail(r.IntN(2) == 0, pick(r, 6, 9, 16, 30, 58))
			}
			return c
		}
	}
}

// addTail widens or heightens the grid by a corridor along its edge.
func (c *Case) addTail(wider bool, length int) {
	s := &c.Setup
	width, height := s.Width, s.Height
	if wider {
		s.Width += length
	} else {
		s.Height += length
	}
	for i := range s.Width * s.Height {
		if x, y := i%s.Width, i/s.Width; x >= width && y > 0 || y >= height && x > 0 {
			s.Walls = append(s.Walls, bitboard.Cell{X: x, Y: y})
		}
	}
}

// solver is what is checked of a solver. Tests put a broken one in its place.
type solver interface {
	Solve(context.Context, *bitboard.Position, solve.Query) (solve.Result, error)
}

func newSolver(o solve.Options) (solver, error) { return solve.New(o) }

// checkProof holds a solver to the reference's brute force: the verdict, and the
// winners' every move along its line.
func checkProof(ctx context.Context, s solver, c Case, coalition int) (problem string, err error) {
	p, err := c.Position()
	if err != nil {
		return "", err
	}
	r, err := s.Solve(ctx, p, solve.Query{Coalition: coalition})
	if err = cmp.Or(err, ctx.Err()); err != nil {
		return "", err
	}
	g := c.reference()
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
	c := randomEndgame(r)
	coalition := r.IntN(c.Setup.Coalitions())
	o := solve.Options{TableBytes: pick(r, w.TableBytes...), NoSymmetry: r.IntN(4) == 0, NoBounds: r.IntN(4) == 0}
	if w.solvers[o] == nil {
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
func (v *Verification) proved(first Case, o solve.Options, coalition int) way {
	try := func(ctx context.Context, c Case, _ search.Options) string {
		fresh, err := v.newSolver(o)
		if err != nil || !isSmall(c) && c.setupFlags() != first.setupFlags() {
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
	return way{try: try, command: func(c Case, _ search.Options) string { return "tron solve " + c.setupFlags() + " " + flags }}
}

// isSmall reports whether brute force can play a case out: taking walls away
// makes it simpler, but larger.
func isSmall(c Case) bool {
	p, err := c.Position()
	if err != nil {
		return false
	}
	free := p.Free()
	return free.Count() <= 18
}
