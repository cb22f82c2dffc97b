package match

import (
	"cmp"
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"io/fs"
	"runtime"

	"github.com/tron/tron/search"
	"github.com/tron/tron/tourney"
	"github.com/tron/tron/tourney/internal/journal"
	"github.com/tron/tron/tourney/stats"
)

const kind = "match"

// GamesFile is the file that a finished match leaves in its folder: a [Game] in
// JSON on each line, in order.
const GamesFile = "games.jsonl"

var output = journal.Output{Name: GamesFile}

// Options say how to run a match.
type Options struct {
	tourney.Storage
	Engine search.Options // its table is divided between the workers, who have one thread each

	// SPRT, for two bots and one shard, ends the match as soon as it is decided.
	// OnPair is called as the test reads each pair, never twice at once.
	SPRT   *stats.SPRT
	OnPair func(Test)
}

// Run plays the games that the folder lacks, and counts all that the shard then
// holds. A match in one shard also gets its [GamesFile]. No bot's process outlives
// the call. What cannot be run is refused with [tourney.ErrRefused].
func (s Study) Run(ctx context.Context, o Options) (Result, error) {
	p, err := s.plan()
	if err != nil {
		return Result{}, err
	}
	mark := "TRON_MATCH=" + rand.Text() + "."
	if p.hasPrograms() {
		defer killMarked(mark)
	}
	if err := p.check(ctx, o, mark); err != nil {
		return Result{}, journal.Refuse("%w", err)
	}
	if o.SPRT != nil {
		return p.runTest(ctx, o, mark)
	}
	referees, err := p.play(ctx, o, mark, nil)
	if err != nil {
		return Result{}, err
	}
	total := newTally(p)
	for _, r := range referees {
		total.add(r.tally)
	}
	return total.result(), nil
}

// check finds what would spoil a match, before its first game.
func (p *plan) check(ctx context.Context, o Options, mark string) error {
	if o.SPRT != nil {
		if err := o.SPRT.Check(); err != nil {
			return fault("sprt", "%v", err)
		}
		if len(p.Bots) != 2 || o.Shard.Count > 1 {
			return fault("sprt", "it is for two bots, and cannot go with shards")
		}
	}
	for _, s := range p.specs {
		if s.command != nil {
			trial, err := start(ctx, s.command, mark)
			if err != nil {
				return fault("bot", "%v", err)
			}
			trial.stop(0)
		}
	}
	return nil
}

func (p *plan) manifest() (journal.Manifest, error) {
	settings, err := json.Marshal(p.Study)
	return journal.Manifest{Kind: kind, Seed: p.Seed, Jobs: p.jobs(), Settings: settings}, err
}

func (p *plan) play(ctx context.Context, o Options, mark string, test *sequence) ([]*referee, error) {
	m, err := p.manifest()
	if err != nil {
		return nil, err
	}
	o.Workers = cmp.Or(o.Workers, runtime.GOMAXPROCS(0))
	o.Engine.Threads, o.Engine.TableBytes = 1, o.Engine.TableBytes/o.Workers
	if progress, seats := o.Progress, uint64(p.Seats); progress != nil {
		o.Progress = func(done, total uint64) { progress(done*seats, total*seats) }
	}
	study := journal.Study{Storage: o.Storage, Manifest: m, Span: tourney.Span{End: m.Jobs}, Output: output, Block: 1, JobName: "rotation"}
	return journal.Run(ctx, study, func() (*referee, error) {
		engines, err := newEngines(o.Engine, p.specs...)
		if err != nil {
			return nil, journal.Refuse("%w", err)
		}
		return &referee{newTally(p), engines, mark, test}, nil
	})
}

// runTest plays until the test is decided. Pairs that were finished beyond that
// point stay in the journal, but are in neither the result nor the games file.
func (p *plan) runTest(ctx context.Context, o Options, mark string) (Result, error) {
	playing, decided := context.WithCancel(ctx)
	defer decided()
	test := newSequence(p, *o.SPRT)
	test.decided = decided
	if err := p.resume(ctx, o.Dir, test); err != nil {
		return Result{}, err
	}
	test.onPair = o.OnPair
	if test.test.Verdict() == "" {
		if _, err := p.play(playing, o, mark, test); err != nil && (ctx.Err() != nil || !errors.Is(err, context.Canceled)) {
			return Result{}, err
		}
	}
	r := test.tally.result()
	if r.Test = &test.test; o.Dir == "" {
		return r, nil
	}
	_, m, err := open(o.Dir)
	if m.Jobs = test.read; err == nil {
		err = journal.Merge(ctx, o.Dir, m, tourney.Span{End: m.Jobs}, output, func(uint64, []byte) error { return nil })
	}
	return r, err
}

// resume gives a test the pairs that its folder holds.
func (p *plan) resume(ctx context.Context, dir string, test *sequence) error {
	if dir == "" {
		return nil
	}
	_, stored, err := open(dir)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	want, err := p.manifest()
	want.Shards = 1
	if err = cmp.Or(err, stored.Accepts(dir, want)); err != nil {
		return err
	}
	return journal.Visit(ctx, dir, stored, test.add)
}
