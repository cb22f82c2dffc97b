package stats

import (
	"cmp"
	"fmt"
	"math"
	"slices"
)

// SPRT is a sequential test of whether a player is Elo1 stronger than its
// opponent, or only Elo0.
//
// With three or four seats the player meets copies of one opponent, and an outcome is a whole
// rotation. Its score is the share of the copies that it outlasted, which is the chance of
// outlasting one. So Elo means what it means with two seats, as in the Plackett-Luce model.
type SPRT struct {
	Elo0     float64 `json:"elo0"`
	Elo1     float64 `json:"elo1"`
	Logistic bool    `json:"logistic,omitzero"` // the bounds are ordinary Elo, not normalized
	Alpha    float64 `json:"alpha,omitzero"`    // the chance of wrongly taking Elo1; 0 for 0.05
	Beta     float64 `json:"beta,omitzero"`     // the chance of wrongly taking Elo0; 0 for 0.05
}

// maxBound keeps the bounds where the likelihoods can be fitted.
const maxBound = 200

// Check returns what is wrong with the test, if anything.
func (t SPRT) Check() error {
	if !(-maxBound <= t.Elo0 && t.Elo0 < t.Elo1 && t.Elo1 <= maxBound) {
		return fmt.Errorf("the bounds %v and %v are not allowed; give the smaller first, both from %d to %d", t.Elo0, t.Elo1, -maxBound, maxBound)
	}
	if !(t.Alpha >= 0 && t.Alpha < 0.5 && t.Beta >= 0 && t.Beta < 0.5) {
		return fmt.Errorf("the error rates %v and %v are not allowed; each is between 0 and 0.5", t.Alpha, t.Beta)
	}
	return nil
}

// Bounds returns the values of [SPRT.LLR] at which the test takes Elo0 and Elo1.
func (t SPRT) Bounds() (lower, upper float64) {
	alpha, beta := cmp.Or(t.Alpha, 0.05), cmp.Or(t.Beta, 0.05)
	return math.Log(beta / (1 - alpha)), math.Log((1 - beta) / alpha)
}

// LLR returns the log of the ratio of the likelihoods of the outcomes, each under
// the distribution that fits them best among those with the bound's Elo. The
// usual normal approximation is a thousand times off on a run of straight wins.
func (t SPRT) LLR(o Outcomes) (llr float64) {
	if slices.Max(o.Counts) == 0 {
		return 0
	}
	shares, n := o.shares(0.001)
	q0, q1 := t.fit(o, shares, t.Elo0), t.fit(o, shares, t.Elo1)
	for i, p := range shares {
		llr += n * p * math.Log(q1[i]/q0[i])
	}
	return llr
}

func (t SPRT) fit(o Outcomes, shares []float64, elo float64) []float64 {
	f := make([]float64, len(shares))
	if t.Logistic {
		for i := range f {
			f[i] = o.score(i) - 1/(1+math.Pow(10, -elo/400))
		}
		return tilt(shares, f)
	}
	// The constraint holds the distribution's own mean and spread, so it is iterated.
	q, sigmas := slices.Repeat([]float64{1 / float64(len(f))}, len(f)), elo*math.Sqrt(float64(o.Games))/eloPerSigma
	for range 20 {
		mean, variance := o.moments(q)
		for i := range f {
			f[i] = o.score(i) - 0.5 - sigmas*math.Sqrt(variance)/2*(1+(o.score(i)-mean)*(o.score(i)-mean)/variance)
		}
		if slices.Min(f) >= 0 || slices.Max(f) <= 0 { // no distribution meets it; keep the last
			break
		}
		last := q
		q = tilt(shares, f)
		if slices.EqualFunc(q, last, agree) {
			break
		}
	}
	return q
}

func agree(a, b float64) bool { return math.Abs(a-b) <= 1e-10*b }

// tilt looks at the distributions under which f has mean zero, and returns the one that makes
// the observed shares most likely. F must take both signs. It finds the Lagrange multiplier by
// Newton's method, and bisects where a step leaves the bracket.
func tilt(shares, f []float64) []float64 {
	q := make([]float64, len(f))
	low, high := -1/slices.Max(f), -1/slices.Min(f)
	theta := 0.0
	for range 100 {
		mean, slope := 0.0, 0.0
		for i, p := range shares {
			weight := 1 / (1 + theta*f[i])
			q[i] = p * weight
			mean += q[i] * f[i]
			slope += q[i] * f[i] * f[i] * weight
		}
		if mean > 0 {
			low = theta
		} else {
			high = theta
		}
		next := theta + mean/slope
		if math.Abs(mean) < 1e-13 || next == theta {
			break
		}
		if next <= low || next >= high {
			next = (low + high) / 2
		}
		theta = next
	}
	return q
}
