package search

import (
	"iter"
	"math/bits"
)

// A schedule says which depths an iterative deepening passes through.
type schedule struct {
	target   int
	aimed    bool // it should arrive at the target by whole steps
	timed    bool // it is likely to be stopped, so each depth counts
	fallback bool // it starts with depth 1, which cannot be stopped
}

// step returns the usual number of plies from one depth to the next. That is a
// round of the players, since the value swings with who moved last. But a round
// of many players is more than a timed search can hope to add.
func (s schedule) step(round int) int {
	if s.timed && round > 6 {
		return 4
	}
	return round
}

// first returns the depth at which to start.
func (s schedule) first(step int) int {
	if s.aimed {
		return (s.target-1)%step + 1
	}
	return min(step, s.target)
}

// longLine is a depth that only narrow trees reach.
const longLine = 64

// isNarrow reports whether a tree of so many nodes is far smaller than an open fight's,
// which doubles with every two plies. One side then has a simple strategy, such as
// walling itself off. With a worse one the tree may be a thousand times as large, so
// the search holds on to it: it takes small steps, and keeps the last depth's moves.
func isNarrow(depth int, nodes uint64) bool { return 2*bits.Len64(nodes) < depth }

// deepen searches to greater and greater depths, and yields each one that it finishes.
func (r *root) deepen(s schedule) iter.Seq[int] {
	return func(yield func(int) bool) {
		step, depth := s.step(r.seats), s.target
		if s.target >= r.tuning.DeepenDepth {
			depth = s.first(step)
		}
		if s.fallback && depth > 1 && !(r.searchTo(1) && yield(1)) {
			return
		}
		var stride int
		scouts := scoutsFor(s.target)
		for {
			depth = r.searchPatiently(depth, s.target)
			if depth == 0 || !yield(depth) || depth >= s.target {
				return
			}
			stepsLeft := (s.target - depth) / step
			switch {
			case depth >= longLine && r.level(depth):
				// A tree that has stopped growing, as in a corridor, is not worth searching for every round.
				stride = max(2*stride, step)
			case !s.timed && !r.narrow && depth > 10 && (stepsLeft == 2 || stepsLeft == 4):
				// The last depths are the dear ones, and every other one is guide enough.
				stride = 2 * step
			default:
				stride = step
			}
			for i := range scouts {
				scout := &scouts[i]
				if s.aimed && stepsLeft >= scout.minSteps && scout.keepsUp(r, depth+2*step) {
					depth, stride = scout.depth, 0
				}
			}
			depth = r.follow(min(depth+stride, s.target))
		}
	}
}

// level reports whether the depth just finished cost little more for each ply than the one before.
func (r *root) level(depth int) bool {
	return 4*r.cost*uint64(depth-r.span) <= 5*r.lastCost*uint64(depth)
}
