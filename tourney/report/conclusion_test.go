package report

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
)

// ladderRows returns a sweep on one size against two at depth 2, with solo depths 4, 8, 12 and so on.
func ladderRows(size, starts int, wins func(start, rung int) bool, rungs ...int) string {
	var rows strings.Builder
	for start := range starts {
		for _, rung := range rungs {
			winner := 1
			if wins(start, rung) {
				winner = 0
			}
			fmt.Fprintf(&rows, "%d,%d,%d,9,0,3,2,[0;0] [1;1] [2;2],1 2,%d 2\n", start*100+rung+1, size, winner, 4+4*rung)
		}
	}
	return rows.String()
}

func percents(rates ...int) func(start, rung int) bool {
	return func(start, rung int) bool { return start < rates[rung] }
}

func TestConclusions(t *testing.T) {
	ladder := func(rates ...int) string {
		return ladderRows(7, 100, percents(rates...), []int{0, 1, 2, 3}[:len(rates)]...)
	}
	for _, c := range []struct{ rows, want string }{
		{ladder(10, 55, 70, 90), "Against 2 players at depth 2 on 7x7 under the territory value, more depth helps the solo player " +
			"(+80.0 points from depth 4 to 16, 95% interval +70.0 to +86.9), and it wins more often than not at a lead of 10 " +
			"(70.0% won, 95% interval 60.4 to 78.1) and at any greater that was played."},
		{ladder(30, 10), "more depth hurts the solo player (-20.0 points from depth 4 to 8, 95% interval -27.8 to -11.4), " +
			"and it loses more often than not at every depth that was played (at a lead of 6: 10.0% won"},
		{ladder(20, 21), "more depth is not shown to help or hurt"},
		{ladder(21, 20), "more depth is not shown to help or hurt"},
		{ladder(20, 45), "no lead is shown"},
		{ladder(20, 90, 55), "no lead is shown from which it wins more often than not (at a lead of 10: 55.0% won"},
		{ladder(90, 20), "no lead is shown"},
		{ladder(90), "one solo depth cannot show whether more helps, and at a lead of 2 the solo player wins more often than not"},
		{ladder(45), "is not shown to win or lose more often"},

		// Without pairs, depths are compared only on one grid.
		{ladderRows(5, 100, percents(90), 0) + ladderRows(9, 100, percents(0, 10), 1),
			"on 5x5 under the territory value, one solo depth cannot"},
		{ladderRows(5, 100, percents(90), 0) + ladderRows(5, 100, percents(0, 10), 1), "hurts the solo player (-80.0 points"},
		{ladderRows(5, 100, percents(0, 9), 0, 1) + ladderRows(9, 100, percents(0, 9), 0, 1),
			"at depth 2 under the territory value, more depth helps"},
		{"5,0,9,0,2,2,[0;0] [1;1],1 1,2 1\n" + ladder(90), "Against 2 players"},
		{"5,0,9,0,2,2,[0;0] [1;1],1 1,bot 1\n", "the solo bot a bot is not shown"},
		{"5,0,9,0,2,2,[0;0] [1;1],1 1,4 bot\n", "at depth 4 the solo player is not shown"},
	} {
		var text strings.Builder
		mustRead(t, c.rows).WriteText(&text)
		if first, _, _ := strings.Cut(text.String(), "\n"); !strings.Contains(first, c.want) {
			t.Errorf("the report opens with %q, which lacks %q", first, c.want)
		}
	}
}

func TestGapsBetweenDepthsArePaired(t *testing.T) {
	s := mustRead(t, ladderRows(7, 100, percents(10, 50, 0, 40), 0, 1, 3))
	checkFigures(t, "pairs", pairCounts(s), "[solo from 4,2: 100 +40 -0 solo from 8,2: 100 +0 -10]")
	checkFigures(t, "deeper depths", []int{s.Paired[0].To, s.Paired[1].To}, "[8 16]")
}

// Where every game is a toss of a coin, a claim is wrong, and each kind may come one time in twenty.
func TestConclusionsClaimLittleOfChance(t *testing.T) {
	const studies = 400
	r, effects, leads := rand.New(rand.NewPCG(1, 2)), 0, 0
	for range studies {
		c := mustRead(t, ladderRows(7, 30, func(int, int) bool { return r.IntN(2) == 0 }, 0, 1, 2, 3, 4, 5, 6, 7)).Conclusions[0]
		if !strings.Contains(c.Sentence, "not shown to help") {
			effects++
		}
		if c.WinsFrom != nil {
			leads++
		}
	}
	if most := studies * 7 / 100; effects > most || leads > most {
		t.Errorf("of %d studies, %d claim an effect and %d a winning lead", studies, effects, leads)
	}
}
