package match

import (
	"cmp"
	"context"
	"errors"

	"github.com/tron/tron/search"
	"github.com/tron/tron/tourney"
	"github.com/tron/tron/tourney/bot"
	"github.com/tron/tron/tourney/internal/journal"
	"github.com/tron/tron/tourney/internal/roster"
)

const kind = "match"

func (p *plan) output() journal.Output {
	return journal.Output{Name: journal.Results(kind), JobLines: p.Seats, Shown: roster.Unstamped}
}

// Options say how to run a match.
type Options struct {
	tourney.Storage
	Engine search.Options // its table is divided between the workers, who have one thread each

	// AllTables makes Engine.TableBytes, unless it is 0, bound the bots' own tables too: see [bot.Host.Divide].
	AllTables bool

	// AllowChanged counts the games of two versions of a bot as one's, with a notice. See [bot.ErrChanged].
	AllowChanged bool

	OnPair   func(Test) // is called as an SPRT reads each pair or rotation, never twice at once
	Variants Variants   // for a study with a Tuning
}

// Variants chooses the two bots of a match anew for each rotation.
type Variants interface {
	// Extremes returns two that need at least the memory of any others.
	Extremes() []bot.Spec

	// Of returns plus and minus. It may wait for the reports of earlier rotations.
	Of(ctx context.Context, rotation uint64) ([]bot.Spec, error)

	// Report is told by how much plus led, from -1 to 1. Calls never overlap.
	Report(rotation uint64, lead float64)
}

// Run plays the games that the folder lacks, and counts all that the shard then
// holds. A match in one shard also gets its games.jsonl. No bot's process outlives
// the call. What cannot be run is refused with [tourney.ErrRefused].
//
// A bot that never makes a legal move is an error. If ctx ends, a program changes or
// the folder fails, the error comes with the result of the games so far.
func (s Study) Run(ctx context.Context, o Options) (Result, error) {
	p, err := s.plan()
	if err == nil {
		err = p.ready(o)
	}
	if err != nil {
		return Result{}, err
	}
	ctx = tourney.WithNotice(ctx, o.Notice)
	p.bots.Watch(ctx, o.AllowChanged)
	p.bots.Engine, p.bots.AllTables = o.Engine, o.AllTables
	defer p.bots.Close()
	study, err := p.study(o)
	hosted := p.bots.Specs
	if o.Variants != nil {
		hosted = o.Variants.Extremes()
	}
	if err = cmp.Or(err, p.bots.Begin(&study, p.Seats, hosted)); err != nil {
		return Result{}, err
	}
	total := newTally(p, o)
	study.Counted = total.counted
	_, err = journal.Run(ctx, study, func() (*referee, error) {
		seats, err := p.bots.NewSeats(p.Seats)
		return &referee{tally: total, seats: seats, playing: p.bots.Specs}, err
	})
	if lifeless, ok := errors.AsType[roster.NeverMoved](err); ok {
		return Result{}, lifeless
	}
	if !journal.HasResult(err) && ctx.Err() == nil {
		return Result{}, err
	}
	return total.verdict(err)
}

// ready refuses what can be read from a folder, but cannot be played with these options.
func (p *plan) ready(o Options) error {
	switch {
	case p.SPRT != nil && o.Shard.Count > 1:
		return fault("sprt", "it is for two bots in one process, and cannot go with shards")
	case (p.Tuning == nil) != (o.Variants == nil):
		return fault("tune", "a tuning is run by package tuning")
	case p.Tuning != nil && o.Shard.Count > 1:
		return fault("tune", "each rotation rests on those before it, so it cannot go with shards")
	}
	return p.bots.Unplayable
}

func (p *plan) study(o Options) (journal.Study, error) {
	if progress, seats := o.Progress, uint64(p.Seats); progress != nil {
		o.Progress = func(done, total uint64) { progress(done*seats, total*seats) }
	}
	settings, err := p.settingsIn(o.Dir)
	return journal.Study{
		Storage: o.Storage, Span: tourney.Span{End: p.jobs()}, Output: p.output(), Block: 1, InOrder: p.Tuning != nil, JobName: "rotation",
		Manifest: journal.Manifest{Kind: kind, Seed: p.Seed, Jobs: p.jobs(), Settings: settings, Fits: p.fits},
	}, err
}
