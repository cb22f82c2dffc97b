package match

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/tron/tron/bitboard"
	"github.com/tron/tron/tourney"
	"github.com/tron/tron/tourney/game"
	"github.com/tron/tron/tourney/stats"
)

func run(t testing.TB, s Study, o Options) Result {
	t.Helper()
	r, err := s.Run(t.Context(), o)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func in(dir string, workers int) Options {
	return Options{Storage: tourney.Storage{Dir: dir, Workers: workers}}
}

func gamesOf(dir string) string {
	text, _ := os.ReadFile(filepath.Join(dir, GamesFile))
	return string(text)
}

func TestWorkersAndShardsDoNotMatter(t *testing.T) {
	for _, s := range []Study{
		{Bots: []string{"random", "perfect:nodes=500", "wall-hugger"}, Games: 5},
		{Bots: []string{"random", "random", "paranoid:depth=2", "wall-hugger", "random"}, Games: 4, Seats: 4, Rules: bitboard.CodinGame, Gauntlet: true},
		{Bots: []string{"random", "paranoid:depth=2"}, Games: 16, Rules: bitboard.Challenge2010},
	} {
		one, many, shards := t.TempDir(), t.TempDir(), t.TempDir()
		want := run(t, s, in(one, 1))
		for i := range 3 {
			run(t, s, Options{Storage: tourney.Storage{Dir: shards, Shard: tourney.Shard{Index: i, Count: 3}}})
		}
		merged, err := Merge(t.Context(), shards)
		if got := run(t, s, in(many, 7)); err != nil || !reflect.DeepEqual(got, want) || !reflect.DeepEqual(merged, want) || gamesOf(many) != gamesOf(one) || gamesOf(shards) != gamesOf(one) {
			t.Errorf("%v: the results differ; error %v", s.Rules, err)
		}
		points := 0.0
		for _, b := range want.Standings {
			points += b.Score * float64(b.Games)
		}
		if seats := max(s.Seats, 2); want.Games != []uint64{18, 16, 16}[s.Rules] || fmt.Sprintf("%.6f", points) != fmt.Sprintf("%.6f", float64(want.Games)*float64(seats)/2) {
			t.Errorf("%v: %d games with %v points", s.Rules, want.Games, points)
		}
		for number := uint64(1); number < want.Games; number += 2 {
			a, errA := Load(t.Context(), one, number)
			b, errB := Load(t.Context(), one, number+1)
			if errors.Join(errA, errB) != nil || !a.Position.Over() || a.Seats[0].Start != b.Seats[0].Start || a.Seats[1].Bot != b.Seats[0].Bot {
				t.Fatalf("%v: games %d and on are no rotation: %+v %+v", s.Rules, number, a, b)
			}
			if winner, won := a.Position.Winner(); won && (a.Seats[winner].Place != 1 || a.Seats[winner].End != Survived) {
				t.Errorf("%+v", a)
			}
		}
	}
}

func TestSPRTStopsAtTheSamePair(t *testing.T) {
	s := Study{Bots: []string{"paranoid:depth=4", "paranoid:depth=1"}, Games: 100_000, Seed: 2, SPRT: &stats.SPRT{Elo1: 20}}
	test := func(dir string, workers int) Result { return run(t, s, in(dir, workers)) }
	one, many := t.TempDir(), t.TempDir()
	want := test(one, 1)
	if want.Test.Verdict() != "H1" || strings.Count(gamesOf(one), "\n") != int(want.Games) {
		t.Fatalf("%+v after %d games", want.Test, want.Games)
	}
	merged, _ := Merge(t.Context(), one)
	for _, got := range []Result{merged, test(many, 64), test(many, 2), test("", 7)} {
		if !reflect.DeepEqual(got, want) || gamesOf(many) != gamesOf(one) {
			t.Errorf("%d games, want %d", got.Games, want.Games)
		}
	}
	s.Bots = []string{"wall-hugger", "wall-hugger"} // every pair is level
	if r := test("", 2); r.Test.Verdict() != "H0" {
		t.Errorf("%+v", r.Test)
	}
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
	return game.WallHugger{}.Move(ctx, p)
}

func TestProtocolsCarryThePosition(t *testing.T) {
	for _, template := range []bitboard.Template{
		{Order: []int{0, 1, 2, 1}, Walls: []bitboard.Cell{{X: 2, Y: 1}}, Width: 9, Height: 6, Random: true},
		{Rules: bitboard.CodinGame, Members: []int{1, 1, 1, 1}},
		{Rules: bitboard.Challenge2010, Map: &builtInMaps()[2], Random: true},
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
		bitboard.Challenge2010: "3 2\n12#\n#  \n",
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
		if err := Serve(t.Context(), bitboard.Rules(rules%3), game.WallHugger{}, strings.NewReader(text), new(bytes.Buffer)); err != nil && !errors.Is(err, ErrProtocol) && len(text) < 60_000 {
			t.Error(err)
		}
	})
}

// A folder of format 1 must replay, and equal the same match made today.
func TestStoredFolder(t *testing.T) {
	const stored = "../../testdata/stored/match-1"
	s, err := Open(stored)
	g, loadErr := Load(t.Context(), stored, 7)
	if err = errors.Join(err, loadErr); err != nil || !g.Position.Over() {
		t.Fatal(err)
	}
	fresh := t.TempDir()
	if run(t, s, in(fresh, 0)); gamesOf(fresh) != gamesOf(stored) {
		t.Error("the games differ")
	}
}
