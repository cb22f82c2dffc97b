// Package sweep studies how often one player beats a coalition, by playing many
// games from random starts at every combination of depths and sizes.
//
// A game depends only on the seed and on its own place in the study. So results
// are the same to the byte for any number of workers or shards, and any game
// can be played again by its number.
package sweep

import (
	"cmp"
	"encoding/json"
	"fmt"
	"math"
	"reflect"
	"slices"
	"time"

	"github.com/tron/tron/tourney/internal/roster"

	"github.com/tron/tron/bitboard"
	"github.com/tron/tron/search"
	"github.com/tron/tron/tourney"
	"github.com/tron/tron/tourney/bot"
	"github.com/tron/tron/tourney/internal/journal"
)

// maxCombinations is the most that a study can have.
const maxCombinations = 100_000

// Study is a sweep. The solo player is coalition 0. The zero value is a small
// study, whose settings the comments give.
type Study struct {
	Seed  uint64 `json:"-"`
	Games uint64 `json:"-"` // for each combination; 1000

	SoloDepth      Range `json:"solo_depth,omitzero"`      // 2..5
	CoalitionDepth Range `json:"coalition_depth,omitzero"` // 1.., where an open end is the solo depth minus one
	CoalitionSize  Range `json:"coalition_size"`           // 1..3, or what Order or Locations imply
	Size           Range `json:"size,omitzero"`            // of a square grid; drawn for each game

	Valuation search.Valuation `json:"value,omitzero"` // of the sides that search to a depth; territory

	// A side may have a bot, by a spec that [bot.Parse] reads. It then has no range of
	// depths, and its depth is given as 0. Against a solo bot the depths are 1..4.
	SoloBot      string `json:"solo_bot,omitzero"`
	CoalitionBot string `json:"coalition_bot,omitzero"`

	// These are as in a [bot.Host]. A built-in bot without a limit takes MoveTime too, if it is given.
	MoveTime  time.Duration `json:"move_nanoseconds,omitzero"`
	StartTime time.Duration `json:"start_nanoseconds,omitzero"`

	// Whatever is given here is the same in every game, and the rest is drawn.
	Width     int             `json:"width,omitzero"` // with Height, in place of Size
	Height    int             `json:"height,omitzero"`
	Walls     []bitboard.Cell `json:"walls,omitempty"`
	Order     []int           `json:"order,omitempty"`
	First     *int            `json:"first,omitempty"`
	Locations []bitboard.Cell `json:"locations,omitempty"`
}

// A combination is one cell of a study.
type combination struct {
	Width, Height                            int // 0 if the size is drawn
	CoalitionSize, SoloDepth, CoalitionDepth int // a depth is 0 for a bot
}

// A plan is a study that has been checked, with its combinations in game order.
type plan struct {
	Study
	combinations []combination
	bots         *roster.Roster // of the sides that have one
}

func (p *plan) jobs() uint64 { return p.Games * uint64(len(p.combinations)) }

// plan fills in the defaults, and refuses a study that cannot be played.
func (s Study) plan() (*plan, error) {
	if players := max(len(s.Order), len(s.Locations)); players > 1 {
		s.CoalitionSize = cmp.Or(s.CoalitionSize, List(players-1))
	}
	s.Games, s.CoalitionSize = cmp.Or(s.Games, 1000), cmp.Or(s.CoalitionSize, Range{Low: 1, High: 3})
	usualDepths := Range{Low: 1, High: 4}
	if s.SoloBot == "" {
		s.SoloDepth, usualDepths = cmp.Or(s.SoloDepth, Range{Low: 2, High: 5}), Range{Low: 1}
	}
	if s.CoalitionBot == "" {
		s.CoalitionDepth = cmp.Or(s.CoalitionDepth, usualDepths)
	}
	p := &plan{Study: s, bots: &roster.Roster{Host: bot.Host{MoveTime: s.MoveTime, StartTime: s.StartTime}}}
	p.bots.Playing = func(uint64) []int { return []int{0, 1}[:len(p.bots.Specs)] }
	for _, step := range []func() error{p.readBots, p.checkRanges, p.combine, p.checkSetups} {
		if err := step(); err != nil {
			return nil, cmp.Or(p.bots.Unplayable, journal.Refuse("%w", err))
		}
	}
	return p, nil
}

var fault = journal.RefuseField

// settingsIn returns the settings for a run in a folder. If that holds the same study in
// another spelling, they are the folder's, and the bots take the names that they have there.
func (p *plan) settingsIn(dir string) ([]byte, error) {
	stored, m, err := open(dir)
	if err == nil && dir != "" && reflect.DeepEqual(stored.meaning(), p.meaning()) && p.bots.Adopt(stored.bots) {
		return m.Settings, nil
	}
	return json.Marshal(p.Study)
}

