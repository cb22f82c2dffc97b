package sample

import (
	"slices"

	"github.com/tron/tron/bench/internal/trial"
	"github.com/tron/tron/bitboard"
)

// Clone returns a copy that can be edited.
func Clone(c trial.Case) trial.Case {
	s := &c.Setup
	s.Walls, s.Order, s.Starts = slices.Clone(s.Walls), slices.Clone(s.Order), slices.Clone(s.Starts)
	c.Moves = slices.Clone(c.Moves)
	return c
}

// Turned returns a mirror image of a case, which has the same value.
func Turned(c trial.Case, flipX, flipY, transpose bool) trial.Case {
	c = Clone(c)
	s := &c.Setup
	for _, cells := range [][]bitboard.Cell{s.Starts, s.Walls} {
		for i := range cells {
			cell := &cells[i]
			if flipX {
				cell.X = s.Width - 1 - cell.X
			}
			if flipY {
				cell.Y = s.Height - 1 - cell.Y
			}
			if transpose {
				cell.X, cell.Y = cell.Y, cell.X
			}
		}
	}
	for i, m := range c.Moves {
		if flipX && (m == bitboard.Left || m == bitboard.Right) || flipY && (m == bitboard.Up || m == bitboard.Down) {
			m = m.Opposite()
		}
		if transpose {
			m = [...]bitboard.Move{bitboard.Right, bitboard.Up, bitboard.Left, bitboard.Down, bitboard.Out}[m]
		}
		c.Moves[i] = m
	}
	if transpose {
		s.Width, s.Height = s.Height, s.Width
	}
	return c
}

// ForgetMove makes the cell after the first move that player's start, and so frees the cell before.
func ForgetMove(c *trial.Case) {
	if s := &c.Setup; len(c.Moves) > 0 && c.Moves[0] != bitboard.Out {
		s.Starts[s.First] = s.Starts[s.First].Step(c.Moves[0])
		s.First, c.Moves = (s.First+1)%len(s.Order), c.Moves[1:]
	}
}

// TrailsToWalls makes the position after the moves the start.
func TrailsToWalls(c *trial.Case) {
	p, err := c.Position()
	if err != nil || len(c.Moves) == 0 {
		return
	}
	s, free := &c.Setup, p.Free()
	s.First, s.Walls, c.Moves = p.Mover(), nil, nil
	for player := len(s.Order) - 1; player >= 0; player-- {
		if s.Starts[player] = p.Head(player); !p.Alive(player) {
			DropPlayer(c, player)
		}
	}
	for i := range s.Width * s.Height {
		if cell := (bitboard.Cell{X: i % s.Width, Y: i / s.Width}); !free.Has(cell) && !slices.Contains(s.Starts, cell) {
			s.Walls = append(s.Walls, cell)
		}
	}
}

// DropPlayer takes a player out of the setup.
func DropPlayer(c *trial.Case, player int) {
	s := &c.Setup
	gone := s.Order[player]
	s.Order, s.Starts = slices.Delete(s.Order, player, player+1), slices.Delete(s.Starts, player, player+1)
	if s.First > player {
		s.First--
	}
	if !slices.Contains(s.Order, gone) { // close the gap in the coalitions
		for i := range s.Order {
			if s.Order[i] > gone {
				s.Order[i]--
			}
		}
		if c.For != nil && *c.For > gone {
			c.For = new(*c.For - 1)
		}
	}
}

// Neighbours returns a case with its trails as walls, and others that differ from that in a single thing.
func Neighbours(c trial.Case) []trial.Case {
	c = Clone(c)
	TrailsToWalls(&c)
	near := []trial.Case{c}
	add := func(change func(*bitboard.Setup)) {
		other := Clone(c)
		change(&other.Setup)
		near = append(near, other)
	}
	last := len(c.Setup.Order) - 1
	add(func(s *bitboard.Setup) { s.Order[last] = slices.Max(s.Order) + 1 })
	add(func(s *bitboard.Setup) { s.Order[last] = s.Order[max(last-1, 0)] })
	add(func(s *bitboard.Setup) { s.Walls = s.Walls[len(s.Walls)/2:] })
	add(func(s *bitboard.Setup) { s.First = (s.First + 1) % len(s.Order) })
	add(func(s *bitboard.Setup) { s.Starts[0], s.Starts[last] = s.Starts[last], s.Starts[0] })
	add(func(s *bitboard.Setup) { s.Width++ })
	return near
}

// Renumber numbers the coalitions in the order of their first players.
func Renumber(c *trial.Case) {
	var seen []int
	for player, coalition := range c.Setup.Order {
		if !slices.Contains(seen, coalition) {
			seen = append(seen, coalition)
		}
		c.Setup.Order[player] = slices.Index(seen, coalition)
	}
	if c.For != nil {
		c.For = new(slices.Index(seen, *c.For))
	}
}

// Crop cuts so many lines off each side of the grid.
func Crop(c *trial.Case, left, bottom, right, top int) {
	s := &c.Setup
	s.Width, s.Height = s.Width-left-right, s.Height-bottom-top
	for _, cells := range [][]bitboard.Cell{s.Starts, s.Walls} {
		for i := range cells {
			cells[i].X -= left
			cells[i].Y -= bottom
		}
	}
	s.Walls = slices.DeleteFunc(s.Walls, func(w bitboard.Cell) bool { return w.X < 0 || w.Y < 0 || w.X >= s.Width || w.Y >= s.Height })
}
