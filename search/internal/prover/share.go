package prover

import "github.com/tron/tron/bitboard"

// Transpositions are rare in Tron, so threads that shared only a table would repeat
// each other. They divide the tree instead, much as ABDADA does.
//
// Every thread searches the whole question from its start. A step that has taken a while
// is shown in the question's [Tree], and so is its result. Where one move should cut, a
// thread follows whoever is there. Where all are needed, it takes one that nobody is on,
// and joins the others only when none is left. When a step that it is in has been settled,
// it returns from there with that result. So nobody owns a position, and nobody waits.
//
// Other processes, and earlier runs, take part by adding to the same tree.
//
// The answer cannot depend on any of this. A branch holds only what one search of its step
// has returned, whole, and a position is settled by its moves in whatever order they come.

// A Listener is told of the large parts of the work, from any thread.
type Listener interface {
	// Claimed says that some steps are under way. Nodes are the thread's since it last
	// told of any. The listener may ask what the thread has learnt.
	Claimed(steps []Step, nodes uint64, lesson func() []byte)

	// Settled says that steps which were claimed are done.
	Settled(steps []Step, bound int, nodes uint64)

	Stored(Result)
}

// A path is the steps that a worker is in. The first stage stands for the question itself.
type path struct {
	tree   *Tree // nil if nothing is shared
	stages []stage
	told   uint64 // the worker's nodes when it last told the listener
}

type stage struct {
	step   Step
	since  uint64  // the worker's nodes at its start
	branch *branch // nil until it is shown
}

func (p *path) start(tree *Tree, nodes uint64) {
	p.tree, p.told = tree, nodes
	p.stages = append(p.stages[:0], stage{since: nodes})
	if tree != nil {
		p.stages[0].branch = &tree.root
		tree.root.visitors.Add(1)
	}
}

// here returns the branch of the position in hand, or nil if it has none.
func (p *path) here() *branch { return p.stages[len(p.stages)-1].branch }

// pick returns the move to take next.
func (p *path) pick(moves MoveList, favoured bool) bitboard.Move {
	here := p.here()
	if here == nil {
		return moves.First()
	}
	best, least := moves.First(), Infinity
	for ; !moves.Empty(); moves = moves.Rest() {
		b := here.child(Step(moves.First()))
		if b.settled() {
			return moves.First()
		}
		if cost := b.crowding(favoured); cost < least {
			best, least = moves.First(), cost
		}
	}
	return best
}

// crowding ranks a move that is not settled. The lowest is taken first.
func (b *branch) crowding(favoured bool) int {
	if b == nil {
		return 0
	}
	visitors := int(b.visitors.Load())
	if b.theirs.Load() {
		visitors += 2
	}
	if favoured { // If this move cuts, work on any other is lost.
		return -1 - visitors
	}
	return 2*visitors - 1
}

// tried reports whether somebody is at a try at a relaxed game here, or has gone past it.
// The tries come first, and those with higher numbers before the others.
func (p *path) tried(s Step) (begun, passed bool) {
	here := p.here()
	if here == nil {
		return false, false
	}
	for later := range s {
		if here.child(later) != nil {
			return false, true
		}
	}
	return here.child(s) != nil, false
}

// take returns what search does for the position after a step, by its own work or by others'.
func (w *worker) take(ply, depth int, s Step, weWin bool) int {
	if depth < w.shareFrom {
		return w.step(ply, depth, s, weWin)
	}
	here := w.path.here()
	b := here.child(s)
	if b.settled() {
		w.stolen(ply, depth, s, b)
		return b.bound()
	}
	if b == nil && here != nil && here.visitors.Load() > 1 {
		b = here.grow(s) // The others here would take the same step.
	}
	if b != nil {
		w.visit(b)
	}
	w.path.stages = append(w.path.stages, stage{s, w.stats.Nodes, b})
	return w.finish(w.step(ply, depth, s, weWin))
}

func (w *worker) step(ply, depth int, s Step, weWin bool) int {
	switch s {
	case Roam:
		return w.beginRoaming(ply, depth)
	case Haunt:
		return w.haunt(ply, depth)
	}
	return w.try(ply, depth, bitboard.Move(s), weWin)
}

func (w *worker) visit(b *branch) {
	b.visitors.Add(1)
	w.stats.Splits++
	if w.clock != nil {
		w.clock.advance(w, w.clock.machine.Steal)
	}
}

// finish leaves the last stage with the result of its search, or with another's if that came first.
func (w *worker) finish(bound int) int {
	p, b := &w.path, w.path.here()
	last := len(p.stages) - 1
	if b == nil {
		p.stages = p.stages[:last]
		return bound
	}
	b.visitors.Add(-1)
	if !w.halted && b.settle(bound) && w.listener != nil && b.ours.Load() {
		w.listener.Settled(p.steps(last), bound, p.untold(w.stats.Nodes))
	}
	p.stages = p.stages[:last]
	if w.halted && b.settled() {
		w.stats.Steals++
		w.halted = w.unwanted()
		return b.bound()
	}
	return bound
}

// show adds the steps that have taken a while to the tree, and claims the large ones.
func (w *worker) show() {
	p, age, claimed := &w.path, w.prover.pollNodes, 0
	for i := 1; i < len(p.stages) && w.stats.Nodes-p.stages[i].since >= age; i++ {
		s := &p.stages[i]
		if s.branch == nil {
			s.branch = p.stages[i-1].branch.grow(s.step)
			w.visit(s.branch)
		}
		if w.listener != nil && w.stats.Nodes-s.since >= w.grain() && !s.branch.ours.Swap(true) {
			claimed = i
		}
	}
	if claimed > 0 {
		w.listener.Claimed(p.steps(claimed), p.untold(w.stats.Nodes), w.learnt.encode)
	}
}

// grain returns the nodes from which a step is worth telling of. That is a few milliseconds
// at first. It grows with the work, so that a night leaves few more notes than a minute does.
func (w *worker) grain() uint64 {
	return max(32*w.prover.pollNodes, w.stats.Nodes*uint64(w.prover.options.Threads)/16384)
}

// overtaken reports whether somebody else has settled a step of the path, or the tree is disturbed.
func (p *path) overtaken() bool {
	for i := 0; i < len(p.stages) && p.stages[i].branch != nil; i++ {
		if p.stages[i].branch.settled() {
			return true
		}
	}
	return p.tree != nil && p.tree.disturbed.Load()
}

// steps returns the steps up to a stage.
func (p *path) steps(last int) (steps []Step) {
	for _, s := range p.stages[1 : last+1] {
		steps = append(steps, s.step)
	}
	return steps
}

func (p *path) untold(nodes uint64) (untold uint64) {
	untold, p.told = nodes-p.told, nodes
	return untold
}
