package search

import (
	"github.com/tron/tron/bitboard"
	"github.com/tron/tron/search/internal/ledger"
	"github.com/tron/tron/search/internal/prover"
)

// A root searches one position to one depth after another.
type root struct {
	oracle
	ledger     *ledger.Ledger // the oracle, if there is a journal
	guessDepth int
	allMoves   bool
	watch      func(best bitboard.Move, ours bool, low, high int) // may be nil
	path       bitboard.Line                                      // room for the lines of its questions

	// The outcome of the last finished depth.
	best   bitboard.Move
	value  int
	values [bitboard.Out + 1]int // of each move, with allMoves
	line   bitboard.Line
}

// contest returns one between some moves after a line.
func (r *root) contest(line bitboard.Line, turn prover.Turn, depth int) contest {
	r.path = append(append(r.path[:0], line...), bitboard.Up)
	c := contest{Turn: turn, line: r.path, depth: depth, best: turn.Moves.First()}
	for m := range c.scores {
		c.scores[m] = prover.Unknown
	}
	return c
}

// firstTurn returns the moves at the root, with the last depth's best in front.
func (r *root) firstTurn(depth int) prover.Turn {
	turn := r.Turn(nil, depth)
	turn.Moves = turn.Moves.StartingWith(r.best)
	if turn.Moves.Empty() {
		turn.Moves = prover.Only(bitboard.Out)
	}
	return turn
}

// searchTo searches one depth, and reports whether it finished.
func (r *root) searchTo(depth int) bool {
	turn, values := r.firstTurn(depth), r.values
	values[r.best] = r.guess(turn, depth)
	all := r.contest(nil, turn, depth)
	for rest := turn.Moves; r.allMoves && !rest.Empty(); rest = rest.Rest() {
		m := rest.First()
		one := r.contest(nil, prover.Turn{Moves: prover.Only(m), Ours: turn.Ours}, depth)
		value, ok := one.settle(r.oracle, values[m], nil)
		if !ok {
			return false
		}
		values[m] = value
		all.learn(m, prover.Bounds{Low: value, High: value})
	}
	var watch func(low, high int)
	if r.watch != nil {
		watch = func(low, high int) {
			low, high = all.score(low), all.score(high)
			r.watch(all.best, turn.Ours, min(low, high), max(low, high))
		}
	}
	value, ok := all.settle(r.oracle, values[r.best], watch)
	if ok {
		r.best, r.value, r.values = all.best, value, values
	}
	return ok
}

// The guess starts so many moves down the last best line, and comes back so many at a time.
const guessFrom, guessStep = 12, 4

// guess returns about what the value will be at a depth.
//
// The value jumps from depth to depth, and each wrong guess costs a question that is nearly as
// dear as the two that prove it. But the best line mostly stays. So guess finds the value of
// positions on that line, the deepest and cheapest first, and each guides the next.
func (r *root) guess(turn prover.Turn, depth int) int {
	guess := r.value
	if depth < r.guessDepth {
		return guess
	}
	for length := min(guessFrom, len(r.line), depth/2); ; length -= guessStep {
		if known := r.Known(append(r.path[:0], turn.Moves.First()), depth); known != prover.Unknown {
			return min(max(guess, known.Low), known.High) // Others are past guessing.
		}
		if length <= 0 {
			return guess
		}
		c := r.contest(r.line[:length-1], prover.Turn{Moves: prover.Only(r.line[length-1]), Ours: true}, depth)
		guess, _ = c.settle(r.oracle, guess, nil)
	}
}

// findLine sets the line to a best one of the depth just finished.
func (r *root) findLine(depth int) {
	r.line = r.line[:0]
	switch {
	case r.Turn(nil, depth).Moves.Empty():
	case r.ledger == nil:
		r.searchLine(depth)
	case r.ledger.Line(depth) != nil:
		r.line = append(r.line, r.ledger.Line(depth)...)
	default:
		r.searchLine(depth)
		if !r.Stopped() {
			r.ledger.NoteLine(r.line, depth)
		}
	}
}

// searchLine finds as much of a best line as it can before the search is stopped.
// The table answers most of its questions.
func (r *root) searchLine(depth int) {
	for m, ok := r.best, true; ok; {
		r.line = append(r.line, m)
		turn := r.Turn(r.line, depth)
		if turn.Moves.Empty() {
			return
		}
		c := r.contest(r.line, turn, depth)
		m, ok = c.keeping(r.oracle, r.value)
	}
}

// decided reports whether no greater depth can change the outcome of the last.
func (r *root) decided(moves bitboard.MoveSet) bool {
	for m := range moves.All() {
		if r.allMoves && !isDecided(r.values[m]) {
			return false
		}
	}
	return isDecided(r.value)
}

// deepestFinished returns the deepest of some depths that others have finished, or else the least.
func (r *root) deepestFinished(least, most int) int {
	turn := r.firstTurn(least)
	for most > least && !r.finished(turn, most) {
		most--
	}
	return most
}

// finished reports whether others have done all that a depth needs.
func (r *root) finished(turn prover.Turn, depth int) bool {
	c := r.contest(nil, turn, depth)
	low, high := c.standing(r.oracle)
	for rest := turn.Moves; r.allMoves && !rest.Empty(); rest = rest.Rest() {
		if s := c.scores[rest.First()]; s.Low < s.High {
			return false
		}
	}
	return low >= high
}
