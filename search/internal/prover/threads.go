package prover

import (
	"sync"
	"time"
)

// A crew is the helpers. They join a question once it has grown large enough to repay
// waking them, and leave when it is answered.
//
// Which moves a search tries first decides the size of its proofs. A helper that had only
// its own subtrees to learn from could choose ones that are thousands of times as large.
// So for each question the helpers start from what the main thread has learnt.
type crew struct {
	called  bool // for the question in hand
	lesson  learnt
	running sync.WaitGroup
	since   time.Duration // when they were called
	busy    time.Duration // for which they have worked in this search
}

// A question must have taken so many polls before helpers are called. By then the main
// thread has mostly found the strategy that they should all follow.
const pollsAlone = 16

// callHelpers starts the other threads on the main thread's question, if it is time.
func (p *Prover) callHelpers() {
	c, main := &p.crew, p.main
	if c.called || p.options.Threads == 1 || main.stats.Nodes-main.path.stages[0].since < pollsAlone*p.pollNodes {
		return
	}
	c.called, c.since = true, p.Elapsed()
	c.lesson.copyFrom(&main.learnt)
	q, tree, listener := p.question, main.path.tree, main.listener
	debt := main.haunting.paidAt - int64(main.stats.Nodes)
	for _, w := range p.hire(q.Depth) {
		help := func() {
			w.learnt.copyFrom(&c.lesson)
			w.prepare(q.Depth | 31) // To make room anew at each depth would leave much garbage.
			w.haunting.paidAt = debt + int64(w.stats.Nodes)
			w.answer(q, tree, listener)
		}
		if p.machine != nil {
			p.machine.start(w, help)
		} else {
			c.running.Go(help)
		}
	}
}

// hire returns the helpers for a question. Each needs memory for every ply, so a line of
// hundreds of moves gets fewer. Only a narrow tree is that deep, and has little to share.
func (p *Prover) hire(depth int) []*worker {
	const pliesEach = 128
	count := min(p.options.Threads, max(p.options.Threads, 64)*pliesEach/depth)
	p.mutex.Lock()
	defer p.mutex.Unlock()
	for len(p.workers) < count {
		if len(p.workers) == len(p.everyone) {
			p.everyone = append(p.everyone, newWorker(p))
		}
		p.workers = p.everyone[:len(p.workers)+1]
		p.workers[len(p.workers)-1].resetCounts()
	}
	return p.workers[1:count]
}

// dismissHelpers waits until the helpers have seen that the question is over.
func (p *Prover) dismissHelpers() {
	c := &p.crew
	if !c.called {
		return
	}
	if p.machine != nil {
		p.machine.finish()
	}
	c.running.Wait()
	c.called = false
	c.busy += p.Elapsed() - c.since
}

func (w *worker) resetCounts() {
	w.stats, w.stores, w.nextPoll, w.audit = Stats{}, 0, 0, newAudit(w.prover.game.Audit)
	if w.nodes.Load() != 0 { // far cheaper than a store
		w.nodes.Store(0)
	}
}

// pollDepth is the least depth at which a search looks for a reason to stop.
// Shallower trees take microseconds.
const pollDepth = 8

// poll does what need not be done at every node. It sets and returns w.halted.
func (w *worker) poll() bool {
	p := w.prover
	w.nextPoll = w.stats.Nodes + p.pollNodes
	w.nodes.Store(w.stats.Nodes)
	if w.clock != nil {
		w.clock.advance(w, 0)
	}
	if p.expired() {
		p.stopped.Store(true)
	}
	if w == p.main {
		p.fitTable()
	}
	if w.path.tree != nil {
		w.show()
	}
	if w == p.main && w.path.tree != nil && w.tuning.SplitDepth != Off {
		p.callHelpers()
	}
	w.halted = w.unwanted()
	return w.halted
}

func (w *worker) unwanted() bool { return w.prover.stopped.Load() || w.path.overtaken() }
