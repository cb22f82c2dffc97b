package bitboard

import (
	"fmt"
	"math/bits"
	"slices"
)

// Setup is everything that is settled before the first move.
type Setup struct {
	Rules         Rules
	Width, Height int
	Walls         []Cell
	Order         []int  // the coalition of each player, numbered from 0 without gaps
	Starts        []Cell // the start cell of each player
	First         int    // the player that moves first
}

// SetupError says what is wrong with a [Setup] or a [Template].
type SetupError struct {
	Field   string // named as its flag is: size, members, locations and so on
	Problem string
}

func (e *SetupError) Error() string { return e.Field + ": " + e.Problem }

func setupErrorf(field, format string, args ...any) error {
	return &SetupError{field, fmt.Sprintf(format, args...)}
}

// Coalitions returns the number of coalitions.
func (s Setup) Coalitions() int {
	n := 0
	for _, coalition := range s.Order {
		n = max(n, coalition+1)
	}
	return n
}

// Members returns the number of players in each coalition.
func (s Setup) Members() []int {
	members := make([]int, s.Coalitions())
	for _, coalition := range s.Order {
		members[coalition]++
	}
	return members
}

// Size returns the grid's size as N if it is square, and as WxH if not.
func (s Setup) Size() string {
	if s.Width == s.Height {
		return fmt.Sprint(s.Width)
	}
	return fmt.Sprintf("%dx%d", s.Width, s.Height)
}

// copyFrom makes s a copy of from, reusing the memory that s holds.
func (s *Setup) copyFrom(from Setup) {
	from.Walls = append(s.Walls[:0], from.Walls...)
	from.Order = append(s.Order[:0], from.Order...)
	from.Starts = append(s.Starts[:0], from.Starts...)
	*s = from
}

func (s *Setup) contains(c Cell) bool {
	return uint(c.X) < uint(s.Width) && uint(c.Y) < uint(s.Height)
}

// floor sets free to the cells that are not walls.
func (s *Setup) floor(free *Set) error {
	if !sizeAllowed(s.Width, s.Height) {
		return setupErrorf("size", "%dx%d is not allowed; each side is from 1 to %d", s.Width, s.Height, MaxSide)
	}
	free.fill(s.Width, s.Height)
	for _, c := range s.Walls {
		if !s.contains(c) {
			return setupErrorf("walls", "the wall at %v is off the %dx%d grid", c, s.Width, s.Height)
		}
		if free.Has(c) {
			free.toggle(c)
		}
	}
	return nil
}

// check sets free to the cells that are free at the start, or finds a fault.
func (s *Setup) check(free *Set) error {
	if err := checkOrder(s.Order); err != nil {
		return err
	}
	if s.First < 0 || s.First >= len(s.Order) {
		return setupErrorf("first", "there is no player %d; the players are 0 to %d", s.First, len(s.Order)-1)
	}
	if err := s.checkRules(); err != nil {
		return err
	}
	if len(s.Starts) != len(s.Order) {
		return setupErrorf("locations", "%v holds %d cells for %d players; give one for each", s.Starts, len(s.Starts), len(s.Order))
	}
	if err := s.floor(free); err != nil {
		return err
	}
	for player, c := range s.Starts {
		if !free.Has(c) {
			return s.startError(player)
		}
		free.toggle(c)
	}
	return nil
}

func (s *Setup) startError(player int) error {
	c := s.Starts[player]
	if !s.contains(c) {
		return setupErrorf("locations", "cell %v of player %d is off the grid; x is from 0 to %d and y from 0 to %d",
			c, player, s.Width-1, s.Height-1)
	}
	if other := slices.Index(s.Starts, c); other < player {
		return setupErrorf("locations", "cell %v is used twice, by players %d and %d; each needs its own", c, other, player)
	}
	return setupErrorf("locations", "cell %v of player %d is a wall; start cells must be free", c, player)
}

func checkOrder(order []int) error {
	if len(order) > MaxPlayers {
		return setupErrorf("order", "%d players are too many; the limit is %d", len(order), MaxPlayers)
	}
	var seen uint64
	for _, coalition := range order {
		if coalition < 0 || coalition >= MaxPlayers {
			return setupErrorf("order", "there is no coalition %d; number them from 0, without gaps", coalition)
		}
		seen |= 1 << coalition
	}
	if bits.OnesCount64(seen) < 2 {
		return setupErrorf("order", "%v has fewer than two coalitions; a game needs at least two", order)
	}
	if seen&(seen+1) != 0 {
		return setupErrorf("order", "%v has no player in coalition %d; number them from 0, without gaps", order, bits.TrailingZeros64(^seen))
	}
	return nil
}
