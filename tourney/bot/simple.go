package bot

import (
	"context"
	"math/rand/v2"
	"slices"

	"github.com/tron/tron/bitboard"
	"github.com/tron/tron/tourney/game"
)

func randomKind() Kind {
	return Kind{Name: "random", Draws: true, New: func(_ Spec, seed uint64, _ *Seat) (game.Bot, error) {
		return random{rand.New(rand.NewPCG(seed, 0))}, nil
	}}
}

// A random bot plays any of its moves.
type random struct{ source *rand.Rand }

func (b random) Move(_ context.Context, p *bitboard.Position) (bitboard.Move, error) {
	moves := slices.Collect(p.Moves().All())
	return moves[b.source.IntN(len(moves))], nil
}

func wallHuggerKind() Kind {
	return Kind{Name: "wall-hugger", New: func(Spec, uint64, *Seat) (game.Bot, error) { return wallHugger{}, nil }}
}

// A wallHugger keeps to walls and trails, and so fills space well, but never looks at its opponents.
type wallHugger struct{}

// Move steps to the cell with the fewest exits, but to a dead end only if it must.
func (wallHugger) Move(_ context.Context, p *bitboard.Position) (best bitboard.Move, _ error) {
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
