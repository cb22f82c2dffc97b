package search

import (
	"context"
	"fmt"

	"github.com/tron/tron/bitboard"
)

// TestLine is one null-window search below the root, for callers that share out a
// tree themselves. It asks whether the mover's coalition of p gets beta cells or
// more once line has been played, when p is searched to depth. A bound of beta or
// more is a lower bound on that value, and any other an upper bound.
//
// It does not deepen. It is much faster on an engine that has searched p to a
// smaller depth. If ctx ends first, that is the error.
func (e *Engine) TestLine(ctx context.Context, p *bitboard.Position, line bitboard.Line, depth, beta int) (bound int, work Stats, err error) {
	if depth < max(len(line), 1) || depth > MaxDepth {
		return 0, work, fmt.Errorf("depth %d after %d moves: allowed are %d to %d", depth, len(line), max(len(line), 1), MaxDepth)
	}
	if err := checkPosition(p); err != nil {
		return 0, work, err
	}
	e.begin(ctx, p, depth)
	defer e.dismissHelpers()
	w := e.main
	for ply, m := range line {
		if !w.cursor.Exits(w.cursor.Head(ply)).Has(m) {
			return 0, work, fmt.Errorf("move %d (%v) of the line %v is not a legal step", ply+1, m, line)
		}
		w.enter(ply, depth-ply, m)
	}
	if w.tuning.TableDepth != Off {
		e.table.Fit(2 * e.probes)
	}
	beta = min(max(beta, 0), infinity)
	if len(line) == depth {
		bound = w.leaf(depth)
	} else {
		bound = w.search(len(line), depth-len(line), beta-1, beta)
	}
	for _, thread := range e.end(ctx, nil) {
		work.Add(thread)
	}
	if w.halted {
		return 0, work, ctx.Err()
	}
	return bound, work, nil
}
