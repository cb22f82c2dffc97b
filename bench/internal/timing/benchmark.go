// Package timing times searches, games, proofs and floods, and compares runs.
package timing

import (
	"cmp"
	"context"
	"fmt"
	"regexp"
	"slices"
	"time"

	"golang.org/x/exp/stats"

	"github.com/tron/tron/bench/internal/trial"
	"github.com/tron/tron/search"
)

// Benchmark says what [Benchmark.Run] times.
type Benchmark struct {
	Options  search.Options
	Cases    []trial.Case   // nil for the built-in suite
	Only     *regexp.Regexp // the names to run; nil for all
	Count    int            // samples of each; 0 for 6
	Sample   time.Duration  // the least length of a sample; 0 for 20 ms
	Progress func(done, total int)

	// Searcher is a search to time in place of the engine. Options then do not apply, and
	// there are no games, proofs or floods.
	Searcher trial.Searcher
}

// Names returns the names of the benchmarks that [Benchmark.Run] would run.
func (b Benchmark) Names() (names []string) {
	for _, w := range b.chosen(nil) {
		names = append(names, w.name)
	}
	return names
}

func (b Benchmark) chosen(engine *search.Engine) []workload {
	return slices.DeleteFunc(b.workloads(engine), func(w workload) bool { return b.Only != nil && !b.Only.MatchString(w.name) })
}

// Report is the outcome of a benchmark run.
type Report struct {
	Facts        []Fact // about the machine and the settings
	Signature    uint64 // the nodes of all its searches on one thread; any change to the search shows in it
	Measurements []*Measurement
}

// Has reports whether the run had a benchmark of that name.
func (r *Report) Has(name string) bool {
	return slices.ContainsFunc(r.Measurements, func(m *Measurement) bool { return m.Name == name })
}

// Fact is something that timings depend on.
type Fact struct{ Name, Value string }

// Measurement is the outcome of one benchmark.
type Measurement struct {
	Name    string
	Seconds []float64 // for one search, game or flood, in each sample

	// The rest is for searches only, though proofs have Nodes too.
	Answer         string
	Depth          int
	Nodes          uint64
	Branching      float64 // the depth-th root of the nodes
	TableHits      float64 // as a share of the probes
	Speedup        float64 // over the reference's unpruned search, at ReferenceDepth
	ReferenceDepth int

	work  string // tells the position and the depth from others of the same name
	steps int    // in each sample
}

// Median returns the median of the samples.
func (m *Measurement) Median() float64 { return stats.Median(m.Seconds) }

// Run times the benchmarks. It takes one sample of each in turn, so that a slow
// spell of the machine widens every spread instead of shifting one result.
func (b Benchmark) Run(ctx context.Context) (*Report, error) {
	engine, err := search.New(b.Options)
	if err != nil {
		return nil, err
	}
	all := b.chosen(engine)
	b.Options.Kernel = engine.Options().Kernel
	report := &Report{Facts: append(describeMachine(), Fact{"settings", trial.Flags(b.Options)})}
	if b.Searcher != nil {
		report.Facts = describeMachine()
	}
	steps := make([]func() error, len(all))
	for _, w := range all {
		report.Measurements = append(report.Measurements, &Measurement{Name: w.name})
	}
	rounds := 1 + cmp.Or(b.Count, 6)
	for done := range rounds * len(all) {
		i, m := done%len(all), report.Measurements[done%len(all)]
		if done < len(all) {
			steps[i], err = all[i].prepare(ctx, m)
			if err == nil {
				m.steps, err = calibrate(steps[i], cmp.Or(b.Sample, 20*time.Millisecond))
			}
		} else {
			var took time.Duration
			took, err = timeSteps(steps[i], m.steps)
			m.Seconds = append(m.Seconds, took.Seconds()/float64(m.steps))
		}
		err = cmp.Or(ctx.Err(), err)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", m.Name, err)
		}
		if b.Progress != nil {
			b.Progress(done+1, rounds*len(all))
		}
	}
	if b.Options.Threads > 1 && b.Searcher == nil {
		report.Signature, err = b.Signature(ctx)
		return report, err
	}
	for _, m := range report.Measurements {
		if m.Answer != "" {
			report.Signature += m.Nodes
		}
	}
	return report, nil
}

func timeSteps(step func() error, n int) (time.Duration, error) {
	start := time.Now()
	for range n {
		if err := step(); err != nil {
			return 0, err
		}
	}
	return time.Since(start), nil
}

// calibrate warms a step up, and returns how many make a sample.
func calibrate(step func() error, sample time.Duration) (int, error) {
	for n := 1; ; n *= 4 {
		took, err := timeSteps(step, n)
		if err != nil {
			return 0, err
		}
		if took > sample/4 {
			return int(float64(n)*float64(sample)/float64(took)) + 1, nil
		}
	}
}

// Signature counts on one thread, whatever the options say: only there do node
// counts repeat.
func (b Benchmark) Signature(ctx context.Context) (nodes uint64, err error) {
	b.Options.Threads = 1
	engine, err := search.New(b.Options)
	if err != nil {
		return 0, err
	}
	for _, c := range chosenCases(b.Cases, b.Only) {
		p, err := c.Position()
		if err != nil {
			return 0, err
		}
		r, err := trial.SearchAfresh(ctx, engine, p, &c)
		if err != nil {
			return 0, fmt.Errorf("%s: %w", c.Name, err)
		}
		nodes += r.Nodes
	}
	return nodes, nil
}

// Step returns one operation of a benchmark, for go test to time. It fills in m as it runs.
func (b Benchmark) Step(ctx context.Context, name string, m *Measurement) (func() error, error) {
	engine, err := search.New(b.Options)
	if err != nil {
		return nil, err
	}
	b.Only = regexp.MustCompile("^" + regexp.QuoteMeta(name) + "$")
	return b.chosen(engine)[0].prepare(ctx, m)
}
