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

// A change is a difference of two rates, with its 95% interval.
type change struct {
	Difference float64 `json:"difference"`
	Low        float64 `json:"low"`
	High       float64 `json:"high"`
}

// A counter sums a number over games that come in runs, each from one start. Games of a run
// tend to end alike, so they say less than as many independent ones.
type counter struct {
	run        uint64 // the current one
	n, x       int64  // its games, and their sum
	runs       int64  // the finished ones, which the rest sums over
	games, sum int64
	repeats    uint64 // among all games
	nn, nx, xx int64  // the sums of n*n, n*x and x*x
}

// add counts a game's number: 1 for a win, or in a pair of games, 1 for a gain and -1 for a loss.
func (c *counter) add(o outcome, x int64) {
	if o.run != c.run {
		c.endRun()
		c.run = o.run
	}
	c.n, c.x = c.n+1, c.x+x
	if o.repeat {
		c.repeats++
	}
}

// copies returns how many of some games there are for each distinct one.
func copies(games, repeats uint64) float64 { return float64(games) / float64(max(games-repeats, 1)) }

func (c *counter) endRun() {
	c.runs, c.games, c.sum = c.runs+min(c.n, 1), c.games+c.n, c.sum+c.x
	c.nn, c.nx, c.xx = c.nn+c.n*c.n, c.nx+c.n*c.x, c.xx+c.x*c.x
	c.n, c.x = 0, 0
}

// rate gives Wilson's interval for the independent games that these are worth.
func (c *counter) rate() Rate {
	c.endRun()
	if c.games == 0 {
		return Rate{High: 1}
	}
	games, wins := float64(c.games), float64(c.sum)
	r, effect := Rate{Games: uint64(c.games), Wins: uint64(c.sum), Rate: wins / games}, c.designEffect(wins)
	r.Low, r.High = stats.Wilson(wins/effect, games/effect)
	if c.sum == 0 { // Rounding must not move an end off 0 or 1.
		r.Low = 0
	} else if c.sum == c.games {
		r.High = 1
	}
	return r
}

// designEffect returns how many of the games are worth one independent game. Nonzero is how many
// of them added something to the sum. An estimate from few runs is unsure, so it is raised by Student's t,
// as Korn and Graubard do. It never exceeds the worst case, in which all games of a run end alike.
func (c *counter) designEffect(nonzero float64) float64 {
	games, runs, mean := float64(c.games), float64(c.runs), float64(c.sum)/float64(c.games)
	effect := float64(c.nn) / games
	if independent := nonzero - games*mean*mean; c.runs > 1 && independent > 1e-9 && effect > 1 {
		squares := float64(c.xx) - 2*mean*float64(c.nx) + mean*mean*float64(c.nn) // of x - mean*n
		doubt := math.Pow(stats.T95(runs-1)/z95, 2)
		effect = min(max(squares*runs/(runs-1)/independent, 1)*doubt, effect)
	}
	return effect * copies(uint64(c.games), c.repeats)
}

// unpaired returns a minus b, with Newcombe's interval.
func unpaired(a, b Rate) change {
	d := a.Rate - b.Rate
	return change{d, d - math.Hypot(a.Rate-a.Low, b.High-b.Rate), d + math.Hypot(a.High-a.Rate, b.Rate-b.Low)}
}

// change returns the change over pairs of games, of which some turned into wins
// and some into losses, with Bonett and Price's interval for the distinct ones.
func (c pairCount) change() change {
	each := copies(c.pairs, c.repeats)
	return pairedShares(float64(c.pairs)/each, float64(c.gained)/each, float64(c.lost)/each)
}

// pairedShares is [pairCount.change] for counts that have been scaled down.
func pairedShares(pairs, gained, lost float64) change {
	n := pairs + 2
	up, down := (gained+1)/n, (lost+1)/n
	margin := z95 * math.Sqrt((up+down-(up-down)*(up-down))/n)
	return change{(gained - lost) / pairs, max(up-down-margin, -1), min(up-down+margin, 1)}
}
