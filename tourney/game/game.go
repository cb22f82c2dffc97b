// Package game plays whole games of Tron between bots, and keeps their records.
package game

import (
	"context"
	"fmt"

	"github.com/tron/tron/bitboard"
)

// Bot chooses moves.
type Bot interface {
	// Move returns the move of p's mover, who has at least one. It may make moves
	// on p if it takes them back, and should give up with an error when ctx ends.
	Move(ctx context.Context, p *bitboard.Position) (bitboard.Move, error)
}

// Play plays p to its end, with one bot for each player; a bot may play for
// several. Watch, if not nil, is called after every turn. On an error, which may
// be a bot's, watch's or that of ctx, p holds the game so far.
func Play(ctx context.Context, p *bitboard.Position, bots []Bot, watch func(*bitboard.Position) error) error {
	if players := len(p.Setup().Order); len(bots) != players {
		return fmt.Errorf("%d bots for %d players: give one for each", len(bots), players)
	}
	for !p.Over() {
		if err := ctx.Err(); err != nil {
			return err
		}
		if err := playTurn(ctx, p, bots[p.Mover()]); err != nil {
			return fmt.Errorf("player %d: %w", p.Mover(), err)
		}
		if watch != nil {
			if err := watch(p); err != nil {
				return err
			}
		}
	}
	return nil
}

func playTurn(ctx context.Context, p *bitboard.Position, bot Bot) error {
	if p.Moves() == 0 {
		p.Make(bitboard.Out)
		return nil
	}
	m, err := bot.Move(ctx, p)
	if err != nil {
		return err
	}
	return p.Play(m)
}
