package verify

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/tron/tron/bench/internal/plain"
	"github.com/tron/tron/bench/internal/sample"
	"github.com/tron/tron/bench/internal/trial"
	"github.com/tron/tron/bench/reference"
	"github.com/tron/tron/bitboard"
	"github.com/tron/tron/search"
)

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
	root       reference.Node
	answer     trial.Answer
	moveValues map[bitboard.Move]int // if they are to be checked
	judge      string
	plain      plain.Result // if the plain alpha-beta ran
}

// newExpectation returns an expectation that has no result yet.
func newExpectation(c trial.Case, judge string) (*expectation, error) {
	p, err := c.Position()
	if err != nil {
		return nil, err
	}
	if c.For != nil && !slices.Contains(livingCoalitions(p), *c.For) {
		return nil, fmt.Errorf("coalition %d has no living player", *c.For)
	}
	return &expectation{Case: c, position: p, root: trial.Root(c), judge: judge}, nil
}

func livingCoalitions(p *bitboard.Position) (living []int) {
	for player, coalition := range p.Setup().Order {
		if p.Alive(player) && !slices.Contains(living, coalition) {
			living = append(living, coalition)
		}
	}
	return living
}

// expect asks the reference, with no pruning if the moves' values are wanted. The plain alpha-beta must agree.
func expect(c trial.Case, allMoves bool) (*expectation, error) {
	e, err := expectOfPlain(c, allMoves, math.MaxInt)
	if err != nil {
		return nil, err
	}
	if allMoves {
		return e, e.confirm(e.root.Minimax())
	}
	return e, e.confirm(e.root.AlphaBeta())
}

// expectWithin asks the plain alpha-beta, and returns nil if that would visit more
// cells than the effort. Where the whole tree is small enough, at any depth, the
// reference must say the same.
func expectWithin(c trial.Case, allMoves bool, effort int) (*expectation, error) {
	if _, err := newExpectation(c, ""); err != nil {
		return nil, err
	}
	leaves := min(effort/4, heavyEffort/4) / sample.CellsPerLeaf(c)
	if trial.Plain(c).Leaves(trial.Question(c), leaves) <= leaves {
		return expect(c, true)
	}
	return expectOfPlain(c, allMoves, effort)
}

func expectOfPlain(c trial.Case, allMoves bool, effort int) (*expectation, error) {
	e, err := newExpectation(c, byAlphaBeta)
	if err != nil {
		return nil, err
	}
	q := trial.Question(c)
	q.AllMoves = allMoves
	r, ok := trial.Plain(c).Search(context.Background(), q, effort)
	if !ok {
		return nil, nil
	}
	e.answer, e.moveValues, e.plain = trial.Answer{Best: trial.MoveOf(r.Best), Value: r.Value}, byMove(r.MoveValues), r
	return e, nil
}

// confirm holds the plain alpha-beta's result to the reference's.
func (e *expectation) confirm(r reference.Result) error {
	e.judge = byReference
	if trial.ReferenceAnswer(r) != e.answer || !maps.Equal(r.MoveValues, e.plain.MoveValues) {
		return &Mismatch{Case: e.Case, Problem: "the plain alpha-beta differs from the reference"}
	}
	return nil
}

// expectOfEngine stands in for the simple searches at depths that they cannot reach. It asks
// the engine on one thread, with no table, no cuts and no journal.
func expectOfEngine(ctx context.Context, c trial.Case, allMoves bool) (*expectation, error) {
	e, caseErr := newExpectation(c, byRelations)
	engine, engineErr := search.New(search.Options{Tuning: bareTuning()})
	if err := cmp.Or(caseErr, engineErr); err != nil {
		return nil, err
	}
	q := c.Query()
	q.AllMoves = allMoves
	r, err := engine.Search(ctx, e.position, q)
	e.answer, e.moveValues = trial.AnswerOf(r), r.MoveValues
	return e, cmp.Or(err, ctx.Err())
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

// A probe has a searcher answer an expectation's case in some way, and returns what it gets wrong, if anything.
type probe func(*expectation, context.Context, trial.Searcher) (problem string, work search.Stats, err error)

// check returns what a searcher gets wrong, if anything. The engine is first asked for
// the move alone, as in a game. Its full search then finds that one's entries in the table.
func (e *expectation) check(ctx context.Context, s trial.Searcher) (problem string, work search.Stats, err error) {
	move := e.answer.Best
	if engine, ok := s.(player); ok && e.For == nil {
		move, err = engine.MoveBy(ctx, e.position, e.Depth, e.Valuation)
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
	q := e.Query()
	q.AllMoves = e.moveValues != nil
	r, err := s.Search(ctx, e.position, q)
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
	case !isDecidedRightly(r):
		return fmt.Sprintf("the result misreads who wins by the value %d", r.Value)
	case len(r.PV) > 0 && r.PV[0] != r.Best:
		return fmt.Sprintf("the line %v does not start with the best move, %v", r.PV, r.Best)
	case !e.isBestLine(r.PV, isEngine):
		return fmt.Sprintf("the line %v is not a best line for the value %d", r.PV, r.Value)
	case e.moveValues != nil && (isEngine || r.MoveValues != nil) && !maps.Equal(r.MoveValues, e.moveValues):
		return fmt.Sprintf("the moves have the values %s, and should have %s", valuesOf(r.MoveValues), valuesOf(e.moveValues))
	}
	return ""
}

// isDecided reports whether a value is a win or a loss. No territory comes near those.
func isDecided(value int) bool { return max(value, -value) > search.Win/2 }

func isDecidedRightly(r search.Result) bool {
	turns, won, decided := r.Decided()
	if !isDecided(r.Value) {
		return !decided
	}
	return decided && won == (r.Value > 0) && turns == search.Win-max(r.Value, -r.Value)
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
	n, value := e.root, e.answer.Value
	for _, letter := range []byte(line.String()) {
		if !slices.Contains(n.Moves(), letter) {
			return false
		}
		n = n.After(letter)
		if e.judge == byReference && n.Within(value-1, value+1).Value != value {
			return false
		}
	}
	if len(n.Moves()) > 0 {
		return !mustBeWhole
	}
	return n.Value() == value
}

// A player is a searcher with a quicker way to find just the move, as the engine
// has. It is held to all that the engine promises, whole lines included.
type player interface {
	MoveBy(context.Context, *bitboard.Position, int, search.Valuation) (bitboard.Move, error)
}
