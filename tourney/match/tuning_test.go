package match

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"testing"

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
	options := []bot.Option{{Name: "x", Max: 100, Default: 20}, {Name: "y", Max: 100, Default: 70}, {Name: "on", Max: 1}}
	newBowl := func(spec bot.Spec, seed uint64, _ *bot.Seat) (game.Bot, error) {
		random := rand.New(rand.NewPCG(seed, 0))
		distance := math.Hypot(float64(spec.Value("x")-70), float64(spec.Value("y")-25)) / 100
		if random.Float64() > math.Exp(-2*distance*distance-0.2*float64(1-spec.Value("on"))) {
			return quitter{}, nil
		}
		return game.Random{Source: random}, nil
	}
	bot.Register(bot.Kind{Name: "bowl", Options: options, Draws: true, New: newBowl})
}

func bowlTuning(seed, games uint64) Study {
	parameters := []Parameter{{Name: "x", High: 100}, {Name: "y", High: 100}, {Name: "on", High: 1}}
	maps := []bitboard.Map{{Width: 3, Height: 3}}
	return Study{Seed: seed, Games: games, Bots: []string{"bowl"}, Maps: maps, Tuning: &Tuning{Parameters: parameters}}
}

func TestTheTunerFindsAKnownOptimum(t *testing.T) {
	for seats := 2; seats <= 4; seats++ {
		s := bowlTuning(1, 12_000)
		s.Seats = seats
		r, err := s.Run(t.Context(), Options{})
		if err != nil {
			t.Fatal(err)
		}
		v := r.Tuned.Values
		t.Logf("%d seats: from %s to %s", seats, r.Tuned.StartSpec, r.Tuned.Spec)
		if math.Abs(v[0].Value-70) > 8 || math.Abs(v[1].Value-25) > 8 || v[2].Value != 1 {
			t.Errorf("%d seats: %s", seats, r.Tuned.Spec)
		}
		if v[0].Course[0] != 20 || len(v[0].Course) != 21 || r.Tuned.Games[20] != s.Games || r.Tuned.StartSpec != "bowl:x=20,y=70,on=0" {
			t.Errorf("%d seats: %+v", seats, r.Tuned)
		}
	}
}

func TestATuningRepeatsHoweverItIsRun(t *testing.T) {
	run := func(ctx context.Context, s Study, dir string, workers int, onTuned func(func() *Tuned)) (*Tuned, string) {
		r, err := s.Run(ctx, Options{Storage: tourney.Storage{Dir: dir, Workers: workers}, OnTuned: onTuned})
		if err != nil && !errors.Is(err, ctx.Err()) {
			t.Fatal(err)
		}
		games, _ := os.ReadFile(filepath.Join(dir, GamesFile))
		return r.Tuned, string(games)
	}
	want, wantGames := run(t.Context(), bowlTuning(1, 600), t.TempDir(), 1, nil)

	// This one is finished at a third, stopped on its way, and has more workers than can run at once.
	dir := t.TempDir()
	run(t.Context(), bowlTuning(1, 200), dir, 3, nil)
	ctx, stop := context.WithCancel(t.Context())
	stopped, _ := run(ctx, bowlTuning(1, 600), dir, 40, func(standing func() *Tuned) {
		if games := standing().Games; games[len(games)-1] > 350 {
			stop()
		}
	})
	got, gotGames := run(t.Context(), bowlTuning(1, 600), dir, 40, nil)
	merged, err := Merge(t.Context(), dir)
	if err != nil || !reflect.DeepEqual(got, want) || !reflect.DeepEqual(merged.Tuned, want) || gotGames != wantGames {
		t.Errorf("%+v, merged %+v, want %+v; error %v", got, merged.Tuned, want, err)
	}
	other, _ := run(t.Context(), bowlTuning(2, 600), "", 1, nil)
	if reflect.DeepEqual(other, want) || stopped.Games[20] == 600 {
		t.Errorf("another seed gives %+v, and the stopped run %+v", other, stopped)
	}
}

