package main

import (
	"math/rand/v2"
	"slices"

	"github.com/tron/tron/bitboard"
	"github.com/tron/tron/search/strong/internal/network"
)

// drawStart returns the start of a training game. Most games in turn are on CodinGame's
// grid. The others have any size and some walls, so that the networks suit every game.
func drawStart(kind network.Kind, random *rand.Rand) bitboard.Setup {
	s := bitboard.Setup{Rules: bitboard.CodinGame, Width: 30, Height: 20, Order: []int{0, 1}}
	standard := random.IntN(2) == 0
	switch kind {
	case network.Simultaneous:
		s.Rules, standard = bitboard.Challenge2010, false
	case network.Melee:
		s.Order = []int{0, 1, 2, 3}[:min(3+random.IntN(4), 4)]
		standard = random.IntN(8) > 0
	}
	if !standard {
		s.Width = 7 + random.IntN(20)
		if random.IntN(25) == 0 {
			s.Width *= 2
		}
		s.Height = s.Width - random.IntN(s.Width/3)
		if random.IntN(3) > 0 {
			drawWalls(&s, random)
		}
	}
	drawPlayers(&s, random)
	return s
}

func opposite(s *bitboard.Setup, c bitboard.Cell) bitboard.Cell {
	return bitboard.Cell{X: s.Width - 1 - c.X, Y: s.Height - 1 - c.Y}
}

// drawWalls adds straight walls, each with its image through the centre. They cover under half of the grid.
func drawWalls(s *bitboard.Setup, random *rand.Rand) {
	longest := 1 + random.IntN(s.Height/2)
	for cells := random.IntN(s.Width * s.Height / 5); len(s.Walls) < cells; {
		at := bitboard.Cell{X: random.IntN(s.Width), Y: random.IntN(s.Height)}
		way := bitboard.Move(random.IntN(2)) // Up or Right
		for left := 1 + random.IntN(longest); left > 0 && at.X < s.Width && at.Y < s.Height; left-- {
			s.Walls = append(s.Walls, at, opposite(s, at))
			at = at.Step(way)
		}
	}
}

// drawPlayers places the players. Even games teach more, so most duels start nearly or exactly opposite.
func drawPlayers(s *bitboard.Setup, random *rand.Rand) {
	for len(s.Starts) < len(s.Order) {
		at := bitboard.Cell{X: random.IntN(s.Width), Y: random.IntN(s.Height)}
		if len(s.Order) == 2 && len(s.Starts) == 1 && random.IntN(5) > 0 {
			at = opposite(s, s.Starts[0])
			if s.Rules == bitboard.CodinGame {
				at.X += random.IntN(5) - 2
				at.Y += random.IntN(5) - 2
			}
		}
		inside := at.X >= 0 && at.X < s.Width && at.Y >= 0 && at.Y < s.Height
		if inside && !slices.Contains(s.Walls, at) && !slices.Contains(s.Starts, at) {
			s.Starts = append(s.Starts, at)
		}
	}
}
