// Package match plays round robins and gauntlets between bots, built in or
// outside programs, and says which is stronger and how surely.
//
// Games come in rotations: the same bots on the same start, once in each seat.
// Every start depends only on the seed and the rotation's number.
package match

import (
	"cmp"
	"encoding/json"
	"math"
	"slices"
	"time"

	"github.com/tron/tron/tourney/internal/roster"

	"github.com/tron/tron/bitboard"
	"github.com/tron/tron/tourney/bot"
	"github.com/tron/tron/tourney/internal/journal"
	"github.com/tron/tron/tourney/stats"
)

// Limits of a match.
const (
	maxBots     = 256
	maxPairings = 100_000
)

// Study is a match.
type Study struct {
	Seed  uint64 `json:"-"`
	Games uint64 `json:"-"` // for each pairing, rounded up to whole rotations; 0 for 100

	// Bots are specs, as [bot.Parse] reads them: built-in bots, registered ones or programs.
	// If there are only two for three or four seats, the first meets copies of the second.
	Bots     []string       `json:"bots"`
	Seats    int            `json:"seats"`             // 2 to 4; 0 for 2
	Gauntlet bool           `json:"gauntlet,omitzero"` // only the pairings of the first bot
	Rules    bitboard.Rules `json:"rules"`

	// SPRT, for two bots and one shard, ends the match as soon as it is decided.
	SPRT *stats.SPRT `json:"sprt,omitempty"`

	// Tuning is for package tuning, whose settings it keeps. The match is then one
	// between two variants of its one bot, plus and minus: see [Variants].
	Tuning json.RawMessage `json:"tuning,omitempty"`

	// MoveTime is the limit for outside bots; 0 for 100 ms under CodinGame's rules,
	// else 1 s. If it is given, a built-in bot without a limit searches so long.
	MoveTime  time.Duration `json:"move_nanoseconds,omitzero"`
	StartTime time.Duration `json:"start_nanoseconds,omitzero"` // added for the first move; 0 for 2 s

	// Maps are played in turn, with drawn starts where they have none. Without any,
	// the grid is 7x7, or CodinGame's, or under the 2010 rules each built-in map.
	Maps []bitboard.Map `json:"maps,omitempty"`
}

// A plan is a study that has been checked.
type plan struct {
	Study
	bots     *roster.Roster
	maps     []bitboard.Map
	grids    []int   // for each map, the first with the same size and walls
	pairings [][]int // of bots
}

func (p *plan) jobs() uint64 { return p.Games / uint64(p.Seats) * uint64(len(p.pairings)) }

// botsOf returns the bots that play in a rotation.
func (p *plan) botsOf(job uint64) []int { return p.pairings[job%uint64(len(p.pairings))] }

var fault = journal.RefuseField

func (s Study) plan() (*plan, error) {
	s.Seats, s.Games = cmp.Or(s.Seats, 2), cmp.Or(s.Games, 100)
	p := &plan{Study: s, bots: &roster.Roster{Host: bot.Host{Rules: s.Rules, MoveTime: s.MoveTime, StartTime: s.StartTime}}}
	p.bots.Playing = p.botsOf
	for _, step := range []func() error{p.checkSeats, p.readBots, p.pair, p.chooseMaps} {
		if err := step(); err != nil {
			return nil, cmp.Or(p.bots.Unplayable, err)
		}
	}
	return p, nil
}

func (p *plan) checkSeats() error {
	if p.Seats < 2 || p.Seats > 4 || p.Seats > 2 && p.Rules == bitboard.Challenge2010 {
		return fault("seats", "%d is not allowed; a game has 2 to 4 seats, and 2 under the 2010 rules", p.Seats)
	}
	return nil
}

// checkEntrants refuses a number of bots that the seats or the test cannot take.
func (p *plan) checkEntrants() error {
	// A baseline that is written out for each of its seats is still one bot.
	if p.SPRT != nil && len(p.Bots) == p.Seats && len(slices.Compact(slices.Clone(p.Bots[1:]))) == 1 {
		p.Bots = p.Bots[:2]
	}
	if len(p.Bots) < p.Seats && len(p.Bots) != 2 || len(p.Bots) > maxBots {
		return fault("bot", "%d seats take %[1]d to %d bots, not %d; one bot may be given more than once", p.Seats, maxBots, len(p.Bots))
	}
	if p.SPRT == nil {
		return nil
	}
	if err := p.SPRT.Check(); err != nil {
		return fault("sprt", "%v", err)
	}
	if len(p.Bots) != 2 {
		return fault("sprt", "it is for two bots, and %d are given; copies of the second fill any further seats", len(p.Bots))
	}
	return nil
}

func (p *plan) readBots() error {
	if p.MoveTime < 0 || p.StartTime < 0 {
		return fault("move-time", "times cannot be negative")
	}
	if p.Tuning != nil && len(p.Bots) == 1 {
		p.bots.Add("tune", p.Bots[0])
		p.bots.Add("tune", p.Bots[0])
		p.bots.Specs[0].Name, p.bots.Specs[1].Name = "plus", "minus"
		p.bots.Unplayable = nil // The spec may hold placeholders.
		return nil
	}
	if err := p.checkEntrants(); err != nil {
		return err
	}
	for _, text := range p.Bots {
		p.bots.Add("bot", text)
	}
	return nil
}

// pair lists every choice of bots for the seats.
func (p *plan) pair() error {
	var choose func(chosen []int, from int)
	choose = func(chosen []int, from int) {
		if len(chosen) == p.Seats {
			p.pairings = append(p.pairings, slices.Clone(chosen))
			return
		}
		for bot := from; bot < len(p.Bots) && len(p.pairings) <= maxPairings; bot++ {
			choose(append(chosen, bot), bot+1)
			if p.Gauntlet && len(chosen) == 0 {
				return
			}
		}
	}
	if len(p.bots.Specs) == 2 {
		p.pairings = [][]int{append([]int{0}, slices.Repeat([]int{1}, p.Seats-1)...)}
	} else {
		choose(nil, 0)
	}
	if len(p.pairings) > maxPairings {
		return fault("bot", "%d bots on %d seats make too many pairings; the limit is %d", len(p.Bots), p.Seats, maxPairings)
	}
	if most := math.MaxInt64 / uint64(len(p.pairings)); p.Games > most {
		return fault("games", "%d is too many; the limit here is %d", p.Games, most)
	}
	seats := uint64(p.Seats)
	p.Games = (p.Games + seats - 1) / seats * seats
	return nil
}
