package match

import (
	"cmp"
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"runtime"
	"sync"

	"github.com/tron/tron/search"
	"github.com/tron/tron/tourney"
	"github.com/tron/tron/tourney/internal/journal"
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

	// OnPair is called as an SPRT reads each pair, never twice at once.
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
		defer killMarked(mark, 0)
	}
	if err := p.check(ctx, o, mark); err != nil {
		return Result{}, journal.Refuse("%w", err)
	}
	if p.SPRT != nil {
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
	if p.SPRT != nil && o.Shard.Count > 1 {
		return fault("sprt", "it is for two bots in one process, and cannot go with shards")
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
	o.Engine.Threads, o.Engine.TableBytes = 1, o.Engine.TableBytes/o.Workers/p.Seats
	if progress, seats := o.Progress, uint64(p.Seats); progress != nil {
		o.Progress = func(done, total uint64) { progress(done*seats, total*seats) }
	}
	var told sync.Map // of the bots whose first fault has been reported
	onFault := func(game uint64, s Seat) {
		if _, again := told.LoadOrStore(s.Bot, nil); !again && o.Notice != nil {
			o.Notice(fmt.Sprintf("first fault of %q, in game %d: %s. %s Its stderr ends with %q", s.Bot, game, s.End, s.Detail, s.Stderr[max(len(s.Stderr)-300, 0):]))
		}
	}
	study := journal.Study{Storage: o.Storage, Manifest: m, Span: tourney.Span{End: m.Jobs}, Output: output, Block: 1, JobName: "rotation"}
	return journal.Run(ctx, study, func() (*referee, error) {
		r := &referee{tally: newTally(p), mark: mark, test: test, onFault: onFault}
		for range p.Seats { // with one table, a timed bot would gain from its opponent's searches
			engines, err := newEngines(o.Engine, p.specs...)
			if err != nil {
				return nil, journal.Refuse("%w", err)
			}
			r.engines = append(r.engines, engines)
		}
		return r, nil
	})
}

// runTest plays until the test is decided. Pairs that were finished beyond that
// point stay in the journal, but are in neither the result nor the games file.
func (p *plan) runTest(ctx context.Context, o Options, mark string) (Result, error) {
	playing, decided := context.WithCancel(ctx)
	defer decided()
	test := newSequence(p, decided)
	if err := p.resume(ctx, o.Dir, test); err != nil {
		return Result{}, err
	}
	test.onPair = o.OnPair
	if test.test.Verdict() == "" {
		if _, err := p.play(playing, o, mark, test); err != nil && (ctx.Err() != nil || !errors.Is(err, context.Canceled)) {
			return Result{}, err
		}
	}
	return conclude(ctx, o.Dir, test)
}

// conclude writes the pairs that a test has read, and returns their result.
func conclude(ctx context.Context, dir string, test *sequence) (Result, error) {
	r := test.tally.result()
	if r.Test = &test.test; dir == "" {
		return r, nil
	}
	_, m, err := open(dir)
	if m.Jobs = test.read; err == nil {
		err = journal.Merge(ctx, dir, m, tourney.Span{End: m.Jobs}, output, func(uint64, []byte) error { return nil })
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
