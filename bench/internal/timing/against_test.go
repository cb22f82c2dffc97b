package timing

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"github.com/tron/tron/bench/internal/trial"
	"github.com/tron/tron/bench/suite"
	"github.com/tron/tron/bitboard"
	"github.com/tron/tron/search"
)

// paced is a searcher that answers at once, and reports a drawn time.
type paced struct {
	r             *rand.Rand
	factor, noise float64
	value         int
	left          *int // searches until its time is up
}

func (s paced) Search(context.Context, *bitboard.Position, search.Query) (search.Result, error) {
	*s.left--
	if *s.left < 0 {
		return search.Result{}, context.DeadlineExceeded
	}
	took := s.factor * math.Exp(s.noise*s.r.NormFloat64())
	if s.r.IntN(30) == 0 {
		took *= 3 // it lost its core
	}
	return search.Result{Value: s.value, Time: time.Duration(took * 1e8)}, nil
}

func fourCases() []trial.Case {
	cases := suite.Quick()[:4]
	for i := range cases {
		cases[i].Want = nil
	}
	return cases
}

func TestComparisonVerdicts(t *testing.T) {
	t.Parallel()
	const runs = 40
	for _, test := range []struct {
		ours, noise float64
		searches    int
		want        string
	}{
		{1, 0.03, 4000, Same},
		{1.05, 0.03, 4000, Slower},
		{0.95, 0.03, 4000, Faster},
		{0.01, 0.2, 200, Faster},
		{1.03, 0.5, 200, Noisy},
		{2, 0.03, 8, Noisy}, // one round gives no interval
	} {
		right, covered := 0, 0
		for seed := range uint64(runs) {
			r, left := rand.New(rand.NewPCG(seed, 1)), test.searches
			c := Comparison{Ours: paced{r, test.ours, test.noise, 0, &left}, Theirs: paced{r, 1, test.noise, 0, &left}}
			c.Cases, c.Tolerance = fourCases(), 0.02
			out := must(c.Run(t.Context()))
			if out.Verdict == test.want && (left >= 0 || test.want == Noisy) {
				right++
			}
			if g := out.Geomean; g.Low < 1/test.ours && 1/test.ours < g.High || out.Rounds == 1 {
				covered++
			}
		}
		if right < runs-2 || covered < runs-2 {
			t.Errorf("%+v: of %d runs, %d have that verdict, and %d intervals hold the truth", test, runs, right, covered)
		}
	}
}

func TestComparisonFailures(t *testing.T) {
	r, left := rand.New(rand.NewPCG(1, 1)), 100
	c := Comparison{Ours: paced{r, 1, 0, 7, &left}, Theirs: paced{r, 1, 0, 8, &left}, Cases: fourCases()}
	if _, err := c.Run(t.Context()); !errors.Is(err, trial.ErrWrong) {
		t.Errorf("with two answers, error %v", err)
	}
	c.Theirs, left = c.Ours, 5
	if _, err := c.Run(t.Context()); err == nil || !strings.Contains(err.Error(), "after 2 of the 4 positions") {
		t.Errorf("with too little time, error %v", err)
	}
}

// counted is a searcher whose nodes and floods are a function of the position.
type counted func(p *bitboard.Position) (nodes, floods uint64)

func (c counted) Search(_ context.Context, p *bitboard.Position, _ search.Query) (r search.Result, _ error) {
	r.Nodes, r.Floods = c(p)
	return r, nil
}

func TestWorkIsJudgedExactly(t *testing.T) {
	base := counted(func(*bitboard.Position) (uint64, uint64) { return 600, 400 })
	asGiven := must(fourCases()[0].Position()).Hash()
	for _, test := range []struct {
		ours    counted
		ratio   float64
		verdict string
	}{
		{base, 1, Same},
		{func(*bitboard.Position) (uint64, uint64) { return 610, 400 }, 1 / 1.01, Same},
		{func(*bitboard.Position) (uint64, uint64) { return 650, 400 }, 1 / 1.05, Slower},
		{func(*bitboard.Position) (uint64, uint64) { return 600, 450 }, 1 / 1.05, Slower},
		{func(p *bitboard.Position) (uint64, uint64) { // One lucky image hides nothing.
			if p.Hash() == asGiven {
				return 500, 0
			}
			return 2000, 0
		}, math.Pow(2, -6.0/8), Slower},
	} {
		c := Comparison{Ours: test.ours, Theirs: base, Cases: fourCases()[:1], Work: true, Images: []int{0, 1, 2, 3, 4, 5, 6, 7}, Tolerance: 0.02}
		out := must(c.Run(t.Context()))
		if g := out.Geomean; math.Abs(g.Mean-test.ratio) > 1e-12 || g.Low != g.High || out.Verdict != test.verdict || out.Rounds != 8 {
			t.Errorf("%+v, want %v and %s", out, test.ratio, test.verdict)
		}
	}
}

type endless struct{}

func (endless) Search(ctx context.Context, _ *bitboard.Position, _ search.Query) (search.Result, error) {
	<-ctx.Done()
	return search.Result{}, nil
}

func TestASearchPastAllPatienceIsStopped(t *testing.T) {
	t.Parallel()
	ours := counted(func(*bitboard.Position) (uint64, uint64) { return 1, 1 })
	out := must(Comparison{Ours: ours, Theirs: endless{}, Cases: fourCases()[:1], Work: true, Patience: 4}.Run(t.Context()))
	if !out.Capped || math.Abs(out.Geomean.Mean-4) > 1e-12 {
		t.Errorf("%+v", out)
	}
}

// Without trimming it is the textbook interval: logs of 0, 1 and 2 have the standard
// error 1/√3, and Student's t for 99% at two degrees of freedom is 9.925.
func TestIntervalIsStudents(t *testing.T) {
	out := Outcome{Rounds: 3, Pairings: []*Pairing{{Ours: []float64{1, 1, 1}, Theirs: []float64{1, math.E, math.E * math.E}}}}
	if e := out.estimate(false); math.Abs(e.mean-1) > 1e-9 || math.Abs(e.error()-9.925/math.Sqrt(3)) > 1e-3 {
		t.Errorf("%v ± %v", e.mean, e.error())
	}
}
