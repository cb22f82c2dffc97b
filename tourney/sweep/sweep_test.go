package sweep

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/tron/tron/bitboard"

	"github.com/tron/tron/bench/reference"
	"github.com/tron/tron/tourney"
)

var small = Study{Seed: 9, Games: 20, SoloDepth: Range{Low: 2, High: 4}, CoalitionSize: Range{Low: 1, High: 2}}

func gamesOf(t *testing.T, dir string) string {
	t.Helper()
	text, err := os.ReadFile(filepath.Join(dir, "games.csv"))
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func mustRun(t *testing.T, s Study, storage tourney.Storage, only Range) []Outcome {
	t.Helper()
	outcomes, err := s.Run(t.Context(), Options{Storage: storage, Only: only})
	if err != nil {
		t.Fatal(err)
	}
	return outcomes
}

func TestEveryWayGivesTheSameBytes(t *testing.T) {
	dir := t.TempDir()
	outcomes := mustRun(t, small, tourney.Storage{Dir: dir, Workers: 1}, Range{})
	want := gamesOf(t, dir)
	same := func(way, dir string, got []Outcome) {
		if gamesOf(t, dir) != want || !reflect.DeepEqual(got, outcomes) {
			t.Errorf("%s gives other games or outcomes", way)
		}
	}
	for _, workers := range []int{2, 7, 64} {
		dir := t.TempDir()
		same(fmt.Sprint(workers, " workers"), dir, mustRun(t, small, tourney.Storage{Dir: dir, Workers: workers}, Range{}))
	}
	same("no folder", dir, mustRun(t, small, tourney.Storage{}, Range{}))

	dir = t.TempDir()
	for i := range 5 {
		mustRun(t, small, tourney.Storage{Dir: dir, Shard: tourney.Shard{Index: i, Count: 5}}, Range{})
	}
	merged, _ := Merge(t.Context(), dir, Options{})
	same("shards", dir, merged)

	dir = t.TempDir()
	fewer := small
	fewer.Games = 7
	mustRun(t, fewer, tourney.Storage{Dir: dir}, Range{Low: 30, High: 32})
	if lines := strings.SplitAfter(want, "\n"); gamesOf(t, dir) != lines[0]+strings.Join(lines[30:33], "") {
		t.Errorf("a range gives\n%s", gamesOf(t, dir))
	}
	same("a range, extended", dir, mustRun(t, small, tourney.Storage{Dir: dir}, Range{}))
}

func TestRowsAreTheReferencesGames(t *testing.T) {
	dir := t.TempDir()
	outcomes := mustRun(t, small, tourney.Storage{Dir: dir}, Range{})
	stored, _, _ := open(dir)
	wins, starts := make([]uint64, len(outcomes)), map[string]bool{}
	for i, line := range slices.Collect(strings.Lines(gamesOf(t, dir)))[1:] {
		g, err := stored.stored(uint64(i), nil)
		if err != nil {
			t.Fatal(err)
		}
		s, depths := g.Position.Setup(), g.Depths
		var cells []reference.Cell
		for _, c := range s.Starts {
			cells = append(cells, reference.Cell(c))
		}
		end, _ := reference.New(s.Width, s.Height, nil, s.Order, cells, s.First).PlayOut(depths, reference.Game.AlphaBeta)
		winner, _ := end.Winner()
		if want := fmt.Sprintf("%d,%d,%d,%d,%d,", i+1, s.Width, winner, end.Strokes(), s.First); !strings.HasPrefix(line, want) {
			t.Fatalf("row %q, want %q", line, want)
		}
		wins[i%len(wins)] += uint64(1 - winner)
		starts[fmt.Sprint(i/len(wins), s)] = true
	}
	if len(starts) != 20*2 {
		t.Errorf("%d starts, want one for each repetition and coalition size", len(starts))
	}
	for i, o := range outcomes {
		if o.Games != 20 || o.Wins != wins[i] {
			t.Errorf("%+v, want %d wins", o, wins[i])
		}
	}
}

// A folder of format 1 must resume, and its draws must never change.
func TestStoredFolderResumes(t *testing.T) {
	const stored = "../../testdata/stored/sweep-1"
	dir, fresh := t.TempDir(), t.TempDir()
	if err := errors.Join(os.CopyFS(dir, os.DirFS(stored)), os.Remove(filepath.Join(dir, "games.csv"))); err != nil {
		t.Fatal(err)
	}
	s, err := Open(dir)
	if _, mergeErr := Merge(t.Context(), dir, Options{}); errors.Join(err, mergeErr) != nil || gamesOf(t, dir) != gamesOf(t, stored) {
		t.Fatal("the folder does not merge as it did: ", err, mergeErr)
	}
	s.Games++
	for i := range 2 {
		mustRun(t, s, tourney.Storage{Dir: dir, Shard: tourney.Shard{Index: i, Count: 2}}, Range{})
	}
	_, err = Merge(t.Context(), dir, Options{})
	if mustRun(t, s, tourney.Storage{Dir: fresh}, Range{}); err != nil || gamesOf(t, dir) != gamesOf(t, fresh) {
		t.Error("the folder, extended, differs from a new one: ", err)
	}
}

func TestAHugeDeepStudyStartsAndStops(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	s := Study{Games: 1e12, SoloDepth: List(300), Size: List(40)}
	_, err := s.Run(ctx, Options{Storage: tourney.Storage{Dir: t.TempDir(), Progress: func(uint64, uint64) { cancel() }}})
	if !errors.Is(err, context.Canceled) {
		t.Errorf("error %v", err)
	}
}

// The -cpu flag sets the workers. The games of Mixed differ over a thousandfold in length.
func BenchmarkGame(b *testing.B) { benchmark(b, List(7), List(5), 1) }
func BenchmarkMixed(b *testing.B) {
	benchmark(b, Range{Low: 3, High: 16}, Range{Low: 1, High: 9}, 14*9)
}

func benchmark(b *testing.B, size, depth Range, combinations int) {
	s := Study{Games: uint64(b.N), Size: size, SoloDepth: depth, CoalitionDepth: List(3), CoalitionSize: List(2)}
	outcomes, err := s.Run(b.Context(), Options{Storage: tourney.Storage{Dir: b.TempDir()}})
	if err != nil || len(outcomes) != combinations {
		b.Fatal(len(outcomes), err)
	}
}

func Example() {
	study := Study{Seed: 1, Games: 500, Size: List(7), SoloDepth: List(3), CoalitionSize: List(2)}
	outcomes, err := study.Run(context.Background(), Options{})
	if err != nil {
		panic(err)
	}
	for _, o := range outcomes {
		fmt.Printf("depth %d against %d: %d games\n", o.SoloDepth, o.CoalitionDepth, o.Games)
	}
	// Output:
	// depth 3 against 1: 500 games
	// depth 3 against 2: 500 games
}

func TestBotsGiveTheSameBytesEveryWay(t *testing.T) {
	s := Study{Seed: 4, Games: 12, Size: List(6), CoalitionSize: Range{Low: 1, High: 2}, SoloBot: "strong:nodes=100", CoalitionBot: "random"}
	one, pieces := t.TempDir(), t.TempDir()
	want := mustRun(t, s, tourney.Storage{Dir: one, Workers: 1}, Range{})
	mustRun(t, s, tourney.Storage{Dir: pieces, Workers: 2}, Range{Low: 7, High: 11})
	got := mustRun(t, s, tourney.Storage{Dir: pieces, Workers: 5}, Range{})
	if gamesOf(t, pieces) != gamesOf(t, one) || !reflect.DeepEqual(got, want) || want[0].Wins < 10 {
		t.Errorf("%+v, want %+v", got, want)
	}
}

func TestAParanoidBotPlaysAsItsDepth(t *testing.T) {
	depths := Study{Seed: 4, Games: 30, SoloDepth: List(4), CoalitionDepth: List(2)}
	bots := Study{Seed: 4, Games: 30, SoloBot: "paranoid:depth=4", CoalitionDepth: List(2)}
	a, b := t.TempDir(), t.TempDir()
	mustRun(t, depths, tourney.Storage{Dir: a}, Range{})
	mustRun(t, bots, tourney.Storage{Dir: b}, Range{})
	if strings.ReplaceAll(gamesOf(t, a), ",4 2\n", ",bot 2\n") != gamesOf(t, b) {
		t.Error("the games differ")
	}
}

func TestAStudyInAnotherSpellingIsTheSame(t *testing.T) {
	walls := []bitboard.Cell{{X: 1, Y: 1}, {X: 3, Y: 0}}
	plain := Study{Games: 5, Size: List(5), CoalitionSize: List(2), SoloDepth: List(3), Walls: walls, CoalitionBot: "paranoid"}
	spelt := Study{
		Games: 9, Width: 5, Height: 5, Order: []int{0, 1, 1}, SoloDepth: List(3), StartTime: 2 * time.Second,
		Walls: []bitboard.Cell{walls[1], walls[0], walls[1]}, CoalitionBot: "paranoid:depth=5",
	}
	mixed, alone := t.TempDir(), t.TempDir()
	mustRun(t, plain, tourney.Storage{Dir: mixed}, Range{})
	mustRun(t, spelt, tourney.Storage{Dir: mixed}, Range{})
	mustRun(t, spelt, tourney.Storage{Dir: alone}, Range{})
	if gamesOf(t, mixed) != gamesOf(t, alone) {
		t.Error("the games differ")
	}
	spelt.Order = []int{1, 0, 1}
	if _, err := spelt.Run(t.Context(), Options{Storage: tourney.Storage{Dir: mixed}}); !errors.Is(err, tourney.ErrRefused) {
		t.Errorf("another order gives %v", err)
	}
}

func TestLists(t *testing.T) {
	for text, want := range map[string]string{
		"4,8,16": "4,8,16", "16 4, 8,4": "4,8,16", "2 .. 4, 8": "2,3,4,8", "3,2,4": "2..4", "5,5": "5", "2..": "2..", "7,": "7",
		",": "empty", "4,9..8": "reversed", "4,8..": "give it an end", "1,2..99999": "at most 4096", "4,0": "from 1 up", "4,x": "from 1 up",
	} {
		r, err := ParseList(text)
		if err == nil && r.String() != want || err != nil && (len(want) < 5 || !strings.Contains(err.Error(), want)) {
			t.Errorf("%q gives %v and error %v, want %s", text, r, err, want)
		}
	}

	// A list plays the games that the whole range has at its depths and sizes.
	whole := Study{Seed: 3, Games: 10, Size: Range{Low: 4, High: 6}, SoloDepth: Range{Low: 2, High: 5}}
	some := Study{Seed: 3, Games: 10, Size: List(6, 4), SoloDepth: List(2, 5), CoalitionSize: List(1, 3)}
	want := slices.DeleteFunc(mustRun(t, whole, tourney.Storage{}, Range{}), func(o Outcome) bool {
		return o.Width == 5 || o.CoalitionSize == 2 || o.SoloDepth == 3 || o.SoloDepth == 4
	})
	dir := t.TempDir()
	got := mustRun(t, some, tourney.Storage{Dir: dir}, Range{})
	if stored, err := Open(dir); err != nil || stored.SoloDepth != some.SoloDepth || !slices.Equal(got, want) {
		t.Errorf("%v, want %v; the folder has depths %v, error %v", got, want, stored.SoloDepth, err)
	}
}
