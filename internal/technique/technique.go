// Package technique is the table of the search's knobs, which the flags of the tron
// command and the verification share.
package technique

import (
	"math/rand/v2"

	"github.com/tron/tron/search"
)

// Technique is one knob of [search.Tuning]. It has either Depth or Disabled.
type Technique struct {
	Name     string
	Flag     string                     // of the tron command
	Usage    string                     // what it does from a depth on, or what its flag switches to
	Depth    func(*search.Tuning) *int  // the least depth at which it applies
	Disabled func(*search.Tuning) *bool // its switch
	Counter  string                     // what Fired counts
	Fired    func(search.Stats) uint64  // nil for a technique that only changes the order of the work
}

// All holds the knobs of the search. The flags, the tunings that a
// verification draws and the counts that it demands all come from this table.
var All = []Technique{
	threshold("table", "use the table", func(t *search.Tuning) *int { return &t.TableDepth }).
		counted("table cuts", func(s search.Stats) uint64 { return s.TableCuts }),
	threshold("reach", "cut by the cells still in reach", func(t *search.Tuning) *int { return &t.ReachDepth }).
		counted("reach cuts", func(s search.Stats) uint64 { return s.ReachCuts }),
	threshold("plan", "cut by a plan that beats every reply", func(t *search.Tuning) *int { return &t.PlanDepth }).
		counted("plan cuts", func(s search.Stats) uint64 { return s.PlanCuts }),
	threshold("roam", "let one player of a side roam while the others are searched", func(t *search.Tuning) *int { return &t.RoamDepth }).
		counted("roam cuts", func(s search.Stats) uint64 { return s.RoamCuts }),
	threshold("counter", "try countermoves first", func(t *search.Tuning) *int { return &t.CounterDepth }),
	threshold("sketch", "guess the value by a quick search that ignores trails", func(t *search.Tuning) *int { return &t.SketchDepth }).
		counted("sketches", func(s search.Stats) uint64 { return s.Sketches }),
	threshold("split", "share moves between threads", func(t *search.Tuning) *int { return &t.SplitDepth }).
		counted("splits", func(s search.Stats) uint64 { return s.Splits }),
	threshold("deepen", "search shallower depths first", func(t *search.Tuning) *int { return &t.DeepenDepth }),
	toggle("history", "try moves in the order U, R, D, L", func(t *search.Tuning) *bool { return &t.NoHistory }),
	toggle("null-window", "search with one wide window, on one thread", func(t *search.Tuning) *bool { return &t.NoNullWindow }),
}

func threshold(name, usage string, depth func(*search.Tuning) *int) Technique {
	return Technique{Name: name, Flag: name + "-depth", Usage: usage, Depth: depth}
}

func toggle(name, usage string, disabled func(*search.Tuning) *bool) Technique {
	return Technique{Name: name, Flag: "no-" + name, Usage: usage, Disabled: disabled}
}

func (t Technique) counted(counter string, fired func(search.Stats) uint64) Technique {
	t.Counter, t.Fired = counter, fired
	return t
}

// IsOff reports whether a tuning does without the technique.
func (t Technique) IsOff(tuning search.Tuning) bool {
	if t.Depth != nil {
		return *t.Depth(&tuning) >= search.Off
	}
	return *t.Disabled(&tuning)
}

// SwitchedOff returns the tuning without the technique.
func (t Technique) SwitchedOff(tuning search.Tuning) search.Tuning {
	if t.Depth != nil {
		*t.Depth(&tuning) = search.Off
	} else {
		*t.Disabled(&tuning) = true
	}
	return tuning
}

// lowered makes the technique apply from a depth on, unless it is off.
func (t Technique) lowered(tuning search.Tuning, depth int) search.Tuning {
	if t.Depth != nil && !t.IsOff(tuning) {
		*t.Depth(&tuning) = depth
	}
	return tuning
}

// Restored gives the technique its default.
func (t Technique) Restored(tuning search.Tuning) search.Tuning {
	if t.Depth != nil {
		*t.Depth(&tuning) = 0
	} else {
		*t.Disabled(&tuning) = false
	}
	return tuning
}

// AllLowered makes every technique that is not off apply from a depth on.
func AllLowered(tuning search.Tuning, depth int) search.Tuning {
	for _, t := range All {
		tuning = t.lowered(tuning, depth)
	}
	return tuning
}

// Mixed switches each technique off, lowers it or leaves it, by lot.
func Mixed(r *rand.Rand, tuning search.Tuning) search.Tuning {
	for _, t := range All {
		switch r.IntN(4) {
		case 0:
			tuning = t.SwitchedOff(tuning)
		case 1, 2:
			tuning = t.lowered(tuning, 1+r.IntN(6))
		}
	}
	return tuning
}

// Bare keeps only the techniques that order the work.
func Bare() (tuning search.Tuning) {
	for _, t := range All {
		if t.Fired != nil {
			tuning = t.SwitchedOff(tuning)
		}
	}
	return tuning
}
