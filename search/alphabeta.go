package search

import "github.com/tron/tron/bitboard"

// infinity is above every value.
const infinity = bitboard.MaxSide * bitboard.MaxSide

// search returns the value of the position at a ply if that lies strictly
// between alpha and beta. A result of alpha or less is an upper bound on the
// value, and one of beta or more a lower bound. Values are always ours: we
// maximise and they minimise. Depth is at least 1.
func (w *worker) search(ply, depth, alpha, beta int) int {
	w.stats.Nodes++
	from := w.cursor.Head(ply)
	exits := w.cursor.Exits(from)
	if exits == 0 {
		return w.leaf(ply)
	}
	deep := depth >= w.deepFrom
	if deep && exits.Len() == 1 { // the next choice is as good a place to cut
		return w.try(ply, depth, exits.First(), alpha, beta)
	}
	if w.worthPlanning(ply, depth) { // before the table, whose cache miss costs as much
		if bound, cuts := w.plan(ply, depth, alpha, beta); cuts {
			return bound
		}
	}
	if deep {
		return w.searchDeep(ply, depth, alpha, beta, w.ordered(ply, from, exits))
	}
	value, _ := w.searchMoves(ply, depth, alpha, beta, w.ordered(ply, from, exits))
	return value
}

// searchMoves is search over the given moves. It also returns the best of them.
func (w *worker) searchMoves(ply, depth, alpha, beta int, moves moveList) (int, bitboard.Move) {
	ours := w.plies[ply].ours
	value, best := worst(ours), moves.first()
	for rest := moves; !rest.empty() && !w.halted; rest = rest.rest() {
		m := rest.first()
		v := w.try(ply, depth, m, alpha, beta)
		if ours && v > value {
			value, best, alpha = v, m, max(alpha, v)
		} else if !ours && v < value {
			value, best, beta = v, m, min(beta, v)
		}
		if alpha >= beta {
			w.reward(ply, moves, m)
			w.weWin = ours
			return value, m
		}
	}
	w.weWin = !ours
	return value, best
}

// worst returns a value that any move improves on.
func worst(ours bool) int {
	if ours {
		return -1
	}
	return infinity
}

// try returns what search does for the position after a move.
func (w *worker) try(ply, depth int, m bitboard.Move, alpha, beta int) (value int) {
	w.enter(ply, depth, m)
	if depth == 1 {
		w.stats.Nodes++
		value = w.leaf(ply + 1)
	} else {
		value = w.search(ply+1, depth-1, alpha, beta)
	}
	w.cursor.Leave(ply)
	return value
}

func (w *worker) enter(ply, depth int, m bitboard.Move) {
	to := w.cursor.Head(ply).Step(m)
	w.plies[ply].move = m
	if depth > w.tuning.TableDepth {
		w.plies[ply+1].hash = w.cursor.HashAfter(w.plies[ply].hash, ply, to)
	}
	w.cursor.Enter(ply, to)
}

func (w *worker) leaf(ply int) int {
	w.stats.Floods++
	return w.cursor.Territory(ply)
}

// searchDeep is search far from the leaves, where a node can afford the table,
// a flood for our reach, and other threads.
func (w *worker) searchDeep(ply, depth, alpha, beta int, moves moveList) int {
	if w.poll() {
		return 0
	}
	known := entry{depth: depth, high: infinity, move: bitboard.Out}
	if depth >= w.tuning.TableDepth {
		known = w.probe(ply, known)
		if value, settled := known.settles(alpha, beta); settled {
			w.stats.TableCuts++
			w.weWin = value >= beta
			return value
		}
		moves = moves.startingWith(known.move)
	}

	value, best := infinity, bitboard.Out
	if depth >= w.tuning.ReachDepth {
		w.stats.Floods++
		value = w.cursor.Reach(ply) // our territory can never be larger
	}
	switch {
	case value <= alpha:
		w.stats.ReachCuts++
		w.weWin = false
	case depth >= w.tuning.SplitDepth && alpha+1 == beta:
		value, best = w.searchShared(ply, depth, beta, moves)
	default:
		value, best = w.searchMoves(ply, depth, alpha, beta, moves)
	}

	if depth >= w.tuning.TableDepth && !w.halted {
		if value > alpha {
			known.low = max(known.low, value)
		}
		if value < beta {
			known.high = min(known.high, value)
		}
		if ours := w.plies[ply].ours; ours && value > alpha || !ours && value < beta {
			known.move = best
		}
		w.engine.table.Store(w.plies[ply].hash, known.stored())
	}
	return value
}

// probe adds what the table knows to a blank entry. Bounds hold only for their
// own depth, but a move is a good first try at any.
func (w *worker) probe(ply int, blank entry) entry {
	w.stats.TableProbes++
	found, ok := w.engine.table.Load(w.plies[ply].hash)
	if !ok {
		return blank
	}
	w.stats.TableHits++
	if found.Depth == blank.depth {
		return entryOf(found)
	}
	blank.move = found.Move
	return blank
}
