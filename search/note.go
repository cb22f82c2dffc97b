package search

import (
	"encoding/binary"
	"math"

	"github.com/tron/tron/bitboard"
)

// A Journal carries notes on the finished parts of a long search or proof, to later
// runs and to other processes. It must serve one question only: one position, and
// for a proof one coalition. Package tourney/deep keeps one in a folder.
//
// Each note stands by itself. One that is lost, late or repeated costs only time,
// but one that is changed can change the answer.
type Journal interface {
	// Add keeps a note. Any goroutine may call it.
	Add(note []byte)

	// Follow gives hear the notes so far before it returns, and then those that others
	// add, one at a time, until stop returns. Hear does not keep the bytes.
	Follow(hear func(note []byte)) (stop func())
}

// A note is stored as the varints of its numbers, in this order, and then its line, a
// byte for each move, or its body. Most tell of one position of one test.
type note struct {
	kind        noteKind
	author      uint64 // drawn for each search
	depth, beta int    // of the test
	aim         int    // what the best move was to reach: beta, or 1 more for a move that wins a tie
	bound       int    // what the search of the position returned
	nodes       uint64 // that its thread has searched since its last note
	allowance   uint64 // the nodes left to a try at roaming

	line bitboard.Line // from the root, with Out for a move left open
	body []byte        // see handover.go
}

type noteKind uint64

const (
	claimNote    noteKind = iota // its author has begun on the position
	resultNote                   // it has finished it
	lineNote                     // this is a best line of the depth
	entriesNote                  // the body is entries of the table
	orderingNote                 // the body is an ordering of the moves, after so many nodes of all runs
)

func (n note) encode() []byte {
	b := make([]byte, 0, 32+len(n.line)+len(n.body))
	for _, number := range [...]uint64{
		uint64(n.kind), n.author, uint64(n.depth), uint64(n.beta), uint64(n.aim), uint64(n.bound), n.nodes, n.allowance,
	} {
		b = binary.AppendUvarint(b, number)
	}
	for _, m := range n.line {
		b = append(b, byte(m))
	}
	return append(b, n.body...)
}

// maxNoted is more nodes than any search has.
const maxNoted = 1 << 56

// decodeNote reports false for what no search can have written. The body is not copied.
func decodeNote(b []byte) (n note, ok bool) {
	var v [8]uint64
	for i, limit := range [...]uint64{uint64(orderingNote), 1 << 32, MaxDepth, infinity, infinity + 1, infinity, maxNoted, maxNoted} {
		v[i], b = cutNumber(b)
		if v[i] > limit {
			return n, false
		}
	}
	n = note{noteKind(v[0]), v[1], int(v[2]), int(v[3]), int(v[4]), int(v[5]), v[6], v[7], nil, nil}
	if n.kind >= entriesNote {
		n.body = b
		return n, n.kind == orderingNote || len(b)%entryBytes == 0
	}
	for _, m := range b {
		if m > byte(bitboard.Out) {
			return n, false
		}
		n.line = append(n.line, bitboard.Move(m))
	}
	return n, len(n.line) > 0 && len(n.line) <= n.depth && n.line[0] != bitboard.Out
}

// cutNumber splits a varint off. If there is none, the number is the largest, and nothing is left.
func cutNumber(b []byte) (number uint64, rest []byte) {
	number, size := binary.Uvarint(b)
	if size <= 0 {
		return math.MaxUint64, nil
	}
	return number, b[size:]
}
