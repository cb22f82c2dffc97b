// Package trace records the tree of a plain alpha-beta search, for people to
// follow: moves in the order U, R, D, L, and no other shortcut.
//
// It is a search of its own, so the fast one pays nothing for it.
package trace

import (
	"context"
	"math"

	"github.com/tron/tron/bitboard"
)

// Node is one position that the search visited.
type Node struct {
	Number int           // in the order of the visits, from 0
	Move   bitboard.Move // that led to it; Out at the root
	Max    bool          // the root's coalition is to move
	Value  int

	// These say that the true value is at least Value, and at most Value. With both it is exact.
	// With neither, the tree was cut short below this node.
	AtLeast, AtMost bool

	Children []*Node
	Best     *Node            // the first child with the value, if that is exact
	Cut      bitboard.MoveSet // moves that alpha-beta had no need to try
	Omitted  bitboard.MoveSet // moves left out because of the limit or the time
}

// Known reports whether the search of the node came to its end.
func (n *Node) Known() bool { return n.AtLeast || n.AtMost }

// Tree searches p, which must not be over, and returns the root. It stops after
// limit nodes, or when ctx ends. If it does not have to, the root has the value and
// the best move that package search gives.
func Tree(ctx context.Context, p *bitboard.Position, depth, limit int) *Node {
	t := tracer{ctx: ctx, p: p.Clone(), coalition: p.Coalition(p.Mover()), limit: limit}
	return t.visit(bitboard.Out, depth, -1, math.MaxInt)
}

type tracer struct {
	ctx                     context.Context
	p                       *bitboard.Position
	coalition, nodes, limit int
}

func (t *tracer) visit(move bitboard.Move, depth, alpha, beta int) *Node {
	n := &Node{Number: t.nodes, Move: move, Max: t.p.Coalition(t.p.Mover()) == t.coalition}
	t.nodes++
	rest := t.p.Moves()
	if depth <= 0 || rest == 0 {
		n.Value, n.AtLeast, n.AtMost = t.territory(), true, true
		return n
	}
	low, high := alpha, beta
	for ; rest != 0 && low < high; rest &= rest - 1 {
		if t.nodes >= t.limit || t.ctx.Err() != nil {
			n.Omitted, n.Best = rest, nil
			return n
		}
		t.p.Make(rest.First())
		child := t.visit(rest.First(), depth-1, low, high)
		t.p.Unmake()
		if n.Children = append(n.Children, child); !child.Known() {
			n.Omitted, n.Best = rest&(rest-1), nil
			return n
		}
		if n.Best == nil || n.Max && child.Value > n.Value || !n.Max && child.Value < n.Value {
			n.Best, n.Value = child, child.Value
		}
		if n.Max {
			low = max(low, n.Value)
		} else {
			high = min(high, n.Value)
		}
	}
	n.Cut, n.AtLeast, n.AtMost = rest, n.Value > alpha, n.Value < beta
	if !n.AtLeast || !n.AtMost {
		n.Best = nil
	}
	return n
}

func (t *tracer) territory() (sum int) {
	for player, cells := range t.p.Territory() {
		if t.p.Coalition(player) == t.coalition {
			sum += cells
		}
	}
	return sum
}
