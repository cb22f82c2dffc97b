package search

import (
	"math/rand/v2"
	"testing"

	"github.com/tron/tron/bitboard"
)

// testLine returns the bound of one null-window search, of the position after a line.
func testLine(t *testing.T, e *Engine, p *bitboard.Position, line bitboard.Line, depth, beta int) int {
	e.begin(t.Context(), p, depth)
	e.table.Fit(1 << 20)
	for ply, m := range line {
		e.main.enter(ply, depth-ply, m)
	}
	return e.main.search(len(line), depth-len(line), beta-1, beta)
}

// crampedTeams draws 3 to 5 players in two coalitions, on a grid so full of walls
// that some are shut in before the search ends, and a depth.
func crampedTeams(r *rand.Rand) (*bitboard.Position, int) {
	for {
		order := []int{0, 0, 1}
		for range r.IntN(3) {
			order = append(order, r.IntN(3)/2)
		}
		r.Shuffle(len(order), func(i, j int) { order[i], order[j] = order[j], order[i] })
		t := bitboard.Template{Width: 3 + r.IntN(8), Height: 2 + r.IntN(5), Random: true, Order: order}
		for range t.Width * t.Height * r.IntN(6) / 10 {
			t.Walls = append(t.Walls, bitboard.Cell{X: r.IntN(t.Width), Y: r.IntN(t.Height)})
		}
		setup, err := t.Setup(r.Uint64())
		if err == nil {
			p, _ := bitboard.NewPosition(setup)
			return p, 2 + r.IntN(6*len(order))
		}
	}
}

// A bound that is one cell out seldom changes a move. It shows in the two
// null-window searches that lie closest to the value.
func TestRoamingIsExactInCrampedGames(t *testing.T) {
	var engines []*Engine
	for _, tuning := range []Tuning{
		{RoamDepth: 1, DeepenDepth: 1},
		{RoamDepth: 1, DeepenDepth: 1, TableDepth: 1},
		{RoamDepth: 1, DeepenDepth: 1, TableDepth: 1, PlanDepth: Off},
	} {
		engines = append(engines, newEngine(t, Options{TableBytes: 1 << 16, Tuning: tuning}))
	}
	// This is plain alpha-beta, which gives up on large trees.
	plain := newEngine(t, Options{Tuning: Tuning{PlanDepth: Off, RoamDepth: Off, ReachDepth: Off, DeepenDepth: Off, NoNullWindow: true}})
	plain.main.quota = 10_000

	r, count := rand.New(rand.NewPCG(8, 8)), 4000
	if testing.Short() {
		count /= 10
	}
	var cuts uint64
	for range count {
		p, depth := crampedTeams(r)
		want, _ := plain.Search(t.Context(), p, Query{Depth: depth})
		if want.Depth != depth {
			continue
		}
		for _, e := range engines {
			for _, beta := range []int{want.Value, want.Value + 1} {
				bound := testLine(t, e, p, nil, depth, beta)
				if bound != want.Value {
					t.Fatalf("%+v at depth %d with %+v: the bound for beta %d is %d, and the value %d",
						p.Setup(), depth, e.options.Tuning, beta, bound, want.Value)
				}
				cuts += e.main.stats.RoamCuts
			}
		}
	}
	if cuts < uint64(count) {
		t.Errorf("only %d cuts by roaming in %d positions", cuts, count)
	}
}
