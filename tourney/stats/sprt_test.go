package stats

import (
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"testing"
)

var (
	simulatedTests = flag.Int("tests", 150, "how many SPRTs to simulate at each bound")
	simulatedBound = flag.Float64("elo1", 60, "the upper bound of the simulated SPRTs")
)

// A table plays simulated rotations of a candidate against copies of a baseline.
// Each player lasts as long as its strength plus Gumbel noise, which is the Plackett-Luce
// model. A start gives each seat a lead of its own, so the games of a rotation are not independent.
type table struct {
	seats    int
	strength float64 // of the candidate, in natural logarithms of the odds
	leads    float64 // the standard deviation of a seat's lead
}

// rotation returns the candidate's half points.
func (t table) rotation(random *rand.Rand) (halves int) {
	var leads, lasts [4]float64
	for seat := range t.seats {
		leads[seat] = t.leads * random.NormFloat64()
	}
	for candidate := range t.seats {
		for seat := range t.seats {
			lasts[seat] = leads[seat] - math.Log(random.ExpFloat64())
		}
		for seat := range t.seats {
			if seat != candidate && lasts[candidate]+t.strength > lasts[seat] {
				halves += 2
			}
		}
	}
	return halves
}

func (t table) outcomes() Outcomes {
	return Outcomes{Counts: make([]uint64, 2*t.seats*(t.seats-1)+1), Games: t.seats}
}

// atElo returns the table at which the candidate has an Elo of the test's kind. That is close
// to proportional to its strength, so scaling it a few times by the measured Elo finds it.
func (t table) atElo(test SPRT, elo float64, random *rand.Rand) table {
	t.strength = elo * math.Ln10 / 400
	for _, rotations := range []int{20_000, 50_000, 200_000} {
		r := t.rate(rotations, random)
		measured := r.Normalized
		if test.Logistic {
			measured = r.Elo
		}
		t.strength *= elo / measured
	}
	return t
}

// passes runs a test to its end.
func (t table) passes(test SPRT, random *rand.Rand) (passed bool, games int) {
	lower, upper := test.Bounds()
	o := t.outcomes()
	for {
		o.Counts[t.rotation(random)]++
		games += t.seats
		llr := test.LLR(o)
		if llr <= lower || llr >= upper {
			return llr >= upper, games
		}
	}
}

func TestFalseVerdictsStayWithinAlphaAndBeta(t *testing.T) {
	if testing.Short() {
		t.Skip("it simulates thousands of tests")
	}
	for seats := 2; seats <= 4; seats++ {
		for _, logistic := range []bool{false, true} {
			t.Run(fmt.Sprintf("seats=%d/logistic=%v", seats, logistic), func(t *testing.T) {
				t.Parallel()
				test := SPRT{Elo1: *simulatedBound, Logistic: logistic}
				random := rand.New(rand.NewPCG(1, uint64(seats)))
				level := table{seats: seats, leads: 1}
				checkFalseVerdicts(t, test, level, false, random)
				checkFalseVerdicts(t, test, level.atElo(test, test.Elo1, random), true, random)
			})
		}
	}
}

func checkFalseVerdicts(t *testing.T, test SPRT, at table, shouldPass bool, random *rand.Rand) {
	wrong, allGames := 0, 0
	for range *simulatedTests {
		passed, games := at.passes(test, random)
		allGames += games
		if passed != shouldPass {
			wrong++
		}
	}
	n := float64(*simulatedTests)
	t.Logf("should pass: %v; %d of %.0f verdicts are false, after %.0f games on average", shouldPass, wrong, n, float64(allGames)/n)
	// The count is binomial, so a true rate of 5% stays within three standard deviations.
	most := 0.05*n + 3*math.Sqrt(0.05*0.95*n)
	if float64(wrong) > most {
		t.Errorf("%d false verdicts; at most %.0f are allowed", wrong, most)
	}
}
