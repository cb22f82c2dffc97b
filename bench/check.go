package bench

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/tron/tron/bench/reference"
	"github.com/tron/tron/bitboard"
	"github.com/tron/tron/search"
)

// searcher is what is checked of an engine. Tests put a broken one in its place.
type searcher interface {
	Search(context.Context, *bitboard.Position, search.Query) (search.Result, error)
	Move(context.Context, *bitboard.Position, int) (bitboard.Move, error)
}

func newEngine(o search.Options) (searcher, error) { return search.New(o) }

// Mismatch is a case on which the engine is wrong. It wraps [ErrWrong].
type Mismatch struct {
	Case    Case
	Options search.Options
	Problem string
}

func (m *Mismatch) Error() string {
	return fmt.Sprintf("%v: %s\n  %s", ErrWrong, m.Problem, m.Case.Command(m.Options))
}

func (m *Mismatch) Unwrap() error { return ErrWrong }

// An expectation is a case with its true result.
type expectation struct {
	Case
	position   *bitboard.Position
	game       reference.Game
	answer     Answer
	moveValues map[byte]int // if they are to be checked
}

// expect asks the reference, with no pruning if the moves' values are wanted.
func expect(c Case, allMoves bool) (*expectation, error) {
	p, err := c.Position()
	if err != nil {
		return nil, err
	}
	e := &expectation{Case: c, position: p, game: c.reference()}
	var r reference.Result
	if allMoves {
		r = e.game.Minimax(c.Depth)
	} else {
		r = e.game.AlphaBeta(c.Depth)
	}
	e.answer, e.moveValues = referenceAnswer(r), r.MoveValues
	return e, nil
}

// check searches in both of the engine's ways, the second finding the first's
// entries in the table. It returns what the engine got wrong, if anything.
func (e *expectation) check(ctx context.Context, engine searcher) (problem string, work search.Stats, err error) {
	move, err := engine.Move(ctx, e.position, e.Depth)
	if err != nil {
		return "", work, err
	}
	r, err := engine.Search(ctx, e.position, search.Query{Depth: e.Depth, AllMoves: e.moveValues != nil})
	if err != nil || ctx.Err() != nil {
		return "", work, cmp.Or(err, ctx.Err())
	}
	switch {
	case answerOf(r) != e.answer || r.Depth != e.Depth:
		problem = fmt.Sprintf("the search gives %v at depth %d, and should give %v", answerOf(r), r.Depth, e.answer)
	case move != e.answer.Best:
		problem = fmt.Sprintf("a game would play %v, and should play %v", move, e.answer.Best)
	case !e.endsInValue(r.PV):
		problem = fmt.Sprintf("the line %v does not lead to the value %d", r.PV, r.Value)
	}
	for letter, want := range e.moveValues {
		if got := r.MoveValues[moveOf(letter)]; got != want && problem == "" {
			problem = fmt.Sprintf("with --all-moves, %c has the value %d, and should have %d", letter, got, want)
		}
	}
	return problem, r.Stats, nil
}

// endsInValue reports whether a line is legal, goes as far as the search looks,
// and ends in a position that is worth the value.
func (e *expectation) endsInValue(line bitboard.Line) bool {
	g := e.game
	for _, letter := range []byte(line.String()) {
		if !slices.Contains(g.Moves(), letter) {
			return false
		}
		g = g.After(letter)
	}
	whole := len(line) == e.Depth || len(line) < e.Depth && len(g.Moves()) == 0
	return whole && g.Score(e.Setup.Order[e.game.Mover()]) == e.answer.Value
}
