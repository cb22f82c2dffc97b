package solve

// A player that nobody can reach any more lasts as long as its longest path.
// Mostly it is enough to know that this is at least some length, or less.

// walkBound returns the most steps that a path can have among cells of the
// other colour than its start, and cells of the same: it alternates.
func walkBound(other, same int) int {
	if other > same {
		return 2*same + 1
	}
	return 2 * other
}

func colourBound[S set[S]](head, cells S) int {
	even, odd := cells.colours()
	if isEven, _ := head.colours(); isEven == 1 {
		return walkBound(odd, even)
	}
	return walkBound(even, odd)
}

// quickBound bounds the longest path in the cells that a head can reach.
// A path can end in a dead end, but not pass through one: so peeling off all
// dead ends at once takes at most one step from it.
func (w *worker[S]) quickBound(head, cells S) int {
	if w.NoBounds {
		return cells.count()
	}
	var none S
	bound := colourBound(head, cells)
	for peeled := 1; peeled <= 4; peeled++ {
		ends := cells.deadEnds(head)
		if ends == none {
			break
		}
		cells = cells.without(ends)
		bound = min(bound, colourBound(head, cells)+peeled)
	}
	return bound
}

// tabledWalk is the shortest walk that is worth a look in the table.
const tabledWalk = 8

// canWalk reports whether a path of so many steps leads from head through cells,
// which are those that it can reach.
func (w *worker[S]) canWalk(head, cells S, steps int) bool {
	if steps <= 0 {
		return true
	}
	if w.quickBound(head, cells) < steps {
		return false
	}
	if !w.NoBounds && w.stroll(head, cells, steps) {
		return true
	}
	return w.searchWalk(head, cells, steps)
}

// stroll tries one greedy walk, always to the cell with the fewest exits.
func (w *worker[S]) stroll(head, cells S, steps int) bool {
	var none S
	for ; steps > 1; steps-- {
		var moves [4]move[S]
		if w.tightestFirst(head, cells, &moves) == 0 {
			return false
		}
		head, cells = moves[0].to, cells.without(moves[0].to)
	}
	return head.exits(cells) != none
}

// tightestFirst lists the steps that do not end a walk, those with the fewest
// exits first: they leave the rest of the region in one piece.
func (w *worker[S]) tightestFirst(head, cells S, moves *[4]move[S]) (n int) {
	var none S
	for rest := head.exits(cells); rest != none; {
		to := none.cell(rest.first())
		rest = rest.without(to)
		if exits := to.exits(cells).count(); exits > 0 {
			n = insert(moves, n, move[S]{to, -exits})
		}
	}
	return n
}

// searchWalk is canWalk, after the cheap tests have not told.
func (w *worker[S]) searchWalk(head, cells S, steps int) bool {
	if steps == 1 {
		return true // the bound says that there is a cell in reach
	}
	if w.visit() {
		return false
	}
	var k key
	known, before := bounds{0, unbounded}, w.nodes
	if steps >= tabledWalk {
		k = cells.hash(key{uint64(head.side()), 0}.with(uint64(head.first())))
		if known = w.table.load(k); steps <= known.low || steps > known.high {
			return steps <= known.low
		}
	}
	var moves [4]move[S]
	found := false
	for i, m := range moves[:w.tightestFirst(head, cells, &moves)] {
		if i == 1 && steps >= tabledWalk && known.high == unbounded && !w.NoBounds { // only now is it likely to pay
			if known.high = w.chamberBound(head, cells); known.high < steps {
				break
			}
		}
		rest := m.to.reach(cells.without(m.to))
		if found = w.quickBound(m.to, rest) >= steps-1 && w.searchWalk(m.to, rest, steps-1); found || w.halted {
			break
		}
	}
	if steps >= tabledWalk && !w.halted {
		if found {
			known.low = steps
		} else {
			known.high = min(known.high, steps-1)
		}
		w.table.store(k, known, w.nodes-before)
		w.note(k, known, w.nodes-before)
	}
	return found
}

// chamberBound is a tighter and slower bound than quickBound.
func (w *worker[S]) chamberBound(head, cells S) int {
	w.chambers.cells = cells.each(w.chambers.cells[:0])
	return w.chambers.bound(head.first())
}
