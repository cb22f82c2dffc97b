package bot

import (
	"fmt"
	"runtime"

	"github.com/tron/tron/search"
	"github.com/tron/tron/tourney/game"
	"github.com/tron/tron/tourney/internal/program"
)

// Seat makes the bots of one side of a board, for one game after another, and keeps
// their engines in between. Opponents need seats of their own: with one table, a
// timed bot would gain from the other's searches.
type Seat struct {
	host    *Host
	engines map[string]keptEngine
}

type keptEngine struct {
	engine     any
	tableBytes int
}

// Bot returns a bot for the seat's next game, which is to be played by [Host.Play].
func (s *Seat) Bot(spec Spec, seed uint64) (game.Bot, error) {
	if spec.Command != nil {
		move, start := s.host.Clock()
		return &program.Bot{Guard: s.host.guard, Command: spec.Command, MoveTime: move, StartTime: start}, nil
	}
	if spec.kind.New == nil {
		return nil, fmt.Errorf("%q is not a bot here", spec.Name)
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
	options := s.host.Engine
	options.TableBytes = s.host.searchBytes
	return keep(s, "paranoid", options.TableBytes, func() (*search.Engine, error) { return search.New(options) })
}

// keep returns a seat's one engine for some use, which it makes anew only for another size of table.
func keep[Engine any](s *Seat, use string, tableBytes int, create func() (Engine, error)) (Engine, error) {
	if kept, ok := s.engines[use]; ok && kept.tableBytes == tableBytes {
		return kept.engine.(Engine), nil
	} else if ok {
		delete(s.engines, use)
		runtime.GC() // This gives the old table back.
	}
	engine, err := create()
	if err == nil {
		s.engines[use] = keptEngine{engine, tableBytes}
	}
	return engine, err
}
