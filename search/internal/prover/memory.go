package prover

import (
	"github.com/tron/tron/bitboard"
	"github.com/tron/tron/search/internal/table"
)

// The transposition table carries bounds and moves from one question to the next. True
// transpositions are rare in Tron, because every line leaves its own trail.
//
// A key covers all that a bound depends on: the root, whose side we are, the cells that
// have been entered, the heads, who roams since when, who is a ghost, and the depth. So a bound that is
// found under a position's key is true of that position, whoever stored it.

// An entry is what is known of a position at one depth.
type entry struct {
	Bounds
	move bitboard.Move // that has cut, or Out
}

var blank = entry{Unknown, bitboard.Out}

// A Result is a large entry of the table, as it is handed from one process to another.
type Result struct {
	Key   uint64
	Depth int
	Bounds
	Move bitboard.Move
}

func (r Result) store(t *table.Table) {
	t.Store(r.Key, table.Entry{Known: uint64(uint16(r.Low)) | uint64(uint16(r.High))<<16, Depth: r.Depth, Move: r.Move})
}

func (w *worker) key(ply, depth int) uint64 {
	f := &w.frames[ply]
	return mix(f.trails + f.heads + uint64(depth))
}

func load(t *table.Table, key uint64) (entry, bool) {
	found, ok := t.Load(key)
	if !ok {
		return blank, false
	}
	return entry{Bounds{int(int16(found.Known)), int(int16(found.Known >> 16))}, found.Move}, true
}

// recall returns what the table knows of the position at a ply.
func (w *worker) recall(ply, depth int) entry {
	if depth < w.tuning.TableDepth && !w.relaxation.ghosts {
		return blank
	}
	w.stats.TableProbes++
	known, ok := load(w.table, w.key(ply, depth))
	if ok {
		w.stats.TableHits++
	}
	return known
}

// remember adds the outcome of a search of so many nodes to what was known.
func (w *worker) remember(ply, depth int, known entry, bound int, best bitboard.Move, nodes uint64) {
	switch r := w.relaxation; {
	case w.halted:
		return
	case r.ghosts && w.wins(r.losers, bound):
		w.noteGhostFailure(ply, depth)
		return
	case r.ghosts:
		best = bitboard.Out // A hint would lead the winners off their one path.
	case depth < w.tuning.TableDepth || nodes < 1<<min(w.tuning.TableDepth/2, 5):
		return // A small subtree is cheaper to search again than a table large enough for all of them.
	case best == bitboard.Out:
		best = known.move
	}
	result := Result{w.key(ply, depth), depth, known.And(BoundsOf(bound, w.beta)), best}
	result.store(w.table)
	w.stores++
	w.cut(entryCut, ply, depth, bound)
	if w.listener != nil && nodes >= w.grain()/8 {
		w.listener.Stored(result)
	}
}

// Learn gives the table the results of another process.
func (p *Prover) Learn(results []Result) {
	if p.options.Tuning.TableDepth == Off {
		return
	}
	p.main.stores += uint64(len(results))
	p.fitTable()
	for _, r := range results {
		r.store(&p.table)
	}
}

// fitTable keeps the part of the table in use in step with what has been stored. Fresh
// pages and cache misses would cost a short search more than a large table gains it.
func (p *Prover) fitTable() {
	stores := p.main.stores * uint64(len(p.workers))
	if p.options.Tuning.TableDepth != Off && p.table.Crowded(stores) {
		p.table.FitUntil(2*stores, p.expired)
	}
}
