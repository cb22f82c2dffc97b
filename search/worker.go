package search

import (
	"math/bits"
	"slices"
	"sync/atomic"
	"time"

	"github.com/tron/tron/bitboard"
)

// pollDepth is the least depth at which a search looks for a reason to stop.
// Shallower trees take microseconds.
const pollDepth = 8

// A worker is one thread of a search. Other threads read only its offers, and
// the plies above an offer that they have taken a move from.
type worker struct {
	engine *Engine
	id     int
	cursor *bitboard.Cursor
	plies  []plyState
	room   int // for so many plies
	seats  int // the living players
	ordering
	style
	budget roamBudget
	stats  Stats
	idle   time.Duration // apart from stats, which others read while it idles

	// These are the least depths at which techniques apply in this search.
	tuning         Tuning
	deepFrom       int // searchDeep
	tableFrom      int
	nullWindowFrom int
	plainBelow     int // the least of them all
	planFrom       int

	maxRecords int    // of the history
	storeFrom  uint64 // the fewest nodes that are worth a slot in the table

	skipsPlans  bool   // that have failed from the same heads
	weWin       bool   // who came out on top last, and so is likely to again
	weRoam      bool   // whose side the roamers are on, if there are any
	halted      bool   // what is being searched is no longer wanted
	sketching   bool   // see sketch.go
	walking     bool   // it is on its way down to a job of a ledger
	unstoppable bool   // depth 1 is being searched
	quota       uint64 // the node count at which it gives up its attempt
	aloneUntil  uint64 // the node count before which it offers no moves
	polls       uint   // calls of poll
	within      *split // the innermost split that it is working for
	attempt     split  // is never on offer, and only lies above all others to be cut
	offers      *offers
	pool        *counterPool  // nil unless helpers are running
	entries     []byte        // for the ledger
	victim      int           // the worker whose offers it looked at last
	lesson      int           // the last that it has taken from the main thread
	clock       *virtualClock // only in a simulation
	published   atomic.Uint64 // its nodes, for [Engine.Progress]

	_ [cacheLine]byte
}

// A style is the choices that a search may change as it deepens.
type style struct {
	roamFrom    int  // the least depth for partial roaming
	counterFrom int  // and for countermoves
	narrow      bool // see isNarrow
}

// cacheLine covers the pairs of lines that some CPUs fetch together.
const cacheLine = 128

// plyState is what a worker knows of one ply of the line that it is on.
type plyState struct {
	hash    uint64 // the Zobrist key; kept only at depths that use the table
	heads   uint64 // a key of the heads alone: see heads.go
	weight  uint64 // of the mover's square in that key
	history int32  // where the mover's records start
	ours    bool
	move    bitboard.Move // Out if the mover roams
	roamers uint8         // how many players roam
	allies  uint8         // the living players on the mover's side, with the mover
	rival   uint8         // the plies until the nearest opponent moves
}

func newWorker(e *Engine, id int) *worker {
	t := e.options.Tuning
	w := &worker{engine: e, id: id, victim: id, tuning: t, quota: noLimit}
	w.cursor, _ = bitboard.NewCursor(e.options.Kernel) // New has checked the kernel
	w.setSketching(false)
	w.storeFrom = 1 << min(t.TableDepth/2, 5)
	w.maxRecords = sizeFor(e.options.Threads, 1<<18)
	w.nullWindowFrom = min(w.deepFrom, t.DeepenDepth)
	if e.options.Threads > 1 {
		w.offers = new(offers)
	}
	return w
}

// prepare puts the worker on the engine's position, with room for lines of so many plies.
// Its techniques go by the search's limit, so that all workers use the same ones.
func (w *worker) prepare(room int) {
	p, depth := w.engine.root, w.engine.depth
	w.room = room
	w.cursor.Reset(p, room)
	w.halted, w.seats = false, p.Living()
	w.setSketching(false)
	w.budget.limit, w.budget.wasted, w.aloneUntil = noLimit, 0, 0
	w.planFrom, w.roamFrom, w.counterFrom = w.tuning.PlanDepth, w.tuning.RoamDepth, w.tuning.CounterDepth
	if depth < min(minPlannedSearch, w.nullWindowFrom) {
		w.planFrom = Off
	}
	shallow := depth < w.nullWindowFrom
	if shallow {
		w.roamFrom, w.counterFrom = Off, Off
	}
	w.skipsPlans, w.narrow = !shallow, false
	w.plainBelow = min(w.planFrom, w.roamFrom, w.counterFrom, w.deepFrom)

	squares, players := w.cursor.Squares(), len(p.Setup().Order)
	if len(w.history) < min(squares*players, w.maxRecords) {
		w.history = make([]record, min(1<<bits.Len(uint(squares*players)), w.maxRecords))
	}
	if len(w.budget.costs) < players {
		w.budget.costs = make([][costDepths]uint32, players)
	}
	if !shallow && w.counters == nil {
		slots := min(2*w.maxRecords, maxSlots)
		w.counters, w.failures = make(counterTable, slots), make(failureTable, slots)
	}
	if len(w.plies) <= room {
		w.plies = slices.Grow([]plyState(nil), room+cacheLine)[:room+1]
	}
	for ply := range w.plies[:room+1] {
		if ply >= w.seats {
			w.plies[ply] = w.plies[ply-w.seats]
			continue
		}
		w.plies[ply] = plyState{history: int32(w.cursor.Player(ply) * squares), ours: w.cursor.Ours(ply)}
		if !shallow {
			w.findSides(ply)
			w.plies[ply].weight = seatWeights[ply]
		}
	}
	// Values are our coalition's, so the key must name it.
	w.plies[0].hash = p.Hash() ^ uint64(p.Coalition(p.Mover()))*0x9e3779b97f4a7c15
	w.plies[0].heads = w.plies[0].hash + plyWeight
}

// findSides notes the allies and the nearest opponent of the mover of a ply.
func (w *worker) findSides(ply int) {
	p, state := w.engine.root, &w.plies[ply]
	player, players, ours := w.cursor.Player(ply), len(p.Setup().Order), p.Coalition(p.Mover())
	head, nearest, wait := p.Head(player), infinity, uint8(0)
	for i := range players {
		other := (player + i) % players
		if !p.Alive(other) {
			continue
		}
		dx, dy := p.Head(other).X-head.X, p.Head(other).Y-head.Y
		distance := max(dx, -dx) + max(dy, -dy)
		if (p.Coalition(other) == ours) == state.ours {
			state.allies++
		} else if distance <= nearest {
			nearest, state.rival = distance, wait
		}
		wait++
	}
}

// poll sets and returns w.halted: the search is to stop, or a split that the
// worker is in has been settled. From then on values mean nothing, and none is
// stored.
func (w *worker) poll() bool {
	if w.unstoppable {
		return false
	}
	e := w.engine
	if w.clock != nil {
		w.clock.advance(w, 0)
	}
	w.polls++
	if w.polls%16 == 0 { // The time costs as much as a node.
		w.published.Store(w.stats.Nodes)
		if e.expired() {
			e.stop.Store(true)
		}
		if w.stats.Nodes > w.quota {
			w.attempt.cut.Store(true)
		}
	}
	w.halted = e.stop.Load() || w.within.settled()
	return w.halted
}
