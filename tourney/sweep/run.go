package sweep

import (
	"cmp"
	"context"

	"github.com/tron/tron/search"
	"github.com/tron/tron/tourney"
	"github.com/tron/tron/tourney/bot"
	"github.com/tron/tron/tourney/game"
	"github.com/tron/tron/tourney/internal/journal"
)

const kind = "sweep"

func (p *plan) output() journal.Output {
	out := journal.Output{Name: journal.Results(kind), Header: "game," + game.RowHeader + "\n"}
	if p.hasBots() {
		out.Shown = lineOf
	}
	return out
}

func lineOf(result []byte) []byte {
	line, _ := cutTranscript(result)
	return line
}

// Options say how to run a study.
type Options struct {
	tourney.Storage
	Only   Range          // the numbers of the games to play; zero for all
	Engine search.Options // its table is divided between the workers, who have one thread each

	// AllTables makes Engine.TableBytes, unless it is 0, bound the bots' own tables too: see [bot.Host.Divide].
	AllTables bool

	// AllowChanged counts the games of two versions of a bot as one's, with a notice. See [bot.ErrChanged].
	AllowChanged bool
}

// Outcome is how the solo player did in one combination, which has a Width and a
// Height (0 if they are drawn), a CoalitionSize, a SoloDepth and a CoalitionDepth (0 for a bot).
type Outcome struct {
	combination
	Games, Wins uint64
	Faults      uint64 // the games in which a program had one
}

// Distinct returns an upper bound on the number of different games in an outcome. The search
// uses no chance, so with fixed start cells there is one game for each first player and size.
func (s Study) Distinct(o Outcome) uint64 {
	if len(s.Locations) == 0 {
		return o.Games
	}
	for _, text := range [...]string{s.SoloBot, s.CoalitionBot} {
		spec, err := bot.Parse(text)
		if err == nil && (spec.Kind().Draws || spec.WithMoveTime(s.MoveTime).Timed()) {
			return o.Games
		}
	}
	most := uint64(1)
	if s.First == nil {
		most = uint64(len(s.Locations))
	}
	if o.Width == 0 {
		most *= uint64((2*len(s.Locations)+6+3)/4 + 1) // Sides are drawn from m to 2m, with m = ⌈(2p+6)/4⌉.
	}
	return min(o.Games, most)
}

// Run plays the games that the folder lacks, and returns the outcomes of all
// that the shard then holds. A study in one shard also gets its games.csv.
//
// A folder that holds the same study is resumed, or extended if Games is larger.
// What cannot be run is refused with [tourney.ErrRefused]. If a program changes
// or the folder fails on the way, the error comes with the outcomes so far.
func (s Study) Run(ctx context.Context, o Options) ([]Outcome, error) {
	p, err := s.plan()
	if err != nil {
		return nil, err
	}
	span, spanErr := p.span(o.Only)
	settings, err := p.settingsIn(o.Dir)
	if err = cmp.Or(p.bots.Unplayable, spanErr, err); err != nil {
		return nil, err
	}
	ctx = tourney.WithNotice(ctx, o.Notice)
	p.bots.Watch(ctx, o.AllowChanged)
	p.bots.Engine, p.bots.AllTables = o.Engine, o.AllTables
	defer p.bots.Close()
	study := journal.Study{
		Storage: o.Storage, Span: span, Output: p.output(), JobName: "game",
		Manifest: journal.Manifest{Kind: kind, Seed: p.Seed, Jobs: p.jobs(), Settings: settings, Fits: fits},
	}
	searches := min(len(p.bots.Specs)+1, len(sides)) // Without bots, both sides share one.
	if err := p.bots.Begin(&study, searches, p.bots.Specs); err != nil {
		return nil, err
	}
	workers, err := journal.Run(ctx, study, p.newWorker)
	if !journal.HasResult(err) {
		return nil, err
	}
	total := newTally(p)
	for _, w := range workers {
		total.add(w.tally)
	}
	return total.outcomes, err
}

func (p *plan) span(only Range) (tourney.Span, error) {
	if only == (Range{}) {
		return tourney.Span{End: p.jobs()}, nil
	}
	if only.list != "" {
		return tourney.Span{}, fault("range", "%v has gaps; give A or A..B", only)
	}
	span := tourney.Span{First: uint64(only.Low) - 1, End: cmp.Or(uint64(only.High), p.jobs())}
	if span.First >= span.End || span.End > p.jobs() {
		return span, fault("range", "%v is not within the study, which has games 1 to %d", only, p.jobs())
	}
	return span, nil
}

// Open returns the study that a folder holds. If it holds none, the error
// matches fs.ErrNotExist.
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
		p.Seed, p.Games = m.Seed, m.Jobs/uint64(len(p.combinations))
		m.Fits = fits
		p.bots.Stored(&m)
	}
	return p, m, err
}

// Merge returns the outcomes of a study from all its shards, and writes its games.csv. The
// games in o.Only, or all if that is zero, must have been played; otherwise the error names the
// missing, unfinished and foreign shards. If only the file cannot be written, the error comes with the outcomes.
func Merge(ctx context.Context, dir string, o Options) ([]Outcome, error) {
	p, m, err := open(dir)
	if err != nil {
		return nil, err
	}
	span, err := p.span(o.Only)
	if err != nil {
		return nil, err
	}
	p.bots.Watch(ctx, o.AllowChanged)
	total := newTally(p)
	err = journal.Merge(ctx, dir, m, span, p.output(), total.Tally)
	if !journal.HasResult(err) {
		return nil, err
	}
	return total.outcomes, err
}
