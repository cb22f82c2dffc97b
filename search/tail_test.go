package search

import (
	"testing"
	"time"

	"github.com/tron/tron/bitboard"
)

// walledOff returns a position in which one side has a simple strategy, which is easy to lose.
func walledOff(t *testing.T) *bitboard.Position {
	template := bitboard.Template{Width: 30, Height: 20, Order: []int{1, 0, 0, 0, 1}}
	template.Locations, _ = bitboard.ParseCells("26,11 19,15 10,17 16,12 29,12")
	line, _ := bitboard.ParseLine("LUUUDDRURLRDRUDDRRRDLURDRLUDDUUUDLxULLDLLUDDLLLDUDLLRDLDRDDRRLLRRLURRDLDRDURDLUDLURRDURDDUDLRULDDUx" +
		"RRRDRDLDDLDRLLxULRDUL")
	p := start(t, template)
	if err := p.Play(line...); err != nil {
		t.Fatal(err)
	}
	return p
}

func TestNarrowTreesStayNarrow(t *testing.T) {
	p := walledOff(t)
	for depth := 84; depth <= 87; depth++ {
		var alone Result
		for _, threads := range []int{1, 2, 5, 16} {
			simulation := &Simulation{Seed: uint64(depth), Node: 100, Steal: 1000}
			e := newEngine(t, Options{Threads: threads, TableBytes: 1 << 22, Simulation: simulation})
			r, _ := e.Search(t.Context(), p, Query{Depth: depth})
			if threads == 1 {
				alone = r
			}
			if r.Nodes > 500_000 || r.Best != alone.Best || r.Value != alone.Value {
				t.Errorf("depth %d, %d threads: %v %d in %d nodes; one gives %v %d", depth, threads, r.Best, r.Value, r.Nodes, alone.Best, alone.Value)
			}
		}
	}
}

func TestFarPlayersDoNotMultiplyTheTree(t *testing.T) {
	template := bitboard.Template{Width: 32, Height: 32}
	template.Locations, _ = bitboard.ParseCells("22,13 16,24 1,25 24,15 24,17 13,3 5,14 27,21")
	e := newEngine(t, Options{TableBytes: 1 << 20})
	r, _ := e.Search(t.Context(), start(t, template), Query{Depth: 24, Time: time.Minute})
	if r.Depth != 24 || r.Value != 114 || r.Floods > 100_000 {
		t.Errorf("value %d at depth %d in %d floods", r.Value, r.Depth, r.Floods)
	}
}

func TestAbandonedAttemptChangesNoResult(t *testing.T) {
	const depth = 18
	p := start(t, open15)
	want, _ := newEngine(t, Options{}).Search(t.Context(), p, Query{Depth: depth})
	for _, threads := range []int{1, 3} {
		e := newEngine(t, Options{Threads: threads, TableBytes: 1 << 20})
		e.begin(t.Context(), p, depth)
		r, attempts := newRoot(e.main), 1
		for nodes := uint64(50); !r.searchWithin(depth, nodes); nodes *= 2 {
			r.poll()
			attempts++
		}
		e.dismissHelpers()
		if attempts < 3 || r.best != want.Best || r.value != want.Value {
			t.Errorf("%d threads: %v %d at attempt %d, want %v %d", threads, r.best, r.value, attempts, want.Best, want.Value)
		}
	}
}

// Without null windows the root hands out no new lesson between depths.
func TestHelpersFollowTheDepthWithoutLessons(t *testing.T) {
	const depth = 16
	p := start(t, open15)
	want, _ := newEngine(t, Options{}).Search(t.Context(), p, Query{Depth: depth})
	simulation := &Simulation{Seed: 1, Node: 100, Steal: 100}
	tuning := Tuning{NoNullWindow: true, SplitDepth: 2}
	e := newEngine(t, Options{Threads: 4, TableBytes: 1 << 20, Tuning: tuning, Simulation: simulation})
	got, _ := e.Search(t.Context(), p, Query{Depth: depth, Time: time.Hour})
	if got.Steals == 0 || got.Best != want.Best || got.Value != want.Value {
		t.Errorf("%v %d after %d steals, want %v %d", got.Best, got.Value, got.Steals, want.Best, want.Value)
	}
}