// meaning returns all but the bots that decides the games, with the defaults filled in.
func (p *plan) meaning() []any {
	return []any{p.Valuation, p.combinations, journal.Cells(p.Walls), p.First, fmt.Sprint(p.Locations), max(slices.Index(p.Order, 0), 0)}
}

func (p *plan) checkRanges() error {
	coalitionDepth := p.CoalitionDepth
	coalitionDepth.High = cmp.Or(coalitionDepth.High, coalitionDepth.Low)
	for _, r := range []struct {
		field string
		Range
		most int
	}{
		{"solo-depth", cmp.Or(p.SoloDepth, List(1)), search.MaxDepth},
		{"coalition-depth", cmp.Or(coalitionDepth, List(1)), search.MaxDepth},
		{"coalition-size", p.CoalitionSize, bitboard.MaxPlayers - 1},
		{"size", cmp.Or(p.Size, List(1)), bitboard.MaxSide},
	} {
		if r.Low < 1 || r.High < r.Low || r.High > r.most {
			return fault(r.field, "%v is not allowed; give A, A..B or a list, from 1 to %d", r.Range, r.most)
		}
	}
	if p.SoloBot != "" && p.CoalitionDepth.High < p.CoalitionDepth.Low {
		return fault("coalition-depth", "%v needs an end, for a bot has no depth to run up to", p.CoalitionDepth)
	}
	fixed := p.Width != 0 || p.Height != 0
	if fixed && p.Size != (Range{}) {
		return fault("size", "%v cannot go with a fixed grid of %dx%d; leave it out", p.Size, p.Width, p.Height)
	}
	if len(p.Walls) > 0 && !fixed && p.Size == (Range{}) {
		return fault("walls", "they need a size or a map")
	}
	solo := slices.Index(p.Order, 0)
	if len(p.Order) > 0 && (solo < 0 || slices.Contains(p.Order[solo+1:], 0) || slices.Max(p.Order) != 1) {
		return fault("order", "%v is not one player against a coalition; give one 0, and 1 for each of the others", p.Order)
	}
	return nil
}

func (p *plan) combine() error {
	for _, side := range p.Size.all() {
		for _, members := range p.CoalitionSize.all() {
			for _, solo := range p.SoloDepth.all() {
				theirs := p.CoalitionDepth
				if theirs.High == 0 && p.CoalitionBot == "" {
					theirs.High = solo - 1
				}
				for _, depth := range theirs.all() {
					c := combination{cmp.Or(p.Width, side), cmp.Or(p.Height, side), members, solo, depth}
					p.combinations = append(p.combinations, c)
				}
				if len(p.combinations) > maxCombinations {
					return fmt.Errorf("the ranges make too many combinations; the limit is %d", maxCombinations)
				}
			}
		}
	}
	if len(p.combinations) == 0 {
		return fault("coalition-depth",
			"%v leaves no combination: it runs up to the solo depth minus one, and that is %v; give it an end, as in %d",
			p.CoalitionDepth, p.SoloDepth, p.CoalitionDepth.Low)
	}
	if most := math.MaxInt64 / uint64(len(p.combinations)); p.Games > most {
		return fault("games", "%d is too many; the limit for %d combinations is %d", p.Games, len(p.combinations), most)
	}
	return nil
}

// checkSetups draws one start of each kind. If that works, all do.
func (p *plan) checkSetups() error {
	var setup bitboard.Setup
	var last combination
	for i, c := range p.combinations {
		c.SoloDepth, c.CoalitionDepth = 0, 0
		if c != last {
			if _, err := p.game(uint64(i), &setup); err != nil {
				return err
			}
		}
		last = c
	}
	return nil
}

// game fills in the start of a job's game. Jobs run through all combinations
// once for each repetition. Depths play no part in the draw, so that they are
// compared on the same starts.
func (p *plan) game(job uint64, setup *bitboard.Setup) (combination, error) {
	n := uint64(len(p.combinations))
	repetition, c := job/n, p.combinations[job%n]
	t := bitboard.Template{
		Width: c.Width, Height: c.Height, Members: []int{1, c.CoalitionSize}, Random: true,
		Walls: p.Walls, Order: p.Order, First: p.First, Locations: p.Locations,
	}
	return c, t.Fill(setup, tourney.Seed(p.Seed, repetition, uint64(c.Width), uint64(c.Height), uint64(c.CoalitionSize)))
}
