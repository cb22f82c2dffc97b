package trial

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"github.com/tron/tron/bitboard"
	"github.com/tron/tron/search"
)

// Searcher is a search that can be verified, timed and compared: a
// [search.Engine], an outside program, or the caller's own.
//
// Its result must hold Best and Value, and Depth if it stopped short of the depth
// asked for. A PV and MoveValues are checked if it gives them, and its own Time is
// believed. If it has a method Clear(), that is called before each timed search. If
// it is an [io.Closer] that this package asked to have made, it is closed after use.
type Searcher interface {
	Search(context.Context, *bitboard.Position, search.Query) (search.Result, error)
}

// SearchFunc makes a [Searcher] of a function that returns the best move and its value.
// The function has a position of its own to make moves on, and cannot be interrupted.
type SearchFunc func(p *bitboard.Position, depth int) (best bitboard.Move, value int)

// Search calls the function.
func (f SearchFunc) Search(_ context.Context, p *bitboard.Position, q search.Query) (search.Result, error) {
	best, value := f(p.Clone(), q.Depth)
	return search.Result{Best: best, Value: value, Depth: q.Depth}, nil
}

// Expect gives a case that has no answer the engine's, unless the searcher to be timed is the engine.
func Expect(ctx context.Context, c *Case, s Searcher) error {
	if _, ours := s.(*search.Engine); ours || c.Want != nil {
		return nil
	}
	p, err := c.Position()
	if err != nil {
		return err
	}
	engine, err := NewEngine(search.DefaultOptions())
	if err != nil {
		return err
	}
	_, err = SearchAfresh(ctx, engine, p, c)
	return err
}

// SearchAfresh searches with a cleared engine, and checks the answer. If the case
// has none, the first becomes what later ones must match.
func SearchAfresh(ctx context.Context, s Searcher, p *bitboard.Position, c *Case) (search.Result, error) {
	if learner, ok := s.(interface{ Clear() }); ok {
		learner.Clear()
	}
	start := time.Now()
	r, err := s.Search(ctx, p, c.Query())
	r.Time = cmp.Or(r.Time, time.Since(start))
	err = cmp.Or(err, ctx.Err())
	if err != nil {
		return r, err
	}
	if cmp.Or(r.Depth, c.Depth) != c.Depth {
		return r, fmt.Errorf("%w: it is for depth %d, not %d", ErrWrong, r.Depth, c.Depth)
	}
	if c.Want == nil {
		c.Want = new(AnswerOf(r))
	}
	if AnswerOf(r) != *c.Want {
		return r, fmt.Errorf("%w: %v, where it should be %v", ErrWrong, AnswerOf(r), *c.Want)
	}
	return r, nil
}
