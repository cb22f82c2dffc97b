package search

import (
	"cmp"
	"fmt"
	"math"
	"runtime"

	"github.com/tron/tron/bitboard"
)

// The limits of a search.
const (
	MaxDepth      = 4096
	MaxThreads    = 1024
	MaxTableBytes = min(256<<30, math.MaxInt)
)

// Options set up an [Engine]. The zero value is one thread and no table, which
// suits many shallow searches side by side.
type Options struct {
	Threads    int // 0 means 1
	TableBytes int // 0 for no transposition table
	Kernel     bitboard.Kernel
	Tuning     Tuning
	Simulation *Simulation // nil for real threads
}

// DefaultOptions suit one deep search at a time: every usable core, and 64 MiB
// of table. An engine touches only as much of its table as its searches need.
func DefaultOptions() Options {
	return Options{Threads: min(runtime.GOMAXPROCS(0), MaxThreads), TableBytes: 64 << 20}
}

// Off, as a depth in [Tuning], switches a technique off.
const Off = MaxDepth + 1

// Tuning says where each technique applies. A depth is the least number of
// moves left to search at which it does: 0 for the default, or [Off].
type Tuning struct {
	TableDepth  int // look positions up in the table, and store them
	ReachDepth  int // cut where we can no longer reach enough cells
	PlanDepth   int // cut where one fixed plan beats every reply
	SplitDepth  int // offer moves to other threads
	DeepenDepth int // search shallower depths first

	RoamDepth    int // leave one player's moves open while the others are searched
	CounterDepth int // try first the countermove to where the nearest opponent stands
	SketchDepth  int // guess the value by a quick search that ignores trails

	NoHistory    bool // try moves in the order U, R, D, L, not by past success
	NoNullWindow bool // search with one wide window, not with yes-or-no tests
}

// DefaultTuning returns the depths that a zero [Tuning] stands for.
func DefaultTuning() Tuning {
	return Tuning{TableDepth: 10, ReachDepth: 14, PlanDepth: 1, SplitDepth: 10, DeepenDepth: 8, RoamDepth: 6, CounterDepth: 1, SketchDepth: 16}
}

// resolve checks the options and fills in the defaults.
func (o Options) resolve() (_ Options, err error) {
	if o.Threads < 0 || o.Threads > MaxThreads {
		return o, fmt.Errorf("%d threads: allowed are 1 to %d", o.Threads, MaxThreads)
	}
	if o.TableBytes < 0 || o.TableBytes > MaxTableBytes {
		return o, fmt.Errorf("a table of %d bytes: allowed are 0 to %d", o.TableBytes, MaxTableBytes)
	}
	t, d := &o.Tuning, DefaultTuning()
	if min(t.TableDepth, t.ReachDepth, t.PlanDepth, t.SplitDepth, t.DeepenDepth, t.RoamDepth, t.CounterDepth, t.SketchDepth) < 0 {
		return o, fmt.Errorf("tuning %+v: depths cannot be negative", *t)
	}
	if s := o.Simulation; s != nil && (s.Node <= 0 || s.Steal < 0) {
		return o, fmt.Errorf("simulation %+v: a node must take some time, and a steal no less than none", *s)
	}
	o.Threads = cmp.Or(o.Threads, 1)
	t.TableDepth = cmp.Or(t.TableDepth, d.TableDepth)
	t.ReachDepth = cmp.Or(t.ReachDepth, d.ReachDepth)
	t.PlanDepth = cmp.Or(t.PlanDepth, d.PlanDepth)
	t.SplitDepth = cmp.Or(t.SplitDepth, d.SplitDepth)
	t.DeepenDepth = cmp.Or(t.DeepenDepth, d.DeepenDepth)
	t.RoamDepth = cmp.Or(t.RoamDepth, d.RoamDepth)
	t.CounterDepth = cmp.Or(t.CounterDepth, d.CounterDepth)
	t.SketchDepth = cmp.Or(t.SketchDepth, d.SketchDepth)
	if o.TableBytes == 0 {
		t.TableDepth = Off
	}
	if o.Threads == 1 {
		t.SplitDepth = Off
	}
	o.Kernel, err = o.Kernel.Resolve()
	return o, err
}
