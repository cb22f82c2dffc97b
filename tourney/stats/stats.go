// Package stats says how far sampled results can be trusted.
package stats

import (
	"math"

	"github.com/aclements/go-moremath/stats"
)

// z95 is how many standard deviations hold 95% of a normal distribution.
const z95 = 1.959963984540054

// Wilson returns the 95% interval of a rate, from wins out of games, which may be
// scaled down if they are not independent. Unlike the
// usual approximation it stays honest near 0 and 1. With no games it is 0 to 1.
func Wilson(wins, games float64) (low, high float64) {
	if games == 0 {
		return 0, 1
	}
	bound := func(k, n float64) float64 {
		return (k + z95*z95/2 - z95*math.Sqrt(k*(n-k)/n+z95*z95/4)) / (n + z95*z95)
	}
	return max(bound(wins, games), 0), min(1-bound(games-wins, games), 1)
}

// Mean is the mean of a stream of values, in constant memory. The zero value
// has none.
type Mean struct {
	n, sum  float64
	squares float64 // of the deviations, by Welford's method
}

// Add adds a value.
func (m *Mean) Add(x float64) {
	before := m.Value()
	m.n, m.sum = m.n+1, m.sum+x
	m.squares += float64((x - before) * (x - m.Value())) // the conversion forbids fusing, so all CPUs agree
}

// Value returns the mean, or 0 of no values.
func (m Mean) Value() float64 { return m.sum / max(m.n, 1) }

// StdDev returns the sample standard deviation, or 0 of fewer than two values.
func (m Mean) StdDev() float64 {
	if m.n < 2 {
		return 0
	}
	return math.Sqrt(max(m.squares, 0) / (m.n - 1))
}

// Margin returns half the width of the mean's 95% interval, by Student's t, or 0
// of fewer than two values.
func (m Mean) Margin() float64 {
	if m.n < 2 {
		return 0
	}
	return T95(m.n-1) * m.StdDev() / math.Sqrt(m.n)
}

// Beyond mostDegrees the library's series may not converge, and t is z95 to four decimals.
const mostDegrees = 1e5

// T95 returns how many standard errors hold 95% of Student's t with so many degrees of freedom.
func T95(degrees float64) float64 {
	return stats.InvCDF(stats.TDist{V: min(degrees, mostDegrees)})(0.975)
}
