package bench

import (
	"context"
	"io"

	"github.com/tron/tron/bitboard"
	"github.com/tron/tron/search"
)

// Searcher is a search that can be verified, timed and compared: a
// [search.Engine], a [Program], or the caller's own.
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

// Prepare returns a function that has a searcher search the case afresh, and fails with
// [ErrWrong] on a wrong answer. If the case has no answer, the engine's is expected.
func (c Case) Prepare(ctx context.Context, s Searcher) (func() (search.Result, error), error) {
	p, err := c.Position()
	if err != nil {
		return nil, err
	}
	if _, ours := s.(*search.Engine); c.Want == nil && !ours {
		engine, err := search.New(search.DefaultOptions())
		if err != nil {
			return nil, err
		}
		_, err = searchAfresh(ctx, engine, p, &c) // This sets c.Want.
		if err != nil {
			return nil, err
		}
	}
	return func() (search.Result, error) { return searchAfresh(ctx, s, p, &c) }, nil
}

// A player is a searcher with a quicker way to find just the move, as the engine
// has. It is held to all that the engine promises, whole lines included.
type player interface {
	Move(context.Context, *bitboard.Position, int) (bitboard.Move, error)
}

func newEngine(o search.Options) (Searcher, error) { return search.New(o) }

func release(s Searcher) {
	if closer, ok := s.(io.Closer); ok {
		_ = closer.Close() // its answers have all been judged
	}
}
