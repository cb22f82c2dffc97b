package sample

import (
	"math/rand/v2"

	"github.com/tron/tron/bench/internal/trial"
	"github.com/tron/tron/bitboard"
)

// Endgame draws a position that the reference can play out in full: a few
// free cells on a small grid, or strung out along a long one, so that every size
// of the solver's sets has its turn.
func Endgame(r *rand.Rand) trial.Case {
	for {
		t := bitboard.Template{Width: 2 + r.IntN(5), Height: 2 + r.IntN(4)}
		t.Order = Pick(r, []int{0, 1}, []int{0, 1}, []int{0, 1, 1}, []int{1, 0, 1}, []int{0, 1, 0, 1}, []int{2, 0, 1}, []int{0, 1, 2, 1, 0})
		c, ok := Limits{}.scattered(r, t, r.IntN(3))
		if !ok {
			continue
		}
		p, _ := c.Position()
		for free := p.Free(); free.Count() > 16 && !p.Over(); free = p.Free() {
			p.Make(Move(r, p))
		}
		if c.Moves = p.Line(); !p.Over() {
			if r.IntN(3) == 0 {
				TrailsToWalls(&c) // the corridor could make an x among the moves illegal
				addTail(&c, r.IntN(2) == 0, Pick(r, 6, 9, 16, 30, 58))
			}
			return c
		}
	}
}

// addTail widens or heightens the grid by a corridor along its edge.
func addTail(c *trial.Case, wider bool, length int) {
	s := &c.Setup
	width, height := s.Width, s.Height
	if wider {
		s.Width += length
	} else {
		s.Height += length
	}
	for i := range s.Width * s.Height {
		if x, y := i%s.Width, i/s.Width; x >= width && y > 0 || y >= height && x > 0 {
			s.Walls = append(s.Walls, bitboard.Cell{X: x, Y: y})
		}
	}
}
