package search

import (
	"math"

	"github.com/tron/tron/bitboard"
)

// The root finds its value by MTD(f): a series of null-window tests, "does any
// move reach beta?". Those cut far more than a wide window does, allow roaming,
// and are easy to share out.
//
// In most positions one answer costs many times as much as the other, however far
// beta is from the value. So the tests close in from the cheap side.

// closeIn is bestOf by MTD(f), starting from a guess.
func (r *root) closeIn(moves moveList, depth, guess int) (best bitboard.Move, low int) {
	highs := [4]int{infinity, infinity, infinity, infinity}
	best = moves.first()
	// An earlier move beats the best on a tie, so it needs one cell less.
	handicap := func(m bitboard.Move) int {
		if m < best {
			return 1
		}
		return 0
	}
	var yes, no meanCost
	for !r.halted {
		high := low
		for rest := moves; !rest.empty(); rest = rest.rest() {
			high = max(high, highs[rest.first()]+handicap(rest.first()))
		}
		if high == low {
			break
		}
		r.report(best, low, high)
		beta := r.aim.beta(guess, low, high, yes.over(no, r.aim.costRatio))
		start, reached := r.work(), false
		for rest := moves; !rest.empty() && !reached && !r.halted; rest = rest.rest() {
			m := rest.first()
			need := beta - handicap(m)
			if highs[m] < need {
				continue
			}
			before, value := r.work(), r.test(m, depth, need)
			reached = value >= need
			if reached {
				best, low, moves = m, value, moves.startingWith(m)
				yes.add(r.work() - before)
			} else {
				highs[m] = value
			}
		}
		if !reached {
			no.add(r.work() - start)
		}
	}
	r.aim.learn(low-guess, yes.over(no, r.aim.costRatio))
	return best, low
}

// test is a null-window search of one move at the root.
func (r *root) test(m bitboard.Move, depth, beta int) int {
	if beta <= 0 {
		return 0
	}
	r.shareOrdering()
	return r.try(0, depth, m, beta-1, beta)
}

// A meanCost is the mean of the nodes of some tests, in which the latest count most.
type meanCost struct{ nodes, tests float64 }

func (c *meanCost) add(nodes uint64) {
	const least = 20 // The ratio of two tiny costs means nothing.
	c.nodes, c.tests = c.nodes/2+float64(nodes+least), c.tests/2+1
}

// over returns the ratio of two costs, or the usual one if either is unknown.
func (c meanCost) over(other meanCost, usual float64) float64 {
	if c.tests == 0 || other.tests == 0 {
		return usual
	}
	return c.nodes / c.tests / (other.nodes / other.tests)
}

// An aim is what earlier depths have shown of where to test.
type aim struct {
	spread    float64 // how far out a guess tends to be
	costRatio float64 // of a yes to a no
}

var firstAim = aim{spread: 2, costRatio: 1}

// beta returns a threshold above low, up to high. The dearer an answer is, the
// less likely this makes it.
func (a aim) beta(guess, low, high int, costRatio float64) int {
	// This distribution of the value has heavy tails, so a far value is found in few tests.
	below := func(value float64) float64 {
		x := (value - float64(guess)) / a.spread
		return x / (1 + math.Abs(x))
	}
	from, to := below(float64(low)-0.5), below(float64(high)+0.5)
	y := to - (to-from)/(1+min(max(costRatio, 0.1), 10))
	beta := guess + 1 + int(math.Floor(a.spread*y/(1-math.Abs(y))))
	return min(max(beta, low+1), high)
}

func (a *aim) learn(miss int, costRatio float64) {
	a.spread = (a.spread + float64(max(miss, -miss)+3)/2) / 2
	a.costRatio = math.Sqrt(a.costRatio * costRatio)
}
