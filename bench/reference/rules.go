// Package reference is the simple implementation that the engine is held to:
// slices, loops and a queue, short enough to check against the rules by eye.
//
// It shares no code with the engine, trusts its input, and copies the whole
// game for every move.
package reference

import "slices"

// Cell is a place on the grid, with 0,0 at the bottom left.
type Cell struct{ X, Y int }

// Out is the move of a player that is eliminated.
const Out = 'x'

// directions holds the moves in their fixed order.
const directions = "URDL"

func (c Cell) step(move byte) Cell {
	switch move {
	case 'U':
		c.Y++
	case 'R':
		c.X++
	case 'D':
		c.Y--
	case 'L':
		c.X--
	}
	return c
}

// Game is the state of a game between two turns.
type Game struct {
	width, height int
	blocked       []bool // row by row
	order         []int  // the coalition of each player
	heads         []Cell
	alive         []bool
	mover         int
	turns         int
}

// New starts a game. Order gives each player's coalition, and first is the
// player that moves first.
func New(width, height int, walls []Cell, order []int, starts []Cell, first int) Game {
	g := Game{width: width, height: height, order: order, heads: starts, mover: first}
	g.blocked = make([]bool, width*height)
	for _, c := range slices.Concat(walls, starts) {
		g.blocked[g.index(c)] = true
	}
	for range order {
		g.alive = append(g.alive, true)
	}
	return g
}

func (g Game) index(c Cell) int { return c.Y*g.width + c.X }

func (g Game) free(c Cell) bool {
	return 0 <= c.X && c.X < g.width && 0 <= c.Y && c.Y < g.height && !g.blocked[g.index(c)]
}

// Mover returns the player whose turn it is.
func (g Game) Mover() int { return g.mover }

// Moves returns the letters of the mover's moves, in the order U, R, D, L.
func (g Game) Moves() []byte {
	var moves []byte
	for _, move := range []byte(directions) {
		if g.free(g.heads[g.mover].step(move)) {
			moves = append(moves, move)
		}
	}
	return moves
}

// After returns the game after one of [Game.Moves], or after [Out].
func (g Game) After(move byte) Game {
	g.blocked, g.heads, g.alive = slices.Clone(g.blocked), slices.Clone(g.heads), slices.Clone(g.alive)
	if move == Out {
		g.alive[g.mover] = false
	} else {
		g.heads[g.mover] = g.heads[g.mover].step(move)
		g.blocked[g.index(g.heads[g.mover])] = true
	}
	g.turns++
	for range g.order {
		g.mover = (g.mover + 1) % len(g.order)
		if g.alive[g.mover] {
			break
		}
	}
	return g
}

// survivors returns the coalition of each living player.
func (g Game) survivors() []int {
	var coalitions []int
	for player, coalition := range g.order {
		if g.alive[player] {
			coalitions = append(coalitions, coalition)
		}
	}
	return coalitions
}

// Winner reports whether the game is over, and if so which coalition won.
func (g Game) Winner() (coalition int, over bool) {
	left := g.survivors()
	return left[0], slices.Min(left) == slices.Max(left)
}

// Strokes returns the number of turns, plus one if a single player is left.
func (g Game) Strokes() int {
	if len(g.survivors()) == 1 {
		return g.turns + 1
	}
	return g.turns
}

// BorderStarts returns the default start cells on a grid of at least 2x2:
// evenly spaced along the border, anticlockwise from border cell shift.
func BorderStarts(width, height, players, shift int) []Cell {
	var border []Cell
	var at Cell
	for i, length := range []int{width - 1, height - 1, width - 1, height - 1} {
		for range length {
			border = append(border, at)
			at = at.step("RULD"[i])
		}
	}
	var starts []Cell
	for i := range players {
		starts = append(starts, border[(shift+i*max(2, len(border)/players))%len(border)])
	}
	return starts
}
