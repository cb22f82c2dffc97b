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

func TestGhostsNeedRoomInTheTable(t *testing.T) {
	template := bitboard.Template{Width: 12, Height: 6}
	template.Locations, _ = bitboard.ParseCells("9,5 7,0")
	template.Walls, _ = bitboard.ParseCells("2,0 4,0 11,0 4,1 9,1 2,2 3,2 8,2 9,2 2,3 7,3 4,4 6,4 9,4 2,5")
	p := start(t, template)
	p.Make(bitboard.Left)
	for bytes := 128; bytes <= 1<<20; bytes *= 2 {
		e := newEngine(t, Options{TableBytes: bytes, Tuning: Tuning{TableDepth: 1, PlanDepth: Off, GhostDepth: 4}})
		if r, _ := e.Search(t.Context(), p, Query{Depth: 39, Nodes: 1_000_000}); r.Depth != 39 {
			t.Errorf("a table of %d bytes: depth %d in %d nodes", bytes, r.Depth, r.Nodes)
		}
	}
}
