package search

import (
	"math/rand/v2"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/tron/tron/bitboard"
)

// A search with a [Journal] shares its tree with other processes, and with later runs.
//
// Alone, it is the ordinary search, which also notes each large subtree that it
// finishes. The notes of one test at the root form the top of that test's tree. A
// process walks down this top and takes one position below it as its job, much as
// ABDADA does: where all moves are needed it puts off those that others are in, and
// where one move should do it follows them. When a note settles its job, or shows
// that somebody else is at work inside, it drops the job and walks down again.
//
// Nobody waits for anybody, or needs to know who is alive. A claim only changes the
// order of the work, and a result is true whoever wrote it.

// A ledger is what all the notes so far add up to.
type ledger struct {
	journal Journal
	author  uint64
	stop    func()
	nodes   atomic.Uint64 // of all notes on tests

	mutex     sync.Mutex
	depths    map[int]*depthLedger
	ordering  note     // the latest; without its body once the main thread has it
	charged   []uint64 // for each worker, the nodes that its notes have accounted for
	following bool     // the notes of earlier runs have all been heard

	// What the main thread is doing.
	test     *test         // nil between tests; every thread reads it
	job      bitboard.Line // the position that it took last
	scope    *split        // cut to drop the job
	jobStart uint64        // its nodes at that time
	collided bool          // another process took the same job
}

// A depthLedger is the notes of one depth.
type depthLedger struct {
	tests    []*test
	nodes    uint64
	line     bitboard.Line
	borrowed bool   // some of the work was not this search's
	entries  []byte // of others, that the table has yet to get
}

// A test asks whether a move at the root reaches beta.
type test struct {
	depth, beta int
	aim         int // see note
	move        bitboard.Move
	branch
}

// A branch is a position that some note lies in or below.
type branch struct {
	next         *[bitboard.Out + 1]*branch // nil unless a note lies below, and this is unsettled
	settled      bool
	bound        int
	mine, theirs bool   // who has been here. The notes of earlier runs count as mine
	nodes        uint64 // spent in it
	lead         int64  // those of them spent on yes, less those spent on no
	limit        uint64 // the nodes at which its try at roaming gives up
}

func (b *branch) child(m bitboard.Move) *branch {
	if b.next == nil {
		return nil
	}
	return b.next[m]
}

// openLedger returns nil for no journal.
func openLedger(journal Journal, threads int) *ledger {
	if journal == nil {
		return nil
	}
	l := &ledger{journal: journal, author: uint64(rand.Uint32()), depths: map[int]*depthLedger{}, charged: make([]uint64, threads)}
	l.stop = journal.Follow(l.hear)
	l.mutex.Lock()
	defer l.mutex.Unlock()
	l.following = true
	return l
}

func (e *Engine) closeLedger() {
	if e.ledger != nil {
		e.ledger.stop()
		e.ledger = nil
	}
}

// noting reports whether there is a ledger, and a test in hand.
func (l *ledger) noting() bool { return l != nil && l.test != nil }

// The methods that do not lock expect their caller to.

func (l *ledger) at(depth int) *depthLedger {
	if l.depths[depth] == nil {
		l.depths[depth] = new(depthLedger)
	}
	return l.depths[depth]
}

// testFor returns a test, which is new if no note has named it.
func (l *ledger) testFor(depth, beta, aim int, m bitboard.Move) (t *test, isNew bool) {
	d := l.at(depth)
	for _, t := range d.tests {
		if t.beta == beta && t.move == m {
			return t, false
		}
	}
	t = &test{depth: depth, beta: beta, aim: aim, move: m}
	d.tests = append(d.tests, t)
	return t, true
}

