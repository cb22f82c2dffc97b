package bench

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/tron/tron/bitboard"
	"github.com/tron/tron/search"
)

// crampedTeams draws 3 to 5 players in two coalitions, on a grid so full of walls
// that some are shut in before the search ends.
func crampedTeams(r *rand.Rand) Case {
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
			return Case{Setup: setup, Depth: 2 + r.IntN(6*len(order))}
		}
	}
}

// A bound that is one cell out seldom changes a move. It shows in the two
// null-window searches that lie closest to the value.
func TestRoamingIsExactInCrampedGames(t *testing.T) {
	t.Parallel()
	var engines []*search.Engine
	for _, tuning := range []search.Tuning{
		{RoamDepth: 1, DeepenDepth: 1},
		{RoamDepth: 1, DeepenDepth: 1, TableDepth: 1},
		{RoamDepth: 1, DeepenDepth: 1, TableDepth: 1, PlanDepth: search.Off},
	} {
		engines = append(engines, must(search.New(search.Options{TableBytes: 1 << 16, Tuning: tuning})))
	}
	r, count := rand.New(rand.NewPCG(8, 8)), 4000
	if testing.Short() {
		count /= 10
	}
	var cuts uint64
	for range count {
		c := crampedTeams(r)
		want, ok := c.plain().Search(c.Depth, false, 100_000)
		if !ok {
			continue
		}
		p := must(c.Position())
		for _, engine := range engines {
			for _, beta := range []int{want.Value, want.Value + 1} {
				bound, work, err := engine.TestLine(t.Context(), p, nil, c.Depth, beta)
				if err != nil || bound != want.Value {
					problem := fmt.Sprintf("the bound for beta %d is %d, and the value %d", beta, bound, want.Value)
					t.Fatal(err, &Mismatch{Case: c, Options: engine.Options(), Problem: problem})
				}
				cuts += work.RoamCuts
			}
		}
	}
	if cuts < uint64(count) {
		t.Errorf("only %d cuts by roaming in %d positions", cuts, count)
	}
}

// The odd depths on the way to this one are very hard, so the root goes on from
// the scout's even ones. It must still arrive at the depth that was asked for.
func TestScoutLeadsToTheRightDepth(t *testing.T) {
	t.Parallel()
	const moves = "LUUUDDRURLRDRUDDRRRDLURDRLUDDUUUDLxULLDLLUDDLLLDUDLLRDLDRDDRRLLRRLURRDLDRDURDLUDLURRDURDDUDLRULDDUxRRRDRDLDDLDRLLxULRDUL"
	starts := must(bitboard.ParseCells("26,11 19,15 10,17 16,12 29,12"))
	setup := bitboard.Setup{Width: 30, Height: 20, Order: []int{1, 0, 0, 0, 1}, Starts: starts}
	c := Case{Setup: setup, Moves: must(bitboard.ParseLine(moves)), Depth: 85}
	engine := must(search.New(search.Options{TableBytes: 1 << 22}))
	r := must(engine.Search(t.Context(), must(c.Position()), search.Query{Depth: c.Depth}))
	e := expectation{Case: c, game: c.reference(), answer: answerOf(r)}
	if r.Depth != c.Depth || !e.isBestLine(r.PV, true) {
		t.Errorf("depth %d, value %d and line %v", r.Depth, r.Value, r.PV)
	}
}
