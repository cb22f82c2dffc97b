package verify

import (
	"context"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/tron/tron/bench/internal/sample"
	"github.com/tron/tron/bench/internal/trial"
	"github.com/tron/tron/bench/suite"
	"github.com/tron/tron/bitboard"
	"github.com/tron/tron/search"
)

func agree(t *testing.T, e *expectation, engine *search.Engine) search.Stats {
	t.Helper()
	problem, work, err := e.check(t.Context(), engine)
	if err != nil || problem != "" {
		t.Fatal(err, &Mismatch{Case: e.Case, Options: engine.Options(), Problem: problem})
	}
	return work
}

func TestEverySideOfEachKernel(t *testing.T) {
	t.Parallel()
	r, all := rand.New(rand.NewPCG(1, 1)), engines()
	for _, width := range sample.EdgeSides {
		for _, height := range sample.EdgeSides {
			order := sample.Pick(r, []int{0, 1}, []int{1, 0, 0}, []int{0, 1, 0, 1}, []int{2, 0, 1})
			template := bitboard.Template{Width: width, Height: height, Order: order, Random: true}
			for range width * height / 8 {
				template.Walls = append(template.Walls, bitboard.Cell{X: r.IntN(width), Y: r.IntN(height)})
			}
			setup, err := template.Setup(r.Uint64())
			if err != nil {
				continue // 1x1
			}
			e := must(expect(trial.Case{Setup: setup, Depth: 4}, true))
			for _, engine := range all {
				agree(t, e, engine)
			}
		}
	}
}

// Only deep searches use the techniques at their usual depths.
func TestDepths12To20(t *testing.T) {
	t.Parallel()
	r, all := rand.New(rand.NewPCG(2, 2)), engines()
	var usual search.Stats
	for depth := 12; depth <= 20; depth++ {
		for _, order := range [][]int{{0, 1}, {0, 1, 1}, {0, 1, 0, 1}, {1, 2, 0}} {
			// Wider than 8, for the vector kernels, and low enough for the reference.
			template := bitboard.Template{Width: 9, Height: 5 - depth/15, Order: order, Random: true, Walls: []bitboard.Cell{{X: r.IntN(9), Y: 2}}}
			e := must(expect(trial.Case{Setup: must(template.Setup(r.Uint64())), Depth: depth}, false))
			for i, engine := range all {
				if work := agree(t, e, engine); i == 0 {
					usual.Add(work)
				}
			}
		}
	}
	if usual.TableCuts == 0 || usual.PlanCuts == 0 {
		t.Errorf("the usual engine left something unused: %+v", usual)
	}
}

func TestEveryTechniqueCanBeSwitchedOff(t *testing.T) {
	t.Parallel()
	work := func(tuning search.Tuning) (sum search.Stats) {
		r := rand.New(rand.NewPCG(3, 3))
		simulation := &search.Simulation{Seed: 1, Node: 100, Steal: 100}
		engine := must(search.New(search.Options{Threads: 2, TableBytes: 1 << 16, Tuning: tuning, Simulation: simulation}))
		for range 12 {
			template := bitboard.Template{Width: 9, Height: 4, Order: sample.Pick(r, []int{0, 1}, []int{0, 1, 1}), Random: true}
			sum.Add(agree(t, must(expect(trial.Case{Setup: must(template.Setup(r.Uint64())), Depth: 13}, false)), engine))
		}
		return sum
	}
	all := allLowered(search.Tuning{}, 2)
	with := work(all)
	for _, technique := range search.Techniques {
		without := work(withDepth(all, technique, search.Off))
		if without.Nodes == with.Nodes {
			t.Errorf("%d nodes with %s and without", with.Nodes, technique.Name)
		}
		if fired := technique.Fired; fired != nil && (fired(with) == 0 || fired(without) != 0) {
			t.Errorf("%d %s, and %d with that off", fired(with), technique.Counter, fired(without))
		}
	}
}

