package prover

// A search of up to ShallowDepth moves has too few nodes to repay any technique. It is
// plain alpha-beta with a wide window, and so finds an exact value in one pass.
const ShallowDepth = 5

// Shallow reports whether a question is that small.
func (q Question) Shallow() bool { return q.Depth-len(q.Line) < ShallowDepth }

// answerShallow answers a shallow question. If the answer is good for the
// player who moved last, the bounds are the exact value.
func (w *worker) answerShallow(q *Question) Bounds {
	ply := w.walk(q.Line)
	alpha, beta := q.Beta-1, Infinity
	if !w.frames[len(q.Line)-1].ours {
		alpha, beta = -Infinity, q.Beta
	}
	value := w.alphaBeta(ply, q.Depth-ply, alpha, beta)
	w.cursor.Retreat(0, ply)
	if alpha < value && value < beta {
		return Bounds{value, value}
	}
	return BoundsOf(value, q.Beta)
}

// alphaBeta returns the value if that lies strictly between alpha and beta, and else a bound beyond them.
func (w *worker) alphaBeta(ply, depth, alpha, beta int) int {
	w.stats.Nodes++
	c, ours := w.cursor, w.frames[ply].ours
	from := c.Head(ply)
	exits := c.Exits(from)
	switch {
	case depth == 0:
		return w.leaf(ply)
	case exits != 0:
	case w.ends(ply):
		return w.ending(ply)
	default:
		c.Pass(ply)
		return w.alphaBeta(ply+1, depth-1, alpha, beta)
	}
	best, place := worst(ours), w.place(ply)
	for moves := w.learnt.history.order(place, exits); !moves.Empty(); moves = moves.Rest() {
		var value int
		if depth == 1 {
			value = w.leafAfter(ply, moves.First())
		} else {
			c.Enter(ply, from.Step(moves.First()))
			value = w.alphaBeta(ply+1, depth-1, alpha, beta)
			c.Leave(ply)
		}
		if ours {
			best, alpha = max(best, value), max(alpha, value)
		} else {
			best, beta = min(best, value), min(beta, value)
		}
		if alpha >= beta {
			w.learnt.history.promote(place, moves.First())
			break
		}
	}
	return best
}
