package report

import (
	"math"
	"testing"
)

// rateOf counts runs, each given as its games and its wins.
func rateOf(runs ...[2]uint64) Rate {
	var c counter
	for i, run := range runs {
		for game := range run[0] {
			won := uint64(0)
			if game < run[1] {
				won = 1
			}
			c.add(outcome{run: uint64(i + 1), won: won})
		}
	}
	return c.rate()
}

func independent(wins, games int) Rate {
	runs := make([][2]uint64, games)
	for i := range runs {
		if runs[i][0] = 1; i < wins {
			runs[i][1] = 1
		}
	}
	return rateOf(runs...)
}

func checkInterval(t *testing.T, name string, low, high, wantLow, wantHigh float64) {
	t.Helper()
	if !(math.Abs(low-wantLow) < 6e-5 && math.Abs(high-wantHigh) < 6e-5) {
		t.Errorf("%s: %.4f to %.4f, want %.4f to %.4f", name, low, high, wantLow, wantHigh)
	}
}

// The ends are the roots of Wilson's quadratic, at the games that the runs are worth.
func TestRateIntervals(t *testing.T) {
	for _, c := range []struct {
		name      string
		Rate      Rate
		low, high float64
	}{
		{"81 of 263", independent(81, 263), 0.2553, 0.3662},
		{"0 of 20", independent(0, 20), 0, 0.1611},
		{"two starts won throughout are two games", rateOf([2]uint64{10, 10}, [2]uint64{10, 10}), 0.3424, 1},
		// The squares of w - n/2 sum to 5, so the variance is 5/4 * 5 / 14², that of 7.84 games.
		{"mixed runs", rateOf([2]uint64{3, 3}, [2]uint64{3, 0}, [2]uint64{3, 2}, [2]uint64{3, 1}, [2]uint64{2, 1}), 0.2133, 0.7867},
		{"runs are never worth more than their games", rateOf([2]uint64{2, 1}, [2]uint64{2, 1}), 0.1500, 0.8500},
	} {
		checkInterval(t, c.name, c.Rate.Low, c.Rate.High, c.low, c.high)
	}
}

func TestDifferenceIntervals(t *testing.T) {
	c := unpaired(independent(56, 70), independent(48, 80))
	checkInterval(t, "56 of 70 minus 48 of 80", c.Low, c.High, 0.0524, 0.3339)
	c = paired(21, 7, 1) // 6/23 ± 1.96 * √((10/23 - 36/529) / 23)
	checkInterval(t, "7 gained and 1 lost of 21", c.Low, c.High, 0.0134, 0.5084)
	if c.Difference != 6.0/21 {
		t.Errorf("the difference is %v, want 6/21", c.Difference)
	}
	if c = paired(4, 4, 0); c.High != 1 {
		t.Errorf("the interval ends at %v, want 1", c.High)
	}
}

func paired(pairs, gained, lost uint64) Change { return pairCount{pairs, gained, lost, 0}.change() }
