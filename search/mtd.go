package search

import (
	"github.com/tron/tron/bitboard"
	"github.com/tron/tron/search/internal/prover"
)

// An oracle answers the questions of a search: a prover, or a ledger round one.
type oracle interface {
	Turn(line bitboard.Line, depth int) prover.Turn
	Known(line bitboard.Line, depth int) prover.Bounds
	Prove(prover.Question) prover.Bounds
	Stopped() bool
}

// A contest finds the best of some moves by MTD(f): a series of yes-or-no questions, "does
// this move reach beta?". Those cut far more than a wide window does, allow roaming, and
// are easy to share out. It counts in scores, which are values as the mover sees them.
type contest struct {
	prover.Turn
	line   bitboard.Line // to the position, and then a slot for the move in hand
	depth  int
	scores [bitboard.Out + 1]prover.Bounds
	best   bitboard.Move
}

// lead is the tie rule: an earlier move beats the best with an equal score, so it has a lead of 1.
func (c *contest) lead(m bitboard.Move) int {
	if m < c.best {
		return 1
	}
	return 0
}

// score turns a value into a score, or a score into a value.
func (c *contest) score(value int) int {
	if c.Ours {
		return value
	}
	return -value
}

// shallow reports whether the questions are too small to note. Each then finds the exact value of a better move.
func (c *contest) shallow() bool { return prover.Question{Line: c.line, Depth: c.depth}.Shallow() }

func (c *contest) after(m bitboard.Move) bitboard.Line {
	c.line[len(c.line)-1] = m
	return c.line
}

// learn adds bounds on the value of a move.
func (c *contest) learn(m bitboard.Move, values prover.Bounds) {
	if !c.Ours {
		values = prover.Bounds{Low: -values.High, High: -values.Low}
	}
	c.scores[m] = c.scores[m].And(values)
	if low := c.scores[m].Low; low > -prover.Infinity && low+c.lead(m) > c.scores[c.best].Low {
		c.best, c.Moves = m, c.Moves.StartingWith(m)
	}
}

// standing takes in what others have found. It returns the score that the best move is
// sure of, and the most that any move may still reach.
func (c *contest) standing(o oracle) (low, high int) {
	for rest := c.Moves; !rest.Empty() && !c.shallow(); rest = rest.Rest() {
		c.learn(rest.First(), o.Known(c.after(rest.First()), c.depth))
	}
	low = c.scores[c.best].Low
	high = low
	for rest := c.Moves; !rest.Empty(); rest = rest.Rest() {
		high = max(high, c.scores[rest.First()].High+c.lead(rest.First()))
	}
	return low, high
}

// ask asks whether a move reaches a score.
func (c *contest) ask(o oracle, m bitboard.Move, score int, likely bool) {
	q := prover.Question{Line: c.after(m), Depth: c.depth, Beta: score, WeWin: likely}
	if !c.Ours {
		q.Beta, q.WeWin = 1-score, !likely
	}
	c.learn(m, o.Prove(q))
}

// settle asks until the best move and its value are known, starting from a guess at
// that value. It reports false if the search is stopped first. Watch may be nil.
func (c *contest) settle(o oracle, guess int, watch func(low, high int)) (value int, ok bool) {
	guess = c.score(guess)
	for !o.Stopped() {
		low, high := c.standing(o)
		if low >= high {
			return c.score(low), true
		}
		if watch != nil {
			watch(low, high)
		}
		// The best move's value comes first, so that each of the others needs one question, unless it is better.
		beta, most := low+1, c.scores[c.best].High
		if low >= most {
			guess = low
		} else if !c.shallow() {
			beta = nextBeta(guess, low, most)
		}
		rest := c.Moves
		for c.scores[rest.First()].High+c.lead(rest.First()) < beta {
			rest = rest.Rest()
		}
		m := rest.First()
		c.ask(o, m, beta-c.lead(m), m == c.best && beta <= guess)
	}
	return 0, false
}

// nextBeta returns a threshold above low, up to high. It moves away from the guess by steps
// that double, until the value lies between two of them, and then halves the gap.
func nextBeta(guess, low, high int) int {
	beta := guess
	if low >= guess {
		beta = low + 1 + (low - guess)
	} else if high < guess {
		beta = high - (guess - high - 1)
	}
	if beta <= low || beta > high {
		return low + (high-low+1)/2
	}
	return beta
}

// keeping returns a move that reaches the value of the position, or false if the search is stopped.
func (c *contest) keeping(o oracle, value int) (bitboard.Move, bool) {
	score := c.score(value)
	for !o.Stopped() {
		if low, _ := c.standing(o); low >= score {
			return c.best, true
		}
		rest := c.Moves
		for !rest.Rest().Empty() && c.scores[rest.First()].High < score {
			rest = rest.Rest()
		}
		if rest.Rest().Empty() { // The last needs no question.
			return rest.First(), true
		}
		c.ask(o, rest.First(), score, true)
	}
	return 0, false
}
