package learned

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/tron/tron/bitboard"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func rootedAt(p *bitboard.Position) *Evaluator {
	e := New(must(Trained()), must(bitboard.NewDivider(bitboard.Auto)))
	e.Reset(p)
	return e
}

func randomStart(seed uint64) *bitboard.Position {
	size := [][2]int{{30, 20}, {9, 9}, {64, 5}, {6, 64}}[seed%4]
	t := bitboard.Template{Rules: bitboard.CodinGame, Width: size[0], Height: size[1], Members: []int{1, 1, 1, 1}[:2+seed%3]}
	return must(bitboard.NewPosition(must(t.Setup(seed))))
}

func randomMove(p *bitboard.Position, r *rand.Rand) bitboard.Move {
	if moves := slices.Collect(p.Moves().All()); len(moves) > 0 {
		return moves[r.IntN(len(moves))]
	}
	return bitboard.Out
}

// An evaluator keeps the trails of its root, and scratch from every position since.
func TestOutlookDependsOnThePositionAlone(t *testing.T) {
	r, used := rand.New(rand.NewPCG(1, 1)), rootedAt(randomStart(0))
	for seed := range uint64(36) {
		for p := randomStart(seed); !p.Over(); p.Make(randomMove(p, r)) {
			if p.Turns()%25 == 0 {
				used.Reset(p)
			}
			got := used.Outlook(p)
			if want := rootedAt(p).Outlook(p); got != want {
				t.Fatalf("%+v after %v: %v, but as the root %v", p.Setup(), p.Line(), got, want)
			}
			if sum := got.First[0] + got.First[1] + got.First[2] + got.First[3]; !(math.Abs(float64(sum)-1) < 1e-5) {
				t.Fatalf("%+v after %v: the chances are %v", p.Setup(), p.Line(), got.First)
			}
		}
	}
}

// transposed returns the same game with x and y exchanged, and then mirrored or not.
func transposed(p *bitboard.Position, mirror bool) *bitboard.Position {
	s := p.Setup()
	s.Width, s.Height, s.Starts = s.Height, s.Width, slices.Clone(s.Starts)
	moves := [...]bitboard.Move{bitboard.Up: bitboard.Right, bitboard.Right: bitboard.Up, bitboard.Down: bitboard.Left, bitboard.Left: bitboard.Down, bitboard.Out: bitboard.Out}
	for i, c := range s.Starts {
		s.Starts[i] = bitboard.Cell{X: c.Y, Y: c.X}
		if mirror {
			s.Starts[i].X = s.Width - 1 - c.Y
		}
	}
	if mirror {
		moves[bitboard.Up], moves[bitboard.Down] = bitboard.Left, bitboard.Right
	}
	image := must(bitboard.NewPosition(s))
	for _, m := range p.Line() {
		image.Make(moves[m])
	}
	return image
}

func TestDirectionsAreSeenAlikeInEveryImage(t *testing.T) {
	r, compared := rand.New(rand.NewPCG(2, 2)), 0
	for seed := uint64(0); seed < 300; seed += 3 {
		p := randomStart(seed)
		for p.Turns() < 12 && p.Moves() != 0 {
			p.Make(randomMove(p, r))
		}
		a, b := p.Head(0), p.Head(1)
		if dx, dy := a.X-b.X, a.Y-b.Y; dx*dy == 0 || dx*dx == dy*dy {
			continue // Two views fit such an offset.
		}
		image := transposed(p, seed%2 == 0)
		want, _ := rootedAt(p).Sample(p)
		got, _ := rootedAt(image).Sample(image)
		for _, start := range []int{pairInputs + plainInputs, pairInputs + profileInputs + plainInputs} {
			if got, want := got.Pairs[0][start:][:4*compassInputs], want.Pairs[0][start:][:4*compassInputs]; !slices.Equal(got, want) {
				t.Fatalf("%+v after %v: %v, but in its image %v", p.Setup(), p.Line(), want, got)
			}
		}
		compared++
	}
	if compared < 50 {
		t.Errorf("only %d positions were compared", compared)
	}
}

func TestTrainedNetworksPreferTheOpenToACorner(t *testing.T) {
	// The first player can shut the second in.
	cornered := []bitboard.Cell{{X: 2, Y: 2}, {X: 0, Y: 0}, {X: 22, Y: 5}, {X: 22, Y: 14}}
	for _, s := range []bitboard.Setup{
		{Rules: bitboard.Challenge2010, Order: []int{0, 1}},
		{Rules: bitboard.CodinGame, Order: []int{0, 1}},
		{Rules: bitboard.CodinGame, Order: []int{0, 1, 2}},
		{Rules: bitboard.CodinGame, Order: []int{0, 1, 2, 3}},
	} {
		s.Width, s.Height, s.Starts = 30, 20, cornered[:len(s.Order)]
		p := must(bitboard.NewPosition(s))
		if o := rootedAt(p).Outlook(p); o.First[1] != slices.Min(o.First[:len(s.Order)]) || o.First[1] > o.First[0]/2 {
			t.Errorf("%v rules: the chances are %v", s.Rules, o.First)
		}
	}
}

func TestSealedDuelGoesToTheLongerCorridor(t *testing.T) {
	// The mover has two cells on its left, and loses unless its rival has fewer.
	for width, wins := range map[int]bool{5: true, 6: false, 7: false} {
		p := must(bitboard.NewPosition(bitboard.Setup{Width: width, Height: 1, Order: []int{0, 1}, Starts: []bitboard.Cell{{X: 2}, {X: 3}}}))
		if chance := rootedAt(p).DuelChance(p); chance > 0.5 != wins {
			t.Errorf("in a corridor of %d, the mover's chance is %v", width, chance)
		}
	}
}