// A search that is stopped must leave nothing wrong in the table.
func TestTableSurvivesCancelledSearches(t *testing.T) {
	t.Parallel()
	r := rand.New(rand.NewPCG(4, 4))
	for _, threads := range []int{1, 2, 7, 64} {
		engine, stopped := must(search.New(search.Options{Threads: threads, TableBytes: 1 << 20, Tuning: eager})), 0
		for range 12 {
			template := bitboard.Template{Width: 9, Height: 6, Order: sample.Pick(r, []int{0, 1}, []int{0, 1, 1}), Random: true}
			e := must(expect(trial.Case{Setup: must(template.Setup(r.Uint64())), Depth: 12}, false))
			ctx, cancel := context.WithCancel(t.Context())
			cut := must(engine.Search(ctx, e.position, search.Query{Depth: e.Depth, OnDepth: func(r search.Result) {
				if r.Depth >= e.Depth-3 {
					cancel() // the next poll is some way into the last depth
				}
			}}))
			if cancel(); cut.Depth < e.Depth {
				stopped++
			}
			agree(t, e, engine)
		}
		if stopped < 6 {
			t.Errorf("%d threads: only %d searches were cut short", threads, stopped)
		}
	}
}

func TestManyThreadsAgree(t *testing.T) {
	t.Parallel()
	cases := suite.Quick()
	for _, threads := range []int{2, 7, 64} {
		engine := must(search.New(search.Options{Threads: threads, TableBytes: 1 << 20}))
		for _, i := range []int{0, 9, 10} { // the quicker ones
			if _, err := trial.SearchAfresh(t.Context(), engine, must(cases[i].Position()), &cases[i]); err != nil {
				t.Errorf("%s on %d threads: %v", cases[i].Name, threads, err)
			}
		}
		v := Verification{Seed: uint64(threads), Count: 90, Threads: []int{threads}}
		if testing.Short() { // the race detector makes deep trees slow
			v.Count, v.MinDepth, v.MaxDepth = 40, 6, 12
		}
		if _, err := v.Run(t.Context()); err != nil {
			t.Errorf("%d threads: %v", threads, err)
		}
	}
}

// A bound that lets players roam must see that one can be shut in by its own trail.
// Here each is far from the others, on a ring, at the door of a small room, or
// between two corridors of nearly one length.
func TestPlayersInPockets(t *testing.T) {
	t.Parallel()
	r, all := rand.New(rand.NewPCG(7, 7)), engines()
	for range 60 {
		order := sample.Pick(r, []int{0, 0, 1, 0}, []int{0, 1, 0, 0}, []int{0, 1, 0, 1}, []int{0, 1, 2, 3})
		s := bitboard.Setup{Width: 36, Height: 16, Order: order, First: r.IntN(len(order))}
		pocketed := (s.First + 1 + r.IntN(3)) % len(order)
		var open []bitboard.Cell
		for player := range order {
			start := bitboard.Cell{X: 8 + player%2*18, Y: player / 2 * 13}
			left, width, height := 0, 5, 3 // the ring, which passes through the start
			if player == s.First {
				left, width, height = -8, 15+r.IntN(2), 1
			} else if player == pocketed {
				left, width, height = 1, 2, 2
			}
			for i := range width * height {
				if x, y := i%width, i/width; y != 1 || x == 0 || x == width-1 || height == 2 {
					open = append(open, bitboard.Cell{X: start.X + left + x, Y: start.Y + y})
				}
			}
			s.Starts, open = append(s.Starts, start), append(open, start)
		}
		for i := range s.Width * s.Height {
			if c := (bitboard.Cell{X: i % s.Width, Y: i / s.Width}); !slices.Contains(open, c) {
				s.Walls = append(s.Walls, c)
			}
		}
		for depth := 4 * len(order); depth <= 6*len(order); depth++ {
			e := must(expectWithin(trial.Case{Setup: s, Depth: depth}, true, deepEffort))
			agree(t, e, all[0])
			agree(t, e, all[1])
		}
	}
}

// eager switches every technique on right down to the leaves.
var eager = search.Tuning{TableDepth: 1, PlanDepth: 1, SplitDepth: 2, DeepenDepth: 1}

// engines returns, for each kernel, the usual engine and an eager one.
func engines() (all []*search.Engine) {
	for _, k := range bitboard.Kernels() {
		all = append(all,
			must(search.New(search.Options{Kernel: k, TableBytes: 1 << 20})),
			must(search.New(search.Options{Kernel: k, TableBytes: 256, Threads: 2, Tuning: eager})))
	}
	return all
}
