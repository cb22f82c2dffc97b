package tuning

import (
	"context"
	"encoding/json"
	"errors"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"testing"

	"github.com/tron/tron/tourney/match"

	"github.com/tron/tron/bitboard"
	"github.com/tron/tron/tourney"
	"github.com/tron/tron/tourney/bot"
	"github.com/tron/tron/tourney/game"
)

// A quitter gives up at once.
type quitter struct{}

func (quitter) Move(context.Context, *bitboard.Position) (bitboard.Move, error) {
	return bitboard.Out, nil
}

// The bowl plays random moves, but the farther it is from x=70, y=25 and on=1, the more games it gives up.
func init() {
	dice, _ := bot.Parse("random")
	options := []bot.Option{{Name: "x", Max: 100, Default: 20}, {Name: "y", Max: 100, Default: 70}, {Name: "on", Max: 1}}
	newBowl := func(spec bot.Spec, seed uint64, _ *bot.Seat) (game.Bot, error) {
		random := rand.New(rand.NewPCG(seed, 0))
		distance := math.Hypot(float64(spec.Value("x")-70), float64(spec.Value("y")-25)) / 100
		if random.Float64() > math.Exp(-2*distance*distance-0.2*float64(1-spec.Value("on"))) {
			return quitter{}, nil
		}
		return dice.Kind().New(dice, random.Uint64(), nil)
	}
	bot.Register(bot.Kind{Name: "bowl", Options: options, Draws: true, New: newBowl})
}

var bowlParameters = []string{"x=0..100", "y=0..100", "on=0..1"}

func bowlMatch(seed, games uint64) match.Study {
	return match.Study{Seed: seed, Games: games, Bots: []string{"bowl"}, Maps: []bitboard.Map{{Width: 3, Height: 3}}}
}

func in(dir string, workers int) match.Options {
	return match.Options{Storage: tourney.Storage{Dir: dir, Workers: workers}}
}

func gamesOf(dir string) string {
	text, _ := os.ReadFile(filepath.Join(dir, "games.jsonl"))
	return string(text)
}

func TestTheTunerFindsAKnownOptimum(t *testing.T) {
	for seats := 2; seats <= 4; seats++ {
		s := bowlMatch(1, 12_000)
		s.Seats = seats
		r, err := Run(t.Context(), s, bowlParameters, match.Options{}, nil)
		if err != nil {
			t.Fatal(err)
		}
		v := r.Values
		t.Logf("%d seats: from %s to %s", seats, r.StartSpec, r.Spec)
		if math.Abs(v[0].Value-70) > 8 || math.Abs(v[1].Value-25) > 8 || v[2].Value != 1 {
			t.Errorf("%d seats: %s", seats, r.Spec)
		}
		if v[0].Course[0] != 20 || len(v[0].Course) != 21 || r.Steps[20] != s.Games || r.StartSpec != "bowl:x=20,y=70,on=0" {
			t.Errorf("%d seats: %+v", seats, r)
		}
	}
}

func TestATuningRepeatsHoweverItIsRun(t *testing.T) {
	run := func(ctx context.Context, s match.Study, dir string, workers int, onRotation func(func() *Result)) (*Result, string) {
		r, err := Run(ctx, s, bowlParameters, in(dir, workers), onRotation)
		if err != nil && !errors.Is(err, ctx.Err()) {
			t.Fatal(err)
		}
		return r, gamesOf(dir)
	}
	want, wantGames := run(t.Context(), bowlMatch(1, 600), t.TempDir(), 1, nil)

	// This one is finished at a third, stopped on its way, and has more workers than can run at once.
	dir := t.TempDir()
	run(t.Context(), bowlMatch(1, 200), dir, 3, nil)
	ctx, stop := context.WithCancel(t.Context())
	stopped, _ := run(ctx, bowlMatch(1, 600), dir, 40, func(standing func() *Result) {
		if standing().Games > 350 {
			stop()
		}
	})
	got, gotGames := run(t.Context(), bowlMatch(1, 600), dir, 40, nil)
	merged, err := Merge(t.Context(), dir, match.Options{})
	if err != nil || !reflect.DeepEqual(got, want) || !reflect.DeepEqual(merged, want) || gotGames != wantGames {
		t.Errorf("%+v, merged %+v, want %+v; error %v", got, merged, want, err)
	}
	other, _ := run(t.Context(), bowlMatch(2, 600), "", 1, nil)
	if reflect.DeepEqual(other, want) || stopped.Games == 600 {
		t.Errorf("another seed gives %+v, and the stopped run %+v", other, stopped)
	}
}

