package stats

import (
	"math"
	"slices"

	"github.com/aclements/go-moremath/stats"
)

// Outcomes counts how often a player got each score, from the worst to the best
// in equal steps. Three counts are lost, drawn and won games. Five are pairs of
// games with the seats swapped, worth 0, ½, 1, 1½ and 2. A rotation through n
// seats has 2n(n-1)+1 scores: two half points for each opponent in each game.
type Outcomes struct {
	Counts []uint64
	Games  int // in each outcome: 1 for single games, 2 for pairs, the seats for rotations
}

// Rating says how strong a player is against the opponents that it met. A figure
// plus or minus its margin is a 95% interval. Every figure is finite.
type Rating struct {
	Score            float64 `json:"score"` // from 0 to 1
	Elo              float64 `json:"elo"`
	EloMargin        float64 `json:"elo_margin"`
	Normalized       float64 `json:"normalized_elo"` // in units of the spread of the results
	NormalizedMargin float64 `json:"normalized_elo_margin"`
	Superiority      float64 `json:"superiority"` // the likelihood that it is the stronger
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

// Rating rates outcomes of which at most so many are distinct, and the others repeats.
// All go into the score, but repeats narrow no margin.
//
// A score of 0 or 1 has no finite Elo, so it is moved half an outcome inwards. Equal
// outcomes have no variance, so they get what one more outcome would give them if it lay
// half the range away.
func (o Outcomes) Rating(distinct uint64) Rating {
	shares, n := o.shares(0)
	n = min(n, float64(distinct))
	if n == 0 {
		return Rating{Score: 0.5, Superiority: 0.5}
	}
	mean, variance := o.moments(shares)
	if variance < 1e-18 {
		variance = 0.25 / (n + 1)
	}
	r := Rating{Score: mean, Elo: elo(min(max(mean, 0.5/(n+1)), 1-0.5/(n+1))), Normalized: o.normalized(mean, variance)}
	if n < manyOutcomes || n*(1-slices.Max(shares)) < manyOthers {
		return o.withCautiousMargins(r, shares, n)
	}
	se := math.Sqrt(variance / n)
	r.EloMargin = (elo(mean+z95*se) - elo(mean-z95*se)) / 2
	r.NormalizedMargin = z95 * eloPerSigma / math.Sqrt(float64(o.Games)*n)
	r.Superiority = (1 + math.Erf((mean-0.5)/se/math.Sqrt2)) / 2
	return r
}

// The normal approximation needs so many outcomes, of which so many are not the commonest one.
const manyOutcomes, manyOthers = 250, 30

func elo(score float64) float64 { return 400 * math.Log10(score/(1-score)) }

func (o Outcomes) normalized(mean, variance float64) float64 {
	return eloPerSigma * (mean - 0.5) / math.Sqrt(float64(o.Games)*variance)
}

// withCautiousMargins is for few outcomes, which often show too little spread. It adds the worst
// and the best outcome once each, as Agresti and Coull do for a rate, and takes Student's t.
// A margin then reaches from the plain figure to the farther end of that interval.
func (o Outcomes) withCautiousMargins(r Rating, shares []float64, n float64) Rating {
	for i := range shares {
		shares[i] *= n / (n + 2)
	}
	shares[0] += 1 / (n + 2)
	shares[len(shares)-1] += 1 / (n + 2)
	mean, variance := o.moments(shares)
	se, t := math.Sqrt(variance/(n+1)), T95(n+1)
	logOdds := 2 * math.Asinh(t*se/(mean*(1-mean))/2) // This is half the width of Wilson's interval.
	r.EloMargin = math.Abs(r.Elo-elo(mean)) + logOdds*400/math.Ln10
	r.Superiority = stats.TDist{V: min(n+1, mostDegrees)}.CDF((mean - 0.5) / se)

	// Normalized Elo also errs by its estimate of the spread. The delta method gives each outcome's effect on it.
	sigma, effects := math.Sqrt(variance), 0.0
	for i, p := range shares {
		z := (o.score(i) - mean) / sigma
		effects += p * math.Pow(z-(mean-0.5)/sigma/2*(z*z-1), 2)
	}
	margin := t * eloPerSigma * math.Sqrt(max(effects, 1)/float64(o.Games)/(n+1))
	r.NormalizedMargin = math.Abs(r.Normalized-o.normalized(mean, variance)) + margin
	return r
}
