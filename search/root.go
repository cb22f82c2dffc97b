package search

import "github.com/tron/tron/bitboard"

// A root searches one position to one depth after another.
type root struct {
	*worker
	allMoves bool
	moveOnly bool    // the value may be left a lower bound
	course   *course // only with a ledger
	forecast

	// The outcome of the last finished depth.
	best           bitboard.Move
	value          int
	values         [4]int // of each move; exact for the best, and for all with allMoves
	cost, lastCost uint64 // its nodes, and those of the depth before
}

// A forecast is what the depths so far say about the value of the next.
type forecast struct {
	lastDepth, lastValue int
	gain, span           int // the value's last change, and the plies that it took
	aim                  aim
}

func newRoot(w *worker) *root { return &root{worker: w, forecast: forecast{span: 1, aim: firstAim}} }

// guess expects most of the last change to go on.
func (f *forecast) guess(depth int) int { return f.lastValue + f.gain*(depth-f.lastDepth)*7/8/f.span }

func (f *forecast) note(depth, value, round int) {
	if depth > max(f.lastDepth, 1+round) {
		f.gain, f.span = value-f.lastValue, depth-f.lastDepth
	}
	f.lastDepth, f.lastValue = depth, value
}

// work returns the nodes of all threads so far.
func (r *root) work() (nodes uint64) {
	for _, w := range r.engine.active() {
		nodes += w.stats.Nodes
	}
	return nodes
}

// searchTo searches one depth, and reports whether it finished.
func (r *root) searchTo(depth int) bool {
	from := r.cursor.Head(0)
	exits := r.cursor.Exits(from)
	if exits == 0 {
		r.best, r.value = bitboard.Out, r.leaf(0)
		return true
	}
	r.fitTable(depth, depth >= r.tuning.DeepenDepth)
	before := r.work()
	r.announce(depth, before)
	r.beginAlone()
	r.stats.Nodes++
	r.unstoppable = depth == 1
	moves := r.ordered(0, from, exits).startingWith(r.best)
	best, value, values := bitboard.Out, -1, r.values
	if r.allMoves {
		for m := range exits.All() {
			_, values[m] = r.bestOf(only(m), depth, values[m])
			if values[m] > value {
				best, value = m, values[m]
			}
		}
	} else {
		guess := r.guess(depth)
		if r.wantsSketch(depth) {
			moves, guess = r.sketch(moves, depth, guess)
		}
		best, value = r.bestOf(moves, depth, guess)
	}
	r.unstoppable = false
	if r.halted {
		return false
	}
	r.best, r.value, r.values = best, value, values
	r.cost, r.lastCost = r.work()-before, r.cost
	r.note(depth, value, r.seats)
	r.narrow = r.counterFrom == Off || isNarrow(depth, r.cost)
	return true
}

// fitTable widens the table for a depth. Unless shallower ones have shown the size
// of the tree, it goes by the depth alone.
func (r *root) fitTable(depth int, deepening bool) {
	if depth < r.tuning.TableDepth {
		return
	}
	probes := uint64(1) << min(max(depth*3/4, 10), 40)
	if deepening {
		probes = 2 * r.engine.total().TableProbes
	}
	if deepening && !r.narrow { // Most subtrees are then too small to be stored.
		probes /= 4
	}
	r.engine.table.Fit(probes)
}

// bestOf returns the best of some moves, the earliest on a tie, and its value.
func (r *root) bestOf(moves moveList, depth, guess int) (best bitboard.Move, value int) {
	if r.course != nil && depth >= max(r.nullWindowFrom, 2) {
		return r.closeInShared(moves, depth, guess)
	}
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

// line returns a best line of the depth just finished, or as much of one as it
// finds before the search is stopped. The table answers most of its tests.
func (r *root) line(depth int) bitboard.Line {
	line := bitboard.Line{}
	for m := r.best; m != bitboard.Out; m = r.keepingValue(len(line), depth-len(line)) {
		r.enter(len(line), depth-len(line), m)
		line = append(line, m)
	}
	r.leave(0, len(line))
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
		known, ok := r.engine.table.Load(r.plies[ply].hash)
		if ok && known.Depth == depth {
			moves = moves.startingWith(known.Move)
		}
	}
	for ; !moves.rest().empty(); moves = moves.rest() { // the last needs no test
		r.weWin = ours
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
