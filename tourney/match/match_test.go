package match

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/tron/tron/tourney/game"

	"github.com/tron/tron/bitboard"
	"github.com/tron/tron/tourney"
	"github.com/tron/tron/tourney/internal/journal"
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

// load returns one game of a folder.
func load(t *testing.T, dir string, number uint64) (found *game.Stored, err error) {
	err = Visit(t.Context(), dir, number, number, func(g *game.Stored) error {
		found = g
		return nil
	})
	if err == nil && found == nil {
		err = errors.New("there is no such game")
	}
	return found, err
}

func gamesOf(dir string) string {
	text, _ := os.ReadFile(filepath.Join(dir, "games.jsonl"))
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
		merged, err := Merge(t.Context(), shards, Options{})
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
			a, errA := load(t, one, number)
			b, errB := load(t, one, number+1)
			if errors.Join(errA, errB) != nil || !a.Position.Over() || a.Seats[0].Start != b.Seats[0].Start || a.Seats[1].Bot != b.Seats[0].Bot {
				t.Fatalf("%v: games %d and on are no rotation: %+v %+v", s.Rules, number, a, b)
			}
			if winner, won := a.Position.Winner(); won && (a.Seats[winner].Place != 1 || a.Seats[winner].End != "survived") {
				t.Errorf("%+v", a)
			}
		}
	}
}

func TestSPRTStopsAtTheSamePair(t *testing.T) {
	s := Study{Bots: []string{"paranoid:depth=4", "paranoid:depth=1"}, Games: 100_000, Seed: 2, SPRT: &stats.SPRT{Elo1: 20}}
	s.Maps = []bitboard.Map{{Width: 15, Height: 15}} // 7x7 has too few distinct pairs for a verdict.
	test := func(dir string, workers int) Result { return run(t, s, in(dir, workers)) }
	one, many := t.TempDir(), t.TempDir()
	want := test(one, 1)
	if want.Test.Verdict() != "H1" || strings.Count(gamesOf(one), "\n") != int(want.Games) {
		t.Fatalf("%+v after %d games", want.Test, want.Games)
	}
	merged, _ := Merge(t.Context(), one, Options{})
	for _, got := range []Result{merged, test(many, 64), test(many, 2), test("", 7)} {
		if !reflect.DeepEqual(got, want) || gamesOf(many) != gamesOf(one) {
			t.Errorf("%d games, want %d", got.Games, want.Games)
		}
	}
	s.Bots = []string{"wall-hugger", "wall-hugger"} // every pair is level
	s.SPRT = &stats.SPRT{Elo1: 50}                  // and so few are distinct that only wide bounds are decided
	if r := test("", 2); r.Test.Verdict() != "H0" {
		t.Errorf("%+v", r.Test)
	}
}

// A folder of format 1 must replay, and equal the same match made today.
func TestStoredFolder(t *testing.T) {
	const stored = "../../testdata/stored/match-1"
	s, err := Open(stored)
	g, loadErr := load(t, stored, 7)
	if err = errors.Join(err, loadErr); err != nil || !g.Position.Over() {
		t.Fatal(err)
	}
	fresh := t.TempDir()
	if run(t, s, in(fresh, 0)); gamesOf(fresh) != gamesOf(stored) {
		t.Error("the games differ")
	}
}

func TestRepeatsAreNoEvidence(t *testing.T) {
	fixed := []bitboard.Map{{Width: 9, Height: 9, Starts: []bitboard.Cell{{X: 1, Y: 2}, {X: 6, Y: 6}}}}
	s := Study{Bots: []string{"paranoid:depth=6", "paranoid:depth=2"}, Games: 2, Maps: append(fixed, fixed...)}
	once := run(t, s, Options{})
	s.Games = 60
	if r := run(t, s, Options{}); r.Games != 60 || r.DistinctGames != 2 || r.Standings[0].Rating != once.Standings[0].Rating {
		t.Errorf("%+v, want the rating of %+v", r, once)
	}
	s.Bots, s.Games, s.SPRT = []string{"wall-hugger", "paranoid:depth=1"}, 100_000, &stats.SPRT{Elo1: 5}
	if r := run(t, s, Options{}); r.Test.Verdict() != "" || !r.Test.Exhausted || r.Games != 2002 || r.DistinctGames != 2 {
		t.Errorf("%+v after %d games", r.Test, r.Games)
	}
	s.Bots, s.Games, s.SPRT, s.Maps = []string{"random", "random"}, 60, nil, []bitboard.Map{{Width: 30, Height: 30}}
	if r := run(t, s, Options{}); r.DistinctGames != 60 {
		t.Errorf("%d distinct games of bots with chance", r.DistinctGames)
	}
}

func TestAStoppedMatchCountsItsStoredGamesToo(t *testing.T) {
	s, o := Study{Bots: []string{"random", "wall-hugger"}, Games: 50}, in(t.TempDir(), 2)
	run(t, s, o)
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	s.Games, o.Progress = 1e12, func(uint64, uint64) { stop() }
	r, err := s.Run(ctx, o)
	var stored uint64
	_, m, _ := open(o.Dir)
	_ = journal.Visit(t.Context(), o.Dir, m, func(uint64, []byte) error { stored += 2; return nil })
	if !errors.Is(err, context.Canceled) || r.Games != stored || r.Games < 50 {
		t.Errorf("%d games counted and %d stored; error %v", r.Games, stored, err)
	}
}

// A manifest with a checksum, a spare and its programs' hashes must stay readable as undamaged.
func TestStoredFolderWithASpare(t *testing.T) {
	const stored = "../../testdata/stored/match-1-spare"
	_, m, err := open(stored)
	g, loadErr := load(t, stored, 2)
	if err = errors.Join(err, loadErr); err != nil || m.Damage != "" || m.Checksum == "" || len(m.Programs["first"]) != 2 || !g.Position.Over() {
		t.Errorf("%+v; error %v", m, err)
	}
}
