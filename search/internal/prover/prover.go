package prover

import (
	"sync"
	"sync/atomic"
	"time"

	"github.com/tron/tron/bitboard"
	"github.com/tron/tron/search/internal/table"
)

// Options set up a [Prover]. They must have been checked, and have their defaults filled in.
type Options struct {
	Threads    int
	TableBytes int
	Kernel     bitboard.Kernel
	Tuning     Tuning
	Simulation *Simulation
}

// A Game is what one search is about, and when it must stop.
type Game struct {
	Root     *bitboard.Position
	Scoring  bitboard.Scoring
	Start    time.Time
	Deadline time.Time // zero for none
	Nodes    uint64    // 0 for no limit
	Done     <-chan struct{}
	Audit    func(Cut) // may be nil
}

// A Prover answers questions about one game after another. It holds no goroutine between questions.
type Prover struct {
	options   Options
	pollNodes uint64 // between two polls
	table     table.Table
	main      *worker   // runs on the caller's goroutine
	everyone  []*worker // main first; the helpers are made when first needed

	mutex   sync.Mutex
	workers []*worker // those that have taken part in this search

	game     Game
	room     int // for lines of so many plies
	question Question
	stopped  atomic.Bool
	crew     crew
	machine  *virtualMachine // only in a simulation
}

// New returns a prover, or an error if there is no memory for its table.
func New(options Options) (*Prover, error) {
	p := &Prover{options: options}
	// Lowering the depth of sharing also makes all its steps smaller, so that checks reach it in small trees.
	p.pollNodes = 1 << min(max(p.shareDepth()-2, 0), 10)
	p.main = newWorker(p)
	p.everyone = []*worker{p.main}
	p.workers = p.everyone
	var err error
	p.table, err = table.New(p, options.TableBytes)
	return p, err
}

// DefaultSplitDepth is also the depth from which processes share moves when threads do not.
const DefaultSplitDepth = 10

func (p *Prover) shareDepth() int {
	if p.options.Tuning.SplitDepth == Off {
		return DefaultSplitDepth
	}
	return p.options.Tuning.SplitDepth
}

// Clear makes the prover forget all that earlier searches taught it.
func (p *Prover) Clear() {
	p.table.Clear()
	p.main.learnt.clear()
}

// Begin starts a search.
func (p *Prover) Begin(g Game) {
	p.game, p.room, p.crew.busy = g, 0, 0
	if p.stopped.Load() { // far cheaper than a store
		p.stopped.Store(false)
	}
	p.main.resetCounts()
	if len(p.workers) > 1 {
		p.mutex.Lock()
		p.workers = p.workers[:1]
		p.mutex.Unlock()
	}
	if p.options.Simulation != nil {
		p.machine = newVirtualMachine(*p.options.Simulation, p.main)
	}
}

// makeRoom prepares the main thread for a depth. It does not go by the search's limit,
// which a timed search seldom gets near.
func (p *Prover) makeRoom(depth int) {
	if depth > p.room {
		p.room = depth
		p.main.prepare(depth)
		p.table.Age()
	}
}

// Turn returns the position after a line, in a search of some depth.
func (p *Prover) Turn(line bitboard.Line, depth int) Turn {
	p.makeRoom(depth)
	w := p.main
	ply := w.walk(line)
	t := Turn{noMoves, w.frames[ply].ours}
	if ply < depth && ply == len(line) {
		t.Moves = w.learnt.history.order(w.place(ply), w.cursor.Exits(w.cursor.Head(ply)))
		if t.Moves.Empty() && w.margin {
			t.Moves = Only(bitboard.Out)
		}
	}
	if depth-ply > ShallowDepth && p.table.InUse() {
		t.Moves = t.Moves.StartingWith(w.recall(ply, depth-ply).move)
	}
	w.cursor.Retreat(0, ply)
	return t
}

// Known returns what is known of the value after a line without any search, which is nothing.
func (p *Prover) Known(bitboard.Line, int) Bounds { return Unknown }

// Prove returns bounds that settle a question, unless the search is stopped first.
func (p *Prover) Prove(q Question) Bounds {
	if q.Shallow() {
		p.makeRoom(q.Depth)
		return p.main.answerShallow(&q)
	}
	var tree *Tree
	if p.options.Threads > 1 && p.options.Tuning.SplitDepth != Off {
		tree = new(Tree)
	}
	return p.ProveIn(tree, q, nil)
}

// ProveIn is Prove for a question that is not shallow, in a tree that others add to or in
// none. It also gives up if the tree is disturbed.
func (p *Prover) ProveIn(tree *Tree, q Question, listener Listener) Bounds {
	p.makeRoom(q.Depth)
	w := p.main
	if q.Beta <= 0 && !w.margin { // No territory is less.
		return Bounds{0, Infinity}
	}
	p.question = q.shortened()
	p.fitTable()
	bound := w.answer(p.question, tree, listener)
	p.dismissHelpers()
	if tree != nil && tree.root.settled() {
		bound = tree.root.bound()
	} else if w.halted {
		return Unknown
	}
	return BoundsOf(q.lengthened(bound), q.Beta)
}

// Stopped reports whether the search has been seen to be out of time.
func (p *Prover) Stopped() bool { return p.stopped.Load() }

// Spent reports whether the search has used up its nodes.
func (p *Prover) Spent() bool { return p.game.Nodes > 0 && p.Total().Nodes >= p.game.Nodes }

// expired reports whether the context, the time or the nodes have ended.
func (p *Prover) expired() bool {
	if p.game.Nodes > 0 && p.Nodes() >= p.game.Nodes {
		return true
	}
	select {
	case <-p.game.Done:
		return true
	default:
		return !p.game.Deadline.IsZero() && time.Until(p.game.Deadline) <= 0
	}
}

// Nodes returns about how many the search has visited. Any goroutine may call it at any time.
func (p *Prover) Nodes() (nodes uint64) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	for _, w := range p.workers {
		nodes += w.nodes.Load()
	}
	return nodes
}

// Total returns the counts of the search so far.
func (p *Prover) Total() (sum Stats) {
	for _, w := range p.workers {
		sum.Add(w.stats)
	}
	return sum
}

// Threads returns the counts of each thread that has taken part in the search.
func (p *Prover) Threads() (all []Stats) {
	for i, w := range p.workers {
		all = append(all, w.stats)
		if i > 0 {
			all[i].Idle = p.Elapsed() - p.crew.busy
		}
	}
	return all
}
