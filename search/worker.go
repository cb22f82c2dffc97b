package search

import (
	"slices"
	"time"

	"github.com/tron/tron/bitboard"
)

// pollDepth is the least depth at which a search looks for a reason to stop.
// Shallower trees take microseconds.
const pollDepth = 8

// A worker is one thread of a search. Other threads read only its offers, and
// the plies above an offer that they have taken a move from.
type worker struct {
	engine  *Engine
	id      int
	cursor  *bitboard.Cursor
	plies   []plyState
	history []record // by player and square
	stats   Stats
	idle    time.Duration // apart from stats, which others read while it idles

	tuning         Tuning
	deepFrom       int // the least depth that needs searchDeep
	nullWindowFrom int
	planFrom       int

	weWin       bool   // who came out on top last, and so is likely to again
	halted      bool   // what is being searched is no longer wanted
	unstoppable bool   // depth 1 is being searched
	polls       uint   // calls of poll
	within      *split // the innermost split that it is working for
	offers      *offers
	victim      int // the worker whose offers it looked at last

	_ [cacheLine]byte
}

// cacheLine covers the pairs of lines that some CPUs fetch together.
const cacheLine = 128

// plyState is what a worker knows of one ply of the line that it is on.
type plyState struct {
	hash    uint64 // the table's key; kept only at depths that use the table
	history int32  // where the mover's records start
	ours    bool
	move    bitboard.Move
}

func newWorker(e *Engine, id int) *worker {
	t := e.options.Tuning
	w := &worker{engine: e, id: id, victim: id, tuning: t}
	w.cursor, _ = bitboard.NewCursor(e.options.Kernel) // New has checked the kernel
	w.deepFrom = min(pollDepth, t.TableDepth, t.ReachDepth, t.SplitDepth)
	w.nullWindowFrom = min(w.deepFrom, t.DeepenDepth)
	if e.options.Threads > 1 {
		w.offers = new(offers)
	}
	return w
}

// prepare puts the worker on the engine's position.
func (w *worker) prepare() {
	p, depth := w.engine.root, w.engine.depth
	w.cursor.Reset(p, depth)
	w.halted, w.planFrom = false, w.tuning.PlanDepth
	if depth < min(minPlannedSearch, w.nullWindowFrom) {
		w.planFrom = Off
	}
	squares := w.cursor.Squares()
	if n := squares * len(p.Setup().Order); len(w.history) < n {
		w.history = make([]record, n)
	}
	if len(w.plies) <= depth {
		w.plies = slices.Grow([]plyState(nil), depth+cacheLine)[:depth+1]
	}
	for ply := range w.plies[:depth+1] {
		w.plies[ply] = plyState{history: int32(w.cursor.Player(ply) * squares), ours: w.cursor.Ours(ply)}
	}
	// Values are our coalition's, so the key must name it.
	w.plies[0].hash = p.Hash() ^ uint64(p.Coalition(p.Mover()))*0x9e3779b97f4a7c15
}

// poll sets and returns w.halted: the search is to stop, or a split that the
// worker is in has been settled. From then on values mean nothing, and none is
// stored.
func (w *worker) poll() bool {
	if w.unstoppable {
		return false
	}
	e := w.engine
	if w.polls++; w.polls%16 == 0 && e.expired() { // the clock costs as much as a node
		e.stop.Store(true)
	}
	w.halted = e.stop.Load() || w.within.settled()
	return w.halted
}
