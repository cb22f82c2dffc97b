package benchtest

import (
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/tron/tron/bench"
	"github.com/tron/tron/bitboard"
	"github.com/tron/tron/search"
)

// wrongFrom returns a search that is one cell out from some depth on.
func wrongFrom(t *testing.T, bad int) bench.SearchFunc {
	engine, _ := search.New(search.Options{})
	return func(p *bitboard.Position, depth int) (bitboard.Move, int) {
		r, _ := engine.Search(t.Context(), p, search.Query{Depth: depth})
		if depth >= bad {
			r.Value++
		}
		return r.Best, r.Value
	}
}

type recorder struct {
	testing.TB
	failure string
}

func (r *recorder) Fatal(args ...any) { r.failure = fmt.Sprint(args...) }

func TestVerifyPassesTheRightAndShrinksTheWrong(t *testing.T) {
	Verify(t, wrongFrom(t, 4), 3)
	r := &recorder{TB: t}
	Verify(r, wrongFrom(t, 4), 8)
	if !strings.Contains(r.failure, "--depth 4") {
		t.Errorf("the failure is %q", r.failure)
	}
}

// The reference cannot reach depth 14, so only the engine's answer shows this fault.
func TestNothingWrongIsTimed(t *testing.T) {
	cases := bench.AtDepth(bench.Suite()[:1], 14)
	b := bench.Benchmark{Searcher: wrongFrom(t, 15), Cases: cases, Count: 1, Sample: time.Microsecond}
	if r, err := b.Run(t.Context()); err != nil || len(r.Measurements) != 1 || r.Measurements[0].Median() <= 0 {
		t.Errorf("%+v, error %v", r, err)
	}
	b.Searcher = wrongFrom(t, 14)
	if _, err := b.Run(t.Context()); !errors.Is(err, bench.ErrWrong) {
		t.Errorf("error %v", err)
	}
	if r := testing.Benchmark(func(sub *testing.B) { Time(sub, b.Searcher, cases) }); r.T != 0 {
		t.Errorf("timed: %v", r)
	}
}
