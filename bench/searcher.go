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
