package verify

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/tron/tron/bench/internal/sample"
	"github.com/tron/tron/bench/internal/trial"
	"github.com/tron/tron/bitboard"
	"github.com/tron/tron/search"
)

// A relation checks the result of a search that is too hard for any simple one,
// by other searches whose results must fit it.
type relation func(ask asker, c trial.Case, o search.Options, r search.Result) (problem string, err error)

// An asker searches a case to its depth, or fails.
type asker func(trial.Case, search.Options) (search.Result, error)

func searchFully(ctx context.Context, s trial.Searcher, c trial.Case) (search.Result, error) {
	p, err := c.Position()
	if err != nil {
		return search.Result{}, err
	}
	r, err := s.Search(ctx, p, search.Query{Depth: c.Depth})
	return r, cmp.Or(err, ctx.Err())
}

// checkRelations draws a position that only the engine can search, and holds it to
// other searches. It reports whether the position was quick enough for that.
func (w *verifier) checkRelations(ctx context.Context, r *rand.Rand) (checked bool, err error) {
	c := sample.Deep(r, w.drawDepth(r), sample.Pick(r, relationEffort/30, relationEffort))
	o := search.Options{Kernel: w.Kernels[0], Threads: 1, TableBytes: w.tableShare(), Tuning: w.Tuning}
	var root search.Result
	quick, err := w.within(ctx, relationTime/4, func(ctx context.Context) (err error) {
		root, err = w.asker(ctx)(c, o)
		return err
	})
	if !quick {
		return false, err
	}
	drawn := w.drawOptions(r, sample.Pick(r, w.Kernels...))
	relations := []relation{
		sameWith(func(o search.Options) search.Options {
			return search.Options{Kernel: o.Kernel, Tuning: bareTuning()}
		}),
		sameWith(func(search.Options) search.Options { return drawn }),
		sameWithout(sample.Pick(r, search.Techniques...)),
		sameWithout(sample.Pick(r, search.Techniques...)),
		randomTurn(r),
		fitsItsLine,
	}
	if len(c.Setup.Order) <= 4 { // with more, there are hundreds of children
		relations = append(relations, fitsItsChildren)
	}
	for _, holds := range relations {
		finished, err := w.within(ctx, relationTime, func(ctx context.Context) error {
			problem, err := holds(w.asker(ctx), c, o, root)
			if problem != "" {
				return &fault{Mismatch: &Mismatch{Case: c, Options: o, Problem: problem}, ways: w.related(holds)}
			}
			return err
		})
		if err != nil {
			return false, err
		}
		checked = checked || finished
	}
	if checked {
		p, _ := c.Position() // it has been searched
		w.covered.countPosition(&expectation{Case: c, position: p, judge: byRelations})
	}
	return checked, nil
}

func (w *verifier) asker(ctx context.Context) asker {
	return func(c trial.Case, o search.Options) (search.Result, error) {
		s, err := w.freshEngine(o)
		if err != nil {
			return search.Result{}, err
		}
		r, err := searchFully(ctx, s, c)
		if err == nil {
			w.covered.countSearch(c.Setup, o, r.Stats)
		}
		return r, err
	}
}

// sameWith demands the same answer with other options.
func sameWith(change func(search.Options) search.Options) relation {
	return func(ask asker, c trial.Case, o search.Options, r search.Result) (string, error) {
		other, err := ask(c, change(o))
		if err != nil || trial.AnswerOf(other) == trial.AnswerOf(r) {
			return "", err
		}
		return fmt.Sprintf("the first search gives %v, and the second %v\n  %s", trial.AnswerOf(other), trial.AnswerOf(r), trial.Command(c, change(o))), nil
	}
}

func sameWithout(t search.Technique) relation {
	return sameWith(func(o search.Options) search.Options {
		o.Tuning = withDepth(o.Tuning, t, search.Off)
		return o
	})
}

// sameTurned demands the same value on a mirrored or turned grid. The move may
// differ, since ties go by the order of the moves.
func sameTurned(flipX, flipY, transpose bool) relation {
	return func(ask asker, c trial.Case, o search.Options, r search.Result) (string, error) {
		image := sample.Turned(c, flipX, flipY, transpose)
		other, err := ask(image, o)
		if err != nil || other.Value == r.Value {
			return "", err
		}
		return fmt.Sprintf("these mirror images have the values %d and %d\n  %s", other.Value, r.Value, trial.Command(image, o)), nil
	}
}

func randomTurn(r *rand.Rand) relation {
	bits := 1 + r.IntN(7)
	return sameTurned(bits&1 != 0, bits&2 != 0, bits&4 != 0)
}

// after returns the case some moves down its tree.
func after(c trial.Case, moves ...bitboard.Move) trial.Case {
	c.Moves = slices.Concat(c.Moves, moves)
	c.Depth -= len(moves)
	return c
}

// fitsItsLine follows the best line until the root's coalition is to move again,
// and demands the same value there.
func fitsItsLine(ask asker, c trial.Case, o search.Options, r search.Result) (string, error) {
	e := expectation{Case: c, game: trial.Reference(c), answer: trial.AnswerOf(r)}
	if problem := e.problemIn(r, true); problem != "" {
		return problem, nil
	}
	g := e.game
	for i, letter := range []byte(r.PV.String()) {
		if i > 0 && e.isOurs(g) {
			child := after(c, r.PV[:i]...)
			other, err := ask(child, o)
			if err != nil || other.Value == r.Value {
				return "", err
			}
			return fmt.Sprintf("the first search gives %d, but lies on the best line of the second, which gives %d\n  %s",
				other.Value, r.Value, trial.Command(child, o)), nil
		}
		g = g.After(letter)
	}
	return "", nil
}

// fitsItsChildren searches each position in which the root's coalition moves next,
// and demands the answer that plain minimax makes of their values.
func fitsItsChildren(ask asker, c trial.Case, o search.Options, r search.Result) (problem string, err error) {
	root := trial.Reference(c)
	coalition := c.Setup.Order[root.Mover()]
	var valueOf func(trial.Case) int
	valueOf = func(c trial.Case) int {
		g := trial.Reference(c)
		if err != nil || c.Depth == 0 || len(g.Moves()) == 0 {
			return g.Score(coalition)
		}
		if c.Setup.Order[g.Mover()] == coalition {
			var child search.Result
			child, err = ask(c, o)
			return child.Value
		}
		value := math.MaxInt
		for _, letter := range g.Moves() {
			value = min(value, valueOf(after(c, trial.MoveOf(letter))))
		}
		return value
	}
	want := trial.Answer{Best: bitboard.Out, Value: root.Score(coalition)}
	for i, letter := range root.Moves() {
		value := valueOf(after(c, trial.MoveOf(letter)))
		if i == 0 || value > want.Value {
			want = trial.Answer{Best: trial.MoveOf(letter), Value: value}
		}
	}
	if err != nil || want == trial.AnswerOf(r) {
		return "", err
	}
	return fmt.Sprintf("the search gives %v, but the searches of its children give %v", trial.AnswerOf(r), want), nil
}
