package report

import (
	"math"

	"github.com/tron/tron/tourney/stats"
)

// z95 is how many standard deviations hold 95% of a normal distribution.
const z95 = 1.959963984540054

// Rate is how often the solo player won, with its 95% interval.
type Rate struct {
	Games uint64  `json:"games"`
	Wins  uint64  `json:"wins"`
	Rate  float64 `json:"rate"`
	Low   float64 `json:"low"`
	High  float64 `json:"high"`
}

// Change is a difference of two rates, with its 95% interval.
type Change struct {
	Difference float64 `json:"difference"`
	Low        float64 `json:"low"`
	High       float64 `json:"high"`
}

// A counter counts games that come in runs, each from one start. Games of a run
// tend to end alike, so they say less than as many independent ones.
type counter struct {
	run         uint64 // the current one
	n, w        uint64 // its games and wins
	runs        uint64 // the finished ones, which the rest sums over
	games, wins uint64
	repeats     uint64 // among all games
	nn, nw, ww  uint64 // the sums of n*n, n*w and w*w
}

func (c *counter) add(o outcome) {
	if o.run != c.run {
		c.endRun()
		c.run = o.run
	}
	c.n, c.w = c.n+1, c.w+o.won
	if o.repeat {
		c.repeats++
	}
}

// copies returns how many of some games there are for each distinct one.
func copies(games, repeats uint64) float64 { return float64(games) / float64(max(games-repeats, 1)) }

func (c *counter) endRun() {
	c.runs, c.games, c.wins = c.runs+min(c.n, 1), c.games+c.n, c.wins+c.w
	c.nn, c.nw, c.ww = c.nn+c.n*c.n, c.nw+c.n*c.w, c.ww+c.w*c.w
	c.n, c.w = 0, 0
}

// rate gives Wilson's interval for the independent games that these are worth.
func (c *counter) rate() Rate {
	c.endRun()
	if c.games == 0 {
		return Rate{High: 1}
	}
	p := float64(c.wins) / float64(c.games)
	r, effect := Rate{Games: c.games, Wins: c.wins, Rate: p}, c.designEffect(p)*copies(c.games, c.repeats)
	r.Low, r.High = stats.Wilson(float64(c.wins)/effect, float64(c.games)/effect)
	if c.wins == 0 { // rounding must not move an end off 0 or 1
		r.Low = 0
	} else if c.wins == c.games {
		r.High = 1
	}
	return r
}

// designEffect returns how many times the variance of the rate p exceeds that
// of independent games. Where the runs cannot tell, it assumes the worst: that
// all games of a run end alike.
func (c *counter) designEffect(p float64) float64 {
	games, runs := float64(c.games), float64(c.runs)
	worst := float64(c.nn) / games
	if c.runs < 2 || p == 0 || p == 1 {
		return worst
	}
	squares := float64(c.ww) - 2*p*float64(c.nw) + p*p*float64(c.nn) // of w - p*n
	return min(max(squares*runs/(runs-1)/(games*p*(1-p)), 1), worst)
}

// unpaired returns a minus b, with Newcombe's interval.
func unpaired(a, b Rate) Change {
	d := a.Rate - b.Rate
	return Change{d, d - math.Hypot(a.Rate-a.Low, b.High-b.Rate), d + math.Hypot(a.High-a.Rate, b.Rate-b.Low)}
}

// change returns the change over pairs of games, of which some turned into wins
// and some into losses, with Bonett and Price's interval for the distinct ones.
func (c pairCount) change() Change {
	each := copies(c.pairs, c.repeats)
	return pairedShares(float64(c.pairs)/each, float64(c.gained)/each, float64(c.lost)/each)
}

// pairedShares is [pairCount.change] for counts that have been scaled down.
func pairedShares(pairs, gained, lost float64) Change {
	n := pairs + 2
	up, down := (gained+1)/n, (lost+1)/n
	margin := z95 * math.Sqrt((up+down-(up-down)*(up-down))/n)
	return Change{(gained - lost) / pairs, max(up-down-margin, -1), min(up-down+margin, 1)}
}
