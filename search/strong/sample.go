package strong

import (
	"time"
	"unsafe"

	"github.com/tron/tron/bitboard"
	"github.com/tron/tron/search/strong/internal/learned"
)

// leastTreeBytes is the room that a tree has even where there is no table.
const leastTreeBytes = 1 << 20

// mostTreeNodes keeps indices and counts of visits far within their 32 bits.
const mostTreeNodes = 1 << 26

const nodeBytes = int(unsafe.Sizeof(node{}))

// spareNodes is room for what a thread adds in the sample that fills the tree.
const spareNodes = 1 << 10

// treeNodes returns how many nodes a tree may have beside a table of the given size.
func treeNodes(tableBytes int) int {
	return min(max(tableBytes, leastTreeBytes)/nodeBytes, mostTreeNodes)
}

// sampleTree searches three or four players under CodinGame's rules, by Monte Carlo tree search
// with the learned value in place of playouts. Its depth is the length of the line that it expects.
func (e *Engine) sampleTree(p *bitboard.Position, q Query, bystanders uint32, start time.Time) (r Result) {
	t, main := &e.tree, e.workers[0]
	t.plant(p.Mover(), e.weights)
	main.position, main.bystanders, main.round = p.Clone(), bystanders, p.Living()
	defer e.finish(&r)
	for helping, deepest := q.Nodes > 0, 0; ; {
		t.Lock()
		main.sample(t, 0)
		ended := main.halted || !t.grows(e.treeNodes) || t.nodes[0].count == 1
		if ended || q.Depth > 0 || q.OnDepth != nil {
			r = main.expected(t)
		}
		t.Unlock()
		if r.Depth > deepest && q.OnDepth != nil {
			deepest = r.Depth
			r.Nodes, r.Time = main.nodes, time.Since(start)
			q.OnDepth(r)
		}
		if ended || q.Depth > 0 && (r.Depth >= q.Depth || r.EndsIn != 0) {
			return r
		}
		if !helping && main.nodes >= sampleHelpFrom {
			helping = true
			e.helpSample(p, bystanders)
		}
	}
}

// sampleHelpFrom is the number of nodes after which a tree has lines enough for more threads.
const sampleHelpFrom = 64

func (e *Engine) helpSample(p *bitboard.Position, bystanders uint32) {
	for _, w := range e.workers[1:] {
		e.helpers.Go(func() {
			w.limits, w.halted = &e.limits, e.limits.stop.Load()
			w.judge.reset(p, e.weights)
			w.position, w.bystanders, w.round = p.Clone(), bystanders, p.Living()
			for grows := true; grows && !w.halted; {
				e.tree.Lock()
				w.sample(&e.tree, 0)
				grows = e.tree.grows(e.treeNodes)
				e.tree.Unlock()
			}
		})
	}
}

// grows reports whether more samples can add to the tree.
func (t *tree) grows(mostNodes int) bool {
	return !t.nodes[0].solved && len(t.nodes) < mostNodes
}

// sample follows one line from a node to a leaf, expands that, and renews the outlooks on the
// way back. The caller holds the tree's lock. A visit is counted on the way down, so that other threads go elsewhere.
func (w *worker) sample(t *tree, at int32) {
	p := w.position
	t.nodes[at].visits++
	if t.nodes[at].solved {
		return
	}
	if t.nodes[at].count > 0 || !w.expand(t, at) {
		child := t.choose(&t.nodes[at], p.Mover())
		p.Make(t.nodes[child].move)
		w.sample(t, child)
		p.Unmake()
	}
	t.backUp(&t.nodes[at], p.Mover(), p.Living())
}

// expand gives a leaf its children. It rates them, and reports so, only if the mover has a choice.
// Until a trail vanishes, the players that cannot get to us are given none.
func (w *worker) expand(t *tree, leaf int32) (rated bool) {
	p := w.position
	moves := p.Moves()
	if moves.Len() < 2 || w.bystanders>>p.Mover()&1 != 0 && p.Living() == w.round {
		only := node{outlook: t.nodes[leaf].outlook, move: idleMove(p)}
		if moves == 0 && (p.Mover() == t.us || p.Living() == 2) {
			only.outlook, only.solved = w.outlookAfter(bitboard.Out), true
		}
		t.attach(leaf, []node{only})
		return false
	}
	t.Unlock()
	children := make([]node, 0, 4)
	for m := range moves.All() {
		children = append(children, node{outlook: w.outlookAfter(m), visits: 1, move: m})
	}
	t.Lock()
	t.attach(leaf, children)
	return true
}

func (w *worker) outlookAfter(m bitboard.Move) learned.Outlook {
	w.tick()
	w.position.Make(m)
	defer w.position.Unmake()
	return w.evaluator.Outlook(w.position)
}

// expected returns the line on which each player makes its best move, and our prospects.
func (w *worker) expected(t *tree) Result {
	p, root := w.position, &t.nodes[0]
	first := t.best(root, t.us)
	r := Result{Best: first.move, Method: searched, Value: oddsValue(first.outlook.First[t.us])}
	last := root
	for last.count > 0 {
		last = t.best(last, p.Mover())
		r.PV = append(r.PV, last.move)
		p.Make(last.move)
	}
	r.Depth = len(r.PV)
	if last.solved {
		r.Value, r.EndsIn = 0, r.Depth
		if !p.Alive(t.us) {
			r.EndsIn = -r.Depth
		}
	}
	for range r.PV {
		p.Unmake()
	}
	return r
}
