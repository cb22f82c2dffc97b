package search

import (
	"cmp"

	"github.com/tron/tron/bitboard"
)

// A schedule says which depths an iterative deepening passes through.
type schedule struct {
	target int
	every  int  // from this depth on, it leaves none out
	step   int  // the usual number of plies from one depth to the next
	aimed  bool // it arrives at the target by whole steps
	timed  bool // it is likely to be stopped, so each depth counts

	depth, stride int    // the last that was finished, and the plies since the one before
	cost          uint64 // its nodes
}

// longestLine returns the depth past which nothing changes.
func longestLine(p *bitboard.Position, v Valuation) int {
	free := p.Free()
	switch {
	case v == Margin: // In each round two players or more fill a cell or are eliminated.
		return min(p.Living()*((free.Count()+p.Living())/2+1), MaxDepth)
	case p.Moves() == 0:
		return 1
	}
	return max(free.Count(), 1)
}

// newSchedule goes up by a round of the players, since the value swings with who moved
// last. But a round of many players is more than a timed search can hope to add.
func newSchedule(p *bitboard.Position, q *Query) schedule {
	s := schedule{step: p.Living(), aimed: q.Depth > 0, timed: q.Depth == 0 || q.Time > 0 || q.Nodes > 0}
	s.target = min(cmp.Or(q.Depth, MaxDepth), longestLine(p, q.Valuation))
	s.every = min(cmp.Or(q.From, MaxDepth), s.target)
	if s.timed && s.step > 6 {
		s.step = 4
	}
	return s
}

// furthest returns the greatest depth that may follow a depth.
func (s *schedule) furthest(depth int) int { return max(s.every, depth+1) }

// after returns the first of the usual depths that lies past a depth.
func (s *schedule) after(depth int) int {
	if s.aimed {
		return s.target - (s.target-depth-1)/s.step*s.step
	}
	return min(depth/s.step*s.step+s.step, s.target)
}

// longLine is a depth that only narrow trees reach.
const longLine = 64

// next returns the depth to search after one that has taken so many nodes.
func (s *schedule) next(depth int, cost uint64) int {
	level := 4*cost*uint64(s.depth) <= 5*s.cost*uint64(depth)
	stride, stepsLeft := s.step, (s.target-depth)/s.step
	switch {
	case depth >= longLine && level:
		// A tree that has stopped growing, as in a corridor, is not worth searching for every round.
		stride = max(2*s.stride, s.step)
	case !s.timed && depth > 10 && (stepsLeft == 2 || stepsLeft == 4):
		// The last depths are the dear ones, and every other one is guide enough.
		stride = 2 * s.step
	}
	s.depth, s.stride, s.cost = depth, stride, cost
	return min(s.after(min(depth+stride-s.step, s.target-1)), s.furthest(depth))
}
