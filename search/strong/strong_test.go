package strong

import (
	"context"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/tron/tron/bitboard"
	"github.com/tron/tron/search"
)

// outcome is plain minimax to the end, for a coalition: turns to its win, minus
// those to its loss, or 0 for a draw. Under the 2010 rules the mover shows its move.
func outcome(p *bitboard.Position, coalition, ply int) int {
	alive := false
	for player, c := range p.Setup().Order {
		alive = alive || c == coalition && p.Alive(player)
	}
	switch midRound := p.Setup().Rules == bitboard.Challenge2010 && ply%2 == 1; {
	case p.Living() == 0:
		return 0
	case !alive && !midRound:
		return ply - win
	case p.Over():
		return win - ply
	}
	var values []int
	for m := range bitboard.Out + 1 {
		if moves := p.Moves(); moves.Has(m) || moves == 0 && m == bitboard.Out {
			p.Make(m)
			values = append(values, outcome(p, coalition, ply+1))
			p.Unmake()
		}
	}
	if p.Coalition(p.Mover()) == coalition {
		return slices.Max(values)
	}
	return slices.Min(values)
}

var smallGames = []bitboard.Template{
	{Width: 4, Height: 4, Members: []int{1, 1}},
	{Width: 4, Height: 3, Order: []int{0, 1, 0, 2}},
	{Width: 3, Height: 3, Members: []int{1, 1, 1}, Rules: bitboard.CodinGame},
	{Width: 4, Height: 3, Members: []int{1, 1}, Rules: bitboard.Challenge2010},
}

func start(t bitboard.Template, seed uint64) *bitboard.Position {
	t.Random = true
	return must(bitboard.NewPosition(must(t.Setup(seed))))
}

// Without its guesses, the search must find the true end of a small game.
func TestSearchPlaysThroughEliminations(t *testing.T) {
	exact := DefaultWeights()
	exact.Margin, exact.Sure, exact.Reduce, exact.BestReply, exact.Draw = 1e6, 1e6, 0, 0, 0
	exact.Selfish = 0
	var ends [3]int
	for i := range 240 {
		p, w := start(smallGames[i%len(smallGames)], uint64(i)), must(New(search.Options{TableBytes: i % 3 << 14})).workers[0]
		if p.Moves() == 0 {
			continue
		}
		if w.table != nil {
			w.table.Fit(1 << 20)
		}
		w.judge.reset(p, exact)
		w.history.fit(p.Setup())
		w.position, w.limits, w.round = p, &limits{nodes: 1e9}, 2
		want := outcome(p, p.Coalition(p.Mover()), 0)
		if got := w.search(61, 0, -infinity, infinity, false); got != want {
			t.Fatalf("%+v: %d, want %d", p.Setup(), got, want)
		}
		ends[1+max(-1, min(want, 1))]++
	}
	if slices.Min(ends[:]) == 0 {
		t.Errorf("losses, draws and wins: %v", ends)
	}
}

func TestProvenWinsAreWins(t *testing.T) {
	e, proofs := must(New(search.Options{TableBytes: 1 << 20})), 0
	for i := range 60 {
		p := start([]bitboard.Template{smallGames[0], smallGames[1], {Width: 4, Height: 4, Members: []int{1, 1}, Rules: bitboard.CodinGame}}[i%3], uint64(i))
		coalition, r := p.Coalition(p.Mover()), must(e.Search(t.Context(), p, Query{Depth: 2}))
		if p.Make(r.Best); r.Method == proved {
			if proofs++; outcome(p, coalition, 0) < 0 {
				t.Errorf("%+v: %v does not win", p.Setup(), r.Best)
			}
		}
	}
	if proofs < 10 {
		t.Errorf("only %d proofs", proofs)
	}
}

// Any game, any limit, and one engine for all the players.
func TestEveryMoveIsLegal(t *testing.T) {
	r := rand.New(rand.NewPCG(2, 2))
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	methods := map[string]int{}
	for i, template := range append(smallGames,
		bitboard.Template{Width: 64, Height: 3, Members: []int{2, 2}},
		bitboard.Template{Width: 3, Height: 64, Members: []int{1, 1}, Rules: bitboard.Challenge2010},
		bitboard.Template{Width: 12, Height: 12, Members: []int{16, 16}},
		bitboard.Template{Width: 12, Height: 9, Members: []int{1, 1, 1, 1}, Rules: bitboard.CodinGame},
	) {
		e := must(New(search.Options{Threads: 1 + i%3, TableBytes: min(i, 3) << 16}))
		for p := start(template, 1); !p.Over(); {
			var line bitboard.Line
			for mover := p.Mover(); len(line) == 0 || len(line) == 1 && template.Rules == bitboard.Challenge2010; p.SetMover(mover) {
				p.SetMover((mover + len(line)) % 2)
				ctx := []context.Context{ended, t.Context(), t.Context()}[r.IntN(3)]
				found := must(e.Search(ctx, p, []Query{{Nodes: 1}, {Nodes: 3000}, {Depth: 3}, {Time: time.Nanosecond}}[r.IntN(4)]))
				if found.Best == bitboard.Out && p.Moves() != 0 {
					t.Fatalf("%+v after %v: it gives up", p.Setup(), p.Line())
				}
				line = append(line, found.Best)
				methods[found.Method]++
			}
			if err := p.Play(line...); err != nil {
				t.Fatalf("%+v after %v: %v", p.Setup(), p.Line(), err)
			}
		}
	}
	if len(methods) != 3 {
		t.Errorf("methods used: %v", methods)
	}
}

func TestRefusals(t *testing.T) {
	e, p := must(New(search.Options{})), start(smallGames[0], 1)
	for _, q := range []Query{{Depth: -1}, {Time: -1}, {Weights: &Weights{Rush: 101}}} {
		if _, err := e.Search(t.Context(), p, q); err == nil {
			t.Errorf("%+v is allowed", q)
		}
	}
	if _, err := New(search.Options{Threads: -1}); err == nil {
		t.Error("-1 threads are allowed")
	}
}
