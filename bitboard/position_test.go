package bitboard

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/tron/tron/bench/reference"
)

// edgeSides lie on both sides of each flood function's limits.
var edgeSides = []int{1, 2, 3, 5, 8, 9, 16, 17, 20, 21, 24, 25, 32, 33, 40, 41, 48, 49, 52, 53, 63, 64}

// randomStart returns the start of a game with walls, in any order of players.
func randomStart(r *rand.Rand, sides []int, mostPlayers int) *Position {
	for {
		t := Template{Width: sides[r.IntN(len(sides))], Height: sides[r.IntN(len(sides))], Random: true, Order: []int{0, 1}}
		for range r.IntN(mostPlayers - 1) {
			t.Order = append(t.Order, r.IntN(min(slices.Max(t.Order)+2, 4)))
		}
		r.Shuffle(len(t.Order), func(i, j int) { t.Order[i], t.Order[j] = t.Order[j], t.Order[i] })
		for range r.IntN(t.Width*t.Height/3 + 1) {
			t.Walls = append(t.Walls, Cell{r.IntN(t.Width), r.IntN(t.Height)})
		}
		if s, err := t.Setup(r.Uint64()); err == nil {
			p, _ := NewPosition(s)
			return p
		}
	}
}

func randomMove(r *rand.Rand, p *Position) Move {
	moves := slices.Collect(p.Moves().All())
	if len(moves) == 0 {
		return Out
	}
	return moves[r.IntN(len(moves))]
}

func referenceOf(s Setup) reference.Game {
	cells := func(list []Cell) (out []reference.Cell) {
		for _, c := range list {
			out = append(out, reference.Cell(c))
		}
		return out
	}
	return reference.New(s.Width, s.Height, cells(s.Walls), s.Order, cells(s.Starts), s.First)
}

func TestRulesMatchReference(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	for range 300 {
		p := randomStart(r, edgeSides, MaxPlayers)
		g := referenceOf(p.Setup())
		for {
			winner, over := g.Winner()
			if got, ok := p.Winner(); ok != over || over && got != winner {
				t.Fatalf("%+v after %v: winner %d %v, want %d %v", p.Setup(), p.Line(), got, ok, winner, over)
			}
			if over {
				break
			}
			if p.Mover() != g.Mover() || p.Moves().String() != string(g.Moves()) {
				t.Fatalf("%+v after %v: player %d has %v, want %d with %s", p.Setup(), p.Line(), p.Mover(), p.Moves(), g.Mover(), g.Moves())
			}
			if r.IntN(50) == 0 && !slices.Equal(p.Territory(), g.Territory()) {
				t.Fatalf("%+v after %v: territory %v, want %v", p.Setup(), p.Line(), p.Territory(), g.Territory())
			}
			m := randomMove(r, p)
			p.Make(m)
			g = g.After(m.String()[0])
		}
	}
}

func TestUnmakeRestoresAndHashesDiffer(t *testing.T) {
	r := rand.New(rand.NewPCG(2, 2))
	for range 100 {
		p := randomStart(r, edgeSides[:7], 6)
		var before []*Position
		seen := map[uint64]bool{}
		for !p.Over() {
			if seen[p.Hash()] {
				t.Fatalf("hash repeats after %v", p.Line())
			}
			seen[p.Hash()], before = true, append(before, p.Clone())
			p.Make(randomMove(r, p))
		}
		for _, want := range slices.Backward(before) {
			p.Unmake()
			if p.free != want.free || p.heads != want.heads || p.alive != want.alive || p.mover != want.mover || p.hash != want.hash {
				t.Fatalf("Unmake to %v left another position", want.Line())
			}
		}
	}
}

func play(t *testing.T, template Template, letters string) *Position {
	t.Helper()
	s, err := template.Setup(0)
	if err != nil {
		t.Fatal(err)
	}
	p, _ := NewPosition(s)
	line, _ := ParseLine(letters)
	if err := p.Play(line...); err != nil {
		t.Fatal(err)
	}
	return p
}

func TestHashIsOfThePositionNotThePath(t *testing.T) {
	template := Template{Width: 9, Height: 9, Locations: []Cell{{0, 0}, {8, 0}}}
	// Player 0 covers the same 3x3 corner, by rows or by columns.
	byRows, byColumns := play(t, template, "RURUUULULUUURURU"), play(t, template, "UUUURUDUDURUUUUU")
	if byRows.Hash() != byColumns.Hash() {
		t.Error("a transposition has another hash")
	}
	hashes := map[uint64]bool{}
	for _, other := range []Template{
		{Width: 9, Height: 9, Locations: []Cell{{0, 0}, {8, 0}, {4, 4}}},
		{Width: 9, Height: 10, Locations: []Cell{{0, 0}, {8, 0}, {4, 4}}},
		{Width: 10, Height: 9, Locations: []Cell{{0, 0}, {8, 0}, {4, 4}}},
		{Width: 9, Height: 9, Locations: []Cell{{8, 0}, {0, 0}, {4, 4}}},
		{Width: 9, Height: 9, Locations: []Cell{{0, 0}, {8, 0}, {4, 4}}, First: new(1)},
		{Width: 9, Height: 9, Locations: []Cell{{0, 0}, {8, 0}, {4, 4}}, Order: []int{0, 1, 1}},
		{Width: 9, Height: 9, Locations: []Cell{{0, 0}, {8, 0}, {4, 4}}, Walls: []Cell{{1, 1}}},
	} {
		if hash := play(t, other, "").Hash(); hashes[hash] {
			t.Errorf("%+v shares its hash with another setup", other)
		} else {
			hashes[hash] = true
		}
	}
}

// perft counts the lines of depth turns, eliminations included. A game that
// ends sooner counts as one line.
func perft(p *Position, depth int) uint64 {
	if depth <= 0 || p.Over() {
		return 1
	}
	moves := p.Moves()
	if moves == 0 {
		moves = 1 << Out
	}
	var lines uint64
	for m := range moves.All() {
		p.Make(m)
		lines += perft(p, depth-1)
		p.Unmake()
	}
	return lines
}

func referencePerft(g reference.Game, depth int) (lines uint64) {
	if _, over := g.Winner(); over || depth == 0 {
		return 1
	}
	if len(g.Moves()) == 0 {
		return referencePerft(g.After(reference.Out), depth-1)
	}
	for _, m := range g.Moves() {
		lines += referencePerft(g.After(m), depth-1)
	}
	return lines
}

func TestPerftMatchesReference(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 3))
	for range 100 {
		p := randomStart(r, edgeSides[:6], 5)
		if got, want := perft(p, 8), referencePerft(referenceOf(p.Setup()), 8); got != want {
			t.Fatalf("%+v: %d lines, want %d", p.Setup(), got, want)
		}
	}
}
