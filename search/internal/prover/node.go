package prover

import "github.com/tron/tron/bitboard"

// search is fail-soft alpha-beta with a null window. A result of beta or more is a lower
// bound on the value of the position at a ply, and any other is an upper bound.
// WeWin is the answer that is expected. Once the worker is halted, results mean nothing.
func (w *worker) search(ply, depth int, weWin bool) int {
	w.stats.Nodes++
	f := &w.frames[ply]
	if depth == 0 {
		return w.leaf(ply)
	}
	if w.relaxation.on {
		return w.searchRelaxed(ply, depth)
	}
	exits := w.cursor.Exits(w.cursor.Head(ply))
	if exits == 0 {
		return w.shutIn(ply, depth, weWin)
	}
	return w.expand(ply, depth, exits, weWin, worst(f.ours))
}

// expand is search for a mover that has a step. The mover has the value least whatever it plays.
func (w *worker) expand(ply, depth int, exits bitboard.MoveSet, weWin bool, least int) int {
	ours := w.frames[ply].ours
	if depth < w.deepFrom {
		bound, _ := w.bestOf(ply, depth, exits, bitboard.Out, weWin)
		return better(ours, least, bound)
	}

	// 1. After a forced move, the next choice is as good a place to cut.
	if exits&(exits-1) == 0 {
		return better(ours, least, w.try(ply, depth, exits.First(), weWin))
	}

	// 2. Look for a reason to stop.
	if w.stats.Nodes >= w.nextPoll && w.poll() {
		return 0
	}

	// 3. Ask the table.
	known := w.recall(ply, depth)
	if known.Settle(w.beta) {
		w.stats.TableCuts++
		w.cut(tableCut, ply, depth, known.Bound(w.beta))
		return known.Bound(w.beta)
	}
	if w.relaxation.ghosts && w.ghostsHaveFailed(w.frames[ply].heads, depth) {
		return w.failure()
	}

	// 4. Search. Only now is the bound whole, and may be kept.
	before := w.stats.Nodes
	bound, best := w.bestOf(ply, depth, exits, known.move, weWin)
	bound = better(ours, least, bound)
	w.remember(ply, depth, known, bound, best, w.stats.Nodes-before)
	return bound
}

// bestOf returns the bound for the best of some exits, and the move that has cut, or else Out.
func (w *worker) bestOf(ply, depth int, exits bitboard.MoveSet, hint bitboard.Move, weWin bool) (int, bitboard.Move) {
	f := &w.frames[ply]
	favoured, outer := weWin == f.ours, w.relaxation
	if !favoured {
		if bound, cuts := w.refute(ply, depth); cuts {
			return bound, bitboard.Out
		}
	}
	moves := w.order(ply, depth, exits, favoured)
	if hint != bitboard.Out {
		moves = moves.StartingWith(hint)
	}
	best := worst(f.ours)
	for first := true; !moves.Empty(); first = false {
		if depth >= w.shareFrom {
			moves = moves.StartingWith(w.path.pick(moves, favoured))
		}
		m := moves.First()
		moves = moves.Rest()
		var bound int
		if depth >= w.shareFrom {
			bound = w.take(ply, depth, Step(m), weWin)
		} else {
			bound = w.try(ply, depth, m, weWin)
		}
		if w.halted {
			break
		}
		if w.wins(f.ours, bound) {
			w.reward(ply, exits, m, first)
			w.relaxation = outer
			return bound, m
		}
		// Once a move has failed, the others are expected to fail too.
		best, weWin = better(f.ours, best, bound), !f.ours
		if !favoured {
			w.relaxation.doubted = false
		} else if outer.on && !(outer.ghosts && f.alone()) {
			if outer.departed {
				break
			}
			w.relaxation.departed = true
		}
	}
	w.relaxation = outer
	return best, bitboard.Out
}

// refute tries to prove that the mover's side loses, without searching its moves one by one.
func (w *worker) refute(ply, depth int) (bound int, cuts bool) {
	if depth >= w.tuning.PlanDepth && depth <= maxPlanDepth {
		bound, cuts = w.plan(ply, depth)
	}
	if !cuts && depth >= w.deepFrom {
		bound, cuts = w.tryGhosts(ply, depth)
	}
	if !cuts && depth >= w.deepFrom {
		bound, cuts = w.tryRoaming(ply, depth)
	}
	return bound, cuts
}

// wins reports whether a value is a win for a side, in the question in hand.
func (w *worker) wins(ours bool, value int) bool { return (value >= w.beta) == ours }

// try returns what search does for the position after a move.
func (w *worker) try(ply, depth int, m bitboard.Move, weWin bool) int {
	if depth == 1 {
		return w.leafAfter(ply, m)
	}
	w.enter(ply, m)
	bound := w.search(ply+1, depth-1, weWin)
	w.cursor.Leave(ply)
	return bound
}

// leaf is the evaluation, by one flood.
func (w *worker) leaf(ply int) int {
	w.stats.Floods++
	return w.cursor.Score(ply)
}

func (w *worker) leafAfter(ply int, m bitboard.Move) int {
	w.stats.Nodes++
	w.stats.Floods++
	return w.cursor.ScoreAfter(ply, w.cursor.Head(ply).Step(m))
}
