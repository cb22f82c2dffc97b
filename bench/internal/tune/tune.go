// Package tune finds the fastest settings for some positions on a machine.
package tune

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/tron/tron/bench/internal/timing"
	"github.com/tron/tron/bench/internal/trial"
	"github.com/tron/tron/bench/suite"
	"github.com/tron/tron/search"
)

// Tuner starts from the defaults, and changes one setting at a time while that gains. It tunes
// on half of the mirror images of each position, and confirms the whole gain on the others.
type Tuner struct {
	Cases []trial.Case // nil for the quick suite

	// Most has the largest table and the most threads to try. A kernel other than Auto
	// is kept. Its knobs are the first change to be tried.
	Most search.Options

	Count    int             // the most rounds of a trial; 0 for 8
	Time     time.Duration   // of which a third is kept for the confirmation; 0 for no limit
	Progress func(pairs int) // of the comparison under way

	searcher func(search.Options) trial.Searcher // Tests replace it.
}

const (
	leastGain  = 0.03 // a smaller one is not worth a setting
	leastPairs = 4    // before a change is dropped
	patience   = 2    // a change that takes twice the time is hopeless
)

var (
	tuningImages     = []int{0, 2, 4, 6}
	confirmingImages = []int{1, 3, 5, 7} // They differ from the others, for symmetric positions too.
)

// Trial is one change, beside the best settings before it.
type Trial struct {
	Knob    string // kernel, hash, threads, a technique's name, or "given" for the knobs of Tuner.Most
	Flags   string // that make the change
	Options search.Options
	Speedup timing.Ratio
	Capped  bool // it was stopped on some positions, so its true speed-up is lower
	Chosen  bool
}

// Result is what a tuner has found.
type Result struct {
	Trials     []Trial
	Unfinished bool // the time ran out before all changes were tried

	// Gain is the speed-up of all chosen changes over the defaults, on images that they were not
	// chosen on. It is zero if none was chosen, or if there was no time to measure it.
	Gain      timing.Ratio
	Confirmed bool
	Best      search.Options // the defaults, unless the gain is confirmed

	// TableWanted is the bytes that would hold all that a search stored, if the
	// largest table was too small for that. Otherwise it is 0.
	TableWanted int
}

// A session is the state of one run.
type session struct {
	Tuner
	Result
	tried map[search.Options]bool
	table tableGauge
}

// Run tunes. It fails if any two settings give different answers.
func (t Tuner) Run(ctx context.Context) (Result, error) {
	start := time.Now()
	if len(t.Cases) == 0 {
		t.Cases = suite.Quick()
	}
	if t.searcher == nil {
		t.searcher = func(o search.Options) trial.Searcher { return timing.Fresh(o) }
	}
	t.Count = cmp.Or(t.Count, 8)
	kernel, err := t.Most.Kernel.Resolve()
	if err != nil {
		return Result{}, err
	}
	defaults := search.Options{Threads: max(t.Most.Threads, 1), TableBytes: t.Most.TableBytes, Kernel: kernel}
	s := session{Tuner: t, Result: Result{Best: defaults}, tried: map[search.Options]bool{defaults: true}}

	tuning, cancel := t.until(ctx, start.Add(t.Time*2/3))
	defer cancel()
	err = s.climb(tuning)
	s.Unfinished = errors.Is(err, context.DeadlineExceeded) && ctx.Err() == nil
	if s.Unfinished && len(s.Trials) == 0 {
		return Result{}, fmt.Errorf("%w before one setting was timed; give more time, or quicker searches", timing.ErrNoTime)
	}
	if err != nil && !s.Unfinished {
		return Result{}, err
	}
	s.TableWanted = s.table.wanted(t.Most.TableBytes)
	if s.Best == defaults {
		return s.Result, nil
	}
	left := time.Duration(0)
	if t.Time > 0 {
		left = max(t.Time-time.Since(start), 1)
	}
	err = s.confirm(ctx, defaults, left)
	return s.Result, err
}

