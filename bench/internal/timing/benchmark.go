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
	"github.com/tron/tron/search/solve"
)

// Benchmark says what [Benchmark.Run] times.
type Benchmark struct {
	Options  search.Options
	Cases    []trial.Case   // nil for the built-in suite
	Only     *regexp.Regexp // the names to run; nil for all
	Images   int            // mirror images of each position, up to 8; 0 for the position alone
	Count    int            // samples of each; 0 for 6
	Sample   time.Duration  // the least length of a sample; 0 for 20 ms
	Progress func(done, total int)

	// Searcher is a search to time in place of the engine. Options then do not apply, and
	// there are no games, proofs or floods.
	Searcher trial.Searcher
}

// Names returns the names of the benchmarks that [Benchmark.Run] would run.
func (b Benchmark) Names() (names []string) {
	for _, w := range slices.Concat(b.chosen(b.searches(nil)), b.chosen(b.proofs(nil))) {
		names = append(names, w.name)
	}
	return names
}

func (b Benchmark) chosen(all []workload) []workload {
	return slices.DeleteFunc(all, func(w workload) bool { return b.Only != nil && !b.Only.MatchString(positionOf(w.name)) })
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

// Fact returns the value of a fact, or "" if the run does not give it.
func (r *Report) Fact(name string) string {
	for _, fact := range r.Facts {
		if fact.Name == name {
			return fact.Value
		}
	}
	return ""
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
	Luck           float64 // the time of the dearest mirror image over that of the cheapest; only from [Report.ByPosition]

	work  string // tells the position and the depth from others of the same name
	steps int    // in each sample
}

// Median returns the median of the samples.
func (m *Measurement) Median() float64 { return stats.Median(m.Seconds) }

// Run times the benchmarks. The proofs come last, so that the engine and the solver never
// hold a table at once.
func (b Benchmark) Run(ctx context.Context) (*Report, error) {
	kernel, err := b.Options.Kernel.Resolve()
	if err != nil {
		return nil, err
	}
	b.Options.Kernel, b.Count = kernel, cmp.Or(b.Count, 6)
	report := &Report{Facts: describeMachine()}
	if b.Searcher == nil {
		report.Facts = append(report.Facts, Fact{settingsKey, trial.Flags(b.Options)})
	}
	report.Facts = append(report.Facts, Fact{valueKey, chosenCases(b.Cases, nil)[0].Valuation.String()})
	done, total := 0, (1+b.Count)*len(b.Names())
	tick := func() {
		done++
		if b.Progress != nil {
			b.Progress(done, total)
		}
	}
	for _, group := range b.groups() {
		all, err := group()
		if err != nil {
			return nil, err
		}
		measured, err := b.measure(ctx, b.chosen(all), tick)
		if err != nil {
			return nil, err
		}
		report.Measurements = append(report.Measurements, measured...)
	}
	if b.Options.Threads > 1 && b.Searcher == nil {
		report.Signature, err = b.Signature(ctx)
		return report, err
	}
	for _, m := range report.Measurements {
		if m.Answer != "" && m.Name == positionOf(m.Name) {
			report.Signature += m.Nodes
		}
	}
	return report, nil
}

// groups returns a function for the engine's workloads, and one for the solver's. Each makes a table.
func (b Benchmark) groups() []func() ([]workload, error) {
	searches := func() ([]workload, error) {
		engine, err := trial.NewEngine(b.Options)
		return b.searches(engine), err
	}
	proofs := func() ([]workload, error) {
		trial.FreeTables()
		solver, err := solve.New(solve.Options{Threads: b.Options.Threads, TableBytes: cmp.Or(b.Options.TableBytes, 1<<20)})
		return b.proofs(solver), err
	}
	return []func() ([]workload, error){searches, proofs}
}

// measure takes one sample of each workload in turn, so that a slow spell of the machine
// widens every spread instead of shifting one result.
func (b Benchmark) measure(ctx context.Context, all []workload, tick func()) (measured []*Measurement, err error) {
	steps := make([]func() error, len(all))
	for i, w := range all {
		m := &Measurement{Name: w.name}
		steps[i], err = w.prepare(ctx, m)
		if err == nil {
			m.steps, err = calibrate(steps[i], cmp.Or(b.Sample, 20*time.Millisecond))
		}
		if err = cmp.Or(ctx.Err(), err); err != nil {
			return nil, fmt.Errorf("%s: %w", m.Name, err)
		}
		measured = append(measured, m)
		tick()
	}
	for range b.Count {
		for i, m := range measured {
			took, err := timeSteps(steps[i], m.steps)
			if err = cmp.Or(ctx.Err(), err); err != nil {
				return nil, fmt.Errorf("%s: %w", m.Name, err)
			}
			m.Seconds = append(m.Seconds, took.Seconds()/float64(m.steps))
			tick()
		}
	}
	return measured, nil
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
	engine, err := trial.NewEngine(b.Options)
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
	for _, group := range b.groups() {
		all, err := group()
		if err != nil {
			return nil, err
		}
		if i := slices.IndexFunc(all, func(w workload) bool { return w.name == name }); i >= 0 {
			return all[i].prepare(ctx, m)
		}
	}
	return nil, fmt.Errorf("there is no benchmark %q", name)
}
