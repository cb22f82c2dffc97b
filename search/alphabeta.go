package search

import "github.com/tron/tron/bitboard"

// This is fail-soft alpha-beta. A node costs some tens of nanoseconds beside its
// flood, and a further round of moves about doubles the tree with two players.

// infinity is above every value.
const infinity = bitboard.MaxSide * bitboard.MaxSide

// search returns the value of the position at a ply if that lies strictly
// between alpha and beta. A result of alpha or less is an upper bound on the
// value, and one of beta or more a lower bound. Values are always ours: we
// maximise and they minimise. Depth is at least 1.
//
// While a player roams, only a result against that player's side is a bound.
func (w *worker) search(ply, depth, alpha, beta int) int {
	w.stats.Nodes++
	if w.plies[ply].roamers != 0 {
		return w.searchRoaming(ply, depth, beta)
	}
	from := w.cursor.Head(ply)
	exits := w.cursor.Exits(from)
	if exits == 0 {
		return w.leaf(ply)
	}
	if depth < w.plainBelow {
		value, _ := w.searchMoves(ply, depth, alpha, beta, w.ordered(ply, from, exits))
		return value
	}
	return w.searchExits(ply, depth, alpha, beta, from, exits)
}

// searchExits is search for a mover that has at least one step.
func (w *worker) searchExits(ply, depth, alpha, beta int, from bitboard.Square, exits bitboard.MoveSet) int {
	deep, forced := depth >= w.deepFrom, exits&(exits-1) == 0
	if deep && forced { // The next choice is as good a place to cut.
		return w.try(ply, depth, exits.First(), alpha, beta)
	}
	here := &w.plies[ply]
	favoured := w.weWin == here.ours
	if !favoured && depth >= w.planFrom && depth <= maxPlanDepth { // A plan costs no more than the table's cache miss.
		bound, cuts := w.plan(ply, depth, alpha, beta)
		if cuts {
			return bound
		}
	}
	moves := w.ordered(ply, from, exits)
	if (favoured || deep) && !forced && depth >= w.counterFrom {
		moves = w.counterFirst(ply, depth, exits, moves)
	}
	if favoured && here.roamers != 0 { // A proof by roaming should hold at once, or fail cheaply.
		moves = only(moves.first())
	}
	var value int
	switch {
	case deep:
		value = w.searchDeep(ply, depth, alpha, beta, moves)
	case depth >= w.roamFrom:
		value, _ = w.searchOrRoam(ply, depth, alpha, beta, moves)
	default:
		value, _ = w.searchMoves(ply, depth, alpha, beta, moves)
	}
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
			w.reward(ply, depth, moves, m)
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

// better returns the value that a side prefers.
func better(ours bool, a, b int) int {
	if ours {
		return max(a, b)
	}
	return min(a, b)
}

// try returns what search does for the position after a move.
func (w *worker) try(ply, depth int, m bitboard.Move, alpha, beta int) int {
	if depth == 1 {
		w.stats.Nodes++
		w.stats.Floods++
		return w.cursor.TerritoryAfter(ply, w.cursor.Head(ply).Step(m))
	}
	w.enter(ply, depth, m)
	value := w.search(ply+1, depth-1, alpha, beta)
	w.cursor.Leave(ply)
	return value
}

func (w *worker) enter(ply, depth int, m bitboard.Move) {
	from := w.cursor.Head(ply)
	to := from.Step(m)
	here, next := &w.plies[ply], &w.plies[ply+1]
	here.move, next.roamers = m, here.roamers
	next.heads = here.heads + uint64(int(to)-int(from))*here.weight + plyWeight
	if depth > w.tuning.TableDepth {
		next.hash = w.cursor.HashAfter(here.hash, ply, to)
	}
	w.cursor.Enter(ply, to)
}

// leaf is the evaluation: our territory, by one flood.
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
	here := &w.plies[ply]
	known := entry{depth: depth, high: infinity, move: bitboard.Out}
	if depth >= w.tableFrom {
		known = w.probe(ply, known)
		value, settled := known.settles(alpha, beta)
		if settled {
			w.stats.TableCuts++
			w.weWin = value >= beta
			return value
		}
		moves = moves.startingWith(known.move)
	}

	value, best, before := infinity, bitboard.Out, w.stats.Nodes
	if depth >= w.tuning.ReachDepth && here.roamers == 0 {
		w.stats.Floods++
		value = w.cursor.Reach(ply) // Our territory can never be larger.
	}
	if value <= alpha {
		w.stats.ReachCuts++
		w.weWin = false
	} else if w.engine.ledger.noting() {
		value, best = w.searchNoted(ply, depth, beta, moves)
	} else {
		value, best = w.searchOrRoam(ply, depth, alpha, beta, moves)
	}

	worthy := w.narrow || w.sketching || w.stats.Nodes-before >= w.storeFrom
	if depth >= w.tableFrom && worthy && !w.halted && !w.overBudget() {
		known.learn(here.ours, alpha, beta, value, best)
		w.engine.table.Store(w.key(ply), known.stored())
	}
	return value
}

// probe returns what the table knows, or else the blank entry. A move that was found
// at another depth is a worse guide than the countermove, except in a narrow tree.
func (w *worker) probe(ply int, blank entry) entry {
	w.stats.TableProbes++
	found, ok := w.engine.table.Load(w.key(ply))
	if !ok {
		return blank
	}
	w.stats.TableHits++
	if found.Depth != blank.depth {
		if w.narrow {
			blank.move = found.Move
		}
		return blank
	}
	return entryOf(found)
}
