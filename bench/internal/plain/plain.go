// Package plain is a textbook alpha-beta search for depths that package reference
// cannot reach. It moves in place, floods once for all players, and tries first
// the move that last did well on a cell. It has no table and no bounds, shares no
// code with the engine, and is itself held to the reference.
package plain

import (
	"math"
	"strings"
)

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
	alive []bool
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

// Leaves counts the leaves of the unpruned tree. It stops soon after it passes most.
func (g *Game) Leaves(depth, most int) int {
	if depth == 0 || g.shutIn() {
		return 1
	}
	leaves, player := 0, g.mover
	for move := range letters {
		if g.legal(move) && leaves <= most {
			g.make(move)
			leaves += g.Leaves(depth-1, most-leaves)
			g.unmake(player, move)
		}
	}
	return leaves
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

// Result is what a search finds, seen from the coalition that is to move.
type Result struct {
	Best       byte // the first move that reaches Value, or 'x'
	Value      int
	MoveValues map[byte]int // if they were asked for
	Cells      int          // that its floods visited
}

type searcher struct {
	*Game
	coalition int
	budget    int     // the cells that floods may still visit
	killers   []uint8 // by player and cell, the move that last did well there
	queue     []claim
}

// A claim is a cell that the flood has reached, for us or for the others.
type claim struct {
	cell int32
	ours bool
}

// Search searches to a depth of at least 1. It gives up, and ok is false, once its
// floods have visited more cells than the budget.
func (g *Game) Search(depth int, allMoves bool, budget int) (r Result, ok bool) {
	s := searcher{Game: g, coalition: g.order[g.mover], budget: budget, killers: make([]uint8, len(g.order)*len(g.free))}
	if g.shutIn() {
		return Result{Best: 'x', Value: s.territory()}, true
	}
	if allMoves {
		r.MoveValues = map[byte]int{}
	}
	r.Value = -1
	player := g.mover
	for move := range letters {
		if !g.legal(move) {
			continue
		}
		alpha := r.Value
		if allMoves {
			alpha = -1
		}
		g.make(move)
		value := s.alphaBeta(depth-1, alpha, math.MaxInt)
		g.unmake(player, move)
		if allMoves {
			r.MoveValues[letters[move]] = value
		}
		if value > r.Value {
			r.Best, r.Value = letters[move], value
		}
	}
	r.Cells = budget - s.budget
	return r, s.budget >= 0
}

// alphaBeta returns the value, held to the range from alpha to beta.
func (s *searcher) alphaBeta(depth, alpha, beta int) int {
	if depth == 0 || s.shutIn() {
		return min(max(s.territory(), alpha), beta)
	}
	player := s.mover
	ours := s.order[player] == s.coalition
	killer := &s.killers[player*len(s.free)+s.heads[player]]
	first := int(*killer)
	for i := 0; i < 4 && alpha < beta && s.budget >= 0; i++ {
		move := (first + i) % 4
		if !s.legal(move) {
			continue
		}
		s.make(move)
		value := s.alphaBeta(depth-1, alpha, beta)
		s.unmake(player, move)
		if ours && value > alpha {
			alpha, *killer = value, uint8(move)
		}
		if !ours && value < beta {
			beta, *killer = value, uint8(move)
		}
	}
	if ours {
		return alpha
	}
	return beta
}

// territory floods breadth first from all heads. The lower players stand first
// in the queue at every distance, so they win the ties.
func (s *searcher) territory() (cells int) {
	queue, free := s.queue[:0], s.free
	for player, head := range s.heads {
		if s.alive[player] {
			queue = append(queue, claim{int32(head), s.order[player] == s.coalition})
		}
	}
	heads := len(queue)
	for i := 0; i < len(queue); i++ {
		from := queue[i]
		for _, step := range &s.steps {
			if next := int(from.cell) + step; free[next] {
				free[next] = false
				queue = append(queue, claim{int32(next), from.ours})
			}
		}
	}
	for _, c := range queue[heads:] {
		free[c.cell] = true
		if c.ours {
			cells++
		}
	}
	s.queue = queue
	s.budget -= len(queue)
	return cells
}
