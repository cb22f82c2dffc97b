package search

// A sketch is a quick, inexact search that guesses the value for MTD(f).
//
// Where the value has jumped since the last depth, the root needs many tests to find
// it, and each costs about as much as the two that prove it. A sketch takes any two
// lines that bring the heads to the same squares for the same position, whatever
// their trails. The table then answers most of its nodes, so it costs about a tenth
// of the real search, and is seldom out by more than a few cells.
//
// Only its guess and the move ordering outlive it. Its entries in the table have
// keys that no real position has.

const (
	// After a shorter step from the last depth, the forecast is as good as a sketch.
	sketchStep = 6

	// sketchTableDepth is the least depth at which a sketch uses the table.
	sketchTableDepth = 4
)

// wantsSketch reports whether a sketch is likely to pay at a depth.
func (r *root) wantsSketch(depth int) bool {
	exact := r.tuning.TableDepth == Off || r.tuning.NoNullWindow
	return !exact && !r.narrow && depth >= r.tuning.SketchDepth && depth-r.lastDepth >= sketchStep
}

// sketch returns the moves with the likeliest first, and a guess at their value. If another
// run has begun the depth, its first test shows what its own sketch found.
func (r *root) sketch(moves moveList, depth, forecast int) (moveList, int) {
	best, guess, begun := r.engine.ledger.firstAim(depth)
	if !begun {
		r.engine.table.Fit(r.cost / 2)
		r.setSketching(true)
		best, guess = r.closeIn(moves, depth, forecast)
		r.setSketching(false)
		r.shareOrdering() // The helpers must stop sketching even if other processes leave no test to do.
		r.stats.Sketches++
	}
	r.aim.spread = 0.5 + float64(max(forecast-guess, guess-forecast))/8
	return moves.startingWith(best), guess
}

func (w *worker) setSketching(on bool) {
	w.sketching, w.tableFrom = on, w.tuning.TableDepth
	if on {
		w.tableFrom = min(w.tableFrom, sketchTableDepth)
	}
	w.deepFrom = min(pollDepth, w.tableFrom, w.tuning.ReachDepth, w.tuning.SplitDepth)
}

// key returns the key of the position at a ply in the table.
func (w *worker) key(ply int) uint64 {
	if w.sketching {
		return w.plies[ply].heads
	}
	return w.plies[ply].hash
}
