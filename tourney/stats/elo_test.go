package stats

import (
	"encoding/csv"
	"flag"
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"
)

func TestGoldenEloAndSPRT(t *testing.T) {
	text, _ := os.ReadFile("../../testdata/golden/elo-sprt.csv")
	rows, err := csv.NewReader(strings.NewReader(string(text))).ReadAll()
	if err != nil || len(rows) != 17 {
		t.Fatalf("%d lines, error %v", len(rows), err)
	}
	for line, row := range rows[1:] {
		number := func(column int) float64 { x, _ := strconv.ParseFloat(row[column], 64); return x }
		o, columns := Outcomes{Games: 1}, []int{3, 2, 1}
		if row[1] == "" {
			o, columns = Outcomes{Games: 2}, []int{4, 5, 6, 7, 8}
		}
		for _, column := range columns {
			o.Counts = append(o.Counts, uint64(number(column)))
		}
		r, llr, margin := o.Rating(math.MaxUint64), 0.0, 0.01
		if row[9] != "" {
			llr = SPRT{Elo0: number(10), Elo1: number(11), Logistic: row[9] == "logistic"}.LLR(o)
		}
		if r.Score == 1 {
			margin = 0.03
		}
		for i, got := range []float64{llr, r.Elo, r.EloMargin, r.Normalized, r.NormalizedMargin, 100 * r.Superiority} {
			if column := 12 + i; row[column] != "" && !(math.Abs(got-number(column)) <= margin) {
				t.Errorf("line %d: %s is %.3f, want %s", line+2, rows[0][column], got, row[column])
			}
		}
	}
}

func TestExtremesAreFiniteAndEnd(t *testing.T) {
	for _, test := range []SPRT{{Elo1: 5}, {Elo1: 5, Logistic: true}, {Elo0: -200, Elo1: 200}, {Elo0: -10}, {Elo0: -200, Elo1: -199}} {
		for outcome := range 5 {
			for _, n := range []uint64{0, 1, 2, 50_000} {
				o := Outcomes{make([]uint64, 5), 2}
				o.Counts[outcome] = n
				r, llr := o.Rating(math.MaxUint64), test.LLR(o)
				if sum := llr + r.Score + r.Elo + r.EloMargin + r.Normalized + r.NormalizedMargin + r.Superiority; math.IsNaN(sum) || math.IsInf(sum, 0) {
					t.Errorf("%+v with %v: LLR %v, %+v", test, o.Counts, llr, r)
				}
				if lower, upper := test.Bounds(); test.Elo1 == 5 && n > 2 && (outcome > 2 && llr < upper || outcome <= 2 && llr > lower) {
					t.Errorf("%+v with %v: LLR %v does not end it", test, o.Counts, llr)
				}
			}
		}
	}
}

func TestBoundsWithUnequalErrorRates(t *testing.T) {
	// They are ln(0.2/0.99) and ln(0.8/0.01).
	if lower, upper := (SPRT{Alpha: 0.01, Beta: 0.2}).Bounds(); math.Abs(lower+1.5994) > 1e-4 || math.Abs(upper-4.3820) > 1e-4 {
		t.Errorf("the bounds are %v and %v", lower, upper)
	}
}

var simulatedMatches = flag.Int("matches", 400, "how many matches to simulate for each case of the margins")

// The true figures are those of 200,000 rotations. A lead of 3 makes most rotations level, as it is on drawn starts.
func TestIntervalsHoldForFewRotations(t *testing.T) {
	matches := float64(*simulatedMatches)
	allowed := 0.05 + 3*math.Sqrt(0.05*0.95/matches)
	for seats := 2; seats <= 4; seats++ {
		var worst [3]float64
		random := rand.New(rand.NewPCG(2, uint64(seats)))
		for _, at := range []table{{seats, 0, 0}, {seats, 0, 3}, {seats, 0, 20}, {seats, 0.5, 1}, {seats, 1, 3}, {seats, 2.5, 1}} {
			truth := at.rate(200_000, random)
			for _, rotations := range []int{1, 2, 3, 5, 10, 25, 50, 200} {
				var misses [3]float64
				for range *simulatedMatches {
					r := at.rate(rotations, random)
					for i, missed := range []bool{
						math.Abs(r.Elo-truth.Elo) > r.EloMargin,
						math.Abs(r.Normalized-truth.Normalized) > r.NormalizedMargin,
						at.strength == 0 && math.Abs(r.Superiority-0.5) > 0.475,
					} {
						if missed {
							misses[i] += 1 / matches
						}
						worst[i] = max(worst[i], misses[i])
					}
				}
				if slices.Max(misses[:]) > allowed {
					t.Errorf("%+v, %d rotations: Elo, normalized Elo and superiority miss in %.3f of the matches", at, rotations, misses)
				}
			}
		}
		t.Logf("%d seats: Elo, normalized Elo and superiority miss in at most %.3f", seats, worst)
	}
}

func (t table) rate(rotations int, random *rand.Rand) Rating {
	o := t.outcomes()
	for range rotations {
		o.Counts[t.rotation(random)]++
	}
	return o.Rating(math.MaxUint64)
}

// Caution must not make an interval useless: at 200 even pairs it is within a tenth of the normal approximation's.
func TestCautiousMarginsAreNotMuchWider(t *testing.T) {
	r := Outcomes{[]uint64{12, 50, 76, 50, 12}, 2}.Rating(200)
	if normal := 24.0; r.EloMargin < normal || r.EloMargin > 1.1*normal {
		t.Errorf("the margin is %.1f, and %.1f by the normal approximation", r.EloMargin, normal)
	}
}
