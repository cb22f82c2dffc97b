package prover

import (
	"math/rand/v2"
	"testing"

	"github.com/tron/tron/bitboard"
)

// cramped draws 2 to 5 players in two coalitions, on a grid so full of walls
// that some are shut in before the search ends, and a depth.
func cramped(r *rand.Rand) (*bitboard.Position, int) {
	for {
		order := []int{0, 1}
		for range r.IntN(4) {
			order = append(order, r.IntN(3)/2)
		}
		r.Shuffle(len(order), func(i, j int) { order[i], order[j] = order[j], order[i] })
		t := bitboard.Template{Width: 3 + r.IntN(8), Height: 2 + r.IntN(5), Random: true, Order: order}
		for range t.Width * t.Height * r.IntN(6) / 10 {
			t.Walls = append(t.Walls, bitboard.Cell{X: r.IntN(t.Width), Y: r.IntN(t.Height)})
		}
		setup, err := t.Setup(r.Uint64())
		if err != nil {
			continue
		}
		if p, _ := bitboard.NewPosition(setup); p.Moves() != 0 {
			return p, ShallowDepth + 1 + r.IntN(4*len(order))
		}
	}
}

func newProver(t *testing.T, tuning Tuning) *Prover {
	p, err := New(Options{Threads: 1, TableBytes: 1 << 16, Tuning: tuning})
	if err != nil {
		t.Fatal(err)
	}
	return p
}

// A bound that is one cell out seldom changes a move. It shows in the two
// questions that lie closest to the value, and in the bounds of those further off.
func TestRelaxedGamesAreExactWhereCramped(t *testing.T) {
	eager := Tuning{TableDepth: 1, PlanDepth: 1, RoamDepth: 1, GhostDepth: 1, CounterDepth: 1, SplitDepth: Off}
	noTable, noPlans, noGhosts := eager, eager, eager
	noTable.TableDepth, noPlans.PlanDepth, noGhosts.GhostDepth = Off, Off, Off
	provers := []*Prover{newProver(t, eager), newProver(t, noTable), newProver(t, noPlans), newProver(t, noGhosts)}
	plain := newProver(t, eager)
	r, count := rand.New(rand.NewPCG(8, 8)), 8000
	if testing.Short() {
		count /= 10
	}
	var work Stats
	for i := range count {
		position, depth := cramped(r)
		game, line := Game{Root: position, Scoring: bitboard.Scoring{Coalition: i % 2, Margin: i%4 >= 2}}, bitboard.Line{position.Moves().First()}
		plain.Begin(game)
		plain.makeRoom(depth)
		want := plain.main.alphaBeta(plain.main.walk(line), depth-1, -Infinity, Infinity)
		for _, p := range provers {
			p.Begin(game)
			for _, beta := range []int{want - 2, want + 3, -want, want, want + 1} {
				got := p.Prove(Question{line, depth, beta, beta <= want})
				if got.Low > want || got.High < want || !got.Settle(beta) {
					t.Fatalf("%+v after %v at depth %d with %+v and %+v: the bounds for beta %d are %v, and the value %d",
						position.Setup(), line, depth, game.Scoring, p.options.Tuning, beta, got, want)
				}
			}
			work.Add(p.Total())
		}
	}
	if min(work.RoamCuts, work.GhostCuts) < uint64(count) {
		t.Errorf("too few cuts in %d positions: %+v", count, work)
	}
}
