package bot

import (
	"testing"

	"github.com/tron/tron/tourney/game"

	"github.com/tron/tron/bitboard"
	"github.com/tron/tron/search"
	"github.com/tron/tron/search/solve"
)

func TestPerfectTakesEveryWin(t *testing.T) {
	engine, _ := search.New(search.Options{})
	solver, _ := solve.New(solve.Options{TableBytes: 1 << 20})
	paranoid := &game.Paranoid{Engine: engine, Depths: []int{1, 8}}
	play := func(setup bitboard.Setup, bot game.Bot) *bitboard.Position {
		p, _ := bitboard.NewPosition(setup)
		if err := game.Play(t.Context(), p, []game.Bot{bot, paranoid}, nil); err != nil {
			t.Fatal(err)
		}
		return p
	}
	rescued := 0
	for seed := range uint64(40) {
		setup, _ := (&bitboard.Template{Width: 6, Height: 5, Members: []int{1, 1}, Random: true}).Setup(seed)
		start, _ := bitboard.NewPosition(setup)
		if r, _ := solver.Solve(t.Context(), start, solve.Query{}); r.Verdict != solve.Wins {
			continue
		}
		if winner, _ := play(setup, &perfect{solver, 1e6, paranoid}).Winner(); winner != 0 {
			t.Errorf("%+v: a won game was lost", setup)
		}
		if winner, _ := play(setup, paranoid).Winner(); winner != 0 {
			rescued++
		}
	}
	if rescued == 0 {
		t.Error("the paranoid bot alone won them all")
	}

	huge, _ := (&bitboard.Template{Width: 21, Height: 21, Members: []int{1, 1}}).Setup(0)
	got, want := play(huge, &perfect{solver, 100, paranoid}).Line(), play(huge, paranoid).Line()
	if got[:20].String() != want[:20].String() {
		t.Errorf("out of reach of a proof it plays %v, not %v", got[:20], want[:20])
	}
}
