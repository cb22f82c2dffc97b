package sweep

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/tron/tron/bitboard"
	"github.com/tron/tron/tourney"
	"github.com/tron/tron/tourney/game"
	"github.com/tron/tron/tourney/internal/journal"
)

// Stored is one game of a folder.
type Stored struct {
	Setup  bitboard.Setup
	Depths []int // of each coalition; 0 for one that has a bot

	// These are set if a side has a bot. Otherwise the depths give the same game again.
	Bots     [2]string          // see [Study.Bots]
	Position *bitboard.Position // at the end
	Faults   []Fault
}

// Load returns a game of the study in a folder, by its number from 1. It runs no bot.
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
	if err != nil || !p.hasBots() {
		return g, err
	}
	g.Bots = p.Bots()
	err = journal.Visit(ctx, dir, m, func(job uint64, result []byte) error {
		if job != number-1 {
			return nil
		}
		if err := g.replay(result); err != nil {
			return fmt.Errorf("game %d of %s: %w", number, dir, err)
		}
		return journal.ErrEnough
	})
	switch {
	case errors.Is(err, journal.ErrEnough):
		return g, nil
	case err == nil:
		return g, journal.Refuse("game %d of %s has not been played yet", number, dir)
	}
	return g, err
}

func (g *Stored) replay(result []byte) (err error) {
	var s transcript
	_, text := cutTranscript(result)
	if err := json.Unmarshal(text, &s); err != nil {
		return err
	}
	g.Faults = s.Faults
	g.Position, err = game.Replay(g.Setup, s.Moves)
	return err
}
