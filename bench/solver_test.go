package bench

import (
	"fmt"
	"testing"

	"github.com/tron/tron/search/solve"
	"github.com/tron/tron/tourney/census"
)

func TestGoldenSolved(t *testing.T) {
	t.Parallel()
	rows := golden(t, "tron-solved.csv", 93)
	for _, o := range []solve.Options{{Threads: 1}, {Threads: 2}, {Threads: 7, NoSymmetry: true}, {Threads: 64}} {
		o.TableBytes = 16 << 20
		solver := must(solve.New(o))
		for i, row := range rows {
			if testing.Short() && i%4 != o.Threads%4 {
				continue
			}
			p, coalition := must(caseOfRow(row).Position()), i%2
			r := must(solver.Solve(t.Context(), p, solve.Query{Coalition: coalition}))
			err := p.Play(r.Line...)
			winner, over := p.Winner()
			if err != nil || !over || fmt.Sprint(winner) != row["winner"] || r.Verdict == solve.Unknown || (r.Verdict == solve.Wins) != (winner == coalition) {
				t.Errorf("line %d, %+v: coalition %d %v by %v, but %s wins; error %v", i+2, o, coalition, r.Verdict, r.Line, row["winner"], err)
			}
		}
	}
}

func TestGoldenCensus(t *testing.T) {
	t.Parallel()
	for _, row := range golden(t, "tron-census.csv", 9) {
		s := census.Study{Members: []int{0, 0}}
		_, _ = fmt.Sscan(row["size"]+" "+row["members"], &s.Width, &s.Members[0], &s.Members[1])
		if s.Height = s.Width; testing.Short() && len(row["starts"]) > 4 {
			continue
		}
		r, err := s.Run(t.Context(), census.Options{Solver: solve.Options{TableBytes: 16 << 20}, Recheck: 10})
		if err != nil || fmt.Sprint(r.Starts, r.Wins) != row["starts"]+" "+row["wins"] || r.Rechecked == 0 {
			t.Errorf("%v: %d wins of %d starts, error %v", row, r.Wins, r.Starts, err)
		}
	}
}
