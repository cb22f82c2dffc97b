package bench

import (
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/tron/tron/bench/internal/sample"
	"github.com/tron/tron/bench/internal/trial"
	"github.com/tron/tron/bitboard"
	"github.com/tron/tron/search"
	"github.com/tron/tron/search/solve"
	"github.com/tron/tron/tourney/deep"
)

// forEachMargin visits the golden rows of the margin, each with its moves' values and its answer.
func forEachMargin(t *testing.T, check func(line int, c Case, want string)) {
	for i, row := range golden(t, "tron-margin.csv", 300) {
		if testing.Short() && i%10 != 0 {
			continue
		}
		c := caseOfRow(row)
		c.Valuation = search.Margin
		check(i+2, c, fmt.Sprint(row["move_values"], "; ", *c.Want))
	}
}

func byLetter(values map[byte]int) string {
	return moveValues(func(m bitboard.Move) (int, bool) { v, ok := values[m.String()[0]]; return v, ok })
}

// The reference takes minutes for the hardest rows.
var referenceCells = flag.Int("reference-cells", 3e5, "the most that the plain alpha-beta may flood for a row that the reference searches too")

func TestGoldenMarginOfTheTwins(t *testing.T) {
	t.Parallel()
	byReference := 0
	forEachMargin(t, func(line int, c Case, want string) {
		fast, _ := trial.Plain(c).Search(t.Context(), everyMove(c), math.MaxInt)
		if got := fmt.Sprintf("%s; %c %d", byLetter(fast.MoveValues), fast.Best, fast.Value); got != want {
			t.Errorf("line %d: the plain alpha-beta gives %s, want %s", line, got, want)
		}
		if fast.Cells > *referenceCells {
			return
		}
		byReference++
		if got := trial.ReferenceAnswer(trial.Root(c).AlphaBeta()); got != *c.Want {
			t.Errorf("line %d: the reference's alpha-beta gives %v, want %v", line, got, *c.Want)
		}
		if leaves := 1e6 / sample.CellsPerLeaf(c); trial.Plain(c).Leaves(trial.Question(c), leaves) <= leaves {
			slow := trial.Root(c).Minimax()
			if got := fmt.Sprint(byLetter(slow.MoveValues), "; ", trial.ReferenceAnswer(slow)); got != want {
				t.Errorf("line %d: the reference gives %s, want %s", line, got, want)
			}
		}
	})
	if t.Logf("the reference had %d rows", byReference); byReference < 150 && !testing.Short() {
		t.Error("that is too few")
	}
}

func TestGoldenMarginOfTheEngine(t *testing.T) {
	t.Parallel()
	one := must(search.New(search.Options{TableBytes: 1 << 20}))
	three := must(search.New(search.Options{TableBytes: 1 << 20, Threads: 3, Tuning: eager}))
	forEachMargin(t, func(line int, c Case, want string) {
		p, q, dir := must(c.Position()), c.Query(), t.TempDir()
		if got := trial.AnswerOf(must(one.Search(t.Context(), p, q))); got != *c.Want {
			t.Errorf("line %d: %v, want %v", line, got, *c.Want)
		}
		q.AllMoves = true
		check := func(how string, r search.Result) {
			values := moveValues(func(m bitboard.Move) (int, bool) { v, ok := r.MoveValues[m]; return v, ok })
			if got := fmt.Sprint(values, "; ", trial.AnswerOf(r)); got != want {
				t.Errorf("line %d, %s: %s, want %s", line, how, got, want)
			}
		}
		check("on one thread", must(one.Search(t.Context(), p, q)))
		check("on three threads", must(three.Search(t.Context(), p, q)))
		for _, how := range []string{"into a folder", "from that folder"} {
			one.Clear()
			check(how, must(deep.Search(t.Context(), dir, one, p, q)))
		}
	})
}

func TestMarginAtTheEndIsTheSolversVerdict(t *testing.T) {
	t.Parallel()
	r, wins := rand.New(rand.NewPCG(8, 8)), 0
	engine, solver := must(search.New(search.Options{TableBytes: 1 << 20})), must(solve.New(solve.Options{TableBytes: 1 << 20}))
	const count = 1000
	for range count {
		c := sample.Endgame(r)
		p := must(c.Position())
		player := r.IntN(len(c.Setup.Order))
		if !p.Alive(player) {
			player = p.Mover()
		}
		c.Depth, c.Valuation, c.For = search.MaxDepth, search.Margin, new(p.Coalition(player))
		found := must(engine.Search(t.Context(), p, c.Query()))
		verdict := must(solver.Solve(t.Context(), p, solve.Query{Coalition: *c.For})).Verdict
		if _, won, decided := found.Decided(); !decided || won != (found.Value > 0) || won != (verdict == solve.Wins) {
			t.Fatalf("the margin is %d, and the verdict %q: %s", found.Value, verdict, trial.CaseFlags(c))
		}
		if verdict == solve.Wins {
			wins++
		}
	}
	if wins < count/5 || wins > count*4/5 {
		t.Errorf("%d of the %d positions are wins", wins, count)
	}
}
