package sample

import (
	"cmp"
	"fmt"
	"math/rand/v2"

	"github.com/tron/tron/bench/internal/trial"
	"github.com/tron/tron/bitboard"
)

// Limits say which positions may be drawn. Both ends of a range are included, and 0 is no limit.
type Limits struct {
	MinSide, MaxSide       int // of the width, and of the height
	MinPlayers, MaxPlayers int // those who are out included
	NoWalls                bool
}

func (l Limits) sides() (least, most int) {
	return max(l.MinSide, 1), min(cmp.Or(l.MaxSide, bitboard.MaxSide), bitboard.MaxSide)
}

func (l Limits) players() (least, most int) {
	return max(l.MinPlayers, 2), min(cmp.Or(l.MaxPlayers, bitboard.MaxPlayers), bitboard.MaxPlayers)
}

// Any reports whether the limits rule any position out.
func (l Limits) Any() bool {
	narrowest, widest := l.sides()
	fewest, most := l.players()
	return l.NoWalls || narrowest > 1 || widest < bitboard.MaxSide || fewest > 2 || most < bitboard.MaxPlayers
}

// Check returns an error if the limits leave no position in which a player can move.
func (l Limits) Check() error {
	narrowest, widest := l.sides()
	fewest, most := l.players()
	switch {
	case narrowest > widest:
		return fmt.Errorf("sizes %d to %d: allowed are 1 to %d, the lower first", l.MinSide, l.MaxSide, bitboard.MaxSide)
	case fewest > most:
		return fmt.Errorf("%d to %d players: allowed are 2 to %d, the lower first", l.MinPlayers, l.MaxPlayers, bitboard.MaxPlayers)
	case fewest >= widest*widest:
		return fmt.Errorf("%d players have no room to move on a grid of at most %dx%d", fewest, widest, widest)
	}
	return nil
}

// Allows reports whether a case is within the limits.
func (l Limits) Allows(c trial.Case) bool {
	s := c.Setup
	narrowest, widest := l.sides()
	fewest, most := l.players()
	fits := narrowest <= min(s.Width, s.Height) && max(s.Width, s.Height) <= widest
	return fits && fewest <= len(s.Order) && len(s.Order) <= most && !(l.NoWalls && len(s.Walls) > 0)
}

// side returns a drawn side, or draws another if that is not allowed.
func (l Limits) side(r *rand.Rand, drawn int) int {
	least, most := l.sides()
	if least <= drawn && drawn <= most {
		return drawn
	}
	return least + r.IntN(1+r.IntN(most-least+1)) // Small grids are quicker, and players meet there.
}

// order returns a drawn order, or draws another if that has too few or too many players.
func (l Limits) order(r *rand.Rand, drawn []int) []int {
	least, most := l.players()
	if least <= len(drawn) && len(drawn) <= most {
		return drawn
	}
	return orderOf(r, least+r.IntN(most-least+1))
}

// scattered brings a template within the limits. It draws the start cells, and walls on
// about so many tenths of the grid, and reports whether the players fit.
func (l Limits) scattered(r *rand.Rand, t bitboard.Template, tenths int) (c trial.Case, ok bool) {
	t.Width, t.Height, t.Order = l.side(r, t.Width), l.side(r, t.Height), l.order(r, t.Order)
	for t.Width*t.Height <= l.MinPlayers {
		t.Width, t.Height = l.side(r, t.Width+1), l.side(r, t.Height+1)
	}
	if l.NoWalls {
		tenths = 0
	}
	for range t.Width * t.Height * tenths / 10 {
		t.Walls = append(t.Walls, bitboard.Cell{X: r.IntN(t.Width), Y: r.IntN(t.Height)})
	}
	t.Random = true
	setup, err := t.Setup(r.Uint64())
	return trial.Case{Setup: setup, Depth: 1}, err == nil
}
