package search

import (
	"iter"
	"slices"

	"github.com/tron/tron/bitboard"
)

// A root drives the search of one position from depth to depth.
type root struct {
	*worker
	allMoves bool
	moveOnly bool // the value may be left a lower bound

	// The outcome of the last finished depth.
	best   bitboard.Move
	value  int
	trend  int    // how the value changed with the last round
	values [4]int // of each move; exact for the best, and for all with allMoves
}

// deepen searches to greater and greater depths up to target, and yields each
// one that it finishes. With fallback, the first is 1, which cannot be stopped.
//
// Depths go up by whole rounds of the players: the value swings with who moved
// last, and would be a poor guess otherwise. With aimed, they arrive at target.
func (r *root) deepen(target int, aimed, fallback bool) iter.Seq[int] {
	return func(yield func(int) bool) {
		round, depth := r.engine.root.Living(), target
		if target >= r.tuning.DeepenDepth {
			if depth = min(round, target); aimed {
				depth = (target-1)%round + 1
			}
		}
		if fallback && depth > 1 && !(r.searchTo(1) && yield(1)) {
			return
		}
		var step int
		var before, lastCost uint64
		for r.searchTo(depth) && yield(depth) && depth < target {
			// A tree that has stopped growing, as in a corridor, is not worth
			// searching again for every round.
			nodes := r.engine.total().Nodes
			if cost := nodes - before; depth < longLine || cost > lastCost+lastCost/4 {
				step = round
			} else {
				step = max(2*step, round)
			}
			before, lastCost = nodes, nodes-before
			depth = min(depth+step, target)
		}
	}
}

// longLine is a depth that only narrow trees reach.
const longLine = 64

// searchTo searches one depth, and reports whether it finished.
func (r *root) searchTo(depth int) bool {
	from := r.cursor.Head(0)
	exits := r.cursor.Exits(from)
	if exits == 0 {
		r.best, r.value = bitboard.Out, r.leaf(0)
		return true
	}
	if depth >= r.tuning.TableDepth {
		probes := r.engine.total().TableProbes
		if depth < r.tuning.DeepenDepth { // no shallower search has shown its size
			probes = 1 << min(max(depth*3/4, 10), 40)
		}
		r.engine.table.Fit(probes)
	}
	r.stats.Nodes++
	r.unstoppable = depth == 1
	moves := r.ordered(0, from, exits).startingWith(r.best)
	best, value, values := bitboard.Out, -1, r.values
	if r.allMoves {
		for m := range exits.All() {
			if _, values[m] = r.bestOf(noMoves.prepend(m), depth, values[m]); values[m] > value {
				best, value = m, values[m]
			}
		}
	} else {
		best, value = r.bestOf(moves, depth, r.value+r.trend/2)
	}
	if r.unstoppable = false; r.halted {
		return false
	}
	if depth > 1+r.engine.root.Living() {
		r.trend = value - r.value
	}
	r.best, r.value, r.values = best, value, values
	return true
}

// bestOf returns the best of some moves, the earliest on a tie, and its value.
func (r *root) bestOf(moves moveList, depth, guess int) (best bitboard.Move, value int) {
	if depth >= r.nullWindowFrom && !r.tuning.NoNullWindow {
		return r.closeIn(moves, depth, guess)
	}
	for value = -1; !moves.empty(); moves = moves.rest() {
		m, alpha, beta := moves.first(), value, infinity
		if m < best {
			alpha-- // it wins a tie
		}
		if r.moveOnly && moves.rest().empty() {
			beta = alpha + 1 // nothing is left to compare its value with
		}
		if v := r.try(0, depth, m, alpha, beta); v > alpha {
			best, value = m, v
		}
	}
	return best, value
}

// closeIn is bestOf by yes-or-no tests, starting from a guess. Those cut far more
// than a wide window does, and are easy to share out.
func (r *root) closeIn(moves moveList, depth, guess int) (bitboard.Move, int) {
	var lows, highs [4]int // of each move's value
	var set bitboard.MoveSet
	for rest := moves; !rest.empty(); rest = rest.rest() {
		highs[rest.first()] = infinity
		set |= 1 << rest.first()
	}
	// reaches returns the first move in a list whose value is beta or more.
	reaches := func(moves moveList, beta int) bitboard.Move {
		for ; !moves.empty() && !r.halted; moves = moves.rest() {
			m := moves.first()
			if lows[m] < beta && beta <= highs[m] {
				if value := r.try(0, depth, m, beta-1, beta); value >= beta {
					lows[m] = value
				} else {
					highs[m] = value
				}
			}
			if lows[m] >= beta {
				return m
			}
		}
		return bitboard.Out
	}
	inOrder := lists[0][set]
	low, high := 0, infinity
	for tests := 0; low < high && !r.halted; tests++ {
		beta := min(max(guess, low+1), high)
		stride := 1 << max(tests-1, 0) / 2 // lengthens while the guess proves far out
		if beta == high {
			moves = inOrder // a yes would end it, and the earlier moves need a no anyway
		}
		m := reaches(moves, beta)
		low, high = max(low, slices.Max(lows[:])), slices.Max(highs[:])
		if guess = high - stride; m != bitboard.Out {
			moves, guess = moves.startingWith(m), low+1+stride
		}
		if guess <= low || guess > high {
			guess = (low + high + 1) / 2
		}
	}
	return reaches(inOrder, low), low
}

// line returns a best line of the depth just finished, or as much of one as it
// finds before the search is stopped. The table answers most of its tests.
func (r *root) line(depth int) bitboard.Line {
	line := bitboard.Line{}
	for m := r.best; m != bitboard.Out; m = r.keepingValue(len(line), depth-len(line)) {
		r.enter(len(line), depth-len(line), m)
		line = append(line, m)
	}
	for ply := range line {
		r.cursor.Leave(ply)
	}
	return line
}

// keepingValue returns a best move at a ply of a best line, or Out at its end.
func (r *root) keepingValue(ply, depth int) bitboard.Move {
	from := r.cursor.Head(ply)
	exits := r.cursor.Exits(from)
	if depth == 0 || exits == 0 {
		return bitboard.Out
	}
	ours, beta := r.plies[ply].ours, r.value
	if !ours {
		beta++
	}
	moves := r.ordered(ply, from, exits)
	if depth >= r.tuning.TableDepth {
		if known, ok := r.engine.table.Load(r.plies[ply].hash); ok {
			moves = moves.startingWith(known.Move)
		}
	}
	for ; !moves.rest().empty(); moves = moves.rest() { // the last needs no test
		value := r.try(ply, depth, moves.first(), beta-1, beta)
		if r.halted {
			return bitboard.Out
		}
		if (value >= beta) == ours {
			break
		}
	}
	return moves.first()
}

func (r *root) moveValues() map[bitboard.Move]int {
	if !r.allMoves {
		return nil
	}
	values := map[bitboard.Move]int{}
	for m := range r.cursor.Exits(r.cursor.Head(0)).All() {
		values[m] = r.values[m]
	}
	return values
}
