package verify

import (
	"cmp"
	"context"
	"fmt"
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
	r, err := s.Search(ctx, p, c.Query())
	return r, cmp.Or(err, ctx.Err())
}

// checkRelations draws a position that only the engine can search, and holds it to
// other searches. It reports whether the position was quick enough for that.
func (w *verifier) checkRelations(ctx context.Context, r *rand.Rand) (checked bool, err error) {
	c := w.pose(r, w.Deep(r, w.drawDepth(r), sample.Pick(r, relationEffort/30, relationEffort)))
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
		fitsItsChildren,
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
		e, _ := newExpectation(c, byRelations) // It has been searched.
		w.covered.countPosition(e)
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

// after returns the case some moves down its tree, for the same coalition.
func after(c trial.Case, moves ...bitboard.Move) trial.Case {
	c.For, c.Want = new(trial.Question(c).Coalition), nil
	c.Moves = slices.Concat(c.Moves, moves)
	c.Depth -= len(moves)
	return c
}

// valueAfter finds the value after some moves, of which none is an elimination, by a search from there.
func valueAfter(ask asker, c trial.Case, o search.Options, moves ...bitboard.Move) (int, error) {
	child := after(c, moves...)
	if child.Depth == 0 {
		return trial.Root(child).Value(), nil
	}
	r, err := ask(child, o)
	if isDecided(r.Value) { // The turns to a win or a loss count from the root.
		r.Value -= cmp.Compare(r.Value, 0) * len(moves)
	}
	return r.Value, err
}

// steps returns a line up to its first elimination. After that a new search has other turns.
func steps(line bitboard.Line) bitboard.Line {
	if out := slices.Index(line, bitboard.Out); out >= 0 {
		return line[:out]
	}
	return line
}

// problemInLine replays the line of a result in the reference, and evaluates its end there.
func problemInLine(c trial.Case, r search.Result) string {
	e := expectation{Case: c, root: trial.Root(c), answer: trial.AnswerOf(r)}
	return e.problemIn(r, true)
}

// sameAfter demands the same value after so many moves of the best line.
func sameAfter(moves int) relation {
	return func(ask asker, c trial.Case, o search.Options, r search.Result) (string, error) {
		line := steps(r.PV)
		line = line[:min(moves, len(line))]
		value, err := valueAfter(ask, c, o, line...)
		if err != nil || value == r.Value {
			return "", err
		}
		return fmt.Sprintf("the search gives %d, but another gives %d after %q, the start of its best line", r.Value, value, line), nil
	}
}

// fitsItsLine checks the best line, and demands the same value two moves down it.
func fitsItsLine(ask asker, c trial.Case, o search.Options, r search.Result) (string, error) {
	if problem := problemInLine(c, r); problem != "" {
		return problem, nil
	}
	return sameAfter(2)(ask, c, o, r)
}

// fitsItsChildren searches the position after each move, and demands the answer
// that plain minimax makes of their values.
func fitsItsChildren(ask asker, c trial.Case, o search.Options, r search.Result) (string, error) {
	ours, want := trial.Root(c).Ours(), trial.AnswerOf(r)
	for i, letter := range trial.Reference(c).Moves() {
		value, err := valueAfter(ask, c, o, trial.MoveOf(letter))
		if err != nil {
			return "", err
		}
		if i == 0 || ours && value > want.Value || !ours && value < want.Value {
			want = trial.Answer{Best: trial.MoveOf(letter), Value: value}
		}
	}
	if want == trial.AnswerOf(r) {
		return "", nil
	}
	return fmt.Sprintf("the search gives %v, but the searches of its children give %v", trial.AnswerOf(r), want), nil
}
