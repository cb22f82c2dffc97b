package bench

import (
	"regexp"
	"strings"
	"testing"

	"github.com/tron/tron/bench/internal/timing"
	"github.com/tron/tron/search"
)

func TestVerifyIsClean(t *testing.T) {
	t.Parallel()
	count := uint64(1500)
	if testing.Short() {
		count = 200
	}
	covered, err := Verification{Seed: 1, Count: count}.Run(t.Context())
	if err != nil || covered.Positions != count || covered.Games != count/100 {
		t.Errorf("%d positions and %d games, error %v", covered.Positions, covered.Games, err)
	}
	var deep uint64
	for depth := 26; depth <= 48; depth++ {
		deep += covered.FullDepths[depth]
	}
	if deep < count/6 || covered.Players[8] == 0 {
		t.Errorf("%d positions have lines of 26 moves or more, and the players are %v", deep, covered.Players)
	}
}

func BenchmarkSearch(b *testing.B) { benchmark(b, "Search/") }
func BenchmarkGame(b *testing.B)   { benchmark(b, "Game/") }
func BenchmarkSolve(b *testing.B)  { benchmark(b, "Solve/") }
func BenchmarkFlood(b *testing.B)  { benchmark(b, "Flood/") }

// benchmark runs the work of tron bench. The -cpu flag sets the threads.
func benchmark(b *testing.B, prefix string) {
	for _, name := range (Benchmark{Only: regexp.MustCompile("^" + prefix)}).Names() {
		b.Run(strings.TrimPrefix(name, prefix), func(b *testing.B) {
			var m timing.Measurement
			step := must(Benchmark{Options: search.DefaultOptions()}.Step(b.Context(), name, &m))
			for b.Loop() {
				if err := step(); err != nil {
					b.Fatal(err)
				}
			}
			if m.Nodes > 0 {
				b.ReportMetric(float64(m.Nodes), "nodes/op")
			}
		})
	}
}
