package strong

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/tron/tron/bitboard"
	"github.com/tron/tron/search/strong/internal/chambers"
)

// longestPath tries every path.
func longestPath(cells *bitboard.Set, from bitboard.Cell) (longest int) {
	for m := range bitboard.Out {
		if to := from.Step(m); cells.Has(to) {
			cells[to.Y] ^= 1 << to.X
			longest = max(longest, 1+longestPath(cells, to))
			cells[to.Y] ^= 1 << to.X
		}
	}
	return longest
}

// randomRegion lies at either edge of the widest grid.
func randomRegion(r *rand.Rand, width, height int) (cells bitboard.Set, head bitboard.Cell) {
	left := r.IntN(2) * (bitboard.MaxSide - width)
	for y := range height {
		cells[y] = (r.Uint64() | r.Uint64()) & (1<<width - 1) << left
	}
	head = bitboard.Cell{X: left + r.IntN(width), Y: r.IntN(height)}
	cells[head.Y] &^= 1 << head.X
	return cells, head
}

func TestChambersBoundAndBeamFindsTheLongestPath(t *testing.T) {
	r, c, tight := rand.New(rand.NewPCG(1, 1)), chambers.Territory{Rates: chambers.Rates{Step: 1}}, 0
	b := beam{clock: &clock{limits: &limits{nodes: math.MaxUint64}}, height: 5}
	const regions = 2000
	for range regions {
		cells, head := randomRegion(r, 6, 5)
		want := longestPath(&cells, head)
		c.Claim(&cells, new(bitboard.Set), false, 5)
		if bound := c.Worth(head, 5); bound < want {
			t.Fatalf("%x from %v: the bound is %d, but a path has %d", cells[:5], head, bound, want)
		} else if bound == want {
			tight++
		}

		p := plan{head: head, region: cells}
		p.improve(&b, widestBeam)
		for _, m := range p.path {
			if head = head.Step(m); !cells.Has(head) {
				t.Fatalf("the path %v is not in %x", p.path, p.region[:5])
			}
			cells[head.Y] ^= 1 << head.X
		}
		if len(p.path) != want || !p.longest {
			t.Fatalf("%x from %v: %v, but the longest has %d", p.region[:5], p.head, p.path, want)
		}
	}
	if tight < regions*8/10 {
		t.Errorf("the bound is exact in only %d of %d", tight, regions)
	}
}
