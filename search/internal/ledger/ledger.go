// Package ledger is a prover that shares its work with other processes, and with later runs.
//
// Alone, it only passes each question on, and notes the large parts of the work. The notes
// of others go into the tree of their question, where the prover finds them as it does the
// work of its own threads. Before it begins a question, it finishes any that is under way.
//
// Nobody waits for anybody, or needs to know who is alive. A claim only changes the order
// of the work, and a result is true whoever wrote it.
package ledger

import (
	"cmp"
	"math/rand/v2"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/tron/tron/bitboard"
	"github.com/tron/tron/search/internal/prover"
)

// A Ledger is what the notes on one search add up to, and the prover that adds to them.
type Ledger struct {
	*prover.Prover
	root   *bitboard.Position
	add    func(note []byte)
	author int64
	others atomic.Uint64 // the nodes of all notes that it has heard
	taught atomic.Uint64 // the nodes of all runs at the latest lesson

	mutex   sync.Mutex
	depths  map[int]*page
	current *task  // that the prover is at work on
	lesson  []byte // the latest of an earlier run
	live    bool   // the notes of earlier runs have all been heard
	doubted bool   // a note of format 1 was dropped
	newer   bool   // a note of a later format was heard
}

// A page is what is known at one depth.
type page struct {
	heard, own map[string]prover.Bounds // by line. The caller has had its own answers
	tasks      map[taskKey]*task
	entries    []prover.Result // that the table has yet to get
	line       bitboard.Line   // a best line
}

type taskKey struct {
	line string
	beta int
}

// A task is a question that somebody has begun.
type task struct {
	prover.Question
	tree prover.Tree
	open bool // others are at work on it, or were when they stopped
}

// New returns a ledger for a search of root, which gives its notes to add.
func New(p *prover.Prover, root *bitboard.Position, add func(note []byte)) *Ledger {
	return &Ledger{Prover: p, root: root, add: add, author: rand.Int64N(1 << 40), depths: map[int]*page{}}
}

// CaughtUp says that all further notes are from processes that are running. It reports
// whether earlier notes had to be dropped as unsure, unless a run has begun to prove them again.
func (l *Ledger) CaughtUp() (doubted bool) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	l.live = true
	if l.lesson != nil {
		l.TakeLesson(l.lesson)
	}
	return l.doubted && !l.newer
}

// Others returns the nodes of other runs and processes. Any goroutine may call it.
func (l *Ledger) Others() uint64 { return l.others.Load() }

// Hear takes a note of another process, or of an earlier run. Any goroutine may call it.
func (l *Ledger) Hear(b []byte) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	switch {
	case len(b) == 0:
	case b[0] < claimNote:
		l.hearFormat1(b)
	case b[0] == entryNote:
		if depth, entry, ok := decodeEntry(b); ok {
			l.at(depth).entries = append(l.at(depth).entries, entry)
		}
	case b[0] == lessonNote:
		d := decoder{rest: b[1:]}
		if nodes := uint64(d.word()); nodes > l.taught.Load() {
			l.taught.Store(nodes)
			l.lesson = slices.Clone(d.rest)
		}
	case b[0] < entryNote:
		n, ok := decodeNote(b)
		if _, whole := prover.Played(l.root, n.question.Line); ok && whole {
			l.newer = true
			l.enter(n)
		}
	}
}

// The methods that do not lock expect their caller to.

func (l *Ledger) at(depth int) *page {
	if l.depths[depth] == nil {
		l.depths[depth] = &page{heard: map[string]prover.Bounds{}, own: map[string]prover.Bounds{}, tasks: map[taskKey]*task{}}
	}
	return l.depths[depth]
}

func (p *page) taskFor(q prover.Question) *task {
	key := taskKey{q.Line.String(), q.Beta}
	if p.tasks[key] == nil {
		q.Line = slices.Clone(q.Line)
		p.tasks[key] = &task{Question: q}
	}
	return p.tasks[key]
}

