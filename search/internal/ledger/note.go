package ledger

import (
	"encoding/binary"

	"github.com/tron/tron/bitboard"
	"github.com/tron/tron/search/internal/prover"
)

// A note is a byte for its kind, and then signed varints. The kinds below these are those of format 1.
//
//	claim   author, nodes, question, steps         the author is at work below these steps
//	result  author, nodes, question, bound, steps  they are done; with no steps, the question is answered
//	line    0, 0, question                         its line is a best one
//	entry   depth of the search, key, depth left, low, high, move
//	lesson  the nodes of all runs so far, and then the bytes of what a thread has learnt
//
// A question is its depth, its beta, 1 if we are expected to win or else 0, the length
// of its line, and the moves. The steps fill the rest of the note.
const (
	claimNote = 8 + iota
	resultNote
	lineNote
	entryNote
	lessonNote
)

// A note tells of a step in the tree of a question.
type note struct {
	kind     byte
	author   int64 // drawn for each search
	nodes    int64 // that its thread has searched since its last note
	question prover.Question
	bound    int
	steps    []prover.Step
}

func appendNumbers(b []byte, numbers ...int) []byte {
	for _, n := range numbers {
		b = binary.AppendVarint(b, int64(n))
	}
	return b
}

func (n note) encode() []byte {
	q, weWin := n.question, 0
	if q.WeWin {
		weWin = 1
	}
	b := binary.AppendVarint(binary.AppendVarint([]byte{n.kind}, n.author), n.nodes)
	b = appendNumbers(b, q.Depth, q.Beta, weWin, len(q.Line))
	for _, m := range q.Line {
		b = appendNumbers(b, int(m))
	}
	if n.kind == resultNote {
		b = appendNumbers(b, n.bound)
	}
	for _, s := range n.steps {
		b = appendNumbers(b, int(s))
	}
	return b
}

func encodeEntry(depth int, r prover.Result) []byte {
	b := binary.AppendVarint(appendNumbers([]byte{entryNote}, depth), int64(r.Key))
	return appendNumbers(b, r.Depth, r.Low, r.High, int(r.Move))
}

// A decoder reads the numbers of a note. It turns bad at one that no search can have written.
type decoder struct {
	rest []byte
	bad  bool
}

func (d *decoder) word() int64 {
	n, size := binary.Varint(d.rest)
	d.rest, d.bad = d.rest[max(size, 0):], d.bad || size <= 0
	return n
}

func (d *decoder) number(least, most int) int {
	n := d.word()
	if n < int64(least) || n > int64(most) {
		d.bad = true
		return least
	}
	return int(n)
}

func (d *decoder) value() int { return d.number(-prover.Infinity, prover.Infinity) }

func (d *decoder) move() bitboard.Move { return bitboard.Move(d.number(0, int(bitboard.Out))) }

func decodeNote(b []byte) (n note, ok bool) {
	d := decoder{rest: b[1:]}
	n = note{kind: b[0], author: d.word(), nodes: d.word()}
	q := &n.question
	q.Depth, q.Beta, q.WeWin = d.number(1, prover.MaxDepth), d.value(), d.number(0, 1) == 1
	for range d.number(1, q.Depth) {
		q.Line = append(q.Line, d.move())
	}
	if n.kind == resultNote {
		n.bound = d.value()
	}
	for len(d.rest) > 0 && !d.bad {
		n.steps = append(n.steps, prover.Step(d.number(0, int(prover.Steps)-1)))
	}
	return n, !d.bad && n.nodes >= 0
}

func decodeEntry(b []byte) (depth int, r prover.Result, ok bool) {
	d := decoder{rest: b[1:]}
	depth, r.Key, r.Depth = d.number(1, prover.MaxDepth), uint64(d.word()), d.number(1, prover.MaxDepth)
	r.Low, r.High, r.Move = d.value(), d.value(), d.move()
	return depth, r, !d.bad
}
