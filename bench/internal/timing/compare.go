package timing

import (
	"fmt"
	"slices"

	"golang.org/x/perf/benchmath"
)

// The verdicts say what became of a benchmark between two runs.
const (
	Same   = "same" // within the noise, or within the tolerance
	Faster = "faster"
	Slower = "slower"
	Wrong  = "wrong"             // the same search has two answers
	Noisy  = "too noisy to tell" // only from a [Comparison]
)

// Change compares one benchmark in two runs.
type Change struct {
	Name     string
	Old, New float64 // median seconds
	P        float64 // the chance of so large a difference from noise alone
	Verdict  string
}

// Compare says what got faster or slower. A change counts if the Mann-Whitney U
// test gives p < 0.05 and the medians differ by more than tolerance, a share such
// as 0.1. A position counts with the mean of the mirror images that both runs have.
// The warnings say why the runs may not be comparable.
//
// It cannot know how busy the machine was in either run. A [Comparison] can do without that.
func Compare(old, new *Report, tolerance float64) (changes []Change, warnings []string) {
	warn := func(format string, args ...any) {
		if w := fmt.Sprintf(format, args...); !slices.Contains(warnings, w) {
			warnings = append(warnings, w)
		}
	}
	for _, fact := range new.Facts {
		if was := old.Fact(fact.Name); was != "" && was != fact.Value && fact.Name != cachesKey {
			warn("the runs differ in %s: it was %q, and is %q", fact.Name, was, fact.Value)
		}
	}
	before := map[string]*Measurement{}
	for _, m := range old.Measurements {
		before[m.Name] = m
	}
	sample := func(m *Measurement) *benchmath.Sample {
		return benchmath.NewSample(slices.Clone(m.Seconds), &benchmath.DefaultThresholds)
	}
	var olds, news []*Measurement // of the work that both runs did
	wrong := map[string]bool{}
	for _, m := range new.Measurements {
		was := before[m.Name]
		switch {
		case was != nil && was.work == m.work:
			olds, news = append(olds, was), append(news, m)
			wrong[positionOf(m.Name)] = wrong[positionOf(m.Name)] || was.Answer != m.Answer
		case m.Name == positionOf(m.Name):
			warn("the old run did not do the work of %s", m.Name)
		default:
			warn("only the mirror images that both runs searched are compared")
		}
	}
	left := len(old.Measurements) - len(olds)
	olds = byPosition(olds)
	for i, m := range byPosition(news) {
		was := olds[i]
		test := benchmath.AssumeNothing.Compare(sample(was), sample(m))
		if min(test.N1, test.N2) < 4 { // below that, even samples that do not overlap can be chance
			warn("with fewer than 4 samples in a run, a real change may not be significant")
		}
		c := Change{m.Name, was.Median(), m.Median(), test.P, Same}
		switch significant := test.P < test.Alpha; {
		case wrong[m.Name]:
			c.Verdict = Wrong
		case significant && c.New > c.Old*(1+tolerance):
			c.Verdict = Slower
		case significant && c.Old > c.New*(1+tolerance):
			c.Verdict = Faster
		}
		changes = append(changes, c)
	}
	if left > 0 {
		warn("%d benchmarks of the old run were not compared", left)
	}
	return changes, warnings
}
