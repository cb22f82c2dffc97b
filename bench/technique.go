package bench

import (
	"fmt"
	"math/rand/v2"
	"strconv"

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

// Techniques returns the knobs of the search. The flags, the tunings that a
// verification draws and the counts that it demands all come from this table.
func Techniques() []Technique {
	type tuning = *search.Tuning
	type stats = search.Stats
	return []Technique{
		threshold("table", "use the table", func(t tuning) *int { return &t.TableDepth }).
			counted("table cuts", func(s stats) uint64 { return s.TableCuts }),
		threshold("reach", "cut by the cells still in reach", func(t tuning) *int { return &t.ReachDepth }).
			counted("reach cuts", func(s stats) uint64 { return s.ReachCuts }),
		threshold("plan", "cut by a plan that beats every reply", func(t tuning) *int { return &t.PlanDepth }).
			counted("plan cuts", func(s stats) uint64 { return s.PlanCuts }),
		threshold("roam", "let one player of a side roam while the others are searched", func(t tuning) *int { return &t.RoamDepth }).
			counted("roam cuts", func(s stats) uint64 { return s.RoamCuts }),
		threshold("counter", "try countermoves first", func(t tuning) *int { return &t.CounterDepth }),
		threshold("sketch", "guess the value by a quick search that ignores trails", func(t tuning) *int { return &t.SketchDepth }).
			counted("sketches", func(s stats) uint64 { return s.Sketches }),
		threshold("split", "share moves between threads", func(t tuning) *int { return &t.SplitDepth }).
			counted("splits", func(s stats) uint64 { return s.Splits }),
		threshold("deepen", "search shallower depths first", func(t tuning) *int { return &t.DeepenDepth }),
		toggle("history", "try moves in the order U, R, D, L", func(t tuning) *bool { return &t.NoHistory }),
		toggle("null-window", "search with one wide window, on one thread", func(t tuning) *bool { return &t.NoNullWindow }),
	}
}

var techniques = Techniques()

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

func (t Technique) isOff(tuning search.Tuning) bool {
	if t.Depth != nil {
		return *t.Depth(&tuning) >= search.Off
	}
	return *t.Disabled(&tuning)
}

func (t Technique) switchedOff(tuning search.Tuning) search.Tuning {
	if t.Depth != nil {
		*t.Depth(&tuning) = search.Off
	} else {
		*t.Disabled(&tuning) = true
	}
	return tuning
}

// lowered makes the technique apply from a depth on, unless it is off.
func (t Technique) lowered(tuning search.Tuning, depth int) search.Tuning {
	if t.Depth != nil && !t.isOff(tuning) {
		*t.Depth(&tuning) = depth
	}
	return tuning
}

// restored gives the technique its default.
func (t Technique) restored(tuning search.Tuning) search.Tuning {
	if t.Depth != nil {
		*t.Depth(&tuning) = 0
	} else {
		*t.Disabled(&tuning) = false
	}
	return tuning
}

// allLowered makes every technique that is not off apply from a depth on.
func allLowered(tuning search.Tuning, depth int) search.Tuning {
	for _, t := range techniques {
		tuning = t.lowered(tuning, depth)
	}
	return tuning
}

// mixedTuning switches each technique off, lowers it or leaves it, by lot.
func mixedTuning(r *rand.Rand, tuning search.Tuning) search.Tuning {
	for _, t := range techniques {
		switch r.IntN(4) {
		case 0:
			tuning = t.switchedOff(tuning)
		case 1, 2:
			tuning = t.lowered(tuning, 1+r.IntN(6))
		}
	}
	return tuning
}

// bareTuning keeps only the techniques that order the work.
func bareTuning() (tuning search.Tuning) {
	for _, t := range techniques {
		if t.Fired != nil {
			tuning = t.switchedOff(tuning)
		}
	}
	return tuning
}

// Flags returns the flags of the tron command that give an engine these options. A
// simulation must be an [Interleaving].
func Flags(o search.Options) string {
	hash := strconv.Itoa(o.TableBytes >> 20)
	if o.TableBytes%(1<<20) != 0 {
		hash = fmt.Sprintf("%dB", o.TableBytes)
	}
	flags := fmt.Sprintf("--kernel %v --hash %s --threads %d", o.Kernel, hash, max(o.Threads, 1))
	if o.Simulation != nil {
		flags += fmt.Sprint(" --interleaving ", o.Simulation.Seed)
	}
	usual := search.DefaultTuning()
	for _, t := range techniques {
		switch {
		case t.Depth == nil:
			if t.isOff(o.Tuning) {
				flags += " --" + t.Flag
			}
		case t.isOff(o.Tuning):
			flags += " --" + t.Flag + " off"
		case *t.Depth(&o.Tuning) != 0 && *t.Depth(&o.Tuning) != *t.Depth(&usual):
			flags += fmt.Sprintf(" --%s %d", t.Flag, *t.Depth(&o.Tuning))
		}
	}
	return flags
}
