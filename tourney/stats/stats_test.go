package stats

import (
	"math"
	"testing"
)

func TestWilson(t *testing.T) {
	// Wins, games, and the roots of (wins/games - p)² = z²p(1-p)/games.
	for _, want := range [][4]float64{{81, 263, 0.2553, 0.3662}, {0, 20, 0, 0.1611}, {1, 29, 0.0061, 0.1718}, {20, 20, 0.8389, 1}, {0, 0, 0, 1}} {
		if low, high := Wilson(want[0], want[1]); math.Abs(low-want[2]) > 5e-5 || math.Abs(high-want[3]) > 5e-5 {
			t.Errorf("%v: %v to %v", want, low, high)
		}
	}
}

func TestMean(t *testing.T) {
	var m Mean
	for _, x := range []float64{2, 4, 4, 4, 5, 5, 7, 9} {
		m.Add(1e9 + x)
	}
	sd := math.Sqrt(32.0 / 7)
	if m.Value() != 1e9+5 || math.Abs(m.StdDev()-sd) > 1e-6 || math.Abs(m.Margin()-2.365*sd/math.Sqrt(8)) > 1e-3 {
		t.Errorf("%v ± %v with deviation %v", m.Value(), m.Margin(), m.StdDev())
	}
	for degrees, want := range map[float64]float64{1: 12.706, 10: 2.228, 30: 2.042, 1e6: 1.960, 1e9: 1.960} {
		if got := T95(degrees); math.Abs(got-want) > 1e-3 {
			t.Errorf("t with %v degrees is %v, want %v", degrees, got, want)
		}
	}
}
