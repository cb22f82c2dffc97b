package search

import (
	"runtime"
	"time"

	"github.com/tron/tron/bitboard"
)

// callHelpers starts the other threads once a search has grown large enough to
// repay waking them, and reports whether they are running.
func (e *Engine) callHelpers(caller *worker) bool {
	if e.helping {
		return true
	}
	if caller.stats.Nodes < 1<<min(e.options.Tuning.SplitDepth, 12) {
		return false
	}
	for len(e.workers) < e.options.Threads {
		e.workers = append(e.workers, newWorker(e, len(e.workers)))
	}
	e.helping = true
	e.poolCounters()
	e.lesson.renew(caller)
	e.progress.watch(e.workers)
	for _, w := range e.workers[1:] {
		w.stats, w.idle = Stats{}, 0
		run := func() {
			w.room, w.pool = 0, e.pool
			w.help(nil)
		}
		if e.machine != nil {
			e.machine.start(w, run)
		} else {
			e.helpers.Go(run)
		}
	}
	return true
}

// beginAlone keeps the start of a depth of a narrow tree to the main thread. Such a
// tree rests on a strategy that each subtree hands on to the next. Helpers would begin
// without it, and most depths are over before they could help.
func (r *root) beginAlone() {
	nodes := uint64(1) << min(r.tuning.SplitDepth+6, 16)
	if r.narrow && r.cost < nodes {
		r.aloneUntil = r.stats.Nodes + nodes
	}
}

func (e *Engine) dismissHelpers() {
	if e.helping {
		e.stop.Store(true)
		if e.machine != nil {
			e.machine.finish()
		}
		e.helpers.Wait()
		e.helping, e.main.pool = false, nil
	}
}

// help searches other threads' moves. With a split, that is until every move
// of it is back, and only moves below it: those start from the worker's own
// position, and end before the split can. With nil it is until the search ends.
func (w *worker) help(own *split) {
	for w.waitsFor(own) {
		if s, seen := w.steal(own); s != nil {
			w.searchStolen(own, s, seen)
		}
	}
}

// steal waits until it has taken a move from a split, or has no more reason to.
func (w *worker) steal(own *split) (*split, splitState) {
	start := w.now()
	defer func() { w.idle += w.now().Sub(start) }()
	for misses := 1; w.waitsFor(own); misses++ {
		if s, seen := w.findOffer(own); s != nil && s.take(seen) {
			return s, seen
		}
		w.pause(misses)
	}
	return nil, 0
}

func (w *worker) waitsFor(own *split) bool {
	if own == nil {
		return !w.engine.stop.Load()
	}
	return splitState(own.state.Load()).running()
}

// pause spins at first, since work is seldom more than microseconds away, and
// then leaves the core to threads that have some.
func (w *worker) pause(misses int) {
	switch {
	case w.clock != nil:
		w.clock.wait(w, misses)
	case misses > 20_000:
		time.Sleep(100 * time.Microsecond)
	case misses%32 == 0:
		runtime.Gosched()
	}
}

// findOffer returns the best offer of a few other workers, and its state.
func (w *worker) findOffer(below *split) (best *split, seen splitState) {
	const (
		victims = 16 // more would only crowd their cache lines
		doubt   = 12 // how much smaller an unconfirmed offer counts as, in depth
	)
	workers, most := w.engine.workers, -doubt
	// One helper seldom lacks a confirmed offer, and loses half the machine on a wasted one.
	strict := len(workers) == 2
	for range min(victims, len(workers)-1) {
		if w.victim = (w.victim + 1) % len(workers); w.victim == w.id {
			w.victim = (w.victim + 1) % len(workers)
		}
		offers := workers[w.victim].offers
		for i := range offers.count.Load() {
			s := &offers.splits[i]
			state := splitState(s.state.Load())
			worth := state.depth()
			if state&confirmed == 0 && strict {
				continue
			}
			if state&confirmed == 0 {
				worth -= doubt
			}
			if worth > most && !state.moves().empty() && s.liveBelow(below) {
				best, seen, most = s, state, worth
			}
		}
	}
	return best, seen
}

// liveBelow reports whether s is still wanted and lies below top, if that is
// not nil. The splits may be reused during the walk; take then fails.
func (s *split) liveBelow(top *split) bool {
	for range MaxDepth { // reuse could even close a loop
		if s == top || s == nil || s.cut.Load() {
			return s == top
		}
		s = s.parent.Load()
	}
	return false
}

// searchStolen walks to a split's position, searches a move, and walks back.
func (w *worker) searchStolen(own, s *split, seen splitState) {
	w.stats.Steals++
	from, to := 0, s.ply
	if own != nil {
		from = own.ply
	}
	if own == nil {
		w.makeRoom(s.ply + s.depth)
		w.engine.lesson.teach(w)
	}
	for ply := from; ply < to; ply++ {
		m, depth := s.owner.plies[ply].move, s.depth+to-ply
		if m == bitboard.Out {
			w.leaveOpen(ply, depth)
		} else {
			w.enter(ply, depth, m)
		}
	}
	if w.clock != nil {
		w.clock.stole(w, to-from)
	}
	outer := w.budget.limit
	w.budget.limit = w.stats.Nodes + min(s.allowance, noLimit)
	w.weWin = !s.ours
	w.work(s, seen.moves().first())
	w.budget.limit = outer
	w.leave(from, to)
}

// makeRoom prepares an idle helper for lines of so many plies. It does not go by
// the search's limit, which a timed search seldom gets near.
func (w *worker) makeRoom(plies int) {
	if w.room < plies {
		w.prepare(min(plies+plies/2, w.engine.depth))
		w.lesson = 0
	}
}

// A lesson is the main thread's move ordering, as it hands it to the helpers.
//
// Which moves a search tries first decides the size of its proofs, and a helper
// that had only its own few subtrees to learn from could choose ones that are
// thousands of times as large. So helpers start from the ordering that the main thread
// has, and in a narrow tree they go back to it for every test at the root.
type lesson struct {
	ordering
	costs     [][costDepths]uint32
	style     style
	sketching bool
	number    int
}

// renew may be called only while no move is out with a helper.
func (l *lesson) renew(main *worker) {
	l.copyFrom(&main.ordering)
	l.costs = append(l.costs[:0], main.budget.costs...)
	l.style, l.sketching = main.style, main.sketching
	l.number++
}

func (l *lesson) teach(w *worker) {
	if w.lesson != l.number {
		w.lesson = l.number
		if l.style.narrow || w.stats.Nodes == 0 {
			w.ordering.copyFrom(&l.ordering)
			copy(w.budget.costs, l.costs)
		}
		w.style = l.style
		w.setSketching(l.sketching)
	}
}

func (r *root) shareOrdering() {
	if r.engine.helping {
		r.engine.lesson.renew(r.worker)
	}
}
