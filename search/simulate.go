package search

import (
	"container/heap"
	"iter"
	"math/rand/v2"
	"time"
)

// Simulation runs an engine's threads on one core, under a virtual clock. They run
// the real search, splits, steals and table, and the one that is furthest behind
// goes next. So it predicts thread counts that the machine lacks, and one seed
// always gives the same interleaving. The times in a [Result] are then virtual;
// time limits stay real.
//
// It leaves out all that makes a node slower beside other threads: memory
// bandwidth, shared caches and cores, and lower clock rates.
type Simulation struct {
	Seed  uint64
	Node  time.Duration // the cost of a node, with its floods
	Steal time.Duration // the cost of finding and taking another thread's move
}

// A virtualMachine runs the helpers as coroutines of the main thread.
type virtualMachine struct {
	Simulation
	random  *rand.Rand
	main    *virtualClock
	waiting clockQueue // the helpers that are not running
}

// A virtualClock is one thread's time.
type virtualClock struct {
	machine *virtualMachine
	now     time.Duration
	nodes   uint64 // that it has been charged for

	// The main thread has neither of these.
	resume  func() (struct{}, bool)
	suspend func(struct{}) bool
}

func newVirtualMachine(s Simulation, main *worker) *virtualMachine {
	m := &virtualMachine{Simulation: s, random: rand.New(rand.NewPCG(s.Seed, 0))}
	m.main = &virtualClock{machine: m}
	main.clock = m.main
	return m
}

// start is the go statement of a simulation.
func (m *virtualMachine) start(w *worker, run func()) {
	c := &virtualClock{machine: m, now: m.main.now}
	c.resume, _ = iter.Pull(func(suspend func(struct{}) bool) {
		c.suspend = suspend
		run()
	})
	w.clock = c
	heap.Push(&m.waiting, c)
}

// runUntil runs the helpers until none is behind a time.
func (m *virtualMachine) runUntil(now time.Duration) {
	for len(m.waiting) > 0 && m.waiting[0].now < now {
		c := heap.Pop(&m.waiting).(*virtualClock)
		_, running := c.resume()
		if running {
			heap.Push(&m.waiting, c)
		}
	}
}

// finish runs the helpers, which have been told to stop, to their ends.
func (m *virtualMachine) finish() { m.runUntil(1<<63 - 1) }

// charge adds the time of a worker's latest nodes. They vary by up to an eighth
// either way, which is where the seed comes in.
func (c *virtualClock) charge(w *worker) {
	cost := time.Duration(w.stats.Nodes-c.nodes) * c.machine.Node
	c.nodes = w.stats.Nodes
	c.now += cost - cost/8 + time.Duration(c.machine.random.Int64N(int64(cost/4)+1))
}

// advance charges a worker's nodes and some extra time, and lets those that are now behind catch up.
func (c *virtualClock) advance(w *worker, extra time.Duration) {
	m := c.machine
	c.charge(w)
	c.now += extra
	switch {
	case c == m.main:
		m.runUntil(c.now)
	case c.now >= m.main.now || len(m.waiting) > 0 && c.now > m.waiting[0].now:
		c.suspend(struct{}{})
	}
}

// wait charges a look at other threads' offers that found nothing. A thread that
// has long been idle looks less often, as a real one does.
func (c *virtualClock) wait(w *worker, misses int) {
	look := max(c.machine.Steal/2, c.machine.Node)
	c.advance(w, look*time.Duration(min(1+misses/32, 64)))
}

// stole charges a steal, and the moves from the thief's position to the split's.
func (c *virtualClock) stole(w *worker, plies int) {
	c.advance(w, c.machine.Steal+time.Duration(plies)*c.machine.Node/4)
}

// now returns the worker's time, real or virtual.
func (w *worker) now() time.Time {
	if w.clock != nil {
		return time.Time{}.Add(w.clock.now)
	}
	return time.Now()
}

// since returns how long the search has taken, really or virtually.
func (e *Engine) since(start time.Time) time.Duration {
	if e.machine == nil {
		return time.Since(start)
	}
	e.main.clock.charge(e.main)
	return e.main.clock.now
}

// A clockQueue is a heap with the earliest clock first.
type clockQueue []*virtualClock

func (q clockQueue) Len() int           { return len(q) }
func (q clockQueue) Less(i, j int) bool { return q[i].now < q[j].now }
func (q clockQueue) Swap(i, j int)      { q[i], q[j] = q[j], q[i] }
func (q *clockQueue) Push(c any)        { *q = append(*q, c.(*virtualClock)) }

func (q *clockQueue) Pop() any {
	last := (*q)[len(*q)-1]
	*q = (*q)[:len(*q)-1]
	return last
}
