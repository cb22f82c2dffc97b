// Package sample draws positions, and makes others from them.
package sample

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/tron/tron/bench/internal/trial"
	"github.com/tron/tron/bitboard"
)

// EdgeSides lie on both sides of the limits of each flood function.
var EdgeSides = []int{1, 8, 9, 16, 17, 24, 25, 32, 33, 52, 64}

// Pick returns one of the choices.
func Pick[T any](r *rand.Rand, choices ...T) T { return choices[r.IntN(len(choices))] }

// Start draws a game: mostly small, where the reference is quick and
// players meet, with any walls, any order and any number of coalitions.
func (l Limits) Start(r *rand.Rand) trial.Case {
	side := func() int {
		if r.IntN(12) == 0 {
			return Pick(r, EdgeSides...)
		}
		return 2 + r.IntN(9)
	}
	for {
		t := bitboard.Template{Width: side(), Height: side(), Order: []int{0, 1}}
		if r.IntN(100) == 0 {
			t.Width, t.Height = Pick(r, EdgeSides...), Pick(r, EdgeSides...)
		}
		coalitions := Pick(r, 2, 2, 3, 4, bitboard.MaxPlayers)
		for range r.IntN(Pick(r, 1, 2, 3, 3, 3, 4, 4, 7, bitboard.MaxPlayers-1)) {
			t.Order = append(t.Order, r.IntN(min(slices.Max(t.Order)+2, coalitions)))
		}
		r.Shuffle(len(t.Order), func(i, j int) { t.Order[i], t.Order[j] = t.Order[j], t.Order[i] })
		if c, ok := l.scattered(r, t, Pick(r, 0, 0, 1, 2, 3)); ok {
			return c
		}
	}
}

// randomGame returns the moves of a whole game from the start of a case.
func randomGame(r *rand.Rand, c trial.Case) bitboard.Line {
	p, _ := c.Position()
	for !p.Over() {
		p.Make(Move(r, p))
	}
	return p.Line()
}

// Shallow draws a position from any stage of a game, and a depth at which the
// reference's alpha-beta visits about so many cells.
func (l Limits) Shallow(r *rand.Rand, effort float64) trial.Case {
	c := l.Start(r)
	game := randomGame(r, c)
	c.Moves = game[:r.IntN(1+r.IntN(len(game)))]
	most := Affordable(c, effort, AlphaBetaGrowth)
	c.Depth = max(most-r.IntN(1+r.IntN(most)), 1)
	return c
}

// Move returns any legal move.
func Move(r *rand.Rand, p *bitboard.Position) bitboard.Move {
	moves := p.Moves()
	if moves == 0 {
		return bitboard.Out
	}
	for range r.IntN(moves.Len()) {
		moves &= moves - 1
	}
	return moves.First()
}

// CellsPerLeaf is the number of cells that the reference visits to score a position.
func CellsPerLeaf(c trial.Case) int { return c.Setup.Width * c.Setup.Height * len(c.Setup.Order) }

// How the reference's leaves grow with each move of depth, on an open grid.
const (
	MinimaxGrowth   = 2.7
	AlphaBetaGrowth = 2.0
)

// Affordable returns the depth at which the reference visits about so many
// cells. It depends on no clock, so that seeded runs repeat.
func Affordable(c trial.Case, cells, growth float64) int {
	return max(int(math.Log(cells/float64(CellsPerLeaf(c)))/math.Log(growth)), 1)
}
