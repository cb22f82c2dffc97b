package prover

import (
	"container/heap"
	"iter"
	"math/rand/v2"
	"time"
)

// Simulation runs a search's threads on one core, under a virtual clock. They run
// the real search, with its shared tree and table, and the one that is furthest behind
// goes next. So it predicts thread counts that the machine lacks, and one seed
// always gives the same interleaving. The times in a result are then virtual;
// time limits stay real.
//
// It leaves out all that makes a node slower beside other threads: memory
// bandwidth, shared caches and cores, and lower clock rates.
type Simulation struct {
	Seed  uint64
	Node  time.Duration // the cost of a node, with its floods
	Steal time.Duration // the cost of entering a step that other threads can see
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
	c := &virtualClock{machine: m, now: m.main.now, nodes: w.stats.Nodes}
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

// finish runs the helpers, whose question is over, to their ends.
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

// Elapsed returns how long the search has taken, really or virtually.
func (p *Prover) Elapsed() time.Duration {
	if p.machine == nil {
		return time.Since(p.game.Start)
	}
	p.main.clock.charge(p.main)
	return p.main.clock.now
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
