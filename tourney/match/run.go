package match

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"runtime"
	"slices"
	"sync"

	"github.com/tron/tron/search"
	"github.com/tron/tron/tourney"
	"github.com/tron/tron/tourney/bot"
	"github.com/tron/tron/tourney/internal/journal"
	"github.com/tron/tron/tourney/internal/versions"
)

const kind = "match"

// GamesFile is the file that a finished match leaves in its folder: a [Game] in
// JSON on each line, in order.
const GamesFile = "games.jsonl"

func (p *plan) output() journal.Output { return journal.Output{Name: GamesFile, JobLines: p.Seats} }

// Options say how to run a match.
type Options struct {
	tourney.Storage
	Engine search.Options // its table is divided between the workers, who have one thread each

	// OnPair is called as an SPRT reads each pair or rotation, never twice at once.
	OnPair func(Test)

	// OnTuned is called after each rotation of a tuning, never twice at once. Its argument
	// works out where the tuning stands, which takes too long to be done every time.
	OnTuned func(standing func() *Tuned)

	// AllowChanged goes on with a stored match, with a notice, though a file that a
	// bot's command names has changed since the bot played. See [bot.ErrChanged].
	AllowChanged bool
}

// Run plays the games that the folder lacks, and counts all that the shard then
// holds. A match in one shard also gets its [GamesFile]. No bot's process outlives
// the call. What cannot be run is refused with [tourney.ErrRefused].
//
// A bot that never makes a legal move is an error. If ctx ends, its error comes with
// the result of the games so far.
func (s Study) Run(ctx context.Context, o Options) (Result, error) {
	p, err := s.plan()
	if err != nil {
		return Result{}, err
	}
	if p.SPRT != nil && o.Shard.Count > 1 {
		return Result{}, journal.Refuse("%w", fault("sprt", "it is for two bots in one process, and cannot go with shards"))
	}
	if p.Tuning != nil && o.Shard.Count > 1 {
		return Result{}, journal.Refuse("%w", fault("tune", "each rotation rests on those before it, so it cannot go with shards"))
	}
	if o.Notice != nil {
		ctx = tourney.WithNotice(ctx, o.Notice)
	}
	if p.unknown != nil {
		return Result{}, journal.Refuse("%w", fault("bot", "%v", p.unknown))
	}
	programs, err := versions.Read(ctx, p.specs)
	if err != nil {
		return Result{}, err
	}
	m, err := p.manifest(ctx, o, programs)
	if err != nil {
		return Result{}, err
	}
	host, err := bot.NewHost(ctx, p.Rules, bot.Clock{Move: p.MoveTime, Start: p.StartTime}, p.specs...)
	if err != nil {
		return Result{}, journal.Refuse("%w", fault("bot", "%v", err))
	}
	defer host.Close()
	total := newTally(p)
	total.onTuned = o.OnTuned
	err = p.play(ctx, o, m, host, total)
	if lifeless, ok := errors.AsType[*lifelessError](err); ok {
		return Result{}, lifeless
	}
	if err != nil && ctx.Err() == nil {
		return Result{}, err
	}
	programs.WarnOfChanges(ctx, kind)
	r, noVerdict := total.verdict()
	return r, cmp.Or(err, noVerdict)
}

func (p *plan) manifest(ctx context.Context, o Options, programs versions.Programs) (journal.Manifest, error) {
	settings, err := json.Marshal(p.Study)
	m := journal.Manifest{Kind: kind, Seed: p.Seed, Jobs: p.jobs(), Settings: settings, Fits: p.fits}
	if err == nil {
		err = programs.Settle(ctx, o.Dir, &m, o.AllowChanged, func(bot int, job uint64) bool {
			return slices.Contains(p.pairings[job%uint64(len(p.pairings))], bot)
		})
	}
	return m, err
}

func (p *plan) play(ctx context.Context, o Options, m journal.Manifest, host *bot.Host, total *tally) error {
	o.Workers = cmp.Or(o.Workers, runtime.GOMAXPROCS(0))
	o.Engine.Threads, o.Engine.TableBytes = 1, o.Engine.TableBytes/o.Workers/p.Seats
	if progress, seats := o.Progress, uint64(p.Seats); progress != nil {
		o.Progress = func(done, total uint64) { progress(done*seats, total*seats) }
	}
	var told sync.Map // of the bots whose first fault has been reported
	onFault := func(game uint64, s Seat) {
		if _, again := told.LoadOrStore(s.Bot, nil); !again {
			stderr := s.Stderr[max(len(s.Stderr)-300, 0):]
			tourney.Noticef(ctx, "first fault of %q, in game %d: %s. %s Its stderr ends with %q", s.Bot, game, s.End, s.Detail, stderr)
		}
	}
	study := journal.Study{
		Storage: o.Storage, Manifest: m, Span: tourney.Span{End: m.Jobs}, Output: p.output(),
		Observer: total, Block: 1, InOrder: p.Tuning != nil, JobName: "rotation",
	}
	if p.SPRT != nil {
		study.Observer = newSequence(total, o.OnPair)
	}
	_, err := journal.Run(ctx, study, func() (*referee, error) {
		r := &referee{tally: total, onFault: onFault}
		for range p.Seats {
			seat, err := host.NewSeat(o.Engine)
			if err != nil {
				return nil, journal.Refuse("%w", err)
			}
			r.seats = append(r.seats, seat)
		}
		return r, nil
	})
	return err
}
