package match

import (
	"context"
	"errors"
	"fmt"

	"github.com/tron/tron/bitboard"
	"github.com/tron/tron/tourney"
	"github.com/tron/tron/tourney/game"
	"github.com/tron/tron/tourney/internal/journal"
)

// Open returns the match that a folder holds. If it holds no study, the error
// matches fs.ErrNotExist. Reading a folder never runs its bots.
func Open(dir string) (Study, error) {
	p, _, err := open(dir)
	if err != nil {
		return Study{}, err
	}
	return p.Study, nil
}

func open(dir string) (*plan, journal.Manifest, error) {
	p, m, err := journal.Open(dir, kind, Study.plan)
	if err == nil {
		p.Seed, p.Games = m.Seed, m.Jobs/uint64(len(p.pairings))*uint64(p.Seats)
		m.Fits = p.fits
	}
	return p, m, err
}

// fits reports whether some lines are those of a rotation.
func (p *plan) fits(job uint64, lines []byte) bool {
	games, err := p.decode(job, lines)
	return err == nil && games[0].Number == job*uint64(p.Seats)+1
}

// Merge writes the [GamesFile] of a match from all its shards, and counts it. If
// it cannot, the error names the missing, unfinished and foreign shards.
func Merge(ctx context.Context, dir string) (Result, error) {
	p, m, err := open(dir)
	if err != nil {
		return Result{}, err
	}
	total := newTally(p)
	count := total.Tally
	if p.SPRT != nil {
		test := newSequence(total, nil)
		err = journal.Visit(ctx, dir, m, test.Observe)
		if err != nil && !errors.Is(err, journal.ErrEnough) {
			return Result{}, err
		}
		m.Jobs, m.GrowingTo, count = test.Jobs(), 0, nil
	}
	if err := journal.Merge(ctx, dir, m, tourney.Span{End: m.Jobs}, p.output(), count); err != nil {
		return Result{}, err
	}
	return total.verdict()
}

// Load returns a game of a match, finished or not, by its number from 1.
func Load(ctx context.Context, dir string, number uint64) (*Game, error) {
	p, m, err := open(dir)
	if err != nil {
		return nil, err
	}
	wanted := (number - 1) / uint64(p.Seats)
	var games []Game
	err = journal.Visit(ctx, dir, m, func(job uint64, lines []byte) (err error) {
		if job == wanted {
			games, err = p.decode(job, lines)
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	if games == nil {
		return nil, journal.Refuse("%s holds no game %d; its games are 1 to %d, as far as they are in its journals", dir, number, m.Jobs*uint64(p.Seats))
	}
	g := &games[(number-1)%uint64(p.Seats)]
	if g.Position, err = p.replay(wanted, g.Moves); err != nil {
		return nil, fmt.Errorf("game %d of %s: %w", number, dir, err)
	}
	return g, nil
}

// Visit gives visit each game that a match holds so far, in order, as [Load] would.
func Visit(ctx context.Context, dir string, visit func(*Game) error) error {
	p, m, err := open(dir)
	if err != nil {
		return err
	}
	return journal.Visit(ctx, dir, m, func(job uint64, lines []byte) error {
		games, err := p.decode(job, lines)
		if err != nil {
			return err
		}
		for _, g := range games {
			g.Position, err = p.replay(job, g.Moves)
			if err != nil {
				return fmt.Errorf("game %d of %s: %w", g.Number, dir, err)
			}
			if err := visit(&g); err != nil {
				return err
			}
		}
		return nil
	})
}

func (p *plan) replay(job uint64, moves string) (*bitboard.Position, error) {
	setup, err := p.start(job)
	if err != nil {
		return nil, err
	}
	return game.Replay(setup, moves)
}
