package strong

import (
	"cmp"

	"github.com/tron/tron/bitboard"
	"github.com/tron/tron/search"
)

// deepen searches a round deeper each time, from so many rounds up to a depth of
// limit or for as long as it may. It calls finished, if that is not nil, after each depth.
func (w *worker) deepen(rounds, limit int, finished func(Result)) Result {
	p := w.position
	free := p.Free()
	if w.rules != bitboard.CodinGame || p.Living() == 2 { // no cell can be entered twice
		limit = min(cmp.Or(limit, search.MaxDepth), 2*free.Count()+2)
	}
	limit = cmp.Or(limit, search.MaxDepth)
	r := Result{Best: idleMove(p), Method: searched}
	for depth := rounds * w.round; r.Depth < limit && r.EndsIn == 0; depth += w.round {
		list := w.history.ordered(p, p.Moves(), r.Best)
		if list.count == 0 {
			list.moves[0], list.count = bitboard.Out, 1
		}
		value, best := w.searchMoves(&list, min(depth, limit), 0, -infinity, infinity, false)
		if w.halted {
			if best != bitboard.Out && best != r.Best { // it has beaten the old one, at a greater depth
				r.Best, r.PV = best, w.line(best, r.Depth)
			}
			break
		}
		r.Best, r.Value, r.Depth = best, value, min(depth, limit)
		if value > mostEstimate {
			r.Value, r.EndsIn = 0, win-value
		} else if value < -mostEstimate {
			r.Value, r.EndsIn = 0, -win-value
		}
		if r.PV = w.line(best, r.Depth); finished != nil {
			finished(r)
		}
	}
	return r
}

// line returns the line that the table expects after a move.
func (w *worker) line(m bitboard.Move, depth int) (line bitboard.Line) {
	p := w.position
	for {
		p.Make(m)
		if line = append(line, m); p.Over() || len(line) >= depth {
			break
		}
		if m = w.recall(0, false).move; p.Moves() != 0 && !p.Moves().Has(m) {
			break
		}
	}
	for range line {
		p.Unmake()
	}
	return line
}
