package report

import (
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/tron/tron/tourney/game"

	"github.com/tron/tron/bitboard"
	"github.com/tron/tron/search/solve"
	"github.com/tron/tron/tourney"
	"github.com/tron/tron/tourney/census"
	"github.com/tron/tron/tourney/sweep"
)

// The solo player is coalition 1 in the fourth game, and the fifth has none.
const mixedRows = `1,7,1,37,0,3,2,[0;0] [6;2] [2;1],1 2,4 3
2,7,0,30,0,3,2,[0;0] [6;2] [2;1],1 2,5 3
3,5x4,0,9,1,2,2,[4;3] [1;1],1 1,2 1
4,9,1,20,2,3,2,[0;0] [8;8] [7;8],2 1,3 6
5,9,2,11,0,3,3,[0;0] [1;1] [2;2],1 1 1,1 2 3
`

func ask(t *testing.T, rows string, o Options) (*Summary, error) {
	o.Stdin = strings.NewReader(rows)
	return Read(t.Context(), []string{"-"}, o)
}

func TestConditions(t *testing.T) {
	for conditions, want := range map[string]string{
		"size=7": "1 2", "size=5x4,9": "3 4 5", "size=..7": "1 2 3", "size=5..": "1 2 4 5", "members=1 2": "1 2", "members=1,1,1": "5",
		"depths=5 3": "2", "solo-depth=5..": "2 4", "Coalition_Depth = 3": "1 2 4", "coalition-size=2": "1 2 4", "distance=3": "1 2",
		"distance=1, 5": "3 4", "first=solo": "1 2 4", "first=coalition": "3", "first=0": "1 2 5", "first=solo&solo-depth=..5": "1 2",
		"size=6 .. 8": "1 2", "size=6.. 8": "1 2", "size=6 ..8": "1 2", "distance=..1, 5..": "3 4",
	} {
		var table strings.Builder
		s, err := ask(t, mixedRows, Options{Where: strings.Split(conditions, "&"), Tidy: &table})
		rows, _ := csv.NewReader(strings.NewReader(table.String())).ReadAll()
		if err != nil || s.Games != uint64(len(rows)-1) {
			t.Fatalf("%s: %d lines, error %v", conditions, len(rows), err)
		}
		var numbers []string
		for _, row := range rows[1:] {
			numbers = append(numbers, row[1])
		}
		checkFigures(t, conditions, strings.Join(numbers, " "), want)
	}
	for _, bad := range []string{
		"", "size", "colour=1", "size=9..7", "size=-1", "first=me", "members=2", "depths=a b", "solo-bot=", "size=8", "size=..",
	} {
		if _, err := ask(t, mixedRows, Options{Where: []string{bad}}); !errors.Is(err, tourney.ErrRefused) {
			t.Errorf("%q gives %v", bad, err)
		}
	}
}

func TestGroups(t *testing.T) {
	s, err := ask(t, mixedRows, Options{By: []string{"distance", "first"}})
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, g := range s.Groups {
		got = append(got, fmt.Sprintf("%s %d: %d of %d", g.First, g.Distance, g.Wins, g.Games))
	}
	checkFigures(t, "groups", got, "[solo 1: 1 of 1 solo 3: 1 of 2 coalition 5: 1 of 1]")

	// The user's groups must agree with the usual tables, down to their intervals.
	s, _ = ask(t, sweepRows(t, 20), Options{By: []string{"members", "size"}})
	if !slices.Equal(s.Groups, s.ByCoalitionSizeAndSize) {
		t.Errorf("%v, want %v", s.Groups, s.ByCoalitionSizeAndSize)
	}
}

func TestTidyTableEndsWithItsReader(t *testing.T) {
	reader, writer := io.Pipe()
	reader.Close()
	_, err := ask(t, strings.Repeat(mixedRows, 1000), Options{Tidy: writer})
	if !errors.Is(err, io.ErrClosedPipe) || errors.Is(err, tourney.ErrRefused) {
		t.Errorf("error %v", err)
	}
}

func TestTidyTable(t *testing.T) {
	var table strings.Builder
	if _, err := ask(t, mixedRows+goodRow, Options{Tidy: &table}); err != nil {
		t.Fatal(err)
	}
	checkFigures(t, "the table", table.String(), tidyHeader+`1,1,7,7,3,2,0,1,37,1,2,4,3,1,0,0,3,0
1,2,7,7,3,2,0,0,30,1,2,5,3,1,0,0,3,1
1,3,5,4,2,2,1,0,9,2,1,2,1,0,4,3,5,1
1,4,9,9,3,2,2,1,20,3,2,6,3,1,7,8,1,1
1,5,9,9,3,3,0,2,11,,,,,,,,,
1,,7,7,3,2,0,1,37,4,2,5,3,1,0,0,8,0
`)
}

