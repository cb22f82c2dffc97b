package strong

import (
	"slices"
	"testing"

	"github.com/tron/tron/bitboard"
	"github.com/tron/tron/search"
)

var fourSeats = bitboard.Template{Width: 14, Height: 10, Members: []int{1, 1, 1, 1}, Rules: bitboard.CodinGame}

// A tree that reaches every end must find a win that nobody can stop, and its line must end as it says.
func TestSamplingSolvesSmallGames(t *testing.T) {
	e, forced, lost := must(New(search.Options{TableBytes: 16 << 20})), 0, 0
	for seed := range uint64(60) {
		p := start(bitboard.Template{Width: 3, Height: 3, Members: []int{1, 1, 1}, Rules: bitboard.CodinGame}, seed)
		r, us := must(e.Search(t.Context(), p, Query{})), p.Mover()
		if r.Method != searched || p.Moves().Len() < 2 {
			continue
		}
		if outcome(p, us, 0) > 0 {
			if forced++; r.EndsIn <= 0 {
				t.Errorf("%+v: it misses a forced win: %+v", p.Setup(), r)
			}
		}
		if err := p.Play(r.PV...); err != nil {
			t.Fatalf("%+v: %v", p.Setup(), err)
		}
		want := len(r.PV)
		if !p.Alive(us) {
			want, lost = -want, lost+1
		}
		if r.EndsIn != want || p.Alive(us) && !p.Over() {
			t.Errorf("%+v: the line does not end as it says: %+v", p.Setup(), r)
		}
	}
	if forced == 0 || lost == 0 {
		t.Errorf("%d forced wins and %d losses", forced, lost)
	}
}

func TestSamplingStopsAtItsDepth(t *testing.T) {
	var depths []int
	q := Query{Depth: 9, OnDepth: func(r Result) { depths = append(depths, r.Depth) }}
	p := start(fourSeats, 1)
	r := must(must(New(search.Options{})).Search(t.Context(), p, q))
	if r.Depth < 9 || len(r.PV) != r.Depth || r.PV[0] != r.Best || p.Play(r.PV...) != nil {
		t.Errorf("%+v", r)
	}
	if n := len(depths); n < 3 || !slices.IsSorted(depths) || depths[n-2] >= 9 || depths[n-1] != r.Depth {
		t.Errorf("depths %v, and then %d", depths, r.Depth)
	}
}

// With no limit, threads fill the tree together and stop. No visit may be lost between them.
func TestThreadsShareOneTree(t *testing.T) {
	const threads = 4
	e := must(New(search.Options{Threads: threads, TableBytes: 1 << 10}))
	e.treeNodes = 3000
	r := must(e.Search(t.Context(), start(fourSeats, 2), Query{}))
	if n := len(e.tree.nodes); n < e.treeNodes || n > e.treeNodes+20*threads || r.Nodes < uint64(n)/2 {
		t.Fatalf("%d nodes in the tree, and %d rated", n, r.Nodes)
	}
	root, samples := &e.tree.nodes[0], int32(0)
	for _, child := range e.tree.childrenOf(root) {
		samples += child.visits - 1
	}
	if samples != root.visits-1 {
		t.Errorf("%d samples at the root, and %d below it", root.visits-1, samples)
	}
}
