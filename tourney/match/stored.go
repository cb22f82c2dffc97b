package match

import (
	"cmp"
	"context"
	"fmt"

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
	p, m, err := journal.Open(dir, kind, settings.plan)
	if err == nil {
		p.Seed, p.Games = m.Seed, m.Jobs/uint64(len(p.pairings))*uint64(p.Seats)
		m.Fits = p.fits
		p.bots.Stored(&m)
	}
	return p, m, err
}

// fits reports whether some lines are those of a rotation.
func (p *plan) fits(job uint64, lines []byte) bool {
	games, err := p.decode(job, lines)
	return err == nil && games[0].Number == job*uint64(p.Seats)+1
}

// Merge counts a match from all its shards, and writes its games.jsonl. If it cannot count
// it, the error names the missing, unfinished and foreign shards. If it only cannot write
// the file, the error comes with the result. Of the options, AllowChanged and Variants count.
func Merge(ctx context.Context, dir string, o Options) (Result, error) {
	p, m, err := open(dir)
	if err != nil {
		return Result{}, err
	}
	p.bots.Watch(ctx, o.AllowChanged)
	total := newTally(p, o)
	count := total.Tally
	if p.SPRT != nil {
		if err := journal.Visit(ctx, dir, m, count); err != nil {
			return Result{}, err
		}
		m.Jobs, m.GrowingTo, count = total.counted(), 0, nil
	}
	err = journal.Merge(ctx, dir, m, tourney.Span{End: m.Jobs}, p.output(), count)
	if !journal.HasResult(err) {
		return Result{}, err
	}
	return total.verdict(err)
}

// Visit gives visit those games from first to last that a match holds so far, in order.
func Visit(ctx context.Context, dir string, first, last uint64, visit func(*game.Stored) error) error {
	p, m, err := open(dir)
	if err != nil {
		return err
	}
	p.bots.Watch(ctx, true)
	seats := uint64(p.Seats)
	return journal.Visit(ctx, dir, m, func(job uint64, lines []byte) error {
		if (job+1)*seats < first {
			return nil
		} else if job*seats >= last {
			return journal.ErrEnough
		}
		_ = p.bots.Count(job, lines) // It only warns.
		setup, startErr := p.start(job)
		games, err := p.decode(job, lines)
		if err = cmp.Or(err, startErr); err != nil {
			return err
		}
		for _, g := range games {
			if err := g.Replay(setup); err != nil {
				return fmt.Errorf("game %d of %s: %w", g.Number, dir, err)
			}
			if first <= g.Number && g.Number <= last && err == nil {
				err = visit(&g)
			}
		}
		return err
	})
}
