package match

import (
	"bytes"
	"cmp"
	"embed"
	"math/rand/v2"
	"slices"

	"github.com/tron/tron/tourney/internal/roster"

	"github.com/tron/tron/bitboard"
	"github.com/tron/tron/tourney"
	"github.com/tron/tron/tourney/internal/journal"
)

// Stored matches depend on these maps, and on their order.
//
//go:embed maps
var mapFiles embed.FS

func builtInMaps() (maps []bitboard.Map) {
	for _, name := range []string{"hall", "posts", "pinwheel", "locks"} {
		text, _ := mapFiles.ReadFile("maps/" + name + ".txt")
		m, _ := bitboard.ReadMap(bytes.NewReader(text)) // a test reads them
		maps = append(maps, *m)
	}
	return maps
}

func (p *plan) chooseMaps() error {
	battle := bitboard.Map{Width: 30, Height: 20}
	switch p.maps = p.Maps; {
	case len(p.maps) > 0:
	case p.Rules == bitboard.CodinGame:
		p.maps = []bitboard.Map{battle}
	case p.Rules == bitboard.Challenge2010:
		p.maps = builtInMaps()
	default:
		p.maps = []bitboard.Map{{Width: 7, Height: 7}}
	}
	firstWith := map[grid]int{}
	for i, m := range p.maps {
		if _, err := p.start(uint64(i * len(p.pairings))); err != nil {
			return journal.Refuse("%w", err)
		}
		g := gridOf(m)
		if p.Rules == bitboard.CodinGame && p.bots.HasPrograms() && g != gridOf(battle) {
			return fault("size", "CodinGame's protocol cannot tell a bot of walls or of any grid but 30x20; leave them out")
		}
		if _, known := firstWith[g]; !known {
			firstWith[g] = i
		}
		p.grids = append(p.grids, firstWith[g])
	}
	return nil
}

// Grids returns a start on each different grid of the match, by the place of its first map.
// It looks at neither the bots nor the maps' own starts.
func (s Study) Grids() (map[int]bitboard.Setup, error) {
	p := &plan{Study: Study{Seats: cmp.Or(s.Seats, 2), Rules: s.Rules}, bots: new(roster.Roster), pairings: [][]int{nil}}
	for _, m := range s.Maps {
		m.Starts = nil
		p.Maps = append(p.Maps, m)
	}
	if err := p.checkSeats(); err != nil {
		return nil, err
	}
	if err := p.chooseMaps(); err != nil {
		return nil, err
	}
	grids := map[int]bitboard.Setup{}
	for _, i := range p.grids {
		grids[i], _ = p.start(uint64(i)) // chooseMaps has checked it.
	}
	return grids, nil
}

// mapOf returns the index of a rotation's map.
func (p *plan) mapOf(job uint64) uint64 { return job / uint64(len(p.pairings)) % uint64(len(p.maps)) }

// start returns the setup of a rotation. Every pairing meets the same starts.
func (p *plan) start(job uint64) (bitboard.Setup, error) {
	round := job / uint64(len(p.pairings))
	members := slices.Repeat([]int{1}, p.Seats)
	t := bitboard.Template{Rules: p.Rules, Map: &p.maps[p.mapOf(job)], Members: members, First: new(0), Random: true}
	s, err := t.Setup(tourney.Seed(p.Seed, round))
	if err != nil || len(t.Map.Starts) > 0 || p.Seats > 2 || p.Rules == bitboard.CodinGame {
		return s, err
	}
	// Two players start opposite each other, which is fair on a symmetric map.
	opposite := bitboard.Cell{X: s.Width - 1 - s.Starts[0].X, Y: s.Height - 1 - s.Starts[0].Y}
	if opposite != s.Starts[0] && !slices.Contains(s.Walls, opposite) {
		s.Starts[1] = opposite
	}
	return s, nil
}

// seating returns the bot in each seat for game k of a rotation. A rotation shifts all bots by
// one seat, so each always follows the same other. That order is therefore drawn for each rotation.
func (p *plan) seating(job uint64, k int) []int {
	bots := slices.Clone(p.botsOf(job))
	random := rand.New(rand.NewPCG(tourney.Seed(p.Seed, job, 1), 0))
	random.Shuffle(len(bots)-1, func(i, j int) { bots[i+1], bots[j+1] = bots[j+1], bots[i+1] })
	return slices.Concat(bots[k:], bots[:k])
}
