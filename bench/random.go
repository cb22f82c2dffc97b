package bench

import (
	"math/rand/v2"
	"slices"

	"github.com/tron/tron/bitboard"
)

// edgeSides lie on both sides of the limits of each flood function.
var edgeSides = []int{1, 8, 9, 16, 17, 24, 25, 32, 33, 52, 64}

func pick[T any](r *rand.Rand, choices ...T) T { return choices[r.IntN(len(choices))] }

// randomStart draws a game: mostly small, where the reference is quick and
// players meet, with any walls, any order and any number of coalitions.
func randomStart(r *rand.Rand) Case {
	side := func() int {
		if r.IntN(12) == 0 {
			return pick(r, edgeSides...)
		}
		return 2 + r.IntN(9)
	}
	for {
		t := bitboard.Template{Width: side(), Height: side(), Random: true, Order: []int{0, 1}}
		if r.IntN(100) == 0 {
			t.Width, t.Height = pick(r, edgeSides...), pick(r, edgeSides...)
		}
		coalitions := pick(r, 2, 2, 3, 4, bitboard.MaxPlayers)
		for range r.IntN(pick(r, 1, 2, 3, 3, 3, 4, 4, 7, bitboard.MaxPlayers-1)) {
			t.Order = append(t.Order, r.IntN(min(slices.Max(t.Order)+2, coalitions)))
		}
		r.Shuffle(len(t.Order), func(i, j int) { t.Order[i], t.Order[j] = t.Order[j], t.Order[i] })
		for range t.Width * t.Height * pick(r, 0, 0, 1, 2, 3) / 10 {
			t.Walls = append(t.Walls, bitboard.Cell{X: r.IntN(t.Width), Y: r.IntN(t.Height)})
		}
		if setup, err := t.Setup(r.Uint64()); err == nil { // else the players did not fit
			return Case{Setup: setup, Depth: 1}
		}
	}
}

// randomCase draws a position from any stage of a game, and a depth at which the
// reference's alpha-beta visits about so many cells.
func randomCase(r *rand.Rand, effort float64) Case {
	c := randomStart(r)
	p, _ := c.Position()
	for !p.Over() {
		p.Make(randomMove(r, p))
	}
	c.Moves = p.Line()[:r.IntN(1+r.IntN(p.Turns()))]
	most := c.affordable(effort, alphaBetaGrowth)
	c.Depth = max(most-r.IntN(1+r.IntN(most)), 1)
	return c
}

func randomMove(r *rand.Rand, p *bitboard.Position) bitboard.Move {
	moves := p.Moves()
	if moves == 0 {
		return bitboard.Out
	}
	for range r.IntN(moves.Len()) {
		moves &= moves - 1
	}
	return moves.First()
}
