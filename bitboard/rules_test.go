package bitboard

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/tron/tron/bench/reference"
)

func startUnder(r *rand.Rand, rules Rules, players int) *Position {
	t := Template{Rules: rules, Width: 3 + r.IntN(5), Height: 3 + r.IntN(5), Members: slices.Repeat([]int{1}, players), Random: true, Walls: []Cell{{1, 1}}}
	s, _ := t.Setup(r.Uint64())
	p, _ := NewPosition(s)
	return p
}

// unmakeAll checks that a game can be taken back to its start.
func unmakeAll(t *testing.T, p *Position) {
	t.Helper()
	line := p.Line()
	for p.Turns() > 0 {
		p.Unmake()
		want, _ := NewPosition(p.Setup())
		if err := want.Play(line[:p.Turns()]...); err != nil || p.free != want.free || p.heads != want.heads || p.alive != want.alive || p.hash != want.hash {
			t.Fatalf("%+v: Unmake from %v to turn %d left another position; error %v", p.Setup(), line, p.Turns(), err)
		}
	}
}

func TestCodinGameMatchesReference(t *testing.T) {
	r := rand.New(rand.NewPCG(7, 7))
	for range 300 {
		p := startUnder(r, CodinGame, 2+r.IntN(3))
		g := referenceOf(p.Setup())
		var trails [][]reference.Cell
		for _, c := range p.Setup().Starts {
			trails = append(trails, []reference.Cell{reference.Cell(c)})
		}
		for !p.Over() {
			m := randomMove(r, p)
			if r.IntN(40) == 0 {
				m = Out // late, say
			}
			p.Make(m)
			g, trails = g.AfterVanishing(m.String()[0], trails)
			winner, over := g.Winner()
			if got, _ := p.Winner(); p.Over() != over || over && got != winner || p.Mover() != g.Mover() || p.Moves().String() != string(g.Moves()) || !slices.Equal(p.Territory(), g.Territory()) {
				t.Fatalf("%+v differs after %v", p.Setup(), p.Line())
			}
		}
		unmakeAll(t, p)
	}
}

func Test2010MatchesReference(t *testing.T) {
	r, headOn, crashes := rand.New(rand.NewPCG(8, 8)), 0, 0
	for range 1000 {
		p := startUnder(r, Challenge2010, 2)
		g, survived := referenceOf(p.Setup()), [2]bool{true, true}
		for survived[0] && survived[1] {
			var letters [2]byte
			var moves [2]Move
			for player := range 2 {
				p.SetMover(player)
				if moves[player] = randomMove(r, p); moves[player] == Out || r.IntN(10) == 0 {
					moves[player] = Move(r.IntN(4))
				}
				if letters[player] = moves[player].String()[0]; !p.Moves().Has(moves[player]) {
					moves[player] = Out
				}
			}
			p.SetMover(0)
			g, survived = g.AfterBoth(letters)
			if err := p.Play(moves[:]...); err != nil || survived != [2]bool{p.Alive(0), p.Alive(1)} || p.Over() == (survived[0] && survived[1]) {
				t.Fatalf("%+v after %v: the survivors should be %v; error %v", p.Setup(), p.Line(), survived, err)
			}
		}
		if winner, won := p.Winner(); won != (survived[0] != survived[1]) || won && !survived[winner] {
			t.Fatalf("%+v after %v: winner %d, %v", p.Setup(), p.Line(), winner, won)
		} else if _, last := p.Turn(p.Turns() - 1); !won && last == Out {
			crashes++
		} else if !won {
			headOn++
		}
		unmakeAll(t, p)
	}
	if headOn == 0 || crashes == 0 {
		t.Errorf("%d draws head-on and %d by two crashes", headOn, crashes)
	}
}
