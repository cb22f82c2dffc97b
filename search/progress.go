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
	if done := float64(p.Nodes); done > 0 && b.expected > done {
		p.Left = time.Duration(min((b.expected/done-1)*float64(p.Time), math.MaxInt64/2))
	}
	return p
}

// A progressBoard is where the root posts its state for other goroutines.
type progressBoard struct {
	mutex sync.Mutex
	Progress
	start    time.Time
	workers  []*worker
	expected float64 // the nodes by the end of this depth
}

func (b *progressBoard) open(e *Engine, start time.Time) {
	for _, w := range e.workers {
		w.published.Store(0)
	}
	b.mutex.Lock()
	defer b.mutex.Unlock()
	b.Progress, b.start, b.workers, b.expected = Progress{}, start, e.workers, 0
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
	if r.moveOnly {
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
