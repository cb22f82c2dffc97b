package bot

import (
	"fmt"

	"github.com/tron/tron/search"
	"github.com/tron/tron/tourney/game"
	"github.com/tron/tron/tourney/internal/program"
)

// Seat makes the bots of one side of a board, for one game after another, and keeps
// their engines in between. Opponents need seats of their own: with one table, a
// timed bot would gain from the other's searches.
type Seat struct {
	host    *Host
	options search.Options
	alone   bool // it is in no study, so its moves may depend on the size of its table
	engines map[engineKey]any
}

type engineKey struct {
	use        string
	tableBytes int
}

// New returns a bot for one game outside a study. It refuses a program, which needs a [Host].
func New(spec Spec, options search.Options, seed uint64) (game.Bot, error) {
	if spec.Command != nil {
		return nil, fmt.Errorf("%q is a program already, not a built-in bot", spec.Name)
	}
	return new(Host).New(spec, options, seed)
}

// New returns a bot for one game outside a study, which may be one of the host's programs.
func (h *Host) New(spec Spec, options search.Options, seed uint64) (game.Bot, error) {
	seat := &Seat{host: h, options: options, alone: true, engines: map[engineKey]any{}}
	return seat.Bot(spec, seed)
}

// Bot returns a bot for the seat's next game, which is to be played by [Play].
func (s *Seat) Bot(spec Spec, seed uint64) (game.Bot, error) {
	if spec.Command != nil && s.host.guard != nil {
		return &program.Bot{Guard: s.host.guard, Command: spec.Command, MoveTime: s.host.clock.Move, StartTime: s.host.clock.Start}, nil
	}
	if spec.kind.New == nil {
		return nil, fmt.Errorf("%q %w here", spec.Name, ErrUnknown)
	}
	b, err := spec.kind.New(spec, seed, s)
	if err == nil && b == nil {
		return nil, fmt.Errorf("the New of %s returned no bot", spec.kind.Name)
	}
	return b, err
}

// Engine returns the seat's paranoid search, for bots to build on. Its results do not
// depend on the games before.
func (s *Seat) Engine() (*search.Engine, error) {
	return keep(s, engineKey{use: "paranoid"}, func() (*search.Engine, error) { return search.New(s.options) })
}

// keep makes an engine the first time that a seat is asked for it.
func keep[Engine any](s *Seat, key engineKey, create func() (Engine, error)) (Engine, error) {
	if engine, ok := s.engines[key].(Engine); ok {
		return engine, nil
	}
	engine, err := create()
	if err == nil {
		s.engines[key] = engine
	}
	return engine, err
}

// hashOption is the size of a table in MiB, for a bot whose moves depend on it.
func hashOption(usual int) Option {
	return Option{Name: "hash", Max: search.MaxTableBytes >> 20, Default: usual}
}

// tableBytes returns the size of the table of a bot with a [hashOption]. In a study it
// cannot be the seat's share, for then the games would depend on the number of workers.
func (s *Seat) tableBytes(spec Spec) int {
	if _, given := spec.values["hash"]; s.alone && !given {
		return s.options.TableBytes
	}
	return spec.Value("hash") << 20
}
