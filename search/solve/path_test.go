package solve

import (
	"math"
	"math/rand/v2"
	"testing"
)

// longest finds the longest path by trying all.
func longest[S set[S]](head, cells S) (most int) {
	var none S
	for rest := head.exits(cells); rest != none; {
		to := none.cell(rest.first())
		rest, most = rest.without(to), max(most, 1+longest(to, cells.without(to)))
	}
	return most
}

func TestPathsOnEverySet(t *testing.T) {
	t.Run("10", testPaths[small])
	t.Run("16", testPaths[large[[4]uint64]])
	t.Run("32", testPaths[large[[16]uint64]])
	t.Run("64", testPaths[large[[64]uint64]])
}

// testPaths draws regions anywhere in the frame, its edges included.
func testPaths[S set[S]](t *testing.T) {
	var none S
	r, grid := rand.New(rand.NewPCG(1, 1)), newGrid[S]()
	w := &worker[S]{
		attempt:  &attempt{ctx: t.Context(), budget: math.MaxUint64, threads: 1, table: make(table, 64)},
		chambers: chambers{grid: grid, order: make([]int16, len(grid))},
	}
	sharper := 0
	for range 60 + 600/cost[S]() {
		corner := func() int { return min(max(r.IntN(none.side()+10)-8, 0), none.side()-6) }
		left, bottom := corner(), corner()
		var free S
		for range 34 {
			free = free.or(none.cell(none.index(left+r.IntN(6), bottom+r.IntN(6))))
		}
		head := none.cell(none.index(left+r.IntN(6), bottom+r.IntN(6)))
		cells := head.reach(free.without(head))
		want, quick, sharp := longest(head, cells), w.quickBound(head, cells), w.chamberBound(head, cells)
		if quick < want || sharp < want || !w.canWalk(head, cells, want) || w.canWalk(head, cells, want+1) {
			t.Fatalf("from %d through %v: the longest path has %d steps, and the bounds are %d and %d", head.first(), cells.each(nil), want, quick, sharp)
		}
		if sharp < quick {
			sharper++
		}
	}
	if sharper == 0 {
		t.Error("the chambers never tightened a bound")
	}
}
