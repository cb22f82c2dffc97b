package sweep

import (
	"cmp"
	"context"
	"encoding/json"
	"runtime"

	"github.com/tron/tron/bitboard"
	"github.com/tron/tron/search"
	"github.com/tron/tron/tourney"
	"github.com/tron/tron/tourney/bot"
	"github.com/tron/tron/tourney/game"
	"github.com/tron/tron/tourney/internal/journal"
	"github.com/tron/tron/tourney/internal/versions"
)

const kind = "sweep"

// GamesFile is the file that a finished sweep leaves in its folder: a game
// number and a result row for each game, in order.
const GamesFile = "games.csv"

func (p *plan) output() journal.Output {
	out := journal.Output{Name: GamesFile, Header: "game," + game.RowHeader + "\n"}
	if p.hasBots() {
		out.Shown = lineOf
	}
	return out
}

func lineOf(result []byte) []byte {
	line, _ := cutTranscript(result)
	return line
}

// Options say how to run a study. None of them changes a game.
type Options struct {
	tourney.Storage
	Only   Range          // the numbers of the games to play; zero for all
	Engine search.Options // its table is divided between the workers, who have one thread each

	// AllowChanged goes on with a stored study, with a notice, in spite of [bot.ErrChanged].
	AllowChanged bool
}

// Outcome is how the solo player did in one combination.
type Outcome struct {
	Combination
	Games, Wins uint64
	Faults      uint64 // the games in which a program had one
}

// Distinct returns at most how many of an outcome's games differ. The search uses no
// chance, so fixed start cells leave one game for each first player and size.
func (s Study) Distinct(o Outcome) uint64 {
	if len(s.Locations) == 0 {
		return o.Games
	}
	for _, text := range [...]string{s.SoloBot, s.CoalitionBot} {
		spec, err := bot.Parse(text)
		if err == nil && (spec.Draws() || spec.WithMoveTime(s.MoveTime).Timed()) {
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
// that the shard then holds. A study in one shard also gets its [GamesFile].
//
// A folder that holds the same study is resumed, or extended if Games is larger.
// What cannot be run is refused with [tourney.ErrRefused].
func (s Study) Run(ctx context.Context, o Options) ([]Outcome, error) {
	p, err := s.plan()
	if err != nil {
		return nil, err
	}
	span, err := p.span(o.Only)
	if err != nil {
		return nil, err
	}
	settings, err := json.Marshal(p.Study)
	if err != nil {
		return nil, err
	}
	o.Workers = cmp.Or(o.Workers, runtime.GOMAXPROCS(0))
	o.Engine.Threads, o.Engine.TableBytes = 1, o.Engine.TableBytes/o.Workers
	study := journal.Study{
		Storage: o.Storage, Span: span, Output: p.output(), JobName: "game",
		Manifest: journal.Manifest{Kind: kind, Seed: p.Seed, Jobs: p.jobs(), Settings: settings, Fits: fits},
	}
	if p.hasBots() {
		return p.runBots(ctx, study, o)
	}
	return p.run(ctx, study, o.Engine, nil)
}

func (p *plan) runBots(ctx context.Context, study journal.Study, o Options) ([]Outcome, error) {
	if p.unplayable != nil {
		return nil, journal.Refuse("%w", p.unplayable)
	}
	if o.Notice != nil {
		ctx = tourney.WithNotice(ctx, o.Notice)
	}
	programs, err := versions.Read(ctx, p.bots())
	if err != nil {
		return nil, err
	}
	err = programs.Settle(ctx, o.Dir, &study.Manifest, o.AllowChanged, func(int, uint64) bool { return true })
	if err != nil {
		return nil, err
	}
	host, err := bot.NewHost(ctx, bitboard.Classic, bot.Clock{Move: p.MoveTime, Start: p.StartTime}, p.bots()...)
	if err != nil {
		return nil, journal.Refuse("%w", err)
	}
	defer host.Close()
	defer programs.WarnOfChanges(ctx, kind)
	return p.run(ctx, study, o.Engine, &sharedBots{host: host})
}

func (p *plan) run(ctx context.Context, study journal.Study, options search.Options, c *sharedBots) ([]Outcome, error) {
	workers, err := journal.Run(ctx, study, func() (*worker, error) { return newWorker(p, options, c) })
	if err != nil {
		return nil, err
	}
	total := newTally(p)
	for _, w := range workers {
		total.add(w.tally)
	}
	return total.outcomes(p), nil
}

func (p *plan) span(only Range) (tourney.Span, error) {
	if only == (Range{}) {
		return tourney.Span{End: p.jobs()}, nil
	}
	span := tourney.Span{First: uint64(only.Low) - 1, End: cmp.Or(uint64(only.High), p.jobs())}
	if span.First >= span.End || span.End > p.jobs() {
		return span, journal.Refuse("%w", fault("range", "%v is not within the study, which has games 1 to %d", only, p.jobs()))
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
	}
	return p, m, err
}

// Merge writes the [GamesFile] of a study from all its shards, and returns the
// outcomes. The games in need, or all if it is zero, must have been played;
// otherwise the error names the missing, unfinished and foreign shards.
func Merge(ctx context.Context, dir string, need Range) ([]Outcome, error) {
	p, m, err := open(dir)
	if err != nil {
		return nil, err
	}
	span, err := p.span(need)
	if err != nil {
		return nil, err
	}
	total := newTally(p)
	if err := journal.Merge(ctx, dir, m, span, p.output(), total.Tally); err != nil {
		return nil, err
	}
	return total.outcomes(p), nil
}

// Visit gives visit the line of the [GamesFile] for each game that the folder's
// journals hold so far, in order, whether or not the study is finished or merged.
// It writes nothing. A line is valid only during the call.
func Visit(ctx context.Context, dir string, visit func(line []byte) error) error {
	_, m, err := open(dir)
	if err != nil {
		return err
	}
	return journal.Visit(ctx, dir, m, func(_ uint64, result []byte) error { return visit(lineOf(result)) })
}
