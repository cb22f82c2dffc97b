package bench

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/tron/tron/bench/internal/sample"
	"github.com/tron/tron/bench/internal/trial"
	"github.com/tron/tron/bench/reference"
	"github.com/tron/tron/bitboard"
	"github.com/tron/tron/search"
	"github.com/tron/tron/search/trace"
)

// checkNode holds a node and all below it to minimax,
// and counts the nodes and the leaves.
func checkNode(t *testing.T, n *trace.Node, g reference.Game, c Case, depth int, nodes, leaves *int) {
	if *nodes++; n.Number != *nodes-1 {
		t.Fatalf("node %d is visit %d", n.Number, *nodes-1)
	}
	if len(n.Children) == 0 && n.Known() {
		*leaves++
	}
	want := trueValue(g, c, depth)
	if n.AtMost && want > n.Value || n.AtLeast && want < n.Value {
		t.Fatalf("%s: node %d is %+v, but its value is %d", trial.SetupFlags(c), n.Number, n, want)
	}
	for _, child := range n.Children {
		checkNode(t, child, g.After(child.Move.String()[0]), c, depth-1, nodes, leaves)
	}
}

func trueValue(g reference.Game, c Case, depth int) int {
	ours := c.Setup.Order[trial.Reference(c).Mover()]
	if depth == 0 || len(g.Moves()) == 0 {
		return g.Score(ours)
	}
	var values []int
	for _, m := range g.Moves() {
		values = append(values, trueValue(g.After(m), c, depth-1))
	}
	if c.Setup.Order[g.Mover()] == ours {
		return slices.Max(values)
	}
	return slices.Min(values)
}

func TestTracesAreTheReferencesAlphaBeta(t *testing.T) {
	t.Parallel()
	r := rand.New(rand.NewPCG(6, 6))
	for range 150 {
		c := sample.Limits{}.Shallow(r, 2000)
		want := trial.Reference(c).AlphaBeta(c.Depth)
		var nodes, leaves int
		root, best := trace.Tree(t.Context(), must(c.Position()), search.Query{Depth: c.Depth}, 1<<20), bitboard.Out
		if checkNode(t, root, trial.Reference(c), c, c.Depth, &nodes, &leaves); root.Best != nil {
			best = root.Best.Move
		}
		if (trial.Answer{Best: best, Value: root.Value}) != trial.ReferenceAnswer(want) || leaves != want.Leaves {
			t.Fatalf("%s: %v %d with %d leaves, want %+v", trial.SetupFlags(c), best, root.Value, leaves, want)
		}

		limit, whole := 1+r.IntN(nodes), nodes
		nodes, root = 0, trace.Tree(t.Context(), must(c.Position()), search.Query{Depth: c.Depth}, limit)
		if checkNode(t, root, trial.Reference(c), c, c.Depth, &nodes, &leaves); nodes != limit || root.Known() == (limit < whole) {
			t.Fatalf("%s: %d nodes of %d with a limit of %d", trial.SetupFlags(c), nodes, whole, limit)
		}
	}
}