func lookUp(answers map[string]prover.Bounds, line bitboard.Line) prover.Bounds {
	if b, ok := answers[line.String()]; ok {
		return b
	}
	return prover.Unknown
}

// answered adds the answer to a question.
func (p *page) answered(answers map[string]prover.Bounds, q prover.Question, b prover.Bounds) {
	answers[q.Line.String()] = lookUp(answers, q.Line).And(b)
	delete(p.tasks, taskKey{q.Line.String(), q.Beta})
}

// enter adds another's note, and disturbs the prover if it should now work on another question.
func (l *Ledger) enter(n note) {
	l.others.Add(uint64(n.nodes))
	p := l.at(n.question.Depth)
	if n.kind == lineNote {
		p.line = n.question.Line
		return
	}
	t := p.taskFor(n.question)
	switch {
	case n.kind == resultNote && len(n.steps) == 0:
		p.answered(p.heard, n.question, prover.BoundsOf(n.bound, n.question.Beta))
	case n.kind == resultNote:
		t.tree.Settle(n.steps, n.bound)
	case l.live:
		t.tree.Claim(n.steps, n.author < l.author)
	default:
		t.tree.Resume(n.steps)
	}
	t.open = true
	if c := l.current; c != nil && c.Depth == t.Depth && (p.settled(c) || t != c && !p.settled(t) && precedes(t, c) < 0) {
		c.tree.Disturb()
	}
}

func (p *page) settled(t *task) bool {
	return lookUp(p.heard, t.Line).And(lookUp(p.own, t.Line)).Settle(t.Beta)
}

// precedes orders tasks the same way in every process, so that all come to work on one.
func precedes(a, b *task) int {
	return cmp.Or(len(a.Line)-len(b.Line), slices.Compare(a.Line, b.Line), a.Beta-b.Beta)
}

// Known returns what others have found of the value after a line.
func (l *Ledger) Known(line bitboard.Line, depth int) prover.Bounds {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	p := l.depths[depth]
	if p == nil {
		return prover.Unknown
	}
	known := lookUp(p.heard, line)
	l.Heard(line, depth, known)
	return known
}

// Line returns a best line of a depth, or nil if nobody has noted one.
func (l *Ledger) Line(depth int) bitboard.Line {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	return l.at(depth).line
}

// NoteLine notes a best line of a depth.
func (l *Ledger) NoteLine(line bitboard.Line, depth int) {
	l.add(note{kind: lineNote, question: prover.Question{Line: line, Depth: depth}}.encode())
}

// Prove works on the question, or on one that others have begun. So the bounds need not
// settle it, and the caller should see what else is known before it asks again.
func (l *Ledger) Prove(q prover.Question) prover.Bounds {
	if q.Shallow() {
		return l.Prover.Prove(q)
	}
	t, entries := l.begin(q)
	l.Learn(entries)
	b := l.ProveIn(&t.tree, t.Question, scribe{l, t.Question})
	asked := t.Beta == q.Beta && slices.Equal(t.Line, q.Line)
	l.end(t, b, asked)
	if !asked {
		return prover.Unknown
	}
	return b
}

// begin returns the task to work on, and the entries that others have noted at its depth.
func (l *Ledger) begin(q prover.Question) (t *task, entries []prover.Result) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	p := l.at(q.Depth)
	for _, other := range p.tasks {
		if other.open && !p.settled(other) && (t == nil || precedes(other, t) < 0) {
			t = other
		}
	}
	if t == nil {
		t = p.taskFor(q)
	}
	t.tree.Calm()
	l.current, entries, p.entries = t, p.entries, nil
	return t, entries
}

// end notes the answer to a task, if there is one.
func (l *Ledger) end(t *task, b prover.Bounds, asked bool) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	l.current = nil
	if !b.Settle(t.Beta) {
		return
	}
	p := l.at(t.Depth)
	answers := p.heard
	if asked {
		answers = p.own
	}
	p.answered(answers, t.Question, b)
	l.add(note{kind: resultNote, author: l.author, question: t.Question, bound: b.Bound(t.Beta)}.encode())
}