func runSweep(t *testing.T, s sweep.Study) (dir string) {
	dir = t.TempDir()
	if _, err := s.Run(t.Context(), sweep.Options{Storage: tourney.Storage{Dir: dir}}); err != nil {
		t.Fatal(err)
	}
	return dir
}

func only(n int) sweep.Range { return sweep.Range{Low: n, High: n} }

// Two studies a depth apart must give the figures of one study with both depths. The grid is so
// small that starts repeat.
func TestTwoStudiesArePairedAsTwoDepthsAre(t *testing.T) {
	at := func(depths sweep.Range) string {
		theirs := sweep.Range{Low: 1, High: 2}
		s := sweep.Study{Seed: 1, Games: 400, Size: only(4), CoalitionSize: only(1), SoloDepth: depths, CoalitionDepth: theirs}
		return runSweep(t, s)
	}
	both := at(sweep.Range{Low: 3, High: 4})
	whole, _ := Read(t.Context(), []string{both}, Options{})
	apart, err := Read(t.Context(), []string{at(only(4))}, Options{Against: []string{at(only(3))}})
	picked, pickErr := Read(t.Context(), []string{both},
		Options{Where: []string{"solo-depth=4"}, Against: []string{both}, AgainstWhere: []string{"solo-depth=3"}})
	if err != nil || pickErr != nil {
		t.Fatal(err, pickErr)
	}
	for _, s := range []*Summary{apart, picked} {
		for i, want := range whole.Paired[:2] {
			got := s.Comparisons[0].Groups[i]
			if got.Pairs != 400 || got.Gained != want.Gained || got.Lost != want.Lost || got.change != want.change || got.Lost == 0 {
				t.Errorf("%+v, want %+v", got, want)
			}
		}
	}
}

// Games from one start that all end alike are worth one pair, however many they are.
func TestPairsOfOneStartNarrowNoInterval(t *testing.T) {
	var c pairCounter
	for run := range uint64(30) {
		for range 6 {
			c.add(outcome{run: run + 1, won: run % 2}, run%3 == 0)
		}
	}
	got, want := c.difference(Group{}), paired(30, 10, 5)
	if math.Abs(got.Low-want.Low)+math.Abs(got.High-want.High) > 1e-12 || got.Wins != 90 || got.OtherWins != 60 {
		t.Errorf("%+v, want %+v", got, want)
	}
}

func TestASweepBesideACensus(t *testing.T) {
	solver, _ := solve.New(solve.Options{})
	for _, c := range []struct {
		members []int
		counted int
		covered []int // the first players
	}{{[]int{1, 1}, 0, []int{0, 1}}, {[]int{1, 2}, 1, []int{0}}, {[]int{2, 1}, 0, []int{1}}} {
		walls := []bitboard.Cell{{X: 1, Y: 0}}
		study := sweep.Study{Seed: 1, Games: 150, Width: 4, Height: 3, CoalitionSize: only(slices.Max(c.members)), SoloDepth: only(2)}
		bare := runSweep(t, study) // Its grid is another, so none of its games may be paired.
		study.Walls = walls
		var pairs, wins uint64
		walled := runSweep(t, study)
		_ = sweep.Visit(t.Context(), walled, 1, study.Games, func(g *game.Stored) error {
			if p := g.Position; slices.Contains(c.covered, p.Mover()) {
				pairs++
				if r, _ := solver.Solve(t.Context(), p, solve.Query{}); r.Verdict == solve.Wins {
					wins++
				}
			}
			return nil
		})
		dir := t.TempDir()
		all := census.Study{Width: 4, Height: 3, Walls: walls, Members: c.members, For: c.counted}
		if _, err := all.Run(t.Context(), census.Options{Storage: tourney.Storage{Dir: dir}}); err != nil {
			t.Fatal(err)
		}
		s, err := Read(t.Context(), []string{bare, walled, dir}, Options{})
		if err != nil || len(s.Comparisons) != 1 {
			t.Fatalf("%v: %+v, error %v", c, s, err)
		}
		if got := s.Comparisons[0].Total; got.Pairs != pairs || got.OtherWins != wins || wins == 0 {
			t.Errorf("%v: %+v, but the solver wins %d of %d", c, got, wins, pairs)
		}
	}
}
