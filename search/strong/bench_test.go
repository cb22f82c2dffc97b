package strong

import (
	"fmt"
	"testing"

	"github.com/tron/tron/bitboard"
	"github.com/tron/tron/search"
)

// BenchmarkGame plays whole games at a fixed number of nodes a move.
func BenchmarkGame(b *testing.B) {
	for _, t := range []bitboard.Template{
		{Width: 15, Height: 15, Members: []int{1, 1}},
		{Rules: bitboard.CodinGame, Members: []int{1, 1}},
		{Rules: bitboard.CodinGame, Members: []int{1, 1, 1, 1}},
	} {
		b.Run(fmt.Sprint(t.Rules, "-", len(t.Members)), func(b *testing.B) {
			e, nodes := must(New(search.Options{TableBytes: 8 << 20})), uint64(0)
			for t.Random = true; b.Loop(); e.Clear() {
				for p := must(bitboard.NewPosition(must(t.Setup(1)))); !p.Over(); {
					r := must(e.Search(b.Context(), p, Query{Nodes: 5000}))
					p.Make(r.Best)
					nodes += r.Nodes
				}
			}
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(nodes), "ns/node")
		})
	}
}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}
