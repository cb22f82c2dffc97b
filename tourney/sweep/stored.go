package sweep

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"

	"github.com/tron/tron/bitboard"
	"github.com/tron/tron/tourney"
	"github.com/tron/tron/tourney/game"
	"github.com/tron/tron/tourney/internal/journal"
)

// VisitRows gives visit the line of games.csv for each game that the folder's journals hold so far, in
// order, whether or not the study is finished or merged. A line is valid only during the call.
func VisitRows(ctx context.Context, dir string, visit func(line []byte) error) error {
	p, m, err := open(dir)
	if err != nil {
		return err
	}
	return p.visit(ctx, dir, m, func(_ uint64, result []byte) error { return visit(lineOf(result)) })
}

func (p *plan) visit(ctx context.Context, dir string, m journal.Manifest, visit func(job uint64, result []byte) error) error {
	p.bots.Watch(ctx, true)
	return journal.Visit(ctx, dir, m, func(job uint64, result []byte) error {
		_ = p.bots.Count(job, result) // It only warns.
		return visit(job, result)
	})
}

// Visit gives visit those games from first to last that the folder holds so far, in order. It runs no
// bot. A single game without bots needs only the manifest, and so is given even before it has been played.
func Visit(ctx context.Context, dir string, first, last uint64, visit func(*game.Stored) error) error {
	p, m, err := open(dir)
	if err != nil {
		return err
	}
	give := func(job uint64, result []byte) error {
		if job+1 < first {
			return nil
		} else if job >= last {
			return journal.ErrEnough
		}
		g, err := p.stored(job, result)
		if err != nil {
			return fmt.Errorf("game %d of %s: %w", job+1, dir, err)
		}
		return visit(g)
	}
	if first != last || p.hasBots() || first < 1 || first > max(m.Jobs, m.GrowingTo) {
		return p.visit(ctx, dir, m, give)
	}
	if m.Damage != "" {
		tourney.Noticef(ctx, "%s", m.Damage)
	}
	return give(first-1, nil)
}

func (p *plan) stored(job uint64, result []byte) (*game.Stored, error) {
	var setup bitboard.Setup
	var t transcript
	c, err := p.game(job, &setup)
	if _, text := cutTranscript(result); err == nil && p.hasBots() {
		err = json.Unmarshal(text, &t)
	}
	g := &game.Stored{Moves: t.Moves, Depths: []int{c.SoloDepth, c.CoalitionDepth}, Valuation: p.Valuation}
	if err = cmp.Or(err, g.Replay(setup)); err != nil {
		return nil, err
	}
	g.Judge()
	p.name(g, job, g.Depths)
	for _, f := range t.Faults {
		if 0 <= f.Player && f.Player < len(g.Seats) {
			seat := &g.Seats[f.Player]
			seat.End, seat.Detail, seat.Stderr = f.End, f.Detail, f.Stderr
		}
	}
	return g, nil
}
