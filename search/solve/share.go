package solve

import (
	"encoding/binary"
	"math/rand/v2"
	"sync"
	"sync/atomic"

	"github.com/tron/tron/bitboard"
	"github.com/tron/tron/search"
)

// A proof with a journal treats other processes as it does its own threads, by ABDADA.
// Their large results go into its table, and it puts off the moves that they are on.
// So nobody waits for anybody, and a dead process's moves are merely proved last.
//
// A note is a byte for its kind, a byte for the shortcuts that are off, and then
// little-endian words:
//
//	result  the two halves of a position's key, and its nodes times 2, plus 1 if the mover's side wins
//	claims  its author, and the second half of the key of each move that a thread is on
//	walk    the two halves of a lone player's key, its nodes, and the least and the most steps of its longest path
//	line    no words, but the letters of a whole game that keeps the verdict
const (
	resultNote = iota
	claimsNote
	walkNote
	lineNote
)

// leastGrain is the nodes of the smallest proof that is worth a note. On a small grid they take a
// few milliseconds. Tests lower it.
var leastGrain uint64 = 1 << 11

// A ledger is what the notes of others add up to.
type ledger struct {
	journal   search.Journal
	author    uint64
	shortcuts byte // A check without them must not lean on a proof with them.
	following atomic.Bool

	// Each slot holds a claimed move, with its lowest bit set if the author comes first.
	claims [1 << 14]atomic.Uint64

	mutex  sync.Mutex
	unseen []result      // that the table has yet to get
	work   uint64        // the nodes of the largest result
	line   bitboard.Line // the latest that has been noted
}

type result struct {
	key
	known bounds
	nodes uint64
}

func openLedger(journal search.Journal, o Options) (l *ledger, stop func()) {
	l = &ledger{journal: journal, author: rand.Uint64()}
	if o.NoSymmetry {
		l.shortcuts |= 1
	}
	if o.NoBounds {
		l.shortcuts |= 2
	}
	stop = journal.Follow(l.hear)
	l.following.Store(true)
	return l, stop
}

func (l *ledger) write(kind byte, words ...uint64) {
	note := []byte{kind, l.shortcuts}
	for _, word := range words {
		note = binary.LittleEndian.AppendUint64(note, word)
	}
	l.journal.Add(note)
}

func (l *ledger) hear(note []byte) {
	if len(note) < 2 || note[1] != l.shortcuts {
		return
	}
	if note[0] == lineNote {
		l.mutex.Lock()
		defer l.mutex.Unlock()
		l.line, _ = bitboard.ParseLine(string(note[2:]))
		return
	}
	if len(note) < 10 || len(note)%8 != 2 {
		return
	}
	words := len(note) / 8
	word := func(i int) uint64 { return binary.LittleEndian.Uint64(note[2+8*i:]) }
	switch {
	case note[0] == resultNote && words == 3:
		wins := int(word(2) % 2)
		l.keep(result{key{word(0), word(1)}, bounds{wins, wins}, word(2) / 2})
	case note[0] == walkNote && words == 5:
		l.keep(result{key{word(0), word(1)}, bounds{int(word(3)), int(word(4))}, word(2)})
	case note[0] == claimsNote && l.following.Load(): // An earlier run's moves are the ones to go on with.
		var first uint64
		if word(0) < l.author {
			first = 1
		}
		for i := 1; i < words; i++ {
			l.slot(word(i)).Store(word(i)&^1 | first)
		}
	}
}

// noteLine saves a whole game. Another run might choose another, and have to prove its moves anew.
func (l *ledger) noteLine(line bitboard.Line) {
	l.journal.Add(append([]byte{lineNote, l.shortcuts}, line.String()...))
}

// wholeLine returns a noted game from p to the end, or nil. The ledger may be nil.
func (l *ledger) wholeLine(p *bitboard.Position) bitboard.Line {
	if l == nil {
		return nil
	}
	l.mutex.Lock()
	defer l.mutex.Unlock()
	end := p.Clone()
	if end.Play(l.line...) != nil || !end.Over() {
		return nil
	}
	return l.line
}

func (l *ledger) keep(r result) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	l.unseen = append(l.unseen, r)
	l.work = max(l.work, r.nodes)
}

func (l *ledger) slot(move uint64) *atomic.Uint64 { return &l.claims[move>>32%uint64(len(l.claims))] }

// taken reports whether another process is on a move. The ledger may be nil.
func (l *ledger) taken(move key) bool { return l != nil && l.slot(move.b).Load()|1 == move.b|1 }

// size returns the nodes that a table should suit, to hold what has been heard.
func (l *ledger) size() uint64 {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	return max(l.work, 64*uint64(len(l.unseen)))
}

// teach gives a table the results that have come since the last call, and reports whether any have.
func (l *ledger) teach(t table) (news bool) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	for _, r := range l.unseen {
		known := t.load(r.key)
		t.store(r.key, bounds{max(known.low, r.known.low), min(known.high, r.known.high)}, r.nodes)
	}
	news, l.unseen = l.unseen != nil, nil
	return news
}

// grain returns the least nodes of a result that is noted. Small results are cheap to find again,
// and the threshold rises with the work, which keeps the folder small.
func (w *worker[S]) grain() uint64 {
	nodes := w.earlier + w.nodes
	if w.first {
		return max(leastGrain, nodes/4096)
	}
	return max(4*leastGrain, nodes/256)
}

// note saves what a large proof has found: who wins a position, or how long a path can be.
func (w *worker[S]) note(k key, known bounds, nodes uint64) {
	switch {
	case w.ledger == nil || nodes < w.grain():
	case known.low == known.high && known.low <= 1:
		w.ledger.write(resultNote, k.a, k.b, 2*nodes+uint64(known.low))
	default:
		w.ledger.write(walkNote, k.a, k.b, nodes, uint64(known.low), uint64(known.high))
	}
}

// exchange now and then tells other processes which moves the worker is on.
// Of two processes that took one move at once, the second gives it up.
func (w *worker[S]) exchange() {
	for _, move := range w.held {
		if w.ledger.slot(move.b).Load() == move.b|1 {
			w.halted, w.overtaken = true, move
			return
		}
	}
	if w.nodes < w.reported+w.grain() || len(w.held) == 0 {
		return
	}
	w.reported = w.nodes
	words := []uint64{w.ledger.author}
	for _, move := range w.held {
		words = append(words, move.b)
	}
	w.ledger.write(claimsNote, words...)
}
