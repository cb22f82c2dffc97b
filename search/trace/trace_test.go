package trace

import (
	"context"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/tron/tron/bitboard"
	"github.com/tron/tron/search"
)

// crowded returns a position on a small grid, where players are soon eliminated.
func crowded(t *testing.T, r *rand.Rand) *bitboard.Position {
	members := [][]int{{1, 1}, {1, 2}, {2, 2}, {1, 1, 1}, {1, 2, 1}}[r.IntN(5)]
	setup, _ := (&bitboard.Template{Width: 4, Height: 3 + r.IntN(2), Members: members, Random: true}).Setup(r.Uint64())
	p, err := bitboard.NewPosition(setup)
	if err != nil {
		t.Fatal(err)
	}
	for range r.IntN(8) {
		move := bitboard.Out
		if moves := slices.Collect(p.Moves().All()); moves != nil {
			move = moves[r.IntN(len(moves))]
		}
		if p.Make(move); p.Over() {
			p.Unmake()
		}
	}
	return p
}

func TestTreesAgreeWithTheEngine(t *testing.T) {
	engine, _ := search.New(search.Options{Threads: 1})
	r, decided := rand.New(rand.NewPCG(1, 1)), 0
	for range 2000 {
		p := crowded(t, r)
		q := search.Query{Depth: 1 + r.IntN(12), Valuation: search.Valuation(r.IntN(2)), For: new(p.Coalition(p.Mover()))}
		if other := r.IntN(len(p.Setup().Order)); p.Alive(other) {
			q.For = new(p.Coalition(other))
		}
		want, err := engine.Search(t.Context(), p, q)
		root, best := Tree(t.Context(), p, q, 1<<20), bitboard.Out
		if root.Best != nil {
			best = root.Best.Move
		}
		if err != nil || best != want.Best || root.Value != want.Value {
			t.Fatalf("%+v after %v, depth %d by %v for %d: %v %d, want %v %d; error %v",
				p.Setup(), p.Line(), q.Depth, q.Valuation, *q.For, best, root.Value, want.Best, want.Value, err)
		}
		if _, _, ends := want.Decided(); ends {
			decided++
		}
	}
	if decided < 100 {
		t.Errorf("only %d searches saw the end of the game", decided)
	}
}

func TestTreeStopsWithItsContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	setup, _ := (&bitboard.Template{Width: 9, Height: 9}).Setup(0)
	p, _ := bitboard.NewPosition(setup)
	if root := Tree(ctx, p, search.Query{Depth: 3}, 1000); root.Known() || root.Omitted != p.Moves() {
		t.Errorf("the root is %+v", root)
	}
}
