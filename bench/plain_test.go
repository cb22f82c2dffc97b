package bench

import (
	"context"
	"testing"
	"time"

	"github.com/tron/tron/bench/internal/trial"
	"github.com/tron/tron/bench/suite"
	"github.com/tron/tron/search"
)

// BenchmarkBesidePlain times one thread beside the plain alpha-beta, on the positions of the deep suite.
func BenchmarkBesidePlain(b *testing.B) {
	engine := must(search.New(search.Options{TableBytes: 64 << 20}))
	for _, c := range suite.Deep() {
		b.Run(c.Name, func(b *testing.B) {
			c, plainTime := deepestPlain(c)
			p := must(c.Position())
			for b.Loop() {
				must(trial.SearchAfresh(b.Context(), engine, p, &c))
			}
			b.ReportMetric(float64(c.Depth), "depth")
			b.ReportMetric(plainTime.Seconds()*float64(b.N)/b.Elapsed().Seconds(), "speed-up")
		})
	}
}

// deepestPlain returns the case at the deepest depth that the plain alpha-beta finishes
// within a budget, with its answer, and the time that this one depth took.
func deepestPlain(c Case) (deepest Case, took time.Duration) {
	const cells = 50_000_000 // The depth goes by work, so that it is the same on every machine.
	deepest = c
	for depth := 1; depth <= c.Depth; depth++ {
		start := time.Now()
		q := trial.Question(c)
		q.Depth = depth
		r, ok := trial.Plain(c).Search(context.Background(), q, cells)
		if !ok {
			break
		}
		took = time.Since(start)
		deepest.Depth, deepest.Want = depth, &trial.Answer{Best: trial.MoveOf(r.Best), Value: r.Value}
	}
	return deepest, took
}
