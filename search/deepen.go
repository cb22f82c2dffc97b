package search

import "iter"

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
		var scout scout
		for r.searchTo(depth) && yield(depth) && depth < s.target {
			stepsLeft := (s.target - depth) / step
			switch {
			case depth >= longLine && r.level(depth):
				// A tree that has stopped growing, as in a corridor, is not worth searching for every round.
				stride = max(2*stride, step)
			case !s.timed && depth > 10 && (stepsLeft == 2 || stepsLeft == 4):
				// The last depths are the dear ones, and every other one is guide enough.
				stride = 2 * step
			default:
				stride = step
			}
			if s.aimed && stepsLeft >= scoutSteps && scout.overtakes(r, s.target-1, depth+2*step) {
				depth, stride = scout.depth, 0
			}
			depth = r.follow(min(depth+stride, s.target))
		}
	}
}

// level reports whether the depth just finished cost little more for each ply than the one before.
func (r *root) level(depth int) bool {
	return 4*r.cost*uint64(depth-r.span) <= 5*r.lastCost*uint64(depth)
}

// A scout deepens through the depths one short of the root's.
//
// Who moves last can change the best strategy altogether. The depths on the way
// to a target may then be far harder than the target itself, and teach moves that
// are bad there, while those of another parity are easy. The scout gets a small
// share of the nodes, and the root goes on from its depth if that is well ahead.
type scout struct {
	*root
	depth int // the deepest that it has finished
}

const (
	scoutSteps = 6      // With fewer left, the root will soon be there by itself.
	scoutFrom  = 30_000 // nodes of the root
	scoutShare = 8      // The root gets this many nodes for each of the scout's.
)

// overtakes lets the scout use its share on the way to a target. If it gets as
// deep as ahead, the root takes over all that it has learnt.
func (s *scout) overtakes(r *root, target, ahead int) bool {
	nodes := r.work()
	if nodes < scoutFrom || s.depth >= ahead {
		return false
	}
	if s.root == nil {
		s.root = newRoot(r.engine.newScout())
	}
	before := s.stats
	s.quota, s.halted = nodes/scoutShare, false
	s.engine.stop.Store(false)
	for s.stats.Nodes < s.quota {
		next := s.depth + r.seats
		if s.depth == 0 {
			next = schedule{target: target, aimed: true}.first(r.seats)
		}
		if next > target || !s.searchTo(next) {
			break
		}
		s.depth = next
	}
	r.stats.Nodes += s.stats.Nodes - before.Nodes
	r.stats.Floods += s.stats.Floods - before.Floods
	if s.depth < ahead {
		return false
	}
	r.ordering.copyFrom(&s.ordering)
	r.forecast = s.forecast
	return true
}

// newScout returns the worker of a small engine that stands on the same position.
func (e *Engine) newScout() *worker {
	tuning := e.options.Tuning
	tuning.TableDepth, tuning.SplitDepth = Off, Off
	scout := &Engine{options: Options{Threads: 1, Kernel: e.options.Kernel, Tuning: tuning}}
	scout.root, scout.depth, scout.done, scout.deadline = e.root, e.depth, e.done, e.deadline
	scout.main = newWorker(scout, 0)
	scout.workers = []*worker{scout.main}
	scout.main.prepare()
	return scout.main
}