func TestPlaceholders(t *testing.T) {
	var parameters []Parameter
	for _, text := range []string{"greed=-1.0..1", "n = 1 .. 10, start=3", "tiny=1e-7..2e-7"} {
		p, err := ParseParameter(text)
		if err != nil {
			t.Fatal(err)
		}
		parameters = append(parameters, p)
	}
	const spec = "mine=exec:./bot --greed={greed} '{n} {n}' {tiny} {other}"
	p, err := Study{Bots: []string{spec}, Tuning: &Tuning{Parameters: parameters}}.plan()
	if err != nil {
		t.Fatal(err)
	}
	if want := []string{"./bot", "--greed=0", "3 3", "0.00000015", "{other}"}; !reflect.DeepEqual(p.specs[0].Command, want) {
		t.Errorf("%q, want %q", p.specs[0].Command, want)
	}
	for _, bad := range []string{"", "x", "x=1", "=1..2", "x=2..1", "x=1..1", "x=0...5", "x=0..1e999", "x=0..5,start=6", "x=0,5..1,5"} {
		if p, err := ParseParameter(bad); err == nil {
			t.Errorf("%q is read as %+v", bad, p)
		}
	}
}

// The stored games were played with values that the course gave, so any change of the method shows here.
func TestAStoredTuningKeepsItsCourse(t *testing.T) {
	const stored = "../../testdata/stored/match-1-tuning"
	s, err := Open(stored)
	if err != nil {
		t.Fatal(err)
	}
	dir := t.TempDir()
	r, err := s.Run(t.Context(), Options{Storage: tourney.Storage{Dir: dir}})
	got, _ := os.ReadFile(filepath.Join(dir, GamesFile))
	want, _ := os.ReadFile(filepath.Join(stored, GamesFile))
	if err != nil || string(got) != string(want) || r.Tuned.Spec == r.Tuned.StartSpec {
		t.Errorf("%+v, error %v, games\n%s", r.Tuned, err, got)
	}
	resumed := filepath.Join(t.TempDir(), "resumed")
	s.Games += 2
	err = os.CopyFS(resumed, os.DirFS(stored))
	if _, runErr := s.Run(t.Context(), Options{Storage: tourney.Storage{Dir: resumed}}); err != nil || runErr != nil {
		t.Errorf("resuming gives %v, %v", err, runErr)
	}
	s.Tuning.Version++
	if _, err := s.Run(t.Context(), Options{}); !errors.Is(err, tourney.ErrRefused) {
		t.Errorf("a later version gives %v", err)
	}
}

// A folder is read by programs that lack its bot, or whose defaults have changed since.
func TestAStoredTuningNeedsNothingOfItsBot(t *testing.T) {
	dir := t.TempDir()
	s := bowlTuning(1, 40)
	r, err := s.Run(t.Context(), Options{Storage: tourney.Storage{Dir: dir}})
	if err != nil || s.Tuning.Parameters[0].Start != nil {
		t.Fatalf("the caller's parameters are now %+v; error %v", s.Tuning.Parameters, err)
	}
	stored, _, err := open(dir)
	if err != nil {
		t.Fatal(err)
	}
	stranger := stored.Study
	stranger.Bots = []string{"mine=dish"}
	p, err := stranger.plan()
	if err != nil {
		t.Fatal(err)
	}
	if got := newTally(p).tuned().StartSpec; got != "dish:x=20,y=70,on=0" || r.Tuned.StartSpec != "bowl:x=20,y=70,on=0" {
		t.Errorf("it starts as %s, and began as %s", got, r.Tuned.StartSpec)
	}
	if _, err := stranger.Run(t.Context(), Options{}); !errors.Is(err, tourney.ErrRefused) {
		t.Errorf("playing it gives %v", err)
	}
}
