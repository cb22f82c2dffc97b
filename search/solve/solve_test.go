package solve

import (
	"context"
	"fmt"
	"testing"
	"time"

	"github.com/tron/tron/bitboard"
)

func corners(side int) *bitboard.Position {
	p, _ := bitboard.NewPosition(bitboard.Setup{Width: side, Height: side, Order: []int{0, 1}, Starts: []bitboard.Cell{{}, {X: side - 1, Y: side - 1}}})
	return p
}

func TestFromOppositeCorners(t *testing.T) {
	for _, o := range []Options{{TableBytes: 16 << 20}, {TableBytes: 16 << 20, NoSymmetry: true, Threads: 2}} {
		s, _ := New(o)
		for side := 2; side <= 8; side++ {
			if r, err := s.Solve(t.Context(), corners(side), Query{VerdictOnly: true}); err != nil || r.Verdict != []Verdict{Loses, Wins}[side%2] {
				t.Errorf("%dx%[1]d with %+v: the first player %v; error %v", side, o, r.Verdict, err)
			}
		}
	}
}

func TestCopyingWinsOnTheLargestGrid(t *testing.T) {
	s, _ := New(Options{})
	p := corners(64)
	p.Make(bitboard.Up)
	if r, _ := s.Solve(t.Context(), corners(64), Query{Coalition: 1, VerdictOnly: true}); r.Verdict != Wins || r.Nodes != 0 {
		t.Errorf("%+v", r)
	}
	if r, _ := s.Solve(t.Context(), p, Query{Coalition: 1, BestMoveOnly: true, Time: time.Minute}); r.Verdict != Wins || r.Line.String() != "D" {
		t.Errorf("%+v", r)
	}
}

func TestLimitsGiveUnknown(t *testing.T) {
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	s, _ := New(Options{Threads: 3, TableBytes: 1 << 20})
	for _, side := range []int{13, 31, 63} {
		for i, q := range []Query{{Time: 20 * time.Millisecond}, {Nodes: 50_000}, {}} {
			ctx := []context.Context{t.Context(), t.Context(), cancelled}[i]
			if r, err := s.Solve(ctx, corners(side), q); r.Verdict != Unknown || r.Line != nil || err != nil {
				t.Errorf("%dx%[1]d with %+v: %+v, %v", side, q, r, err)
			}
		}
	}
	// What was cut short must have left nothing wrong behind.
	for nodes := uint64(1); nodes < 3000; nodes += 130 {
		if r, _ := s.Solve(t.Context(), corners(7), Query{Nodes: nodes}); r.Verdict == Loses {
			t.Fatalf("with %d nodes: %+v", nodes, r)
		}
	}
	if r, _ := s.Solve(t.Context(), corners(7), Query{VerdictOnly: true}); r.Verdict != Wins {
		t.Errorf("without a limit: %+v", r)
	}
}

func TestTableChecksAll128Bits(t *testing.T) {
	tb, k, want := make(table, 1), key{}.with(1), bounds{3, 4096}
	if tb.store(k, want, 0); tb.load(k) != want {
		t.Fatalf("loaded %+v", tb.load(k))
	}
	for bit := range 64 {
		if tb.load(key{k.a ^ 1<<bit, k.b}) == want || tb.load(key{k.a, k.b ^ 1<<bit}) == want {
			t.Errorf("bit %d is not checked in both halves", bit)
		}
	}
	if tb[0].data[0].Add(1); tb.load(k) != (bounds{0, unbounded}) {
		t.Error("a torn slot was read")
	}
}

func Example() {
	solver, _ := New(Options{TableBytes: 16 << 20})
	result, _ := solver.Solve(context.Background(), corners(5), Query{Coalition: 0})
	fmt.Println("the first player", result.Verdict)
	// Output: the first player wins
}
