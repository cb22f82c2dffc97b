package search

// maxPlanDepth keeps plans short. Longer ones cost much and hardly ever hold.
const maxPlanDepth = 64

// minPlannedSearch is the depth of the shallowest search that plans pay for.
const minPlannedSearch = 6

// worthPlanning reports whether the mover looks likely to lose whatever it does.
func (w *worker) worthPlanning(ply, depth int) bool {
	return w.weWin != w.plies[ply].ours && depth >= w.planFrom && depth <= maxPlanDepth
}

// plan tries to prove with one flood that the mover's side loses.
//
// Most of an alpha-beta tree shows that hopeless moves are hopeless. By then
// the winners seldom need to look at the replies: they can walk one fixed plan,
// here their favourite move from each square, against all of them at once.
// The cut is exact: it is made only where the full search would fail the same way.
func (w *worker) plan(ply, depth, alpha, beta int) (value int, cuts bool) {
	w.stats.PlanTries++
	c, roamers, end := w.cursor, w.plies[ply].ours, ply+depth
	at := ply
	for ; at < end; at++ {
		if w.plies[at].ours == roamers {
			c.Roam(at)
			continue
		}
		from := c.Head(at)
		exits := c.Exits(from)
		if exits == 0 {
			break
		}
		c.Enter(at, from.Step(w.ordered(at, from, exits).first()))
	}
	if at == end {
		w.stats.Floods++
		value, cuts = c.Bound(ply, end)
		if cuts = cuts && (roamers && value <= alpha || !roamers && value >= beta); cuts {
			w.stats.PlanCuts++
		}
	}
	for at--; at > ply; at-- {
		if w.plies[at].ours != roamers {
			c.Leave(at)
		}
	}
	return value, cuts
}
