// Package scale measures what more threads gain on one search.
package scale

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/aclements/go-moremath/stats"

	"github.com/tron/tron/bench/internal/mirror"
	"github.com/tron/tron/bench/internal/trial"
	"github.com/tron/tron/bench/suite"
	"github.com/tron/tron/search"
)

// Scaling measures what more threads gain on one search, or predicts it.
type Scaling struct {
	Cases   []trial.Case   // nil for the deep suite
	Counts  []int          // of threads; nil for the powers of two up to Options.Threads
	Options search.Options // Threads is 0 for the usable cores, or for 64 in a simulation
	Samples int            // searches of each case at each count, each of the next mirror image; 0 for 8

	// Simulation, if not nil, runs every count under a virtual clock. Costs that are 0
	// are measured: that of a node on each case, and that of a steal between two cores.
	Simulation *search.Simulation

	Progress func(done, total int)
}

// Row is the outcome at one count of threads.
type Row struct {
	Threads   int  `json:"threads"`
	Simulated bool `json:"simulated"`

	// Its ratios are the geometric means of those of the positions, its idle share
	// their mean, and its nodes and seconds their sums.
	Gain
	Positions []CaseGain `json:"positions"`
}

// Lines returns the gain of each position, if those are wanted, and then that of all, which has no name.
func (r Row) Lines(each bool) (lines []CaseGain) {
	if each {
		lines = slices.Clone(r.Positions)
	}
	return append(lines, CaseGain{Gain: r.Gain})
}

// Gain compares a search on some threads with that on one.
type Gain struct {
	Speedup   float64 `json:"speedup"`
	Nodes     uint64  `json:"nodes"`
	NodeRatio float64 `json:"node_ratio"` // to one thread's nodes: the search overhead, plus 1
	Idle      float64 `json:"idle"`       // the share of the threads' time that they had no work
	Seconds   float64 `json:"seconds"`

	LeastSpeedup float64 `json:"least_speedup"` // of a row's positions, or of a position's images
}

// CaseGain is the mean gain on the mirror images of one case. Only a simulation has costs.
type CaseGain struct {
	Name string `json:"name"`
	Gain
	NodeCost  time.Duration `json:"node_nanoseconds,omitzero"`
	StealCost time.Duration `json:"steal_nanoseconds,omitzero"`
}

// Run returns a row for each count. Every answer must be that of one thread.
func (s Scaling) Run(ctx context.Context) ([]Row, error) {
	if err := s.fillDefaults(ctx); err != nil {
		return nil, err
	}
	rows := make([]Row, len(s.Counts))
	for i, c := range s.Cases {
		gains, err := s.measure(ctx, c, func(done int) { s.Progress(i*s.Samples+done, len(s.Cases)*s.Samples) })
		if err != nil {
			return nil, fmt.Errorf("%s: %w", c.Name, err)
		}
		for j, gain := range gains {
			rows[j].Positions = append(rows[j].Positions, gain)
		}
	}
	for i := range rows {
		rows[i].Threads, rows[i].Simulated = s.Counts[i], s.Simulation != nil
		var gains []Gain
		for _, p := range rows[i].Positions {
			gains = append(gains, p.Gain)
		}
		rows[i].Gain = sumUp(gains)
	}
	return rows, nil
}

func (s *Scaling) fillDefaults(ctx context.Context) (err error) {
	if s.Samples < 0 || len(s.Counts) > 0 && slices.Min(s.Counts) < 1 {
		return fmt.Errorf("%d samples on %v threads: each must be at least 1", s.Samples, s.Counts)
	}
	most := search.DefaultOptions().Threads
	if s.Simulation != nil {
		most = 64
		s.Simulation = new(*s.Simulation)
	}
	if s.Simulation != nil && s.Simulation.Steal == 0 {
		s.Simulation.Steal, err = stealCost(ctx)
	}
	s.Samples = cmp.Or(s.Samples, mirror.Count)
	if len(s.Cases) == 0 {
		s.Cases = suite.Deep()
	}
	if len(s.Counts) == 0 {
		s.Counts = trial.Doublings(cmp.Or(s.Options.Threads, most))
	}
	if s.Progress == nil {
		s.Progress = func(int, int) {}
	}
	return err
}

// measure returns a case's gain at each count. It searches one image at every count before the
// next, so that a slow spell of the machine falls on all alike.
func (s Scaling) measure(ctx context.Context, c trial.Case, tick func(done int)) ([]CaseGain, error) {
	images, samples := mirror.Of(c), make([][]Gain, len(s.Counts))
	var costs *search.Simulation
	if s.Simulation != nil {
		costs = new(*s.Simulation)
	}
	for image := range s.Samples {
		alone, err := s.search(ctx, images, image, 1, nil)
		if err != nil {
			return nil, err
		}
		if costs != nil {
			costs.Seed = s.Simulation.Seed + uint64(image)
			costs.Node = cmp.Or(costs.Node, max(alone.Time/time.Duration(max(alone.Nodes, 1)), 1))
			alone.Time = time.Duration(alone.Nodes) * costs.Node
		}
		for i, threads := range s.Counts {
			r := alone
			if threads > 1 {
				r, err = s.search(ctx, images, image, threads, costs)
			}
			if err != nil {
				return nil, fmt.Errorf("on %d threads: %w", threads, err)
			}
			samples[i] = append(samples[i], gainOf(r, alone, threads))
		}
		tick(image + 1)
	}
	gains := make([]CaseGain, len(s.Counts))
	for i := range gains {
		gains[i] = CaseGain{Name: c.Name, Gain: sumUp(samples[i])}
		gains[i].Nodes /= uint64(s.Samples)
		gains[i].Seconds /= float64(s.Samples)
		if costs != nil {
			gains[i].NodeCost, gains[i].StealCost = costs.Node, costs.Steal
		}
	}
	return gains, nil
}

func (s Scaling) search(ctx context.Context, images *mirror.Images, image, threads int, costs *search.Simulation) (search.Result, error) {
	o := s.Options
	o.Threads, o.Simulation = threads, costs
	engine, err := trial.NewEngine(o)
	if err != nil {
		return search.Result{}, err
	}
	return images.Search(ctx, engine, image)
}

func gainOf(r, alone search.Result, threads int) Gain {
	seconds := max(r.Time, 1).Seconds()
	neverCalled := float64(threads - len(r.Threads))
	return Gain{
		Speedup: max(alone.Time, 1).Seconds() / seconds, Seconds: seconds,
		Nodes: r.Nodes, NodeRatio: float64(max(r.Nodes, 1)) / float64(max(alone.Nodes, 1)),
		Idle: min((r.Idle.Seconds()/seconds+neverCalled)/float64(threads), 1),
	}
}

// sumUp takes the means of the ratios and shares, and adds up the work.
func sumUp(gains []Gain) Gain {
	var all Gain
	var speedups, nodeRatios []float64
	for _, g := range gains {
		speedups = append(speedups, g.Speedup)
		nodeRatios = append(nodeRatios, g.NodeRatio)
		all.Idle += g.Idle / float64(len(gains))
		all.Nodes += g.Nodes
		all.Seconds += g.Seconds
	}
	all.Speedup, all.LeastSpeedup, all.NodeRatio = stats.GeoMean(speedups), slices.Min(speedups), stats.GeoMean(nodeRatios)
	return all
}
