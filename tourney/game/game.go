// Package game plays whole games of Tron between bots, and keeps their records.
package game

import (
	"context"
	"errors"
	"fmt"

	"github.com/tron/tron/bitboard"
)

// Bot chooses moves.
type Bot interface {
	// Move returns the move of p's mover, who has at least one, or [bitboard.Out]
	// to give up. It may make moves on p if it takes them back, and should return
	// an error when ctx ends.
	Move(ctx context.Context, p *bitboard.Position) (bitboard.Move, error)
}

// Play plays p to its end, with one bot for each player; a bot may play for
// several. Watch, if not nil, is called after every turn. On an error, which may
// be a bot's, watch's or that of ctx, p holds the game so far.
func Play(ctx context.Context, p *bitboard.Position, bots []Bot, watch func(*bitboard.Position) error) error {
	if players := len(p.Setup().Order); len(bots) != players {
		return fmt.Errorf("%d bots for %d players: give one for each", len(bots), players)
	}
	simultaneous := p.Setup().Rules == bitboard.Challenge2010
	if simultaneous && p.Turns()%2 == 1 {
		return fmt.Errorf("after %d moves a round is half played, and a bot would see the other's move", p.Turns())
	}
	for !p.Over() {
		m, err := choose(ctx, p, bots)
		moves := []bitboard.Move{m, 0}[:1]
		if mover := p.Mover(); simultaneous && err == nil { // the other chooses before either moves
			p.SetMover(1 - mover)
			m, err = choose(ctx, p, bots)
			p.SetMover(mover)
			moves = append(moves, m)
		}
		for i := 0; i < len(moves) && err == nil; i++ {
			if p.Make(moves[i]); watch != nil {
				err = watch(p)
			}
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// choose returns the mover's move, which is legal.
func choose(ctx context.Context, p *bitboard.Position, bots []Bot) (bitboard.Move, error) {
	moves := p.Moves()
	if err := ctx.Err(); moves == 0 || err != nil {
		return bitboard.Out, err
	}
	mover, turns := p.Mover(), p.Turns()
	m, err := bots[mover].Move(ctx, p)
	if err == nil && p.Turns() != turns {
		err = errors.New("its bot has changed the position; it must unmake each move that it makes, or work on a clone")
	}
	if err == nil && m != bitboard.Out && !moves.Has(m) {
		err = p.Play(m) // for its message
	}
	if err != nil {
		return 0, fmt.Errorf("player %d: %w", mover, err)
	}
	return m, nil
}