func TestPlaceholders(t *testing.T) {
	tuner := &tuner{study: match.Study{Bots: []string{"mine=exec:./bot --greed={greed} '{n} {n}' {tiny} {other}"}}}
	if err := tuner.read([]string{"greed=-1.0..1", "n = 1 .. 10, start=3", "tiny=1e-7..2e-7"}); err != nil {
		t.Fatal(err)
	}
	spec, _ := tuner.variant(tuner.values(start))
	if want := []string{"./bot", "--greed=0", "3 3", "0.00000015", "{other}"}; !reflect.DeepEqual(spec.Command, want) {
		t.Errorf("%q, want %q", spec.Command, want)
	}
	for _, bad := range []string{"", "x", "x=1", "=1..2", "x=2..1", "x=1..1", "x=0...5", "x=0..1e999", "x=0..5,start=6", "x=0,5..1,5"} {
		if p, err := parseParameter(bad); err == nil {
			t.Errorf("%q is read as %+v", bad, p)
		}
	}
}

// The stored games were played with values that the course gave, so any change of the method shows here.
func TestAStoredTuningKeepsItsCourse(t *testing.T) {
	const stored = "../../testdata/stored/match-1-tuning"
	s, err := match.Open(stored)
	if err != nil {
		t.Fatal(err)
	}
	dir, parameters := t.TempDir(), []string{"depth=1..12"}
	r, err := Run(t.Context(), s, parameters, in(dir, 0), nil)
	if err != nil || gamesOf(dir) != gamesOf(stored) || r.Spec == r.StartSpec {
		t.Errorf("%+v, error %v, games\n%s", r, err, gamesOf(dir))
	}
	resumed := filepath.Join(t.TempDir(), "resumed")
	s.Games += 2
	err = os.CopyFS(resumed, os.DirFS(stored))
	if r, runErr := Run(t.Context(), s, parameters, in(resumed, 0), nil); err != nil || runErr != nil || r.Games != s.Games {
		t.Errorf("resuming gives %v, %v", err, runErr)
	}
}

// storeAs plays a tuning of the bowl, and stores it under another bot and other settings.
func storeAs(t *testing.T, spec string, version int) (dir string) {
	tuner := &tuner{settings: settings{Version: version}, study: bowlMatch(1, 40)}
	if err := tuner.read(bowlParameters); err != nil {
		t.Fatal(err)
	}
	s, o := tuner.study, in(t.TempDir(), 0)
	s.Bots, o.Variants = []string{spec}, tuner.begin()
	s.Tuning, _ = json.Marshal(tuner.settings)
	if _, err := s.Run(t.Context(), o); err != nil {
		t.Fatal(err)
	}
	return o.Dir
}

// A folder is read by programs that lack its bot or its options, or whose defaults have changed since.
func TestAStoredTuningNeedsNothingOfItsBot(t *testing.T) {
	for spec, want := range map[string]string{"mine=dish": "dish:x=20,y=70,on=0", "strong:nodes=5": "strong:nodes=5,x=20,y=70,on=0"} {
		if r, err := Merge(t.Context(), storeAs(t, spec, version), match.Options{}); err != nil || r.StartSpec != want || r.Games != 40 {
			t.Errorf("%+v, want it to start as %s; error %v", r, want, err)
		}
	}
	if _, err := Merge(t.Context(), storeAs(t, "bowl", version+1), match.Options{}); !errors.Is(err, tourney.ErrRefused) {
		t.Errorf("a later version gives %v", err)
	}
}
