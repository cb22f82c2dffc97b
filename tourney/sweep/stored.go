package sweep

import (
	"context"

	"github.com/tron/tron/bitboard"
	"github.com/tron/tron/tourney"
)

// Stored is one game of a folder.
type Stored struct {
	Setup  bitboard.Setup
	Depths []int // of each coalition
}

// Load returns a game of the study in a folder, by its number from 1.
func Load(ctx context.Context, dir string, number uint64) (g Stored, err error) {
	p, m, err := open(dir)
	if err != nil {
		return g, err
	}
	if m.Damage != "" {
		tourney.Noticef(ctx, "%s", m.Damage)
	}
	p.Games = max(m.Jobs, m.GrowingTo) / uint64(len(p.combinations))
	g.Setup, g.Depths, err = p.Game(number)
	return g, err
}
