package bench

import (
	"testing"

	"github.com/tron/tron/bitboard"
	"github.com/tron/tron/search"
	"github.com/tron/tron/search/solve"
	"github.com/tron/tron/search/strong"
)

// A signature is the nodes of fixed work on one thread, so it changes with any change
// to what a search visits. A commit that changes one gives the measured gain.
var signatures = []struct {
	name  string
	nodes uint64
	count func(*testing.T) uint64
}{
	{"search", 5143735, searchNodes},
	{"strong", 207646, strongNodes},
	{"solver", 16118, solverNodes},
}

func TestSignature(t *testing.T) {
	t.Parallel()
	for _, s := range signatures {
		t.Run(s.name, func(t *testing.T) {
			if got := s.count(t); got != s.nodes {
				t.Errorf("the signature is %d, want %d", got, s.nodes)
			}
		})
	}
}

func searchNodes(t *testing.T) uint64 {
	return must(Benchmark{Options: search.DefaultOptions()}.Signature(t.Context()))
}

// strongNodes plays whole games, so that filling and proving have their turn too.
func strongNodes(t *testing.T) (nodes uint64) {
	for _, template := range []bitboard.Template{
		{Width: 11, Height: 11, Members: []int{1, 1}},
		{Width: 9, Height: 9, Members: []int{2, 2}},
		{Rules: bitboard.CodinGame, Width: 10, Height: 8, Members: []int{1, 1, 1}},
		{Rules: bitboard.CodinGame, Width: 12, Height: 9, Members: []int{1, 1, 1, 1}},
	} {
		template.Random = true
		engine := must(strong.New(search.Options{TableBytes: 8 << 20}))
		for p := must(bitboard.NewPosition(must(template.Setup(1)))); !p.Over(); {
			r := must(engine.Search(t.Context(), p, strong.Query{Depth: 14, Nodes: 20_000}))
			nodes += r.Nodes
			p.Make(r.Best)
		}
	}
	return nodes
}

func solverNodes(t *testing.T) (nodes uint64) {
	for _, template := range []bitboard.Template{
		{Width: 8, Height: 7, Members: []int{1, 1}},
		{Width: 11, Height: 6, Members: []int{1, 1}},
		{Width: 7, Height: 7, Members: []int{1, 2}},
		{Width: 6, Height: 6, Members: []int{2, 2}},
	} {
		template.Random = true
		for seed := range uint64(3) {
			solver := must(solve.New(solve.Options{Threads: 1, TableBytes: 8 << 20}))
			p := must(bitboard.NewPosition(must(template.Setup(seed))))
			nodes += must(solver.Solve(t.Context(), p, solve.Query{VerdictOnly: true})).Nodes
		}
	}
	return nodes
}
