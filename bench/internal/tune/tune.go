// Package tune finds the fastest settings for a machine.
package tune

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"math/bits"
	"slices"
	"time"

	"golang.org/x/exp/stats"

	"github.com/tron/tron/bench/internal/trial"
	"github.com/tron/tron/bench/suite"
	"github.com/tron/tron/bitboard"
	"github.com/tron/tron/search"
)

// Tuner finds the fastest kernel, table size and thread count, in that order,
// each with the winners before it. The first two are timed on one thread.
type Tuner struct {
	Cases    []trial.Case   // nil for the quick suite
	Most     search.Options // the largest table and the most threads to try; a kernel other than Auto is kept
	Count    int            // samples of each trial; 0 for 5
	Progress func(done, total int)
}

// Trial is the time that all the cases take with one set of options.
type Trial struct {
	Knob         string // what is varied: kernel, hash or threads
	Options      search.Options
	Mean, StdDev float64 // in seconds
	Chosen       bool

	// stored is the bytes of the entries that the largest search gave its table, or up
	// to half as much again. If that is more than the table has, it was crowded.
	stored int
}

// Result is what a tuner has found.
type Result struct {
	Trials []Trial
	Best   search.Options

	// TableWanted is the bytes that would hold all that a search stored, if the
	// largest table was too small for that. Otherwise it is 0.
	TableWanted int
}

// Run times the trials. Where the noise hides the
// difference, it prefers the wider kernel, the larger table and fewer threads.
func (t Tuner) Run(ctx context.Context) (Result, error) {
	if t.Count = cmp.Or(t.Count, 5); t.Count < 2 {
		return Result{}, fmt.Errorf("%d samples cannot show the noise; take 2 or more", t.Count)
	}
	if t.Cases = slices.Clone(t.Cases); len(t.Cases) == 0 { // searches fill in Want
		t.Cases = suite.Quick()
	}
	kernels, tables, threads := t.choices()
	done, total := 0, t.Count*(len(kernels)+len(tables)+len(threads))
	tick := func() {
		if done++; t.Progress != nil {
			t.Progress(done, total)
		}
	}
	var trials []Trial
	best := t.Most
	best.Threads = 1
	for _, knob := range []struct {
		name    string
		choices int
		set     func(o *search.Options, i int)
	}{
		{"kernel", len(kernels), func(o *search.Options, i int) { o.Kernel = kernels[i] }},
		{"hash", len(tables), func(o *search.Options, i int) { o.TableBytes = tables[i] }},
		{"threads", len(threads), func(o *search.Options, i int) { o.Threads = threads[i] }},
	} {
		group := make([]Trial, knob.choices)
		for i := range group {
			group[i] = Trial{Knob: knob.name, Options: best}
			knob.set(&group[i].Options, i)
		}
		if err := t.measure(ctx, group, tick); err != nil {
			return Result{}, err
		}
		best = choose(group, t.Count)
		trials = append(trials, group...)
	}
	return Result{trials, best, tableWanted(trials)}, nil
}

// choices lists the values of each knob, the preferred one first.
func (t Tuner) choices() (kernels []bitboard.Kernel, tables, threads []int) {
	if kernels = bitboard.Kernels(); t.Most.Kernel != bitboard.Auto {
		kernels = []bitboard.Kernel{t.Most.Kernel}
	}
	for mib := t.Most.TableBytes >> 20; mib > 0; mib /= 8 {
		tables = append(tables, mib<<20)
	}
	return kernels, append(tables, 0), trial.Doublings(t.Most.Threads)
}

// measure takes one sample of each trial in turn, so that noise falls on all alike.
func (t Tuner) measure(ctx context.Context, trials []Trial, tick func()) error {
	samples, engines := make([][]float64, len(trials)), make([]*search.Engine, len(trials))
	for i, trial := range trials {
		var err error
		if engines[i], err = search.New(trial.Options); err != nil {
			return err
		}
	}
	for range t.Count {
		for i, engine := range engines {
			took, entries, err := t.searchAll(ctx, engine)
			if err != nil {
				return fmt.Errorf("with %s: %w", trial.Flags(trials[i].Options), err)
			}
			samples[i] = append(samples[i], took.Seconds())
			trials[i].stored = max(trials[i].stored, entries)
			tick()
		}
	}
	for i := range trials {
		trials[i].Mean, trials[i].StdDev = stats.MeanAndStdDev(samples[i])
	}
	return nil
}

func (t Tuner) searchAll(ctx context.Context, engine *search.Engine) (took time.Duration, entries int, err error) {
	for i := range t.Cases {
		p, err := t.Cases[i].Position()
		if err != nil {
			return 0, 0, err
		}
		r, err := trial.SearchAfresh(ctx, engine, p, &t.Cases[i])
		if err != nil {
			return 0, 0, fmt.Errorf("%s: %w", t.Cases[i].Name, err)
		}
		took += r.Time
		entries = max(entries, int(r.TableProbes-r.TableHits)*entryBytes)
	}
	return took, entries, nil
}

// entryBytes is the size of a slot of the table. Most look-ups that miss go on to fill one.
const entryBytes = 16

func tableWanted(trials []Trial) (bytes int) {
	largest := slices.MaxFunc(trials, func(a, b Trial) int { return cmp.Compare(a.Options.TableBytes, b.Options.TableBytes) })
	if largest.stored <= largest.Options.TableBytes {
		return 0
	}
	return 1 << bits.Len(uint(largest.stored)) // Buckets fill unevenly, so this has room to spare.
}

// choose marks the first trial that is within two standard errors of the fastest.
func choose(trials []Trial, samples int) search.Options {
	fastest := slices.MinFunc(trials, func(a, b Trial) int { return cmp.Compare(a.Mean, b.Mean) })
	i := slices.IndexFunc(trials, func(t Trial) bool {
		return t.Mean-fastest.Mean <= 2*math.Hypot(t.StdDev, fastest.StdDev)/math.Sqrt(float64(samples))
	})
	trials[i].Chosen = true
	return trials[i].Options
}
