// Package roster is what matches and sweeps have in common: their bots. It hosts them, tells of
// their faults, and keeps a bot that never moves, or two versions of one, from being rated.
package roster

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/tron/tron/tourney"
	"github.com/tron/tron/tourney/bot"
	"github.com/tron/tron/tourney/game"
	"github.com/tron/tron/tourney/internal/journal"
)

// A Roster is the bots of one run or one reading of a study, which it knows by their places among the specs.
type Roster struct {
	bot.Host
	Specs      []bot.Spec
	Unplayable error                  // of a spec that cannot be played here, though its stored games can be read
	Playing    func(job uint64) []int // returns the bots that play in a job

	ctx          context.Context // for notices
	allowChanged bool            // two versions draw a warning, and no error
	mu           sync.Mutex
	versions     []version
	moved, told  sync.Map // the names of the bots that have made a legal move, and of those whose first fault has been told
}

// Add adds a bot, which was given under some field. If its name is taken, it gets a number.
func (r *Roster) Add(field, text string) {
	spec, err := bot.Parse(text)
	if err != nil {
		r.Unplayable = cmp.Or(r.Unplayable, journal.RefuseField(field, "%v", err))
	}
	for n, name := 2, spec.Name; slices.ContainsFunc(r.Specs, func(other bot.Spec) bool { return other.Name == spec.Name }); n++ {
		spec.Name = fmt.Sprintf("%s #%d", name, n)
	}
	r.Specs = append(r.Specs, spec.WithMoveTime(r.MoveTime))
}

// HasPrograms reports whether any bot is an outside program.
func (r *Roster) HasPrograms() bool {
	return slices.ContainsFunc(r.Specs, func(s bot.Spec) bool { return s.Command != nil })
}

// Adopt reports whether a folder's bots are the same in another spelling. If so, these take their names.
func (r *Roster) Adopt(stored *Roster) bool {
	move, start := r.Clock()
	storedMove, storedStart := stored.Clock()
	same := slices.EqualFunc(r.Specs, stored.Specs, func(a, b bot.Spec) bool { return a.Meaning() == b.Meaning() })
	if !same || r.HasPrograms() && (move != storedMove || start != storedStart) {
		return false
	}
	for i := range r.Specs {
		r.Specs[i].Name = stored.Specs[i].Name
	}
	return true
}

// Begin readies the bots for a run of a study with so many seats, and fills in its workers and its
// bots' versions. Hosted are the bots to make room for. The caller closes the roster.
func (r *Roster) Begin(s *journal.Study, seats int, hosted []bot.Spec) error {
	r.Engine.Threads = 1
	if err := r.Open(hosted...); err != nil {
		return journal.Refuse("%w", err)
	}
	s.Workers = r.Divide(r.ctx, s.Workers, seats)
	return r.settleVersions(s)
}

// NewSeats returns the seats of one worker.
func (r *Roster) NewSeats(n int) (seats []*bot.Seat, err error) {
	for range n {
		seat, err := r.NewSeat()
		if err != nil {
			return nil, journal.Refuse("%w", err)
		}
		seats = append(seats, seat)
	}
	return seats, nil
}

// Referee returns the games of a job, which are those of play(0), and the stamp for its result.
//
// If a bot has made only faults, it gets further tries on other starts, up to trials in all. Those
// games are not kept. If it still makes no legal move, the error is a [NeverMoved], and the job
// is not kept either. So the folder holds no forfeit when the bot has been repaired.
func (r *Roster) Referee(job uint64, trials int, play func(trial int) ([]game.Stored, error)) ([]game.Stored, string, error) {
	games, err := play(0)
	stamp, changed := r.stamp(job)
	err = cmp.Or(changed, err) // A program that is being replaced may fail in any way.
	for trial, latest := 1, games; err == nil; trial++ {
		fault, doubtful := r.onlyFaults(latest)
		if !doubtful {
			r.tellFirstFaults(games)
			return games, stamp, nil
		}
		if trial == trials {
			return nil, "", NeverMoved(fault)
		}
		latest, err = play(trial)
	}
	return nil, "", err
}

// Moved notes that a bot makes legal moves.
func (r *Roster) Moved(name string) { r.moved.LoadOrStore(name, nil) }

// onlyFaults returns a fault of a bot that has made no legal move yet, if the games have one.
func (r *Roster) onlyFaults(games []game.Stored) (fault game.Seat, found bool) {
	var faults []game.Seat
	for _, g := range games {
		for player, seat := range g.Seats {
			if HasMoved(g, g.Position.Setup().First, player) {
				r.Moved(seat.Bot)
			} else if seat.Detail != "" {
				faults = append(faults, seat)
			}
		}
	}
	for _, fault := range faults {
		if _, moved := r.moved.Load(fault.Bot); !moved {
			return fault, true
		}
	}
	return fault, false
}

// HasMoved reports whether a player made a legal move. A game begins with one turn of each player, from the first on.
func HasMoved(g game.Stored, first, player int) bool {
	turn := (player - first + len(g.Seats)) % len(g.Seats)
	return turn < len(g.Moves) && g.Moves[turn] != 'x'
}

func (r *Roster) tellFirstFaults(games []game.Stored) {
	for _, g := range games {
		for _, s := range g.Seats {
			if s.Detail == "" {
				continue
			}
			if _, again := r.told.LoadOrStore(s.Bot, nil); !again {
				stderr := s.Stderr[max(len(s.Stderr)-300, 0):]
				tourney.Noticef(r.ctx, "first fault of %q, in game %d: %s. %s Its stderr ends with %q", s.Bot, g.Number, s.End, s.Detail, stderr)
			}
		}
	}
}

// NeverMoved is the error for a bot that has made no legal move. It holds one of its faults.
type NeverMoved game.Seat

func (e NeverMoved) Error() string {
	text := fmt.Sprintf("%q never made a legal move, so there is no result: %s. %s", e.Bot, e.End, e.Detail)
	if strings.TrimSpace(e.Stderr) == "" {
		return text + " It wrote nothing to stderr."
	}
	text += " Its stderr ends with:"
	for line := range strings.Lines(e.Stderr) {
		text += "\n  " + strings.TrimRight(line, "\r\n")
	}
	return text
}
