package search

import (
	"context"
	"errors"
	"runtime"
	"slices"
	"testing"
	"time"

	"github.com/tron/tron/bitboard"
)

func start(t testing.TB, template bitboard.Template) *bitboard.Position {
	t.Helper()
	setup, err := template.Setup(1)
	if err != nil {
		t.Fatal(err)
	}
	p, _ := bitboard.NewPosition(setup)
	return p
}

func newEngine(t testing.TB, options Options) *Engine {
	t.Helper()
	e, err := New(options)
	if err != nil {
		t.Fatal(err)
	}
	return e
}

var open15 = bitboard.Template{Width: 15, Height: 15, Members: []int{1, 1}}

func TestStoppedSearchGivesItsDeepestDepth(t *testing.T) {
	p := start(t, open15)
	for _, threads := range []int{1, 2, 7, 64} {
		before := runtime.NumGoroutine()
		ctx, cancel := context.WithCancel(t.Context())
		var depths []int
		got, err := newEngine(t, Options{Threads: threads, TableBytes: 1 << 20}).Search(ctx, p, Query{Depth: 200, OnDepth: func(r Result) {
			if depths = append(depths, r.Depth); r.Depth == 16 {
				cancel()
			}
		}})
		cancel()
		if err != nil || depths[0] != 1 || !slices.IsSorted(depths) || got.Depth != slices.Max(depths) || got.Depth > 20 {
			t.Fatalf("%d threads: depth %d after %v, error %v", threads, got.Depth, depths, err)
		}
		want, _ := newEngine(t, Options{}).Search(t.Context(), p, Query{Depth: got.Depth})
		if got.Best != want.Best || got.Value != want.Value {
			t.Errorf("%d threads: %v %d, want %v %d", threads, got.Best, got.Value, want.Best, want.Value)
		}
		for tries := 0; runtime.NumGoroutine() > before; tries++ {
			if time.Sleep(time.Millisecond); tries > 5000 {
				t.Fatalf("%d threads: goroutines outlive the search", threads)
			}
		}
	}
}

func TestDepthOneAlwaysFinishes(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	e, p := newEngine(t, Options{Tuning: Tuning{TableDepth: 1}}), start(t, open15)
	for range 40 {
		if r, err := e.Search(ctx, p, Query{Time: time.Nanosecond}); err != nil || r.Depth < 1 || r.Depth > 14 || r.Best == bitboard.Out {
			t.Fatalf("%+v, %v", r, err)
		}
	}
	if _, err := e.Move(ctx, p, 100); !errors.Is(err, context.Canceled) {
		t.Errorf("Move gave error %v", err)
	}
}

func TestLongCorridorsAreQuick(t *testing.T) {
	snake := bitboard.Template{Width: 64, Height: 64, Locations: []bitboard.Cell{{X: 0, Y: 0}, {X: 0, Y: 62}}}
	for y := 1; y < 64; y += 2 {
		for x := range 63 {
			snake.Walls = append(snake.Walls, bitboard.Cell{X: x + y/2%2, Y: y})
		}
	}
	r, err := newEngine(t, Options{TableBytes: 1 << 20}).Search(t.Context(), start(t, snake), Query{Depth: MaxDepth})
	if err != nil || r.Depth != MaxDepth || len(r.PV) < 2000 || r.Nodes > 100_000 {
		t.Errorf("depth %d with a line of %d in %d nodes, error %v", r.Depth, len(r.PV), r.Nodes, err)
	}
}

func TestNoAllocationPerNode(t *testing.T) {
	e, p := newEngine(t, Options{TableBytes: 1 << 20}), start(t, open15)
	for _, depth := range []int{3, 16} {
		if n := testing.AllocsPerRun(3, func() { e.Clear(); _, _ = e.Move(context.Background(), p, depth) }); n != 0 {
			t.Errorf("depth %d: %v allocations", depth, n)
		}
	}
}

func TestHelpersWorkOnLargeSearchesOnly(t *testing.T) {
	e, p := newEngine(t, Options{Threads: 4, TableBytes: 1 << 20}), start(t, open15)
	if r, _ := e.Search(t.Context(), p, Query{Depth: 10}); len(r.Threads) != 1 {
		t.Errorf("a search of %d nodes woke %d threads", r.Nodes, len(r.Threads))
	}
	if r, _ := e.Search(t.Context(), p, Query{Depth: 30}); len(r.Threads) != 4 || r.Splits == 0 {
		t.Errorf("%d threads and %d splits", len(r.Threads), r.Splits)
	}
}

func TestEngineSurvivesAPanicInOnDepth(t *testing.T) {
	e := newEngine(t, Options{Threads: 2})
	func() {
		defer func() {
			if recover() == nil {
				t.Error("OnDepth never panicked")
			}
		}()
		_, _ = e.Search(t.Context(), start(t, open15), Query{Depth: 24, OnDepth: func(r Result) {
			if r.Depth == 20 {
				panic("in the caller's code")
			}
		}})
	}()
	p := start(t, bitboard.Template{Width: 9, Height: 9})
	got, _ := e.Search(t.Context(), p, Query{Depth: 18})
	if want, _ := newEngine(t, Options{}).Search(t.Context(), p, Query{Depth: 18}); got.Best != want.Best || got.Value != want.Value {
		t.Errorf("%v %d, want %v %d", got.Best, got.Value, want.Best, want.Value)
	}
}

func TestRefusals(t *testing.T) {
	for _, o := range []Options{{Threads: -1}, {Threads: MaxThreads + 1}, {TableBytes: -1}, {Kernel: 9}, {Tuning: Tuning{PlanDepth: -1}}} {
		if _, err := New(o); err == nil {
			t.Errorf("%+v was accepted", o)
		}
	}
	e, p := newEngine(t, Options{}), start(t, open15)
	for _, q := range []Query{{Depth: -1}, {Depth: MaxDepth + 1}, {Time: -1}} {
		if _, err := e.Search(t.Context(), p, q); err == nil {
			t.Errorf("%+v was accepted", q)
		}
	}
	p.Make(bitboard.Out)
	if _, err := e.Search(t.Context(), p, Query{Depth: 1}); !errors.Is(err, ErrGameOver) {
		t.Errorf("a finished game gave error %v", err)
	}
}

// After a move the table holds the same positions at the same depths, with the other side's values.
func TestEachCoalitionHasItsOwnEntries(t *testing.T) {
	o := Options{Threads: 1, TableBytes: 1 << 20, Tuning: Tuning{TableDepth: 2, DeepenDepth: Off}}
	p, used := start(t, bitboard.Template{Width: 7, Height: 6, Members: []int{1, 2}}), newEngine(t, o)
	for depth := 14; depth > 4; depth-- {
		got, _ := used.Search(t.Context(), p, Query{Depth: depth})
		want, _ := newEngine(t, o).Search(t.Context(), p, Query{Depth: depth})
		if got.Depth != depth || got.Value != want.Value || got.Best != want.Best {
			t.Fatalf("depth %d: %v with %d, where a fresh engine has %v with %d", depth, got.Best, got.Value, want.Best, want.Value)
		}
		p.Make(got.Best)
	}
}
