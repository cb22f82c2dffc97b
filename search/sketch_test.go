package search

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/tron/tron/bitboard"
)

// With no shallower depths to go by, every search starts with a sketch.
var sketchy = Tuning{SketchDepth: 1, DeepenDepth: Off, TableDepth: 2, SplitDepth: 3}

func TestSketchesLeaveOnlyTrueNotes(t *testing.T) {
	lowerGrain(t, 64)
	r, judge := rand.New(rand.NewPCG(3, 3)), newEngine(t, Options{})
	var sketches, results uint64
	for range rounds() / 2 {
		p, depth := midGame(t, r)
		s, q := newShelf(), Query{Depth: depth}
		got := s.search(t, desk{life: immortal}, Options{TableBytes: 1 << 18, Tuning: sketchy}, p, q)
		checkResult(t, p, q, got)
		sketches += got.Sketches
		for _, bytes := range s.notes {
			n, _ := decodeNote(bytes)
			if n.kind != resultNote || len(n.line) > 4 || len(n.line) == n.depth || slices.Contains(n.line, bitboard.Out) {
				continue
			}
			results++
			beta := n.bound
			if n.bound < n.beta {
				beta++
			}
			bound := testLine(t, judge, p, n.line, n.depth, beta)
			if (bound >= beta) != (n.bound >= n.beta) {
				t.Fatalf("%+v after %v: the note %+v is false, for the value is bounded by %d", p.Setup(), p.Line(), n, bound)
			}
		}
	}
	if sketches == 0 || results == 0 {
		t.Errorf("%d sketches and %d results", sketches, results)
	}
}

// Other processes may finish a depth during its sketch. The next work is then the best line, with no test before it.
func TestHelpersStopSketching(t *testing.T) {
	o := Options{Threads: 5, TableBytes: 1 << 18, Tuning: sketchy, Simulation: &Simulation{Seed: 1, Node: 100, Steal: 200}}
	r := rand.New(rand.NewPCG(4, 4))
	for range rounds() / 2 {
		p, depth := midGame(t, r)
		if p.Over() || p.Moves().Len() < 2 {
			continue
		}
		want, _ := newEngine(t, Options{}).Search(t.Context(), p, Query{Depth: depth})
		e := newEngine(t, o)
		e.begin(t.Context(), p, depth)
		root := newRoot(e.main)
		root.cost = 1 << 16
		root.sketch(only(want.Best), depth, want.Value)
		low, high := root.try(0, depth, want.Best, want.Value-1, want.Value), root.try(0, depth, want.Best, want.Value, want.Value+1)
		e.dismissHelpers()
		if low != want.Value || high != want.Value {
			t.Fatalf("%+v after %v at depth %d: the bounds are %d and %d, and the value %d",
				p.Setup(), p.Line(), depth, low, high, want.Value)
		}
	}
}

func TestLaterRunsTakeOverTheSketch(t *testing.T) {
	e, s := newEngine(t, Options{TableBytes: 1 << 18}), newShelf()
	s.notes = [][]byte{note{kind: claimNote, depth: 20, beta: 120, aim: 120, line: bitboard.Line{bitboard.Right}}.encode()}
	e.begin(t.Context(), start(t, open15), 20)
	e.ledger = openLedger(&desk{shelf: s, life: immortal}, 1)
	defer e.closeLedger()
	moves, guess := newRoot(e.main).sketch(only(bitboard.Right).prepend(bitboard.Up), 20, 100)
	if moves.first() != bitboard.Right || guess != 120 || e.main.stats.Nodes > 0 {
		t.Errorf("it guessed %v and %d in %d nodes", moves.first(), guess, e.main.stats.Nodes)
	}
}

func TestDepthsTakenOverDoNotSeemNarrow(t *testing.T) {
	p, s := start(t, open15), newShelf()
	for run := range 2 {
		e := newEngine(t, Options{TableBytes: 1 << 20})
		_, _ = e.Search(t.Context(), p, Query{Depth: 21, Journal: &desk{shelf: s, life: immortal}})
		if e.main.narrow {
			t.Errorf("run %d takes an open fight for a narrow tree", run)
		}
	}
}
