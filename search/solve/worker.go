package solve

import (
	"context"
	"sync/atomic"
	"time"
)

// An attempt is one try at a proof, by one thread or several.
type attempt struct {
	ctx      context.Context
	deadline time.Time // zero for none
	budget   uint64    // of nodes for each thread
	threads  int
	table    table
	claims   *claims
	ledger   *ledger            // nil without a journal
	earlier  uint64             // the nodes of each thread in the attempts before
	progress func(nodes uint64) // called by the first thread only

	stop atomic.Bool
}

// A worker is one thread of an attempt.
type worker[S set[S]] struct {
	*attempt
	NoBounds bool
	first    bool

	heads    [round]S
	sides    [round]side
	others   uint32 // the seats of side 1
	mirrored S      // moves of the root that are mirror images of others

	nodes, nextPoll uint64
	halted          bool   // what is being proved is no longer wanted
	path            []key  // of the large positions that it is in
	overtaken       key    // a position on its path that another thread has settled, or a move to give up
	verdict         int    // what the table says of that position
	held            []key  // the moves on its path that it has claimed
	reported        uint64 // its nodes when it last told other processes of its claims

	// Room to work in.
	reach    [round]S
	most     [round]int // moves that each seat can still make, at most
	chambers chambers
}

// visit counts a node, and reports whether the worker has halted.
func (w *worker[S]) visit() bool {
	if w.nodes++; w.nodes >= w.nextPoll {
		w.poll()
	}
	return w.halted
}

// pollEvery is the number of nodes that take a fraction of a millisecond.
func (w *worker[S]) pollEvery() uint64 { return max(128/cost[S](), 1) }

// cost is about how many nodes on the smallest frame take as long as one on S's.
func cost[S set[S]]() uint64 {
	side := uint64((*new(S)).side())
	return side * side * side / 1000
}

func (w *worker[S]) poll() {
	w.nextPoll = w.nodes + w.pollEvery()
	if w.nodes >= w.budget || w.ctx.Err() != nil || !w.deadline.IsZero() && time.Until(w.deadline) <= 0 {
		w.stop.Store(true)
	}
	if w.stop.Load() {
		w.halted, w.overtaken = true, key{}
		return
	}
	if w.first && w.progress != nil {
		w.progress(w.nodes * uint64(w.threads))
	}
	news := w.threads > 1
	if w.ledger != nil && !w.halted {
		news = w.first && w.ledger.teach(w.table) || news
		w.exchange()
	}
	if !news || w.halted {
		return
	}
	for _, k := range w.path {
		if known := w.table.load(k); known.low == known.high {
			w.halted, w.overtaken, w.verdict = true, k, known.low
			return
		}
	}
}

// claims say which moves some thread is on. They only steer the threads, so a
// collision costs time at worst.
type claims [1 << 12]claim

type claim struct {
	atomic.Uint64
	_ [56]byte
}

// take claims a move, or returns nil if another thread has.
func (c *claims) take(move key) *claim {
	slot := &c[move.a%uint64(len(c))]
	if slot.Load() == move.b {
		return nil
	}
	slot.Store(move.b)
	return slot
}
