package sample

import (
	"math/rand/v2"
	"slices"

	"github.com/tron/tron/bench/internal/trial"
	"github.com/tron/tron/bitboard"
)

// A position within these limits can be checked by eye.
const smallWidth, smallHeight, smallPlayers = 6, 5, 4

// IsSmall reports whether a case can be checked by eye, or is about as small as the limits allow.
func (l Limits) IsSmall(c trial.Case) bool {
	cells := max(smallWidth*smallHeight, l.MinSide*l.MinSide, 3*l.MinPlayers)
	return c.Setup.Width*c.Setup.Height <= cells && len(c.Setup.Order) <= max(smallPlayers, l.MinPlayers)
}

// Small draws a small position close to an elimination, where many engines go wrong. Either a
// player can be shut in within the depth, or one has just been eliminated.
func (l Limits) Small(r *rand.Rand, depth int) trial.Case {
	for {
		t := bitboard.Template{Width: 2 + r.IntN(smallWidth-1), Height: 2 + r.IntN(smallHeight-1), Order: randomOrder(r)}
		c, ok := l.scattered(r, t, Pick(r, 0, 0, 1, 2))
		if !ok || !l.IsSmall(c) {
			continue
		}
		game := randomGame(r, c)
		from := r.IntN(len(game))
		out := from + slices.Index(game[from:], bitboard.Out) // Every game ends with one.
		c.Moves, c.Depth = game[:min(max(out+2-r.IntN(depth+2), 0), len(game)-1)], depth
		return c
	}
}

// Cramped draws two sides, one or both of them teams, among so many walls that lines
// often end early. Those ends are the hardest part of the bounds on a team.
func (l Limits) Cramped(r *rand.Rand, depth int) trial.Case {
	for {
		if c, ok := l.scattered(r, bitboard.Template{Width: 4 + r.IntN(9), Height: 3 + r.IntN(5), Order: twoSides(r)}, r.IntN(6)); ok {
			c.Depth = depth
			return c
		}
	}
}

// twoSides draws an order of three to five players in two coalitions.
func twoSides(r *rand.Rand) []int {
	order := []int{0, 1}
	for range 1 + r.IntN(3) {
		order = append(order, Pick(r, 0, 1, 1))
	}
	r.Shuffle(len(order), func(i, j int) { order[i], order[j] = order[j], order[i] })
	return order
}

// Apart draws two sides at the ends of a low grid, which a wall may part. Each is
// in its own way there, but far from the other, as the game of ghosts needs.
func Apart(r *rand.Rand, depth int) trial.Case {
	const room = 3 // the columns in which a side starts
	for {
		s := bitboard.Setup{Width: 10 + r.IntN(8), Height: 2 + r.IntN(3), Order: twoSides(r)}
		s.First = r.IntN(len(s.Order))
		for _, coalition := range s.Order {
			s.Starts = append(s.Starts, bitboard.Cell{X: coalition*(s.Width-room) + r.IntN(room), Y: r.IntN(s.Height)})
		}
		for range r.IntN(4) {
			s.Walls = append(s.Walls, bitboard.Cell{X: r.IntN(s.Width), Y: r.IntN(s.Height)})
		}
		parting := room + r.IntN(s.Width-2*room)
		for y := range Pick(r, 0, s.Height) {
			s.Walls = append(s.Walls, bitboard.Cell{X: parting, Y: y})
		}
		c := trial.Case{Setup: s, Depth: depth}
		if _, err := c.Position(); err == nil {
			return Turned(c, false, false, r.IntN(2) == 0)
		}
	}
}

// Corridors draws two sides with each player in a corridor of its own, with a dead end at
// either hand, and a few gaps between them. The tree is tiny, but its lines last many rounds.
func Corridors(r *rand.Rand) trial.Case {
	const reach = 13
	order := twoSides(r)
	s := bitboard.Setup{Width: 2*reach + 1, Height: 2*len(order) - 1, Order: order, First: r.IntN(len(order))}
	for y := range s.Height {
		left, right := r.IntN(1+r.IntN(reach)), s.Width-r.IntN(1+r.IntN(reach))
		for x := range s.Width {
			if x < left || x >= right || y%2 == 1 && r.IntN(40) > 0 {
				s.Walls = append(s.Walls, bitboard.Cell{X: x, Y: y})
			}
		}
		if y%2 == 0 {
			s.Starts = append(s.Starts, bitboard.Cell{X: reach, Y: y})
		}
	}
	return trial.Case{Setup: s, Depth: len(order)*(9+r.IntN(4)) + r.IntN(len(order))}
}

// Outnumbered draws one player against three to five, on a low grid with many walls.
func Outnumbered(r *rand.Rand) trial.Case {
	for {
		order := make([]int, 4+r.IntN(3))
		order[r.IntN(len(order))] = 1
		if c, ok := (Limits{}).scattered(r, bitboard.Template{Width: 5 + r.IntN(5), Height: 3 + r.IntN(2), Order: order}, 3); ok {
			c.Depth, c.For = 8+r.IntN(5), new(r.IntN(2))
			return c
		}
	}
}