func (t Tuner) until(ctx context.Context, deadline time.Time) (context.Context, context.CancelFunc) {
	if t.Time == 0 {
		return context.WithCancel(ctx)
	}
	return context.WithDeadline(ctx, deadline)
}

// climb tries the long steps of all knobs before the short ones, so that little time is well spent.
func (s *session) climb(ctx context.Context) error {
	if err := s.tryAll(ctx, slices.Concat(s.given(), s.kernels(), s.threads(), s.tables())); err != nil {
		return err
	}
	for {
		before := s.Best
		for _, step := range steps {
			if err := s.tryAll(ctx, s.knobs(step)); err != nil {
				return err
			}
		}
		if s.Best == before {
			return nil
		}
	}
}

func (s *session) tryAll(ctx context.Context, changes []change) error {
	for _, c := range changes {
		changed := s.Best
		c.apply(&changed)
		if s.tried[changed] {
			continue
		}
		s.tried[changed] = true
		if err := s.try(ctx, c, changed); err != nil {
			return err
		}
	}
	return nil
}

// try takes rounds until the change has fallen behind, or has surely gained. After the
// last round it is enough to be ahead by half the error, since the confirmation is still to come.
func (s *session) try(ctx context.Context, c change, changed search.Options) error {
	ours, theirs := s.Best, changed
	if !c.threaded { // On one thread a search repeats, so there is less noise.
		ours.Threads, theirs.Threads = 1, 1
	}
	comparison := timing.Comparison{
		Ours: s.table.watch(s.searcher(ours)), Theirs: s.searcher(theirs),
		Cases: s.Cases, Images: tuningImages, Patience: patience, Progress: s.Progress,
	}
	comparison.Enough = func(out *timing.Outcome) bool {
		speedup := inverse(out.Geomean)
		behind := speedup.Mean < 1+leastGain && (out.Rounds*len(s.Cases) >= leastPairs || out.Capped)
		return behind || speedup.Low > 1 || out.Rounds >= s.Count
	}
	out, err := comparison.Run(ctx)
	if err != nil {
		return fmt.Errorf("with %s: %w", c.flags, err)
	}
	t := Trial{Knob: c.knob, Flags: c.flags, Options: changed, Speedup: inverse(out.Geomean), Capped: out.Capped}
	t.Chosen = t.Speedup.Mean >= 1+leastGain && t.Speedup.Mean*t.Speedup.Low > 1
	if changed.TableBytes < s.Best.TableBytes { // A table that is too small costs deeper searches dearly.
		t.Chosen = t.Chosen && t.Speedup.Low >= 1+leastGain
	}
	if t.Chosen {
		s.Best = changed
	}
	s.Trials = append(s.Trials, t)
	return nil
}

// confirm keeps the best settings only if they beat the defaults anew. Among many trials some
// win by chance, so how long this one runs does not depend on what it finds.
func (s *session) confirm(ctx context.Context, defaults search.Options, limit time.Duration) error {
	c := timing.Comparison{
		Ours: s.searcher(s.Best), Theirs: s.searcher(defaults),
		Cases: s.Cases, Images: confirmingImages, Time: limit, Progress: s.Progress,
		Enough: func(out *timing.Outcome) bool { return out.Rounds >= len(confirmingImages)*s.Count },
	}
	out, err := c.Run(ctx)
	if err == nil {
		s.Gain = out.Geomean
	}
	s.Confirmed = s.Gain.Low > 1 && s.Gain.Mean >= 1+leastGain
	if !s.Confirmed {
		s.Best = defaults
	}
	if errors.Is(err, timing.ErrNoTime) {
		s.Unfinished = true
		return nil
	}
	return err
}

func inverse(r timing.Ratio) timing.Ratio {
	if r.High == 0 {
		return timing.Ratio{Mean: 1 / r.Mean}
	}
	return timing.Ratio{Mean: 1 / r.Mean, Low: 1 / r.High, High: 1 / r.Low}
}
