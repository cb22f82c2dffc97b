package game

import (
	"context"
	"math/rand/v2"
	"slices"

	"github.com/tron/tron/bitboard"
)

// Random is the bot that plays any of its moves.
type Random struct{ Source *rand.Rand }

// Move draws a move.
func (b Random) Move(_ context.Context, p *bitboard.Position) (bitboard.Move, error) {
	moves := slices.Collect(p.Moves().All())
	return moves[b.Source.IntN(len(moves))], nil
}

// WallHugger is the bot that keeps to walls and trails, and so fills space well,
// but never looks at its opponents.
type WallHugger struct{}

// Move steps to the cell with the fewest exits, but to a dead end only if it must.
func (WallHugger) Move(_ context.Context, p *bitboard.Position) (best bitboard.Move, _ error) {
	free, fewest := p.Free(), 5
	for m := range p.Moves().All() {
		exits := 0
		for next := range bitboard.Out {
			if free.Has(p.Head(p.Mover()).Step(m).Step(next)) {
				exits++
			}
		}
		if exits == 0 {
			exits = 4
		}
		if exits < fewest {
			best, fewest = m, exits
		}
	}
	return best, nil
}
