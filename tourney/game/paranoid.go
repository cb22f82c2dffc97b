package game

import (
	"cmp"
	"context"
	"time"

	"github.com/tron/tron/bitboard"
	"github.com/tron/tron/search"
)

// Paranoid is the bot that plays the best move of the paranoid search.
type Paranoid struct {
	Engine *search.Engine // may be shared by the bots of one game
	Depths []int          // of each coalition; see [DefaultDepth] for any left out
	Time   time.Duration  // if not 0, it searches for so long a move, and no deeper than Depths say

	Valuation search.Valuation
}

// DefaultDepth is the depth of a coalition that was given none: 5 for coalition
// 0, and 3 for the others.
func DefaultDepth(coalition int) int {
	if coalition == 0 {
		return 5
	}
	return 3
}

// Move searches to the depth of the mover's coalition.
func (b *Paranoid) Move(ctx context.Context, p *bitboard.Position) (bitboard.Move, error) {
	coalition := p.Coalition(p.Mover())
	if b.Time > 0 && p.Moves().Len() > 1 {
		q := search.Query{Time: b.Time, Valuation: b.Valuation}
		if coalition < len(b.Depths) {
			q.Depth = b.Depths[coalition]
		}
		r, err := b.Engine.Search(ctx, p, q)
		return r.Best, cmp.Or(err, ctx.Err())
	}
	if coalition >= len(b.Depths) {
		return b.Engine.MoveBy(ctx, p, DefaultDepth(coalition), b.Valuation)
	}
	return b.Engine.MoveBy(ctx, p, b.Depths[coalition], b.Valuation)
}

// Play plays p to its end, with b moving for every player. See [Play].
func (b *Paranoid) Play(ctx context.Context, p *bitboard.Position, watch func(*bitboard.Position) error) error {
	var bots [bitboard.MaxPlayers]Bot
	players := bots[:len(p.Setup().Order)]
	for i := range players {
		players[i] = b
	}
	return Play(ctx, p, players, watch)
}
