package bot_test

import (
	"context"
	"errors"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/tron/tron/bitboard"
	"github.com/tron/tron/search/strong"
	"github.com/tron/tron/tourney"
	"github.com/tron/tron/tourney/bot"
	"github.com/tron/tron/tourney/game"
	"github.com/tron/tron/tourney/match"
)

// nth plays its nth legal move, or its last.
type nth int

func (n nth) Move(_ context.Context, p *bitboard.Position) (move bitboard.Move, _ error) {
	for move = range p.Moves().All() {
		if n == 0 {
			break
		}
		n--
	}
	return move, nil
}

var nthKind = bot.Kind{
	Name: "nth", Options: []bot.Option{{Name: "n", Max: 3, Default: 1}},
	New: func(s bot.Spec, _ uint64, _ *bot.Seat) (game.Bot, error) { return nth(s.Value("n")), nil },
}

// A stuck bot goes up, even into a wall.
type stuck struct{}

func (stuck) Move(context.Context, *bitboard.Position) (bitboard.Move, error) {
	return bitboard.Up, nil
}

func init() {
	bot.Register(bot.Kind{Name: "stuck", New: func(bot.Spec, uint64, *bot.Seat) (game.Bot, error) { return stuck{}, nil }})
	bot.Register(nthKind)
}

func parse(t *testing.T, text string) bot.Spec {
	t.Helper()
	s, err := bot.Parse(text)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func TestSpecsReadBack(t *testing.T) {
	for text, want := range map[string]string{
		" Random ":                             "random",
		"new=strong:edge=3, nodes=9:time=0.5s": "strong:time=500ms,nodes=9,edge=3",
		"old=exec:python3 'my bot.py' a=b":     "exec:python3 'my bot.py' a=b",
		"nth:n=0":                              "nth:n=0",
	} {
		if got := parse(t, text).String(); got != want || parse(t, got).String() != want {
			t.Errorf("%q reads as %q, want %q", text, got, want)
		}
	}
	for text, want := range map[string]string{
		"clever": "strong, stuck, nth or exec", "nth:n=4": "from 0 to 3", "nth:time=1s": "options of nth are n",
		"random:x": "are none", "exec:'": "quotes", "nth:n=1,n=2": "n is given twice", "strong:legacy=2": "options of strong are",
	} {
		if _, err := bot.Parse(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: error %v, want %q", text, err, want)
		}
	}
}

func TestOptionsReachTheBot(t *testing.T) {
	var host bot.Host
	_ = host.Open()
	b, err := host.OneGame(parse(t, "strong:nodes=7,sealed-edge=3"), 1, 0)
	want := strong.DefaultWeights()
	want.SealedEdge = 3
	if err != nil || !reflect.DeepEqual(b.(*bot.Strong).Query, strong.Query{Nodes: 7, Weights: &want}) {
		t.Errorf("%+v, error %v", b, err)
	}
}

func TestMoveTimeIsForBotsWithoutALimit(t *testing.T) {
	for text, want := range map[string]bool{"strong": true, "perfect:nodes=5": true, "strong:nodes=5": false, "paranoid:depth=2": false, "nth": false} {
		if got := parse(t, text).WithMoveTime(time.Second).Timed(); got != want {
			t.Errorf("%s is timed: %v", text, got)
		}
	}
}

func TestARegisteredBotPlaysAStoredMatch(t *testing.T) {
	s := match.Study{Bots: []string{"nth:n=0", "nth"}, Games: 2}
	o := match.Options{Storage: tourney.Storage{Dir: t.TempDir()}}
	if _, err := s.Run(t.Context(), o); err != nil {
		t.Fatal(err)
	}
	s.Games = 20
	resumed, err := s.Run(t.Context(), o)
	fresh, _ := s.Run(t.Context(), match.Options{})
	if err != nil || resumed.Games != 20 || !reflect.DeepEqual(resumed, fresh) {
		t.Errorf("%+v, want %+v; error %v", resumed, fresh, err)
	}
	s.Bots[1] = "unregistered"
	if _, err := s.Run(t.Context(), match.Options{}); !errors.Is(err, tourney.ErrRefused) {
		t.Errorf("error %v", err)
	}
}

func TestAnIllegalMoveIsTracedToItsBot(t *testing.T) {
	top := bitboard.Map{Width: 3, Height: 3, Starts: []bitboard.Cell{{X: 0, Y: 2}, {X: 2, Y: 2}}}
	_, err := match.Study{Bots: []string{"nth", "stuck"}, Games: 2, Maps: []bitboard.Map{top}}.Run(t.Context(), match.Options{})
	if err == nil || !strings.Contains(err.Error(), `["nth" "stuck"]: player 1: move 2 (U) is illegal`) {
		t.Errorf("error %v", err)
	}
}

func TestRegisterRefusesATakenName(t *testing.T) {
	defer func() {
		if recover() == nil {
			t.Error("no panic")
		}
	}()
	bot.Register(nthKind)
}

func TestADefaultThatIsWrittenOutMeansTheSame(t *testing.T) {
	for pair, same := range map[[2]string]bool{
		{"paranoid", "Paranoid:depth=5"}:                 true,
		{"strong", "strong:hash=8,nodes=10000,draw=100"}: true,
		{"perfect", "perfect:depth=5,nodes=1000000"}:     true,
		{"nth", "nth:n=1"}:                               true,
		{"paranoid:time=1s", "paranoid:time=1s,depth=5"}: false,
		{"strong:depth=4", "strong:depth=4,nodes=10000"}: false,
		{"a=random", "b=random"}:                         false,
		{"exec:./bot 1", "exec:./bot 2"}:                 false,
	} {
		if got := parse(t, pair[0]).Meaning() == parse(t, pair[1]).Meaning(); got != same {
			t.Errorf("%q: the same is %v", pair, got)
		}
	}
}

func TestACutTableMakesAnotherVersion(t *testing.T) {
	dir := t.TempDir()
	s := match.Study{Bots: []string{"nth", "strong:nodes=9"}, Games: 2}
	o := match.Options{Storage: tourney.Storage{Dir: dir}}
	if _, err := s.Run(t.Context(), o); err != nil {
		t.Fatal(err)
	}
	s.Games, o.AllTables, o.Engine.TableBytes = 4, true, 1<<20
	if _, err := s.Run(t.Context(), o); !errors.Is(err, bot.ErrChanged) || !strings.Contains(err.Error(), "cut to 512 KiB") {
		t.Errorf("error %v", err)
	}
}