// enter adds a note to its test, and reports false if it comes too late.
func (l *ledger) enter(t *test, n note, theirs bool) bool {
	l.nodes.Add(n.nodes)
	l.at(t.depth).nodes += n.nodes
	b := &t.branch
	for ply := 1; !b.settled; ply++ {
		b.mine, b.theirs = b.mine || !theirs, b.theirs || theirs
		b.nodes += n.nodes
		b.limit = max(b.limit, b.nodes+n.allowance)
		if n.kind == resultNote && n.bound >= n.beta {
			b.lead += int64(n.nodes)
		} else if n.kind == resultNote {
			b.lead -= int64(n.nodes)
		}
		if ply == len(n.line) {
			if n.kind == resultNote {
				b.settled, b.bound, b.next = true, n.bound, nil
			}
			return true
		}
		if b.next == nil {
			b.next = new([bitboard.Out + 1]*branch)
		}
		if b.next[n.line[ply]] == nil {
			b.next[n.line[ply]] = new(branch)
		}
		b = b.next[n.line[ply]]
	}
	return false
}

// hear takes a note of another process, or of an earlier run.
func (l *ledger) hear(bytes []byte) {
	n, ok := decodeNote(bytes)
	if !ok {
		return
	}
	l.mutex.Lock()
	defer l.mutex.Unlock()
	d := l.at(n.depth)
	d.borrowed = true
	switch {
	case n.kind == lineNote && len(n.line) > len(d.line):
		d.line = n.line
	case n.kind == entriesNote:
		d.entries = append(d.entries, n.body...)
	case n.kind == orderingNote && n.nodes > l.ordering.nodes:
		l.ordering = n
		l.ordering.body = slices.Clone(n.body)
	case n.kind == claimNote || n.kind == resultNote:
		l.hearOfTest(n)
	}
}

func (l *ledger) hearOfTest(n note) {
	t, isNew := l.testFor(n.depth, n.beta, n.aim, n.line[0])
	if !l.enter(t, n, l.following) {
		return
	}
	if l.test != nil && (t == l.test && l.upsetsJob(n) || t != l.test && (isNew || t.settled)) {
		l.scope.cut.Store(true)
	}
}

// upsetsJob reports whether another's note on the test in hand is a reason to walk down again.
func (l *ledger) upsetsJob(n note) bool {
	shorter := min(len(n.line), len(l.job))
	switch {
	case !slices.Equal(n.line[:shorter], l.job[:shorter]):
		return false
	case n.kind == resultNote || len(n.line) > len(l.job):
		return true
	case len(n.line) == len(l.job) && n.author < l.author: // Only one of the two may give way.
		l.collided = true
		return true
	}
	return false
}

// write notes a claim on the position at a worker's ply, or its result.
func (l *ledger) write(w *worker, ply int, kind noteKind, bound int) {
	t := l.test
	n := note{kind: kind, author: l.author, depth: t.depth, beta: t.beta, aim: t.aim, bound: bound, line: w.lineTo(ply)}
	n.nodes, l.charged[w.id] = w.stats.Nodes-l.charged[w.id], w.stats.Nodes
	if w.plies[ply].roamers != 0 && !w.overBudget() {
		n.allowance = min(w.budget.limit-w.stats.Nodes, maxNoted)
	}
	if l.enter(t, n, false) {
		l.sendEntries(w)
		l.journal.Add(n.encode())
	}
	if w.id == 0 {
		l.sendOrdering(w)
	}
}

func (w *worker) lineTo(ply int) bitboard.Line {
	line := make(bitboard.Line, ply)
	for i := range line {
		line[i] = w.plies[i].move
	}
	return line
}

// noteResult notes what the search of the position at a ply has returned, if that means anything.
func (w *worker) noteResult(ply, bound int) {
	if w.halted || w.overBudget() {
		return
	}
	l := w.engine.ledger
	l.mutex.Lock()
	defer l.mutex.Unlock()
	l.write(w, ply, resultNote, bound)
}

// leastGrain is the nodes of the smallest subtree that is worth a note: a few milliseconds.
// Tests lower it.
var leastGrain uint64 = 1 << 14

// grain returns the nodes from which a worker notes a subtree. It grows with the work,
// so a night leaves few more notes than a minute does, and a kill loses a like share.
func (w *worker) grain() uint64 {
	if w.id > 0 {
		return max(4*leastGrain, w.stats.Nodes/64)
	}
	return max(leastGrain, w.stats.Nodes/16384, (w.stats.Nodes-w.engine.ledger.jobStart)/256)
}
