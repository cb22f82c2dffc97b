package tuning

import (
	"context"
	"maps"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/tron/tron/bitboard"
	"github.com/tron/tron/tourney"
	"github.com/tron/tron/tourney/internal/journal"
	"github.com/tron/tron/tourney/match"
)

// maxStarts is the most that [Starts] draws. A match keeps its starts in its manifest.
const maxStarts = 50_000

// Starts draws starts for the seed, the seats, the rules and the grids of a match, and keeps the even
// ones, as an opening book does in chess. Most drawn starts are won by the same seat whoever sits
// there, and a rotation on one says nothing about the bots.
//
// A start is even if the players' territories are among the most equal, and nobody is near the
// edge. With a player on the edge, even equal territories are mostly won by one seat. Searching
// the starts, or playing trial games on them, picked no better ones at a thousand times the cost.
//
// The starts all differ, and come from each grid in turn. There are fewer than count if the grids
// have no more. If ctx ends, its error comes with those found so far.
func Starts(ctx context.Context, s match.Study, count int) (starts []bitboard.Setup, err error) {
	if count < 1 || count > maxStarts {
		return nil, journal.RefuseField("count", "%d is not allowed; give 1 to %d", count, maxStarts)
	}
	grids, err := s.Grids()
	if err != nil {
		return nil, err
	}
	divider, err := bitboard.NewDivider(bitboard.Auto)
	if err != nil {
		return nil, err
	}
	var sieves []*sieve
	for _, i := range slices.Sorted(maps.Keys(grids)) {
		random := rand.New(rand.NewPCG(tourney.Seed(s.Seed, uint64(i)), 0))
		one := &sieve{setup: grids[i], divider: divider, random: random, seen: map[[4]bitboard.Cell]bool{}}
		one.setMargin(min(one.setup.Width, one.setup.Height) / 5)
		sieves = append(sieves, one)
	}
	for len(starts) < count && len(sieves) > 0 && ctx.Err() == nil {
		one := sieves[0]
		sieves = sieves[1:]
		if setup, found := one.next(); found {
			starts = append(starts, setup)
			sieves = append(sieves, one)
		}
	}
	return starts, ctx.Err()
}

// A sieve draws the even starts of one map.
type sieve struct {
	setup    bitboard.Setup // with the latest draw
	position bitboard.Position
	divider  *bitboard.Divider
	random   *rand.Rand
	seen     map[[4]bitboard.Cell]bool

	margin int             // the cells along the edge on which nobody starts
	cells  []bitboard.Cell // the free ones within it
	widest int             // the largest gap that passes
}

// setMargin finds the cells to draw from, and from a sample, how equal the most equal starts are.
func (s *sieve) setMargin(margin int) {
	s.margin = margin
	s.cells = nil
	for y := margin; y < s.setup.Height-margin; y++ {
		for x := margin; x < s.setup.Width-margin; x++ {
			if c := (bitboard.Cell{X: x, Y: y}); !slices.Contains(s.setup.Walls, c) {
				s.cells = append(s.cells, c)
			}
		}
	}
	seats := len(s.setup.Order)
	if len(s.cells) < seats {
		s.setMargin(margin - 1) // The whole map has room for all.
		return
	}
	gaps := make([]int, 4000)
	for i := range gaps {
		gaps[i] = s.draw()
	}
	slices.Sort(gaps)
	// A tenth passes with two seats. More players are seldom all equal, so then fewer do.
	s.widest = gaps[len(gaps)/(10*(seats-1)*(seats-1))]
}

// draw puts the players on new cells, and returns the gap between the largest territory and the
// smallest. A cell that two players reach together counts for neither.
func (s *sieve) draw() (gap int) {
	for player := range s.setup.Starts {
		pick := player + s.random.IntN(len(s.cells)-player)
		s.cells[player], s.cells[pick] = s.cells[pick], s.cells[player]
		s.setup.Starts[player] = s.cells[player]
	}
	_ = s.position.Reset(s.setup) // The cells are free and different.
	everyone := uint32(1)<<len(s.setup.Starts) - 1
	least, most := math.MaxInt, 0
	for player := range s.setup.Starts {
		var ours, theirs bitboard.Set
		s.divider.Divide(&s.position, player, everyone&^(1<<player), &ours, &theirs)
		for y := range ours {
			ours[y] &^= theirs[y]
		}
		least = min(least, ours.Count())
		most = max(most, ours.Count())
	}
	return most - least
}

// next returns a new even start. When nearly all within the margin are taken, it lets that shrink.
func (s *sieve) next() (setup bitboard.Setup, found bool) {
	const patience = 100
	for repeats := 0; repeats < patience; {
		if s.draw() > s.widest {
			continue
		}
		var cells [4]bitboard.Cell
		copy(cells[:], s.setup.Starts)
		if s.seen[cells] {
			repeats++
			continue
		}
		s.seen[cells] = true
		setup = s.setup
		setup.Starts = slices.Clone(setup.Starts)
		return setup, true
	}
	if s.margin == 0 {
		return setup, false
	}
	s.setMargin(s.margin - 1)
	return s.next()
}
