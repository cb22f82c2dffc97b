package game

import (
	"cmp"
	"context"

	"github.com/tron/tron/bitboard"
	"github.com/tron/tron/search/strong"
)

// Strong is the bot that plays to win, under any rules.
type Strong struct {
	Engine *strong.Engine
	Query  strong.Query // for each move. With no limit it takes 10,000 nodes
}

// Move searches within the limits of the query.
func (b *Strong) Move(ctx context.Context, p *bitboard.Position) (bitboard.Move, error) {
	q := b.Query
	if q.Depth == 0 && q.Time == 0 {
		q.Nodes = cmp.Or(q.Nodes, 10_000)
	}
	r, err := b.Engine.Search(ctx, p, q)
	return r.Best, cmp.Or(err, ctx.Err())
}
