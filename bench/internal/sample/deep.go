package sample

import (
	"math/rand/v2"
	"slices"

	"github.com/tron/tron/bench/internal/trial"
	"github.com/tron/tron/bitboard"
)

// Deep draws a position whose alpha-beta search to a depth visits about so many
// cells, and has lines that go the whole depth. It draws games and looks at their
// stages until one fits, so the deeper the search, the more cramped the position.
// At a depth that no drawn game lasts, it settles for lines that end sooner.
func (l Limits) Deep(r *rand.Rand, depth int, effort float64) trial.Case {
	const gamesPerOrder, patience = 25, 400
	var order []int
	for games := 0; ; games++ {
		if games%gamesPerOrder == 0 {
			order = l.order(r, randomOrder(r))
		}
		c := trial.Case{Setup: randomArena(r, order), Depth: depth}
		p, err := c.Position()
		if l.Any() && (err != nil || !l.Allows(c)) {
			c, _ = l.scattered(r, bitboard.Template{Width: c.Setup.Width, Height: c.Setup.Height, Order: order}, r.IntN(4))
			c.Depth = depth
			p, err = c.Position()
		}
		if err != nil {
			continue // the players did not fit
		}
		careless := Pick(r, 2, 8, 1000)
		for !p.Over() && p.Turns() < 400 {
			p.Make(waryMove(r, p, careless))
		}
		least := effort / float64(int(8)<<min(games/10, 20))
		game := p.Line()
		for tries := 0; tries < 4 && p.Turns() > 0; tries++ {
			for stage := r.IntN(p.Turns()); p.Turns() > stage; {
				p.Unmake()
			}
			cells, fullDepth := estimateEffort(r, p, depth)
			rest := game[p.Turns():]
			fullDepth = fullDepth || len(rest) >= depth && !slices.Contains(rest[:depth], bitboard.Out)
			if cells <= effort && (fullDepth && cells >= least || games > patience) {
				c.Moves = p.Line()
				return c
			}
		}
	}
}

// randomOrder draws 2 to 8 players.
func randomOrder(r *rand.Rand) []int {
	return orderOf(r, Pick(r, 2, 2, 3, 3, 3, 4, 4, 4, 5, 5, 6, 7, 8))
}

// orderOf draws the coalitions of so many players: each for itself, one against all, or in teams.
func orderOf(r *rand.Rand, players int) []int {
	order := make([]int, players)
	teams := Pick(r, 1, 2, 2, 3, len(order), len(order))
	for i := range order {
		if teams == 1 {
			order[i] = min(i, 1)
		} else {
			order[i] = i % teams
		}
	}
	r.Shuffle(len(order), func(i, j int) { order[i], order[j] = order[j], order[i] })
	return order
}

// randomArena draws a small arena with its players. Some lie in a larger grid, solid
// or open, to reach every size of kernel and the seams between its words. Some are
// mirrored, which makes ties between moves and between players. Two players may
// come to stand on one cell.
func randomArena(r *rand.Rand, order []int) bitboard.Setup {
	width, height := 3+r.IntN(8+len(order)), 3+r.IntN(6+len(order))
	s := bitboard.Setup{Width: width, Height: height, Order: order, First: r.IntN(len(order))}
	if r.IntN(8) == 0 {
		s.Width, s.Height = max(width, Pick(r, EdgeSides...)), max(height, Pick(r, EdgeSides...))
	}
	left := Pick(r, 0, s.Width-width, r.IntN(s.Width-width+1))
	bottom := Pick(r, 0, s.Height-height, r.IntN(s.Height-height+1))
	mirrored, solid := r.IntN(5) == 0, r.IntN(2) == 0
	mirror := func(c bitboard.Cell) bitboard.Cell { return bitboard.Cell{X: 2*left + width - 1 - c.X, Y: c.Y} }

	for len(s.Starts) < len(order) {
		c := bitboard.Cell{X: left + r.IntN(width), Y: bottom + r.IntN(height)}
		if mirrored && len(s.Starts)%2 == 1 {
			c = mirror(s.Starts[len(s.Starts)-1])
		}
		s.Starts = append(s.Starts, c)
	}
	isWall := randomPattern(r)
	addWall := func(c bitboard.Cell) {
		if !slices.Contains(s.Starts, c) {
			s.Walls = append(s.Walls, c)
		}
	}
	for i := range s.Width * s.Height {
		c := bitboard.Cell{X: i % s.Width, Y: i / s.Width}
		inside := left <= c.X && c.X < left+width && bottom <= c.Y && c.Y < bottom+height
		switch {
		case inside && mirrored:
			if c.X <= mirror(c).X && isWall(c) {
				addWall(c)
				addWall(mirror(c))
			}
		case !inside && solid || isWall(c):
			addWall(c)
		}
	}
	return s
}

// randomPattern draws a way to place walls: none, scattered, pillars or corridors.
func randomPattern(r *rand.Rand) func(bitboard.Cell) bool {
	share := Pick(r, 0.05, 0.1, 0.2, 0.3)
	switch r.IntN(8) {
	case 0, 1:
		return func(bitboard.Cell) bool { return false }
	case 2:
		return func(c bitboard.Cell) bool { return c.X%2 == 1 && c.Y%2 == 1 || r.Float64() < share/2 }
	case 3:
		return func(c bitboard.Cell) bool { return c.Y%2 == 1 && r.Float64() > 0.1+share }
	}
	return func(bitboard.Cell) bool { return r.Float64() < share }
}

// waryMove is a random move that keeps out of dead ends, but for one time in careless.
func waryMove(r *rand.Rand, p *bitboard.Position, careless int) bitboard.Move {
	m := Move(r, p)
	if p.Moves().Len() < 2 || r.IntN(careless) == 0 {
		return m
	}
	free := p.Free()
	for range 3 {
		to := p.Head(p.Mover()).Step(m)
		for next := range bitboard.Out {
			if free.Has(to.Step(next)) {
				return m
			}
		}
		m = Move(r, p)
	}
	return m
}

// estimateEffort guesses the cells that alpha-beta visits, by Knuth's random probes.
// A proof needs all moves of one side against one move of the other, and the reverse.
func estimateEffort(r *rand.Rand, p *bitboard.Position, depth int) (cells float64, fullDepth bool) {
	const probes = 8
	const disorder = 3 // how much larger a real tree is than the proof
	coalition, start := p.Coalition(p.Mover()), p.Turns()
	leaves := 0.0
	for range probes {
		ours, theirs := 1.0, 1.0
		for p.Turns() < start+depth && p.Moves() != 0 {
			if p.Coalition(p.Mover()) == coalition {
				ours *= float64(p.Moves().Len())
			} else {
				theirs *= float64(p.Moves().Len())
			}
			p.Make(Move(r, p))
		}
		fullDepth = fullDepth || p.Turns() == start+depth
		leaves += (ours + theirs) / probes
		for p.Turns() > start {
			p.Unmake()
		}
	}
	free := p.Free()
	return disorder * leaves * float64(free.Count()+p.Living()), fullDepth
}
