package timing

import (
	"cmp"
	"math"
	"slices"

	distribution "github.com/aclements/go-moremath/stats"
	"golang.org/x/exp/stats"
)

const (
	confidence  = 0.99
	tightError  = 0.015 // half the width of a tight interval, as a share
	leastRounds = 4     // before an interval can count as tight
)

// An estimate is the logarithm of a ratio, with the variance of that figure and its
// degrees of freedom.
type estimate struct{ mean, variance, freedom float64 }

// estimate takes the 20% trimmed mean with Yuen's variance. A search that lost its
// core for a while then counts for no more than any other slow one. Exact figures have the
// plain mean, and no variance.
func (p *Pairing) estimate(exact bool) estimate {
	var logs []float64
	for i := range p.Ours {
		logs = append(logs, math.Log(p.Theirs[i]/p.Ours[i]))
	}
	if exact {
		return estimate{mean: stats.Mean(logs), freedom: 1}
	}
	slices.Sort(logs)
	n, cut := len(logs), len(logs)/5
	kept := float64(n - 2*cut)
	e := estimate{mean: stats.Mean(logs[cut : n-cut]), freedom: kept - 1}
	if n < 2 {
		return e
	}
	for i := range cut {
		logs[i], logs[n-1-i] = logs[cut], logs[n-1-cut]
	}
	_, deviation := stats.MeanAndStdDev(logs)
	e.variance = deviation * deviation * float64(n-1) / (kept * (kept - 1))
	return e
}

// estimate weighs all positions alike. The degrees of freedom are Welch's.
func (o *Outcome) estimate(exact bool) estimate {
	var all estimate
	n, spread := float64(len(o.Pairings)), 0.0
	for _, p := range o.Pairings {
		e := p.estimate(exact)
		share := e.variance / (n * n)
		all.mean += e.mean / n
		all.variance += share
		spread += share * share / max(e.freedom, 1)
	}
	if o.Rounds >= 2 || exact {
		all.freedom = max(all.variance*all.variance/cmp.Or(spread, 1), 1)
	}
	return all
}

// error returns half the width of the interval.
func (e estimate) error() float64 {
	if e.freedom < 1 {
		return math.Inf(1)
	}
	quantile := distribution.InvCDF(distribution.TDist{V: e.freedom})((1 + confidence) / 2)
	return quantile * math.Sqrt(e.variance)
}

// tight allows a wider interval round a large ratio: nobody needs "30 times" to a percent.
func (e estimate) tight() bool { return e.error() <= max(tightError, math.Abs(e.mean)/15) }

func (e estimate) ratio() Ratio {
	if e.freedom < 1 {
		return Ratio{Mean: math.Exp(e.mean)}
	}
	return Ratio{math.Exp(e.mean), math.Exp(e.mean - e.error()), math.Exp(e.mean + e.error())}
}

// verdict finds a difference if a tight interval leaves out 1 and has its middle past
// the tolerance, or if the whole of a wide one lies past it.
func (e estimate) verdict(tolerance float64, tight bool) string {
	gap, least := math.Abs(e.mean), math.Log1p(tolerance)
	differs := gap-e.error() > least || tight && gap > max(least, e.error())
	switch {
	case differs && e.mean > 0:
		return Faster
	case differs:
		return Slower
	case tight || gap+e.error() <= least:
		return Same
	}
	return Noisy
}
