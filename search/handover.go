package search

import (
	"encoding/binary"

	"github.com/tron/tron/bitboard"
)

// The top of a test's tree says only what is left to do. To do that as cheaply as its
// author would have, a run also needs the larger entries of the author's table, on
// which the next tests lean, and its ordering of the moves. Notes carry both.

// An entry is noted if its subtree has a 64th of the least grain, and its share of all the
// work so far. That keeps the entries of a night to some tens of MiB.
const entriesPerSearch = 1 << 17

// entryBytes is the size of a noted entry. It is little-endian: the key (8), the depth
// (2), the bound (2), and the move plus 8 if the bound is a lower one (1).
const entryBytes = 13

// noteEntry adds to the worker's entries the result of the position at a ply.
func (w *worker) noteEntry(ply, depth, beta, bound int, best bitboard.Move) {
	if depth < w.tuning.TableDepth || w.halted || w.overBudget() || bound < 0 {
		return
	}
	if (bound >= beta) != w.plies[ply].ours {
		best = bitboard.Out // No move has cut.
	}
	if bound >= beta {
		best += 8
	}
	w.entries = binary.LittleEndian.AppendUint64(w.entries, w.plies[ply].hash)
	w.entries = binary.LittleEndian.AppendUint16(w.entries, uint16(depth))
	w.entries = binary.LittleEndian.AppendUint16(w.entries, uint16(bound))
	w.entries = append(w.entries, byte(best))
	if len(w.entries) >= 128*entryBytes {
		w.engine.ledger.sendEntries(w)
	}
}

func (l *ledger) sendEntries(w *worker) {
	if len(w.entries) > 0 {
		l.journal.Add(note{kind: entriesNote, author: l.author, depth: l.test.depth, body: w.entries}.encode())
		w.entries = w.entries[:0]
	}
}

// absorb gives the table what others have found at a depth. No move may be out with a helper.
func (r *root) absorb(depth int) {
	l, table := r.engine.ledger, &r.engine.table
	l.mutex.Lock()
	entries, borrowed := l.at(depth).entries, l.at(depth).borrowed
	for other, d := range l.depths {
		if other <= depth {
			d.entries = nil
		}
	}
	l.mutex.Unlock()
	if r.tuning.TableDepth == Off || !borrowed {
		return
	}
	probes := l.nodes.Load() / 16 // The depths that would have sized the table were skipped.
	if table.Crowded(probes / 2) {
		table.Fit(probes)
	}
	for ; len(entries) > 0; entries = entries[entryBytes:] {
		r.store(entries)
	}
}

func (r *root) store(noted []byte) {
	key, depth := binary.LittleEndian.Uint64(noted), int(binary.LittleEndian.Uint16(noted[8:]))
	bound, move := int(binary.LittleEndian.Uint16(noted[10:])), bitboard.Move(noted[12]%8)
	if depth < 1 || depth > MaxDepth || bound > infinity || move > bitboard.Out {
		return
	}
	known := entry{depth: depth, high: infinity, move: bitboard.Out}
	found, ok := r.engine.table.Load(key)
	if ok && found.Depth == depth {
		known = entryOf(found)
	}
	if noted[12] >= 8 {
		known.low = max(known.low, bound)
	} else {
		known.high = min(known.high, bound)
	}
	if move != bitboard.Out {
		known.move = move
	}
	r.engine.table.Store(key, known.stored())
}

// sendOrdering notes the main thread's ordering whenever all the work has grown by a sixteenth.
// The body has two varints for each number but 0: how far its place is past the last, and itself.
func (l *ledger) sendOrdering(main *worker) {
	nodes := l.nodes.Load()
	if nodes < 8*leastGrain || nodes < l.ordering.nodes+l.ordering.nodes/16 {
		return
	}
	l.ordering = note{kind: orderingNote, author: l.author, nodes: nodes}
	sent, last := l.ordering, 0
	main.eachLearnt(func(place int, number uint64) uint64 {
		if number != 0 {
			sent.body = binary.AppendUvarint(binary.AppendUvarint(sent.body, uint64(place-last)), number)
			last = place
		}
		return number
	})
	l.journal.Add(sent.encode())
}

// takeOrdering lays the latest ordering of another run over the main thread's. Processes
// that each learnt alone would each make the same mistakes.
func (r *root) takeOrdering() {
	l := r.engine.ledger
	l.mutex.Lock()
	body := l.ordering.body
	l.ordering.body = nil
	l.mutex.Unlock()
	if body == nil {
		return
	}
	next, body := cutNumber(body)
	r.eachLearnt(func(place int, number uint64) uint64 {
		if uint64(place) == next {
			var gap uint64
			number, body = cutNumber(body)
			gap, body = cutNumber(body)
			next += gap
		}
		return number
	})
}

// eachLearnt replaces each number that a worker has learnt, in the order of their places, by
// what visit returns. Any numbers are safe there: they change only the time that a search takes.
func (w *worker) eachLearnt(visit func(place int, number uint64) uint64) {
	players := len(w.engine.root.Setup().Order)
	records := w.history[:min(w.cursor.Squares()*players, len(w.history))]
	for i := range records {
		r := &records[i]
		before := r.scores
		for m, score := range before {
			r.scores[m] = int16(visit(4*i+m, uint64(uint16(score))))
		}
		if r.scores != before {
			r.rank()
		}
	}
	place := 4 * w.cursor.Squares() * players
	for player := range players {
		for depth, cost := range w.budget.costs[player] {
			w.budget.costs[player][depth] = uint32(visit(place, uint64(cost)))
			place++
		}
	}
	for i, slot := range w.counters {
		w.counters[i] = uint16(visit(place+i, uint64(slot)))
	}
}
