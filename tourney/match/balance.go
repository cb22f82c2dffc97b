package match

import (
	"cmp"
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/tron/tron/bitboard"
	"github.com/tron/tron/tourney"
	"github.com/tron/tron/tourney/internal/journal"
)

// MaxStarts is the most that a [Balance] draws. A match keeps its starts in its manifest.
const MaxStarts = 50_000

// Balance draws starts and keeps the even ones, as an opening book does in chess. Most drawn starts
// are won by the same seat whoever sits there, and a rotation on one says nothing about the bots.
//
// A start is even if the players' territories are among the most equal, and nobody is near the
// edge. With a player on the edge, even equal territories are mostly won by one seat. Searching
// the starts, or playing trial games on them, picked no better ones at a thousand times the cost.
type Balance struct {
	Seed  uint64
	Count int // the starts wanted
	Seats int // 2 to 4; 0 for 2
	Rules bitboard.Rules
	Maps  []bitboard.Map // as in a [Study], but their own starts are not used
}

// Starts returns different starts, from each map in turn. There are fewer than wanted if the maps
// have no more. If ctx ends, its error comes with those found so far.
func (b Balance) Starts(ctx context.Context) (starts []bitboard.Setup, err error) {
	sieves, err := b.sieves()
	if err != nil {
		return nil, journal.Refuse("%w", err)
	}
	for len(starts) < b.Count && len(sieves) > 0 && ctx.Err() == nil {
		s := sieves[0]
		sieves = sieves[1:]
		if setup, found := s.next(); found {
			starts = append(starts, setup)
			sieves = append(sieves, s)
		}
	}
	return starts, ctx.Err()
}

// sieves returns one for each different map.
func (b Balance) sieves() (sieves []*sieve, err error) {
	if b.Count < 1 || b.Count > MaxStarts {
		return nil, fault("count", "%d is not allowed; give 1 to %d", b.Count, MaxStarts)
	}
	p := &plan{Study: Study{Seats: cmp.Or(b.Seats, 2), Rules: b.Rules}, pairings: [][]int{nil}}
	for _, m := range b.Maps {
		m.Starts = nil
		p.Maps = append(p.Maps, m)
	}
	if err := p.checkSeats(); err != nil {
		return nil, err
	}
	if err := p.chooseMaps(); err != nil {
		return nil, err
	}
	divider, err := bitboard.NewDivider(bitboard.Auto)
	if err != nil {
		return nil, err
	}
	for i, m := range p.maps {
		if p.grids[i] != i {
			continue
		}
		s := &sieve{divider: divider, seen: map[[4]bitboard.Cell]bool{}}
		s.random = rand.New(rand.NewPCG(tourney.Seed(b.Seed, uint64(i)), 0))
		s.setup, _ = p.start(uint64(i)) // chooseMaps has checked it.
		s.setMargin(min(m.Width, m.Height) / 5)
		sieves = append(sieves, s)
	}
	return sieves, nil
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
