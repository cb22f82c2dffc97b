// Package scale measures what more threads gain on one search.
package scale

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"runtime"
	"slices"
	"time"

	"github.com/tron/tron/bench/internal/trial"
	"github.com/tron/tron/bench/suite"
	"github.com/tron/tron/search"
)

// Scaling measures what more threads gain on one search, or predicts it.
type Scaling struct {
	Cases   []trial.Case   // nil for the deep suite
	Counts  []int          // of threads; nil for the powers of two up to Options.Threads
	Options search.Options // Threads is 0 for the usable cores, or for 64 in a simulation
	Samples int            // searches of each case at each count, of which the median counts; 0 for 3, or for 1 in a simulation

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
	LeastSpeedup float64    `json:"least_speedup"`
	Positions    []CaseGain `json:"positions"`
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
}

// CaseGain is the gain on one case. Only a simulation has costs.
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
		rows[i].sumUp()
	}
	return rows, nil
}

func (s *Scaling) fillDefaults(ctx context.Context) (err error) {
	if s.Samples < 0 || len(s.Counts) > 0 && slices.Min(s.Counts) < 1 {
		return fmt.Errorf("%d samples on %v threads: each must be at least 1", s.Samples, s.Counts)
	}
	most, samples := search.DefaultOptions().Threads, 3
	if s.Simulation != nil {
		most, samples = 64, 1
		s.Simulation = new(*s.Simulation)
	}
	if s.Simulation != nil && s.Simulation.Steal == 0 {
		s.Simulation.Steal, err = stealCost(ctx)
	}
	s.Samples = cmp.Or(s.Samples, samples)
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

// measure returns a case's gain at each count. It takes one sample of each in
// turn, so that a slow spell of the machine falls on all alike.
func (s Scaling) measure(ctx context.Context, c trial.Case, tick func(done int)) ([]CaseGain, error) {
	samples := map[int][]search.Result{}
	var costs search.Simulation
	for sample := range s.Samples {
		if sample == 0 || s.Simulation == nil {
			alone, err := s.search(ctx, &c, 1, nil)
			if err != nil {
				return nil, err
			}
			if s.Simulation != nil {
				costs = *s.Simulation
				costs.Node = cmp.Or(costs.Node, max(alone.Time/time.Duration(max(alone.Nodes, 1)), 1))
				alone.Time = time.Duration(alone.Nodes) * costs.Node
			}
			samples[1] = append(samples[1], alone)
		}
		for _, threads := range s.Counts {
			if threads == 1 {
				continue
			}
			r, err := s.search(ctx, &c, threads, &costs)
			if err != nil {
				return nil, fmt.Errorf("on %d threads: %w", threads, err)
			}
			samples[threads] = append(samples[threads], r)
		}
		costs.Seed++
		tick(sample + 1)
	}
	var gains []CaseGain
	for _, threads := range s.Counts {
		gains = append(gains, CaseGain{c.Name, gainOf(median(samples[threads]), median(samples[1]), threads), costs.Node, costs.Steal})
	}
	return gains, nil
}

// search takes a new engine, for only then does a simulation repeat.
func (s Scaling) search(ctx context.Context, c *trial.Case, threads int, costs *search.Simulation) (search.Result, error) {
	p, err := c.Position()
	if err != nil {
		return search.Result{}, err
	}
	o := s.Options
	o.Threads, o.Simulation = threads, nil
	if s.Simulation != nil {
		o.Simulation = costs
	}
	runtime.GC() // This frees the last engine's table.
	engine, err := search.New(o)
	if err != nil {
		return search.Result{}, err
	}
	return trial.SearchAfresh(ctx, engine, p, c)
}

func median(samples []search.Result) search.Result {
	slices.SortFunc(samples, func(a, b search.Result) int { return cmp.Compare(a.Time, b.Time) })
	return samples[len(samples)/2]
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

func (r *Row) sumUp() {
	weight := 1 / float64(len(r.Positions))
	r.Speedup, r.NodeRatio, r.LeastSpeedup = 1, 1, math.Inf(1)
	for _, p := range r.Positions {
		r.Speedup *= math.Pow(p.Speedup, weight)
		r.NodeRatio *= math.Pow(p.NodeRatio, weight)
		r.LeastSpeedup = min(r.LeastSpeedup, p.Speedup)
		r.Idle += p.Idle * weight
		r.Nodes += p.Nodes
		r.Seconds += p.Seconds
	}
}
