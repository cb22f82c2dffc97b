package verify

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/tron/tron/bench/internal/sample"
	"github.com/tron/tron/bench/internal/trial"
	"github.com/tron/tron/bench/reference"
	"github.com/tron/tron/bitboard"
	"github.com/tron/tron/search"
)

// Mismatch is a case on which the engine is wrong. It wraps [trial.ErrWrong].
type Mismatch struct {
	Case    trial.Case
	Options search.Options
	Problem string

	command func(trial.Case, search.Options) string // nil for [Case.Command]
}

func (m *Mismatch) Error() string {
	command := trial.Command
	if m.command != nil {
		command = m.command
	}
	return fmt.Sprintf("%v: %s\n  %s", trial.ErrWrong, m.Problem, command(m.Case, m.Options))
}

func (m *Mismatch) Unwrap() error { return trial.ErrWrong }

// What a position's answer is held to, from the simplest judge to the one that reaches the hardest positions.
const (
	byReference = "reference"
	byAlphaBeta = "plain alpha-beta"
	byRelations = "other searches"  // of its children, of its mirror image, and with techniques off
	byFile      = "expected answer" // that came with the case
)

// An expectation is a case with its true result.
type expectation struct {
	trial.Case
	position   *bitboard.Position
	game       reference.Game
	answer     trial.Answer
	moveValues map[byte]int // if they are to be checked
	judge      string
	effort     int // what it took the plain alpha-beta, if that ran
}

// expect asks the reference, with no pruning if the moves' values are wanted.
func expect(c trial.Case, allMoves bool) (*expectation, error) {
	p, err := c.Position()
	if err != nil {
		return nil, err
	}
	e := &expectation{Case: c, position: p, game: trial.Reference(c), judge: byReference}
	var r reference.Result
	if allMoves {
		r = e.game.Minimax(c.Depth)
	} else {
		r = e.game.AlphaBeta(c.Depth)
	}
	e.answer, e.moveValues = trial.ReferenceAnswer(r), r.MoveValues
	return e, nil
}

// expectWithin asks the plain alpha-beta, and returns nil if that would visit more
// cells than the effort. Where the whole tree is small enough, at any depth, the
// reference must say the same.
func expectWithin(c trial.Case, allMoves bool, effort int) (*expectation, error) {
	p, err := c.Position()
	if err != nil {
		return nil, err
	}
	g := trial.Plain(c)
	leaves := min(effort/4, heavyEffort/4) / sample.CellsPerLeaf(c)
	small := g.Leaves(c.Depth, leaves) <= leaves
	r, ok := g.Search(c.Depth, allMoves || small, effort)
	if !ok {
		return nil, nil
	}
	e := &expectation{c, p, trial.Reference(c), trial.Answer{Best: trial.MoveOf(r.Best), Value: r.Value}, r.MoveValues, byAlphaBeta, r.Cells}
	if !small {
		return e, nil
	}
	e.judge = byReference
	slow := e.game.Minimax(c.Depth)
	if trial.ReferenceAnswer(slow) != e.answer || !maps.Equal(slow.MoveValues, e.moveValues) {
		return nil, errPlainDiffers(c)
	}
	return e, nil
}

func errPlainDiffers(c trial.Case) error {
	return fmt.Errorf("%w: the plain alpha-beta differs from the reference\n  %s", trial.ErrWrong, trial.Command(c, search.Options{}))
}

// check returns what a searcher gets wrong, if anything. The engine searches in
// both of its ways, the second finding the first's entries in the table.
func (e *expectation) check(ctx context.Context, s trial.Searcher) (problem string, work search.Stats, err error) {
	move := e.answer.Best
	if engine, ok := s.(player); ok {
		move, err = engine.Move(ctx, e.position, e.Depth)
		if err != nil {
			return "", work, err
		}
	}
	problem, work, err = e.checkSearch(ctx, s)
	if problem == "" && err == nil && move != e.answer.Best {
		problem = fmt.Sprintf("a game would play %v, and should play %v", move, e.answer.Best)
	}
	return problem, work, err
}

// checkSearch returns what a searcher gets wrong in one search, if anything.
func (e *expectation) checkSearch(ctx context.Context, s trial.Searcher) (problem string, work search.Stats, err error) {
	_, isEngine := s.(player)
	r, err := s.Search(ctx, e.position, search.Query{Depth: e.Depth, AllMoves: e.moveValues != nil})
	if err != nil || ctx.Err() != nil {
		return "", work, cmp.Or(err, ctx.Err())
	}
	depth := cmp.Or(r.Depth, e.Depth)
	switch {
	case trial.AnswerOf(r) != e.answer || depth != e.Depth:
		problem = fmt.Sprintf("the search gives %v at depth %d, and should give %v", trial.AnswerOf(r), depth, e.answer)
	case !e.isBestLine(r.PV, isEngine):
		problem = fmt.Sprintf("the line %v does not lead to the value %d", r.PV, r.Value)
	case isEngine || r.MoveValues != nil:
		problem = e.checkMoveValues(r.MoveValues)
	}
	return problem, r.Stats, nil
}

func (e *expectation) checkMoveValues(values map[bitboard.Move]int) (problem string) {
	for _, letter := range slices.Sorted(maps.Keys(e.moveValues)) {
		got, want := values[trial.MoveOf(letter)], e.moveValues[letter]
		if got != want {
			return fmt.Sprintf("with --all-moves, %c has the value %d, and should have %d", letter, got, want)
		}
	}
	return ""
}

// isBestLine reports whether a line is legal and, if it goes as far as the search
// looks, ends in a position that is worth the value.
func (e *expectation) isBestLine(line bitboard.Line, mustBeWhole bool) bool {
	if slices.Equal(line, bitboard.Line{bitboard.Out}) && !mustBeWhole {
		return e.answer.Best == bitboard.Out
	}
	g := e.game
	for _, letter := range []byte(line.String()) {
		if !slices.Contains(g.Moves(), letter) {
			return false
		}
		g = g.After(letter)
	}
	if len(line) < e.Depth && len(g.Moves()) > 0 {
		return !mustBeWhole
	}
	return len(line) <= e.Depth && g.Score(e.Setup.Order[e.game.Mover()]) == e.answer.Value
}

// A player is a searcher with a quicker way to find just the move, as the engine
// has. It is held to all that the engine promises, whole lines included.
type player interface {
	Move(context.Context, *bitboard.Position, int) (bitboard.Move, error)
}
