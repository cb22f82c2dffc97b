package search

import (
	"math"
	"sync"
	"time"

	"github.com/tron/tron/bitboard"
)

// Progress says how far a running search has got.
type Progress struct {
	Depth     int           // the depth in hand
	Low, High int           // the bounds on its value so far
	Best      bitboard.Move // the move that reaches Low
	Nodes     uint64        // of the whole search
	AllNodes  uint64        // with a journal, of all its runs and processes; otherwise the same
	Time      time.Duration

	// Left is a rough estimate of the time until this depth is done, from the growth
	// of the last two. It is 0 if there is none, or if the depth has outrun it.
	Left time.Duration
}

// Progress returns the state of [Engine.Search]. Any goroutine may call it at any time.
func (e *Engine) Progress() Progress {
	b := &e.progress
	b.mutex.Lock()
	defer b.mutex.Unlock()
	p := b.Progress
	if b.start.IsZero() {
		return p
	}
	for _, w := range b.workers {
		p.Nodes += w.published.Load()
	}
	p.Time = time.Since(b.start)
	p.AllNodes = p.Nodes
	if b.ledger != nil {
		p.AllNodes = b.ledger.nodes.Load()
	}
	done, left := float64(p.AllNodes-b.inherited), b.expected-float64(p.AllNodes)
	if done > 0 && left > 0 {
		p.Left = time.Duration(min(left/done*float64(p.Time), math.MaxInt64/2))
	}
	return p
}

// A progressBoard is where the root posts its state for other goroutines.
type progressBoard struct {
	mutex sync.Mutex
	Progress
	start     time.Time
	workers   []*worker
	ledger    *ledger
	inherited uint64  // the nodes of earlier runs
	expected  float64 // all the nodes by the end of this depth
}

func (b *progressBoard) open(e *Engine, start time.Time) {
	for _, w := range e.workers {
		w.published.Store(0)
	}
	b.mutex.Lock()
	defer b.mutex.Unlock()
	b.Progress, b.start, b.workers, b.expected = Progress{}, start, e.workers, 0
	b.ledger, b.inherited = e.ledger, 0
	if b.ledger != nil {
		b.inherited = b.ledger.nodes.Load()
	}
}

func (b *progressBoard) watch(workers []*worker) {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	b.workers = workers
}

// announce posts the start of a depth, after so many nodes.
func (r *root) announce(depth int, nodes uint64) {
	if r.moveOnly {
		return
	}
	if l := r.engine.ledger; l != nil {
		begun := l.nodesAt(depth)
		nodes = l.nodes.Load() - begun
	}
	free := r.engine.root.Free()
	b := &r.engine.progress
	b.mutex.Lock()
	defer b.mutex.Unlock()
	b.Progress, b.expected = Progress{Depth: depth, High: free.Count(), Best: r.best}, 0
	if r.lastCost > 0 {
		growth := max(float64(r.cost)/float64(r.lastCost), 1)
		b.expected = float64(nodes) + float64(r.cost)*math.Pow(growth, float64(depth-r.lastDepth)/float64(r.span))
	}
}

// report posts the bounds on the best of some moves.
func (r *root) report(best bitboard.Move, low, high int) {
	if r.moveOnly || r.sketching {
		return
	}
	b := &r.engine.progress
	b.mutex.Lock()
	defer b.mutex.Unlock()
	if low > b.Low {
		b.Low, b.Best = low, best
	}
	if !r.allMoves { // Otherwise the bounds are those of one move.
		b.High = min(b.High, high)
	}
}
