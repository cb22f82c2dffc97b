package report

import (
	"math"
	"math/rand/v2"
	"slices"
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
			c.add(outcome{run: uint64(i + 1), won: won}, int64(won))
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
	mixed := [][2]uint64{{3, 3}, {3, 0}, {3, 2}, {3, 1}, {2, 1}}
	for _, c := range []struct {
		name      string
		Rate      Rate
		low, high float64
	}{
		{"81 of 263", independent(81, 263), 0.2553, 0.3662},
		{"0 of 20", independent(0, 20), 0, 0.1611},
		{"two starts won throughout are two games", rateOf([2]uint64{10, 10}, [2]uint64{10, 10}), 0.3424, 1},
		// The squares of w - n/2 sum to 20, so the variance is 20/19 * 20 / 56², that of 37.24 games. With t = 2.093 they are 32.65.
		{"mixed runs", rateOf(slices.Repeat(mixed, 4)...), 0.3378, 0.6622},
		// Five runs tell so little that they are taken to end alike, and are worth 14² / 40 games.
		{"few mixed runs", rateOf(mixed...), 0.1685, 0.8315},
		// With t = 2.010, they are worth 95.12.
		{"runs are never worth more than their games", rateOf(slices.Repeat([][2]uint64{{2, 1}}, 50)...), 0.4015, 0.5985},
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

func paired(pairs, gained, lost uint64) change { return pairCount{pairs, gained, lost, 0}.change() }

// Each start has a chance of its own, and its ten games go by that.
func TestRateIntervalsHoldForFewStarts(t *testing.T) {
	const studies = 4000
	random := rand.New(rand.NewPCG(1, 1))
	for _, starts := range []int{2, 3, 5, 10, 30} {
		misses := 0
		for range studies {
			runs := make([][2]uint64, starts)
			for i := range runs {
				chance := random.Float64()
				for runs[i][0] = 0; runs[i][0] < 10; runs[i][0]++ {
					if random.Float64() < chance {
						runs[i][1]++
					}
				}
			}
			if r := rateOf(runs...); r.Low > 0.5 || r.High < 0.5 {
				misses++
			}
		}
		t.Logf("%d starts: %.3f miss", starts, float64(misses)/studies)
		if misses > studies*6/100 {
			t.Errorf("%d starts: %d of %d intervals miss the true rate", starts, misses, studies)
		}
	}
}
