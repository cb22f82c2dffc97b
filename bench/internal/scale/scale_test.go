package scale

import (
	"context"
	"errors"
	"math"
	"reflect"
	"runtime"
	"slices"
	"testing"
	"time"

	"github.com/aclements/go-moremath/stats"

	"github.com/tron/tron/bench/internal/mirror"
	"github.com/tron/tron/bench/internal/trial"
	"github.com/tron/tron/bitboard"
	"github.com/tron/tron/search"
)

func openDuel(depth int) trial.Case {
	return trial.Case{Name: "duel", Depth: depth, Setup: must((&bitboard.Template{Width: 15, Height: 15, Members: []int{1, 1}}).Setup(0))}
}

func TestSimulatedScalingRepeats(t *testing.T) {
	t.Parallel()
	run := func(seed uint64, steal time.Duration) []Row {
		s := Scaling{Cases: []trial.Case{openDuel(25), openDuel(26)}, Counts: []int{1, 4}, Samples: 1, Options: search.Options{TableBytes: 1 << 20}}
		s.Simulation = &search.Simulation{Seed: seed, Node: 100, Steal: steal}
		return must(s.Run(t.Context()))
	}
	rows := run(1, 500)
	one, four := rows[0], rows[1]
	if one.Speedup != 1 || one.Idle != 0 || math.Abs(one.Seconds-float64(one.Nodes)*100e-9) > 1e-9 || !four.Simulated {
		t.Errorf("rows %+v", rows)
	}
	if math.Abs(four.Speedup*four.Speedup-four.Positions[0].Speedup*four.Positions[1].Speedup) > 1e-9 || four.Speedup < 1.2 {
		t.Errorf("four threads: %+v", four)
	}
	for _, p := range four.Positions { // The threads' time is their nodes, their steals and their waiting.
		if busy := p.Speedup * p.NodeRatio / 4; busy+p.Idle > 1.02 || busy+p.Idle < 0.8 {
			t.Errorf("the nodes take %.2f of the time: %+v", busy, p)
		}
	}
	if !reflect.DeepEqual(run(1, 500), rows) || reflect.DeepEqual(run(2, 500), rows) {
		t.Error("the seed does not decide the outcome")
	}
	if dear := run(1, time.Millisecond)[1]; dear.Speedup > four.Speedup/2 {
		t.Errorf("dear steals give %.2f, and cheap ones %.2f", dear.Speedup, four.Speedup)
	}
}

func TestScalingTakesTheMeanOfTheImages(t *testing.T) {
	t.Parallel()
	c := openDuel(22)
	c.Setup.Starts = []bitboard.Cell{{X: 3, Y: 5}, {X: 9, Y: 6}}
	run := func(c trial.Case, samples int, seed uint64) Gain {
		s := Scaling{Cases: []trial.Case{c}, Counts: []int{4}, Samples: samples, Simulation: &search.Simulation{Seed: seed, Node: 100, Steal: 500}}
		return must(s.Run(t.Context()))[0].Positions[0].Gain
	}
	var speedups []float64
	for i, image := range mirror.Of(c).Cases {
		speedups = append(speedups, run(image, 1, uint64(i)).Speedup)
	}
	all := run(c, 0, 0)
	if math.Abs(all.Speedup-stats.GeoMean(speedups)) > 1e-9 || math.Abs(all.LeastSpeedup-slices.Min(speedups)) > 1e-9 || all.LeastSpeedup >= all.Speedup {
		t.Errorf("%+v, where the images gain %v", all, speedups)
	}
}

func TestScalingChecksItsAnswers(t *testing.T) {
	t.Parallel()
	s := Scaling{Cases: []trial.Case{openDuel(9)}, Options: search.Options{Threads: 6}, Samples: 1}
	var counts []int
	for _, row := range must(s.Run(t.Context())) {
		counts = append(counts, row.Threads)
	}
	if !slices.Equal(counts, []int{1, 2, 4, 6}) {
		t.Errorf("counts %v", counts)
	}
	s.Cases[0].Want = &trial.Answer{Best: bitboard.Up, Value: 1}
	if _, err := s.Run(t.Context()); !errors.Is(err, trial.ErrWrong) {
		t.Errorf("error %v", err)
	}
}

func TestStealCost(t *testing.T) {
	if testing.Short() || runtime.GOMAXPROCS(0) < 2 {
		t.Skip("it needs two cores")
	}
	cost, err := stealCost(t.Context())
	if errors.Is(err, errNoSecondCore) {
		t.Skip(err)
	}
	if cost < linesPerSteal {
		t.Errorf("a cache line cannot change cores in %v", cost/linesPerSteal)
	}
}

func TestMeasuringAStealCanBeStopped(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1)) // Without a second core it would wait for seconds.
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := stealCost(ctx); !errors.Is(err, context.Canceled) {
		t.Errorf("error %v", err)
	}
}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}
