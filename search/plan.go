package search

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

// maxPlanDepth keeps plans short. Longer ones cost much and hardly ever hold.
const maxPlanDepth = 256

// minPlannedSearch is the depth of the shallowest search that plans pay for.
const minPlannedSearch = 6

// plan tries to prove that the mover's side loses. The other side's plan is its
// favourite move from each square.
func (w *worker) plan(ply, depth, alpha, beta int) (bound int, cuts bool) {
	if !w.skipsPlans || w.narrow { // In a narrow tree, a missed cut can cost far too much.
		return w.walkPlan(ply, depth, alpha, beta)
	}
	failures := w.failures.of(w.plies[ply].heads, depth)
	if failures.skip() {
		return 0, false
	}
	bound, cuts = w.walkPlan(ply, depth, alpha, beta)
	failures.note(cuts)
	return bound, cuts
}

func (w *worker) walkPlan(ply, depth, alpha, beta int) (bound int, cuts bool) {
	w.stats.PlanTries++
	c, plies := w.cursor, w.plies[:ply+depth]
	ours, end := plies[ply].ours, ply
	for ; end < len(plies); end++ {
		if plies[end].ours == ours {
			c.Roam(end)
			continue
		}
		from := c.Head(end)
		exits := c.Exits(from)
		if exits == 0 {
			break
		}
		c.Enter(end, from.Step(w.ordered(end, from, exits).first()))
	}
	goal := beta
	if ours {
		goal = alpha + 1
	}
	bound, floods, cuts := c.Prove(ply, end, goal)
	w.stats.Floods += uint64(floods)
	for at := ply + 1; at < end; at++ {
		if plies[at].ours != ours {
			c.Leave(at)
		}
	}
	if cuts {
		w.stats.PlanCuts++
	}
	return bound, cuts
}
