package verify

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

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
	moveValues map[bitboard.Move]int // if they are to be checked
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
	e.answer, e.moveValues = trial.ReferenceAnswer(r), byMove(r.MoveValues)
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
	answer := trial.Answer{Best: trial.MoveOf(r.Best), Value: r.Value}
	e := &expectation{c, p, trial.Reference(c), answer, byMove(r.MoveValues), byAlphaBeta, r.Cells}
	if !small {
		return e, nil
	}
	e.judge = byReference
	slow := e.game.Minimax(c.Depth)
	if trial.ReferenceAnswer(slow) != e.answer || !maps.Equal(slow.MoveValues, r.MoveValues) {
		return nil, errPlainDiffers(c)
	}
	return e, nil
}

// expectOfEngine stands in for the simple searches at depths that they cannot reach. It asks
// the engine on one thread, with no table, no cuts and no journal.
func expectOfEngine(ctx context.Context, c trial.Case, allMoves bool) (*expectation, error) {
	p, positionErr := c.Position()
	engine, engineErr := search.New(search.Options{Tuning: bareTuning()})
	if err := cmp.Or(positionErr, engineErr); err != nil {
		return nil, err
	}
	r, err := engine.Search(ctx, p, search.Query{Depth: c.Depth, AllMoves: allMoves})
	return &expectation{c, p, trial.Reference(c), trial.AnswerOf(r), r.MoveValues, byRelations, 0}, cmp.Or(err, ctx.Err())
}

// byMove turns the letters of a simple search into moves.
func byMove(values map[byte]int) map[bitboard.Move]int {
	if values == nil {
		return nil
	}
	moves := map[bitboard.Move]int{}
	for letter, value := range values {
		moves[trial.MoveOf(letter)] = value
	}
	return moves
}

func errPlainDiffers(c trial.Case) error {
	return fmt.Errorf("%w: the plain alpha-beta differs from the reference\n  %s", trial.ErrWrong, trial.Command(c, search.Options{}))
}

// check returns what a searcher gets wrong, if anything. The engine is first asked for
// the move alone, as in a game. Its full search then finds that one's entries in the table.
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
	return e.problemIn(r, isEngine), r.Stats, nil
}

// problemIn returns what is wrong with a result, if anything. Only the
// engine must give a whole line, and the value of every move.
func (e *expectation) problemIn(r search.Result, isEngine bool) string {
	depth := cmp.Or(r.Depth, e.Depth)
	switch {
	case trial.AnswerOf(r) != e.answer || depth != e.Depth:
		return fmt.Sprintf("the search gives %v at depth %d, and should give %v", trial.AnswerOf(r), depth, e.answer)
	case len(r.PV) > 0 && r.PV[0] != r.Best:
		return fmt.Sprintf("the line %v does not start with the best move, %v", r.PV, r.Best)
	case !e.isBestLine(r.PV, isEngine):
		return fmt.Sprintf("the line %v is not a best line for the value %d", r.PV, r.Value)
	case e.moveValues != nil && (isEngine || r.MoveValues != nil) && !maps.Equal(r.MoveValues, e.moveValues):
		return fmt.Sprintf("the moves have the values %s, and should have %s", valuesOf(r.MoveValues), valuesOf(e.moveValues))
	}
	return ""
}

func valuesOf(moves map[bitboard.Move]int) string {
	return strings.TrimPrefix(fmt.Sprint(moves), "map")
}

// isBestLine reports whether a line is legal and, if it goes as far as the search looks, ends in
// a position that is worth the value. In a tree that the reference can search, each move must keep that value.
func (e *expectation) isBestLine(line bitboard.Line, mustBeWhole bool) bool {
	if slices.Equal(line, bitboard.Line{bitboard.Out}) && !mustBeWhole {
		return e.answer.Best == bitboard.Out
	}
	g := e.game
	for i, letter := range []byte(line.String()) {
		if i >= e.Depth || !slices.Contains(g.Moves(), letter) {
			return false
		}
		ours, beta := e.isOurs(g), e.answer.Value
		if !ours {
			beta++
		}
		g = g.After(letter)
		if i > 0 && e.judge == byReference && e.reaches(g, e.Depth-i-1, beta) != ours {
			return false
		}
	}
	if len(line) < e.Depth && len(g.Moves()) > 0 {
		return !mustBeWhole
	}
	return g.Score(e.coalition()) == e.answer.Value
}

func (e *expectation) coalition() int { return e.Setup.Order[e.game.Mover()] }

func (e *expectation) isOurs(g reference.Game) bool { return e.Setup.Order[g.Mover()] == e.coalition() }

// reaches reports whether a later position is worth beta or more to the coalition of the root.
func (e *expectation) reaches(g reference.Game, depth, beta int) bool {
	if depth == 0 || len(g.Moves()) == 0 {
		return g.Score(e.coalition()) >= beta
	}
	ours := e.isOurs(g)
	for _, letter := range g.Moves() {
		if e.reaches(g.After(letter), depth-1, beta) == ours {
			return ours
		}
	}
	return !ours
}

// A player is a searcher with a quicker way to find just the move, as the engine
// has. It is held to all that the engine promises, whole lines included.
type player interface {
	Move(context.Context, *bitboard.Position, int) (bitboard.Move, error)
}
