// Package trace records the tree of a plain alpha-beta search, for people to
// follow: moves in the order U, R, D, L, and no other shortcut.
//
// It is a search of its own, so the fast one pays nothing for it.
package trace

import (
	"cmp"
	"context"
	"math"

	"github.com/tron/tron/bitboard"
	"github.com/tron/tron/search"
)

// Node is one position that the search visited.
type Node struct {
	Number int           // in the order of the visits, from 0
	Move   bitboard.Move // that led to it; Out at the root
	Max    bool          // the coalition whose value it is has the move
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

// Tree searches p, which must not be over, to q's depth, by its valuation and for its coalition,
// and returns the root. It stops after limit nodes, or when ctx ends. If it does not have to,
// the root has the value and the best move that package search gives.
func Tree(ctx context.Context, p *bitboard.Position, q search.Query, limit int) *Node {
	t := tracer{Query: q, ctx: ctx, p: p.Clone(), limit: limit}
	t.For = cmp.Or(q.For, new(p.Coalition(p.Mover())))
	players := len(p.Setup().Order)
	for i := range players {
		if player := (p.Mover() + i) % players; p.Alive(player) {
			t.round = append(t.round, player)
		}
	}
	return t.visit(bitboard.Out, 0, math.MinInt, math.MaxInt)
}

type tracer struct {
	search.Query
	ctx          context.Context
	p            *bitboard.Position
	round        []int // the players that live at the root, in turn
	nodes, limit int
}

func (t *tracer) visit(move bitboard.Move, turns, alpha, beta int) *Node {
	n := &Node{Number: t.nodes, Move: move, Max: t.p.Coalition(t.p.Mover()) == *t.For}
	t.nodes++
	if value, decided := t.outcome(turns); decided {
		n.Value, n.AtLeast, n.AtMost = value, true, true
		return n
	}
	for !t.p.Alive(t.round[turns%len(t.round)]) { // A pass uses a turn, and needs no node.
		turns++
	}
	rest := t.p.Moves()
	if rest == 0 && t.Valuation == search.Margin {
		rest = 1 << bitboard.Out
	}
	if turns >= t.Depth || rest == 0 {
		n.Value, n.AtLeast, n.AtMost = t.cells(), true, true
		return n
	}
	low, high := alpha, beta
	for ; rest != 0 && low < high; rest &= rest - 1 {
		if t.nodes >= t.limit || t.ctx.Err() != nil {
			n.Omitted, n.Best = rest, nil
			return n
		}
		t.p.Make(rest.First())
		child := t.visit(rest.First(), turns+1, low, high)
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

// outcome returns the margin of a game that either side has left, after so many turns.
func (t *tracer) outcome(turns int) (value int, decided bool) {
	ours := 0
	for _, player := range t.round {
		if t.p.Alive(player) && t.p.Coalition(player) == *t.For {
			ours++
		}
	}
	if ours == 0 {
		return turns - search.Win, t.Valuation == search.Margin
	}
	return search.Win - turns, t.Valuation == search.Margin && ours == t.p.Living()
}

func (t *tracer) cells() (sum int) {
	for player, cells := range t.p.Territory() {
		if t.p.Coalition(player) == *t.For {
			sum += cells
		} else if t.Valuation == search.Margin {
			sum -= cells
		}
	}
	return sum
}
