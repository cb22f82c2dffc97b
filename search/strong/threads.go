package strong

import (
	"time"

	"github.com/tron/tron/bitboard"
)

// helpFrom is the number of nodes after which a search is worth more threads.
const helpFrom = 1000

// growthPerProbe is a generous guess at the time that the table takes to make room for one more look-up.
const growthPerProbe = 200 * time.Nanosecond

// search deepens on all threads, by Lazy SMP. The helpers search the same position, some
// of them deeper, and what they find reaches the first through the table.
func (e *Engine) search(p *bitboard.Position, q Query, bystanders uint32, start time.Time) (r Result) {
	main, helping := e.workers[0], false
	prepare := func(w *worker) {
		w.position, w.bystanders = p.Clone(), bystanders
		w.salt = (uint64(w.ours)<<16 | uint64(w.rules)<<8 | uint64(p.Living())) * 0x9e3779b97f4a7c15
		w.round = min(p.Living(), 4) // a longer one might never be finished
		w.history.fit(p.Setup())
	}
	defer e.finish(&r)
	e.table.Age()
	e.table.Fit(0)
	prepare(main)
	return main.deepen(1, q.Depth, func(r Result) {
		if r.Nodes, r.Time = main.nodes, time.Since(start); q.OnDepth != nil {
			q.OnDepth(r)
		}
		// Fresh pages take time. The table grows with the search, and not near its end.
		probes := 2 * main.nodes
		if q.Nodes == 0 {
			probes *= uint64(len(e.workers))
		}
		left := e.limits.timeLeft()
		probes = min(probes, uint64(left/growthPerProbe))
		if e.table.Crowded(probes) && left > r.Time {
			e.dismiss()
			e.table.Fit(2 * probes)
			helping = false
		}
		if helping || main.nodes < helpFrom || q.Nodes > 0 {
			return
		}
		helping = true
		for i, w := range e.workers[1:] {
			e.helpers.Go(func() {
				w.limits, w.halted = &e.limits, e.limits.stop.Load()
				if !w.halted {
					w.judge.reset(p, e.weights)
					prepare(w)
					w.deepen(r.Depth/w.round+1+(i+1)%2, q.Depth, nil)
				}
			})
		}
	})
}

// dismiss stops the helpers, and waits for them.
func (e *Engine) dismiss() {
	e.limits.stop.Store(true)
	e.helpers.Wait()
	e.limits.stop.Store(false)
}

// finish dismisses the helpers, and gives the result the nodes of all threads.
func (e *Engine) finish(r *Result) {
	e.dismiss()
	r.Nodes = 0
	for _, w := range e.workers {
		r.Nodes, w.nodes = r.Nodes+w.nodes, 0
	}
}
