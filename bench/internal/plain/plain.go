// Package plain is a textbook alpha-beta search for depths that package reference
// cannot reach. It moves in place, floods once for all players, and tries first
// the move that last did well on a cell. It has no table and no bounds, shares no
// code with the engine, and is itself held to the reference.
package plain

import "strings"

const letters = "URDL"

// Cell is a place on the grid, with 0,0 at the bottom left.
type Cell struct{ X, Y int }

// Game is a position under the classic rules. A cell's index counts row by row,
// on a grid with a wall round it.
type Game struct {
	free  []bool
	steps [4]int // what each move adds to an index
	order []int  // the coalition of each player
	heads []int
	alive []bool // The players that lived at the root have turns.
	out   []bool // Those of them that were eliminated below it pass.
	mover int
}

// New returns the position after some moves, such as "UDRx". It trusts its input.
func New(width, height int, walls []Cell, order []int, starts []Cell, first int, moves string) *Game {
	pitch := width + 2
	index := func(c Cell) int { return (c.Y+1)*pitch + c.X + 1 }
	g := &Game{free: make([]bool, pitch*(height+2)), steps: [4]int{pitch, 1, -pitch, -1}, order: order, mover: first}
	for i := range width * height {
		g.free[index(Cell{i % width, i / width})] = true
	}
	for _, c := range walls {
		g.free[index(c)] = false
	}
	for _, c := range starts {
		g.free[index(c)] = false
		g.heads = append(g.heads, index(c))
		g.alive = append(g.alive, true)
		g.out = append(g.out, false)
	}
	for _, letter := range moves {
		if letter == 'x' {
			g.alive[g.mover] = false
			g.passTurn()
		} else {
			g.make(strings.IndexRune(letters, letter))
		}
	}
	return g
}

// Mover returns the player whose turn it is.
func (g *Game) Mover() int { return g.mover }

func (g *Game) legal(move int) bool { return g.free[g.heads[g.mover]+g.steps[move]] }

func (g *Game) shutIn() bool { return !g.legal(0) && !g.legal(1) && !g.legal(2) && !g.legal(3) }

func (g *Game) make(move int) {
	g.heads[g.mover] += g.steps[move]
	g.free[g.heads[g.mover]] = false
	g.passTurn()
}

func (g *Game) unmake(player, move int) {
	g.free[g.heads[player]] = true
	g.heads[player] -= g.steps[move]
	g.mover = player
}

func (g *Game) passTurn() {
	g.mover = (g.mover + 1) % len(g.order)
	for !g.alive[g.mover] {
		g.mover = (g.mover + 1) % len(g.order)
	}
}

// Lasts reports whether some line goes on to a depth. It tries at most so many moves.
func (g *Game) Lasts(depth, tries int) bool { return g.lasts(depth, &tries) }

func (g *Game) lasts(depth int, tries *int) bool {
	found, player := depth == 0, g.mover
	for move := range letters {
		if !found && *tries > 0 && g.legal(move) {
			*tries--
			g.make(move)
			found = g.lasts(depth-1, tries)
			g.unmake(player, move)
		}
	}
	return found
}
