// Package prover answers one question about a position: after this line, at this
// depth, is the value beta or more? It does so by null-window alpha-beta.
//
// Three kinds of technique make that fast, and each has a file that opens with its argument:
//
//   - Cuts settle a subtree without searching it: plan.go, roam.go, ghost.go and memory.go.
//   - Guides only choose what to try first: history.go and counter.go.
//   - Threads and processes divide the tree: share.go and threads.go.
//
// Values are always ours: we maximise and they minimise.
package prover

import "github.com/tron/tron/bitboard"

// Infinity is above every value, and its negative is below them all.
const Infinity = 1 << 14

// Win, less the number of turns until it comes, is the margin of a game that we win.
const Win = 10000

// A Question asks whether the value after a line is Beta or more.
type Question struct {
	Line  bitboard.Line // from the root, and not empty; it has Out for each elimination and each pass
	Depth int           // of the whole search, with the line
	Beta  int
	WeWin bool // the answer that is expected; a wrong guess only costs time
}

// Bounds are what is known of a value. Both are included.
type Bounds struct{ Low, High int }

// Unknown bounds hold every value.
var Unknown = Bounds{-Infinity, Infinity}

// BoundsOf returns what the result of a null-window search says of the value.
func BoundsOf(bound, beta int) Bounds {
	if bound >= beta {
		return Bounds{bound, Infinity}
	}
	return Bounds{-Infinity, bound}
}

// And returns what two bounds on one value say together.
func (b Bounds) And(other Bounds) Bounds {
	return Bounds{max(b.Low, other.Low), min(b.High, other.High)}
}

// Settle reports whether the bounds tell if the value is beta or more.
func (b Bounds) Settle(beta int) bool { return b.Low >= beta || b.High < beta }

// Bound returns the one of the bounds that settles that.
func (b Bounds) Bound(beta int) int {
	if b.Low >= beta {
		return b.Low
	}
	return b.High
}

// A Turn is the position after a line.
type Turn struct {
	Moves MoveList // the likeliest first; none where the search ends
	Ours  bool
}

// worst returns a value that any move improves on.
func worst(ours bool) int {
	if ours {
		return -Infinity
	}
	return Infinity
}

// better returns the value that a side prefers.
func better(ours bool, a, b int) int {
	if ours {
		return max(a, b)
	}
	return min(a, b)
}
