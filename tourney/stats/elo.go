package stats

import "math"

// Outcomes counts how often a player got each score, from the worst to the best
// in equal steps. Three counts are lost, drawn and won games. Five are pairs of
// games with the seats swapped, worth 0, ½, 1, 1½ and 2. A rotation through n
// seats has 2n(n-1)+1 scores: two half points for each opponent in each game.
type Outcomes struct {
	Counts []uint64
	Games  int // in each outcome: 1 for single games, 2 for pairs, the seats for rotations
}

// Rating says how strong a player is against the opponents that it met. Margins
// are half the width of a 95% interval. Every figure is finite.
type Rating struct {
	Score                        float64 // from 0 to 1
	Elo, EloMargin               float64
	Normalized, NormalizedMargin float64 // Elo in units of the spread of the results
	Superiority                  float64 // the likelihood that it is the stronger
}

const eloPerSigma = 800 / math.Ln10

func (o Outcomes) score(i int) float64 { return float64(i) / float64(len(o.Counts)-1) }

// shares returns the counts as shares of their sum, with floor for any zero.
func (o Outcomes) shares(floor float64) (shares []float64, sum float64) {
	for _, n := range o.Counts {
		shares = append(shares, max(float64(n), floor))
		sum += shares[len(shares)-1]
	}
	for i := range shares {
		shares[i] /= sum
	}
	return shares, sum
}

func (o Outcomes) moments(shares []float64) (mean, variance float64) {
	for i, p := range shares {
		mean += p * o.score(i)
	}
	for i, p := range shares {
		variance += p * (o.score(i) - mean) * (o.score(i) - mean)
	}
	return mean, variance
}

// Rating rates the outcomes.
//
// A clean sweep has no finite Elo, and equal outcomes show no spread. So scores
// count as at least half an outcome from 0 and 1, and no spread counts as that
// of one outcome more, half the range away.
func (o Outcomes) Rating() Rating { return o.RatingOf(math.MaxUint64) }

// RatingOf is [Outcomes.Rating] for outcomes of which only so many are distinct,
// and the others repeats. All go into the score, but repeats narrow no margin.
func (o Outcomes) RatingOf(distinct uint64) Rating {
	shares, n := o.shares(0)
	n = min(n, float64(distinct))
	if n == 0 {
		return Rating{Score: 0.5, Superiority: 0.5}
	}
	mean, variance := o.moments(shares)
	if variance < 1e-18 {
		variance = 0.25 / (n + 1)
	}
	elo := func(score float64) float64 {
		score = min(max(score, 0.5/(n+1)), 1-0.5/(n+1))
		return 400 * math.Log10(score/(1-score))
	}
	se, k := math.Sqrt(variance/n), float64(o.Games)
	return Rating{
		Score: mean,
		Elo:   elo(mean), EloMargin: (elo(mean+z95*se) - elo(mean-z95*se)) / 2,
		Normalized: eloPerSigma * (mean - 0.5) / math.Sqrt(k*variance), NormalizedMargin: z95 * eloPerSigma / math.Sqrt(k*n),
		Superiority: (1 + math.Erf((mean-0.5)/se/math.Sqrt2)) / 2,
	}
}
