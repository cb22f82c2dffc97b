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
	Best      bitboard.Move // the move that is sure of the mover's bound, or else the last depth's
	Nodes     uint64        // of the whole search
	AllNodes  uint64        // with a journal, of all its runs and processes; otherwise the same
	Time      time.Duration

	// Left is a rough estimate of the time until this depth is done, from the growth
	// of the last two. It is 0 if there is none, or if the depth has outrun it.
	Left time.Duration
}

// Progress returns the state of [Engine.Search]. Any goroutine may call it at any time.
func (e *Engine) Progress() Progress {
	b := &e.board
	b.mutex.Lock()
	defer b.mutex.Unlock()
	p := b.Progress
	if p.Depth == 0 {
		return p
	}
	p.Nodes, p.Time = e.prover.Nodes(), time.Since(b.start)
	p.AllNodes = p.Nodes + b.others()
	p.Left = max(time.Until(b.due), 0)
	return p
}

// A board is where a search posts its state for other goroutines.
type board struct {
	mutex sync.Mutex
	Progress
	others     func() uint64 // the nodes of other runs and processes
	start      time.Time
	begun, due time.Time     // the depth in hand
	took       time.Duration // the depth before that
	stride     int           // from that one to the depth in hand
}

func (b *board) open(start time.Time, others func() uint64) {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	b.Progress, b.others, b.start, b.took = Progress{}, others, start, 0
}

// announce posts the start of a depth.
func (b *board) announce(next Progress) {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	now, stride := time.Now(), next.Depth-b.Depth
	took, expected := now.Sub(b.begun), 0.0
	if b.Depth == 0 {
		took = 0
	}
	if b.took > 0 {
		// A move hardly ever more than doubles the cost. More is seen after a depth that notes have answered.
		growth := min(max(float64(took)/float64(b.took), 1), math.Exp2(float64(b.stride)))
		expected = float64(took) * math.Pow(growth, float64(stride)/float64(b.stride))
	}
	b.Progress, b.took, b.stride = next, took, stride
	b.begun, b.due = now, now.Add(time.Duration(min(expected, math.MaxInt64/2)))
}

// narrow posts bounds on the value of the depth in hand.
func (b *board) narrow(best bitboard.Move, ours bool, low, high int) {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	if ours && low > b.Low || !ours && high < b.High {
		b.Best = best
	}
	b.Low, b.High = max(b.Low, low), min(b.High, high)
}

// widest returns the progress at the start of a depth, with the bounds that any value has.
func widest(p *bitboard.Position, v Valuation, depth int, best bitboard.Move) Progress {
	if v == Margin {
		return Progress{Depth: depth, Low: -Win, High: Win, Best: best}
	}
	free := p.Free()
	return Progress{Depth: depth, High: free.Count(), Best: best}
}
