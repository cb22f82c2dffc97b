package search

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/tron/tron/bitboard"
)

func mustSearch(t *testing.T, o Options, p *bitboard.Position, q Query) Result {
	t.Helper()
	r, err := newEngine(t, o).Search(t.Context(), p, q)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func smallGame(t *testing.T, r *rand.Rand) *bitboard.Position {
	template := bitboard.Template{Width: 4 + r.IntN(5), Height: 3 + r.IntN(4), Random: true, Members: []int{1 + r.IntN(2), 1 + r.IntN(2)}}
	setup, err := template.Setup(r.Uint64())
	if err != nil {
		t.Fatal(err)
	}
	p, _ := bitboard.NewPosition(setup)
	return p
}

func TestRangeGivesEachDepthItsOwnResult(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	for i := range 60 {
		p, q := smallGame(t, r), Query{Valuation: Valuation(i % 2), From: 1 + r.IntN(12)}
		q.Depth = q.From + r.IntN(8)
		next := q.From
		q.OnDepth = func(got Result) {
			if got.Depth < q.From {
				return
			}
			want := mustSearch(t, Options{}, p, Query{Valuation: q.Valuation, Depth: next})
			if got.Depth != next || got.Value != want.Value || got.Best != want.Best {
				t.Fatalf("%+v: %v %d at depth %d, want %v %d at %d", p.Setup(), got.Best, got.Value, got.Depth, want.Best, want.Value, next)
			}
			next++
		}
		if mustSearch(t, Options{TableBytes: 1 << 16}, p, q); next != q.Depth+1 {
			t.Fatalf("%+v: depths %d to %d ended before %d", p.Setup(), q.From, q.Depth, next)
		}
	}
}

func TestALineKeepsItsValueForOneSide(t *testing.T) {
	r := rand.New(rand.NewPCG(2, 2))
	for range 100 {
		p, side, depth := smallGame(t, r), r.IntN(2), 2+r.IntN(12)
		first := mustSearch(t, Options{}, p, Query{Depth: depth, For: &side})
		for _, m := range first.PV[:min(len(first.PV), depth-1)] {
			p.Make(m)
			depth--
			if got := mustSearch(t, Options{}, p, Query{Depth: depth, For: &side}); got.Value != first.Value {
				t.Fatalf("%+v after %v: the value for %d is %d, and was %d", p.Setup(), p.Line(), side, got.Value, first.Value)
			}
		}
	}
}

func TestDeepeningStopsOnceDecided(t *testing.T) {
	p := start(t, bitboard.Template{Width: 30, Height: 30, Locations: []bitboard.Cell{{X: 20, Y: 20}, {X: 0, Y: 0}},
		Walls: []bitboard.Cell{{X: 0, Y: 1}, {X: 1, Y: 1}, {X: 2, Y: 1}, {X: 3, Y: 0}}})
	r := mustSearch(t, Options{}, p, Query{Valuation: Margin})
	if turns, won, decided := r.Decided(); turns != 6 || !won || !decided || r.Depth != 6 || !strings.HasSuffix(r.PV.String(), "x") {
		t.Errorf("value %d at depth %d, by %v", r.Value, r.Depth, r.PV)
	}
}

func TestNodeLimitRepeats(t *testing.T) {
	p, o := start(t, open15), Options{TableBytes: 1 << 20}
	for _, limit := range []uint64{1, 300, 50_000} {
		a, b := mustSearch(t, o, p, Query{Nodes: limit}), mustSearch(t, o, p, Query{Nodes: limit})
		if a.Nodes != b.Nodes || a.Depth != b.Depth || a.Nodes < limit || a.Nodes > limit+2000 {
			t.Errorf("a limit of %d gave depth %d in %d nodes, and then %d in %d", limit, a.Depth, a.Nodes, b.Depth, b.Nodes)
		}
	}
}

func TestBadQueriesAreNamed(t *testing.T) {
	nobody := 2
	for cause, q := range map[string]Query{
		"coalition 2":  {For: &nobody},
		"from 5 to 4":  {From: 5, Depth: 4},
		"valuation(2)": {Valuation: 2},
	} {
		_, err := newEngine(t, Options{}).Search(t.Context(), start(t, open15), q)
		if err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%s: error %v", cause, err)
		}
	}
}

func TestAuditedCutsAreTrueAndCostNoNodes(t *testing.T) {
	r, kinds := rand.New(rand.NewPCG(3, 3)), map[string]int{}
	eager := Tuning{TableDepth: 2, RoamDepth: 2, GhostDepth: 1, SplitDepth: 2}
	o := Options{Threads: 3, TableBytes: 1 << 16, Simulation: &Simulation{Node: 1}, Tuning: eager}
	plain := newEngine(t, Options{Tuning: Tuning{PlanDepth: Off, RoamDepth: Off}})
	for i := range 60 {
		p, q := smallGame(t, r), Query{Depth: 11, Valuation: Valuation(i % 2)}
		nodes, side := mustSearch(t, o, p, q).Nodes, p.Coalition(p.Mover())
		var cuts []Cut
		q.Audit = func(c Cut) { cuts = append(cuts, c) }
		if audited := mustSearch(t, o, p, q).Nodes; audited != nodes {
			t.Fatalf("%+v: %d nodes with an audit, and %d without", p.Setup(), audited, nodes)
		}
		for _, c := range cuts {
			after := p.Clone()
			if err := after.Play(c.Line...); err != nil {
				t.Fatal(err)
			}
			if slices.Contains(c.Line, bitboard.Out) {
				continue // A new search would not let that player pass.
			}
			got, _ := plain.Search(t.Context(), after, Query{Depth: c.Depth, Valuation: q.Valuation, For: &side})
			if _, _, decided := got.Decided(); !decided && (got.Value < c.Low || got.Value > c.High) {
				t.Fatalf("%+v under %v: %+v, but the value is %d", p.Setup(), q.Valuation, c, got.Value)
			}
			kinds[c.Kind.String()]++
		}
	}
	if len(kinds) < 5 {
		t.Errorf("only these cuts were checked: %v", kinds)
	}
}
