package prover

import "github.com/tron/tron/bitboard"

// The plan bound settles a whole subtree with one flood.
//
// Most of an alpha-beta tree shows that hopeless moves are hopeless. By then the
// winners seldom need to look at the replies. They can walk one fixed line, the
// plan, while all the losers roam. Here B plans three moves, and A roams for three:
//
//	. . . a . . . . . . .
//	. . a + a . . . . . .     a  the heads of A: it ends on one of these
//	. a + a + a . . . . .     +  the rest of its ball
//	a + a A a + a . 3 2 .     1  the plan of B, which ends on 3
//	. a + a + a . . . 1 .
//	. . a + a . . . . B .
//	. . . a . . . . . . .
//
// If the plan keeps out of the balls, B can play it whatever A does. If B then
// still wins a flood in which A starts from all its heads at once, it wins every
// real line, and the full search would fail the same way. So the cut is exact.
//
// Ties go by seat in that flood as in a real one. A planner that is shut in ends
// the plan just where it would end every real line. A roamer that is shut in ends
// its line sooner, which [bitboard.Cursor.Prove] bounds too. The comment on
// roaming in package bitboard gives the whole argument.
//
// For the margin, a planner that is shut in is eliminated in every real line too, and
// passes. If the roamers are all eliminated unseen, that is better than any bound.

// maxPlanDepth keeps plans short. Longer ones cost much and hardly ever hold.
const maxPlanDepth = 256

// Many lines bring the heads to the same squares, and such positions mostly play
// alike. So plans remembers, by the heads and the depth, which plan to try.
type plans [1 << 14]planRecord

type planRecord struct {
	route    route
	check    uint8
	failures uint8 // in a row, and then the plans that were skipped
}

// A route is the first moves of a plan, two bits each with the first lowest, below a
// single 1. After those, each planner takes its favourite move from each square. The
// route is 0 until one has been devised.
type route uint16

const (
	longestRoute         = 7
	noMovesPlanned route = 1

	// After so many failures a better plan is devised. If that fails too, so many
	// are skipped before the next try. Failed plans would otherwise be a third of all floods.
	maxFailures = 2
	maxSkips    = 7
)

func (p *plans) of(key uint64) *planRecord {
	key *= golden
	r, check := &p[key>>50], uint8(key>>32)
	if r.check != check {
		*r = planRecord{check: check}
	}
	return r
}

// plan tries to prove that the mover's side loses.
func (w *worker) plan(ply, depth int) (bound int, cuts bool) {
	r := w.learnt.plans.of(w.frames[ply].heads + uint64(depth))
	switch {
	case r.failures < maxFailures:
	case r.route == 0:
		r.route = w.devise(ply, depth)
		if r.route == noMovesPlanned {
			return 0, false
		}
		r.failures--
	case r.failures < maxFailures+maxSkips:
		r.failures++
		return 0, false
	default:
		r.failures = maxFailures - 1
	}
	bound, cuts = w.follow(r.route, ply, depth)
	r.failures++
	if cuts {
		r.failures = 0
	}
	return bound, cuts
}

// follow walks a plan and floods its end.
func (w *worker) follow(r route, ply, depth int) (bound int, cuts bool) {
	w.stats.PlanTries++
	c, frames := w.cursor, w.frames[:ply+depth]
	losers, end := frames[ply].ours, ply
	for ; end < len(frames); end++ {
		if frames[end].ours == losers {
			c.Roam(end)
			continue
		}
		from := c.Head(end)
		exits := c.Exits(from)
		if exits == 0 && w.ends(end) {
			break
		}
		if exits == 0 {
			c.Pass(end)
			continue
		}
		m := bitboard.Move(r & 3)
		if r <= 1 || !exits.Has(m) {
			r, m = 0, w.learnt.history.order(w.place(end), exits).First()
		}
		r >>= 2
		c.Enter(end, from.Step(m))
	}
	if end == len(frames) || !w.margin { // Otherwise the planners have lost.
		var floods int
		bound, floods, cuts = c.Prove(ply, end, w.beta)
		w.stats.Floods += uint64(floods)
	}
	c.Retreat(ply, end)
	if cuts {
		w.stats.PlanCuts++
		w.cut(planCut, ply, depth, bound)
	}
	return bound, cuts
}

// devise returns the route that keeps the most territory at each step, or one of no moves if that is too
// little. Against roamers a lead only shrinks, so a route that has lost it cannot hold.
func (w *worker) devise(ply, depth int) (r route) {
	c, losers := w.cursor, w.frames[ply].ours
	end, length := w.roamOn(ply, ply+depth, losers), 0
	for end < ply+depth && length < longestRoute {
		m, holds := w.bestPlanned(end, ply+depth)
		if !holds {
			c.Retreat(ply, end)
			return noMovesPlanned
		}
		r |= route(m) << (2 * length)
		length++
		c.Enter(end, c.Head(end).Step(m))
		end = w.roamOn(end+1, ply+depth, losers)
	}
	c.Retreat(ply, end)
	return r | 1<<(2*length)
}

// roamOn lets the losers roam from a ply until a planner has to move, and returns that ply.
func (w *worker) roamOn(ply, end int, losers bool) int {
	for c := w.cursor; ply < end; ply++ {
		if w.frames[ply].ours == losers {
			c.Roam(ply)
		} else if !w.ends(ply) && c.Exits(c.Head(ply)) == 0 {
			c.Pass(ply)
		} else {
			break
		}
	}
	return ply
}

// bestPlanned returns the planner's move that leaves it best off at the next planner's turn.
func (w *worker) bestPlanned(ply, end int) (best bitboard.Move, holds bool) {
	c, ours := w.cursor, w.frames[ply].ours
	moves := w.learnt.history.order(w.place(ply), c.SafeExits(ply))
	if moves.Empty() || moves.Rest().Empty() {
		return moves.First(), !moves.Empty()
	}
	most := worst(ours)
	for ; !moves.Empty(); moves = moves.Rest() {
		c.Enter(ply, c.Head(ply).Step(moves.First()))
		value := w.leaf(w.roamOn(ply+1, end, !ours))
		c.Leave(ply)
		if better(ours, value, most) != most {
			best, most = moves.First(), value
		}
	}
	return best, w.wins(ours, most)
}
