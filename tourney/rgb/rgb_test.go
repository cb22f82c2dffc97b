package rgb

import (
	"context"
	"encoding/csv"
	"errors"
	"math"
	"os"
	"reflect"
	"strconv"
	"strings"
	"testing"

	"github.com/tron/tron/tourney/stats"
)

func TestGoldenPairs(t *testing.T) {
	text, _ := os.ReadFile("../../testdata/golden/rgb-pairs.csv")
	rows, err := csv.NewReader(strings.NewReader(string(text))).ReadAll()
	if err != nil || len(rows) != 343 {
		t.Fatalf("%d lines, error %v", len(rows), err)
	}
	repeat := 10_000
	if testing.Short() {
		repeat = 300
	}
	played := map[string][2]stats.Mean{}
	for _, row := range rows[1:] {
		number := func(column int) float64 { x, _ := strconv.ParseFloat(row[column], 64); return x }
		key := strings.Join(row[:3], "|")
		if _, ok := played[key]; !ok {
			rounds := int64(number(0))
			r, err := Tournament{Programs: Programs(), MinRounds: rounds, MaxRounds: rounds, Repeat: repeat, Seed: 1}.Run(t.Context())
			if err != nil {
				t.Fatal(err)
			}
			for _, p := range r.Pairings {
				played[row[0]+"|"+p.Names[0]+"|"+p.Names[1]] = p.Scores
			}
		}
		for side, got := range played[key] {
			mean, sd := number(4+2*side), number(5+2*side)
			// Five combined standard errors, and 0.01 for outcomes too rare to show.
			margin := 5*math.Sqrt(sd*sd/number(3)+max(sd*sd, got.StdDev()*got.StdDev())/float64(repeat)) + 0.01
			if sd == 0 && got.StdDev() == 0 {
				margin = 0
			}
			if math.Abs(got.Value()-mean) > margin {
				t.Errorf("%s, side %d: mean %.3f, want %.3f ± %.3f", key, side, got.Value(), mean, margin)
			}
			if repeat == 10_000 && math.Abs(got.StdDev()-sd) > 0.1*sd+0.3 { // rare outcomes swing a deviation more
				t.Errorf("%s, side %d: deviation %.3f, want %.3f", key, side, got.StdDev(), sd)
			}
		}
	}
}

func TestWorkersDoNotMatter(t *testing.T) {
	tournament := Tournament{Programs: Programs(), MinRounds: 1, MaxRounds: 9, Seed: 5, Repeat: batchGames/171 + 3, Workers: 1}
	want, _ := tournament.Run(t.Context())
	for _, tournament.Workers = range []int{2, 7, 64} {
		if got, err := tournament.Run(t.Context()); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%d workers give another result; error %v", tournament.Workers, err)
		}
	}
	if rounds := want.Rounds; math.Abs(rounds.Value()-5) > 0.5 || rounds.StdDev() < 2 {
		t.Errorf("%v rounds with deviation %v", rounds.Value(), rounds.StdDev())
	}
}

func TestFaults(t *testing.T) {
	cheat := Simple("Cheat", func(*View) Colour { return None })
	if _, err := (Tournament{Programs: append(Programs(), cheat), MinRounds: 1, MaxRounds: 1}).Run(t.Context()); err == nil || !strings.Contains(err.Error(), "Cheat picked 3") {
		t.Errorf("error %v", err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	quitter := Simple("Quitter", func(*View) Colour { cancel(); return Red })
	if _, err := play(ctx, quitter, quitter, MaxRounds, 0); !errors.Is(err, context.Canceled) {
		t.Errorf("error %v", err)
	}
}

func BenchmarkTournament(b *testing.B) {
	for _, rounds := range []int64{10_000, 100_000} {
		b.Run(strconv.FormatInt(rounds, 10), func(b *testing.B) {
			for b.Loop() {
				if _, err := (Tournament{Programs: Programs(), MinRounds: rounds, MaxRounds: rounds}).Run(b.Context()); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

func TestAGameDoesNotDependOnTheField(t *testing.T) {
	field := append(Programs(), Simple("Mine", (*View).Any), Simple("Yours", (*View).Any))
	scores := func(programs ...Program) map[[2]string]float64 {
		r, err := Tournament{Programs: programs, MinRounds: 70, MaxRounds: 100, Seed: 5, Repeat: 2}.Run(t.Context())
		if err != nil {
			t.Fatal(err)
		}
		byNames := map[[2]string]float64{}
		for _, p := range r.Pairings {
			byNames[p.Names], byNames[[2]string{p.Names[1], p.Names[0]}] = p.Scores[0].Value(), p.Scores[1].Value()
		}
		return byNames
	}
	want := scores(field...)
	for i, a := range field {
		for _, b := range field[:i] {
			for names, got := range scores(a, b) {
				if got != want[names] {
					t.Errorf("%q: %v alone, and %v in the whole field", names, got, want[names])
				}
			}
		}
	}
}

// The whole field's results for a seed must not change, and they rest on these numbers.
func TestBuiltInPairingsAreNumberedInPairingOrder(t *testing.T) {
	for i, p := range (&Tournament{Programs: Programs()}).newResult().Pairings {
		if p.draw != (draw{number: uint64(i)}) {
			t.Fatalf("pairing %d has the draw %+v", i, p.draw)
		}
	}
}
