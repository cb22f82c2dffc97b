package program

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/tron/tron/tourney"

	"github.com/tron/tron/bitboard"
	"github.com/tron/tron/tourney/game"
)

// ring returns the outer wall of a square grid.
func ring(side int) (walls []bitboard.Cell) {
	for i := range side * side {
		if x, y := i%side, i/side; min(x, y) == 0 || max(x, y) == side-1 {
			walls = append(walls, bitboard.Cell{X: x, Y: y})
		}
	}
	return walls
}

// spy checks that what a bot is told gives back the position that it is in.
type spy struct {
	turns bytes.Buffer
	want  []string
}

func describe(p *bitboard.Position) string {
	var heads []bitboard.Cell
	for i := range p.Setup().Order {
		if player := (p.Mover() + i) % len(p.Setup().Order); p.Alive(player) {
			heads = append(heads, p.Head(player))
		}
	}
	return fmt.Sprint(heads, p.Free())
}

func (s *spy) Move(ctx context.Context, p *bitboard.Position) (bitboard.Move, error) {
	s.turns.Write(appendTurn(nil, p))
	s.want = append(s.want, describe(p))
	return firstMove{}.Move(ctx, p)
}

func TestProtocolsCarryThePosition(t *testing.T) {
	for _, template := range []bitboard.Template{
		{Order: []int{0, 1, 2, 1}, Walls: []bitboard.Cell{{X: 2, Y: 1}}, Width: 9, Height: 6, Random: true},
		{Rules: bitboard.CodinGame, Members: []int{1, 1, 1, 1}},
		{Rules: bitboard.Challenge2010, Map: &bitboard.Map{Width: 9, Height: 9, Walls: ring(9)}, Random: true},
		{Rules: bitboard.Challenge2010, Width: 64, Height: 64, Random: true}, // It is sent as 66x66.
	} {
		setup, _ := template.Setup(3)
		p, _ := bitboard.NewPosition(setup)
		var bots []game.Bot
		for range setup.Order {
			bots = append(bots, new(spy))
		}
		if err := game.Play(t.Context(), p, bots, nil); err != nil {
			t.Fatal(err)
		}
		for _, bot := range bots {
			told, heard, answered := bot.(*spy), new(spy), new(bytes.Buffer)
			if err := Serve(t.Context(), setup.Rules, heard, &told.turns, answered); err != nil || !slices.Equal(heard.want, told.want) || len(told.want) == 0 {
				t.Errorf("%v: %d turns heard of %d; error %v", setup.Rules, len(heard.want), len(told.want), err)
			}
		}
	}
}

func TestTurnsToTheLetter(t *testing.T) {
	for rules, want := range map[bitboard.Rules]string{
		bitboard.Classic:       "3 2 2 0\n0 0 1\n1 1 1\n###\n#..\n",
		bitboard.CodinGame:     "2 0\n0 1 0 0\n2 0 1 0\n",
		bitboard.Challenge2010: "5 4\n#####\n#12##\n##  #\n#####\n",
	} {
		p, _ := bitboard.NewPosition(bitboard.Setup{Rules: rules, Width: 3, Height: 2, Order: []int{0, 1}, Starts: []bitboard.Cell{{}, {X: 2, Y: 1}}})
		if err := p.Play(bitboard.Up, bitboard.Left); err != nil || string(appendTurn(nil, p)) != want {
			t.Errorf("%v: %q, want %q", rules, appendTurn(nil, p), want)
		}
	}
}

func FuzzServe(f *testing.F) {
	for rules, text := range []string{"3 2 2 0\n0 0 1\n1 1 1\n###\n#..\n", "2 0\n0 1 0 0\n2 0 1 0\n", "3 2\n12#\n#  \n"} {
		f.Add(uint8(rules), text)
	}
	f.Fuzz(func(t *testing.T, rules uint8, text string) {
		err := Serve(t.Context(), bitboard.Rules(rules%3), firstMove{}, strings.NewReader(text), new(bytes.Buffer))
		if err != nil && !errors.Is(err, tourney.ErrRefused) && len(text) < 60_000 {
			t.Error(err)
		}
	})
}

func TestOnlyAMapWithoutAnOuterWallIsGivenOne(t *testing.T) {
	for want, walls := range map[string][]bitboard.Cell{"4 4\n####\n": ring(4), "6 6\n######\n######\n": ring(4)[1:]} {
		starts := []bitboard.Cell{{X: 1, Y: 1}, {X: 2, Y: 2}}
		p, err := bitboard.NewPosition(bitboard.Setup{Rules: bitboard.Challenge2010, Width: 4, Height: 4, Walls: walls, Order: []int{0, 1}, Starts: starts})
		if err != nil || !strings.HasPrefix(string(appendTurn(nil, p)), want) {
			t.Errorf("%q, want it to start with %q; error %v", appendTurn(nil, p), want, err)
		}
	}
}

func TestTheLastSurvivorAnswers(t *testing.T) {
	const out = "-1 -1 -1 -1\n"
	for _, c := range []struct {
		rules       bitboard.Rules
		turns, last string
	}{
		{bitboard.Classic, "3 1 2 1\n0 -1 -1\n1 1 0\n.##\n", "LEFT"},
		{bitboard.Challenge2010, "4 3\n####\n#1 #\n####\n", "2"},
		// It walks into the top left corner, from where only one way is not its own trail.
		{bitboard.CodinGame, "2 0\n0 2 0 2\n9 9 9 9\n2 0\n0 2 0 1\n" + out + "2 0\n0 2 0 0\n" + out, "RIGHT"},
	} {
		var answers strings.Builder
		err := Serve(t.Context(), c.rules, firstMove{}, strings.NewReader(c.turns), &answers)
		if err != nil || !strings.HasSuffix(answers.String(), c.last+"\n") {
			t.Errorf("%v: %q, want %s last; error %v", c.rules, &answers, c.last, err)
		}
	}
}

type firstMove struct{}

func (firstMove) Move(_ context.Context, p *bitboard.Position) (bitboard.Move, error) {
	return p.Moves().First(), nil
}
