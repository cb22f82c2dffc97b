// Package benchtest verifies and times a search from inside go test.
package benchtest

import (
	"context"
	"testing"

	"github.com/tron/tron/bench"
	"github.com/tron/tron/bench/internal/trial"
	"github.com/tron/tron/bitboard"
	"github.com/tron/tron/search"
)

// Verify fails the test, with a shrunk position, if a search is wrong on any of 500
// random positions at depths up to maxDepth. They are the same in every run, and are
// searched one at a time. A [bench.Verification] has more settings.
func Verify(t testing.TB, s bench.Searcher, maxDepth int) {
	t.Helper()
	v := bench.Verification{Seed: 1, Count: 500, MinDepth: 1, MaxDepth: maxDepth, Workers: 1}
	v.NewSearcher = func() (bench.Searcher, error) {
		forget(s)
		return borrowed{s}, nil
	}
	if _, err := v.Run(t.Context()); err != nil {
		t.Fatal(err)
	}
}

// borrowed hides a searcher's Close, which is for its owner to call.
type borrowed struct{ searcher bench.Searcher }

func (b borrowed) Search(ctx context.Context, p *bitboard.Position, q search.Query) (search.Result, error) {
	return b.searcher.Search(ctx, p, q)
}

func forget(s bench.Searcher) {
	if learner, ok := s.(interface{ Clear() }); ok {
		learner.Clear()
	}
}

// Time runs a sub-benchmark for each case, and fails on any wrong answer. Two runs can be
// compared with benchstat, and two searches with a [bench.Comparison].
func Time(b *testing.B, s bench.Searcher, cases []bench.Case) {
	for _, c := range cases {
		b.Run(c.Name, func(b *testing.B) {
			p, err := c.Position()
			if err == nil {
				err = trial.Expect(b.Context(), &c, s)
			}
			if err != nil {
				b.Fatal(err)
			}
			var r search.Result
			for b.Loop() {
				r, err = trial.SearchAfresh(b.Context(), s, p, &c)
				if err != nil {
					b.Fatal(err)
				}
			}
			if r.Nodes > 0 {
				b.ReportMetric(float64(r.Nodes), "nodes/op")
			}
		})
	}
}
