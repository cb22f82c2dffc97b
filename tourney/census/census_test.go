package census

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"testing"

	"github.com/tron/tron/bench/reference"
	"github.com/tron/tron/bitboard"
	"github.com/tron/tron/tourney"
	"github.com/tron/tron/tourney/stats"
)

// The walls leave these grids eight, four, two and one of their symmetries.
func TestEveryStartAgainstBruteForce(t *testing.T) {
	for _, s := range []Study{
		{Width: 3, Height: 3, Members: []int{1, 2}},
		{Width: 4, Height: 3, Members: []int{1, 1, 1}, For: 2},
		{Width: 3, Height: 3, Members: []int{2, 1}, Walls: []bitboard.Cell{{}}},
		{Width: 4, Height: 3, Members: []int{1, 1}, Walls: []bitboard.Cell{{X: 1}}, For: 1},
	} {
		got, err := s.Run(t.Context(), Options{List: true, Recheck: 6})
		if err != nil {
			t.Fatal(err)
		}
		p, _ := s.plan()
		cells := func(list []bitboard.Cell) (out []reference.Cell) {
			for _, c := range list {
				out = append(out, reference.Cell(c))
			}
			return out
		}
		var winning [][]bitboard.Cell
		byCell, seen := map[bitboard.Cell]Cell{}, map[string]bool{}
		for n := range p.count {
			start := p.locations(n)
			count := byCell[start[0]]
			if count.Starts++; reference.New(s.Width, s.Height, cells(s.Walls), p.setup.Order, cells(start), 0).Wins(s.For) {
				count.Wins, winning = count.Wins+1, append(winning, start)
			}
			byCell[start[0]], seen[fmt.Sprint(start)] = count, true
		}
		differs := func(c Cell) bool {
			want := byCell[bitboard.Cell{X: c.X, Y: c.Y}]
			return c.Starts != want.Starts || c.Wins != want.Wins
		}
		if got.Starts != uint64(len(seen)) || len(got.Cells) != len(byCell) || slices.ContainsFunc(got.Cells, differs) ||
			!slices.EqualFunc(got.Winning, winning, slices.Equal) {
			t.Errorf("%+v: %d wins of %d, want %d of %d", s, got.Wins, got.Starts, len(winning), len(seen))
		}
	}
}

func TestShutIn(t *testing.T) {
	for locations, want := range map[string]bool{
		"2,0 0,0 1,0": true,  // straight up, a step ahead of them
		"2,0 0,0 1,3": false, // player 2 gets to the wall first
		"2,0 0,0 4,0": false, // player 2 is outside
		"3,0 0,0 0,1": false, // they would have more room
		"1,0 2,0 1,1": false, // L parts them, but only by shutting in the mover
	} {
		cells, _ := bitboard.ParseCells(locations)
		p, _ := bitboard.NewPosition(bitboard.Setup{Width: 5, Height: 5, Order: []int{0, 1, 1}, Starts: cells})
		if shutsIn(p) != want {
			t.Errorf("%s: want %v", locations, want)
		}
	}
}

func TestRecheckFindsAWrongVerdict(t *testing.T) {
	p, _ := Study{Width: 2, Height: 1, Members: []int{1, 1}}.plan()
	o := Options{Recheck: 1}
	total := newTally(p, o)
	_ = total.Tally(0, []byte(won)) // but player 0 has no move
	if _, err := total.checked(t.Context(), o, nil); err == nil {
		t.Error("no error")
	}
}

// A folder of format 1 must merge, resume, and equal a census made today.
func TestStoredFolderAndShards(t *testing.T) {
	const stored = "../../testdata/stored/census-1"
	dir, fresh := t.TempDir(), t.TempDir()
	if err := errors.Join(os.CopyFS(dir, os.DirFS(stored)), os.Truncate(filepath.Join(dir, "journal", "shard-1-of-2.journal"), 500)); err != nil {
		t.Fatal(err)
	}
	if _, err := Merge(t.Context(), dir, Options{}); err == nil {
		t.Error("an unfinished shard was merged")
	}
	s, err := Open(dir)
	_, resumeErr := s.Run(t.Context(), Options{Storage: tourney.Storage{Dir: dir, Shard: tourney.Shard{Index: 1, Count: 2}}})
	got, mergeErr := Merge(t.Context(), dir, Options{})
	want, freshErr := s.Run(t.Context(), Options{Storage: tourney.Storage{Dir: fresh, Workers: 7}})
	if err = errors.Join(err, resumeErr, mergeErr, freshErr); err != nil || !reflect.DeepEqual(got, want) {
		t.Fatalf("%+v, want %+v; error %v", got, want, err)
	}
	read := func(dir string) string { text, _ := os.ReadFile(filepath.Join(dir, output.Name)); return string(text) }
	if read(stored) == "" || read(dir) != read(stored) || read(fresh) != read(stored) {
		t.Error("the starts files differ")
	}
}

func Example() {
	r, _ := Study{Width: 4, Height: 4, Members: []int{1, 2}}.Run(context.Background(), Options{})
	fmt.Println(r.Wins, "of", r.Starts)
	// Output: 712 of 3360
}

func TestStartsAreRefusedJustPastTheLimit(t *testing.T) {
	// On 8x8, eight players have 64!/56! starts, and nine have 1.1 times the limit.
	if n, err := (Study{Width: 8, Height: 8, Members: []int{4, 4}}).Starts(); n != 178_462_987_637_760 || err != nil {
		t.Errorf("eight players have %d starts, error %v", n, err)
	}
	if n, err := (Study{Width: 8, Height: 8, Members: []int{4, 5}}).Starts(); err == nil {
		t.Errorf("nine players have %d starts", n)
	}
}

func TestSample(t *testing.T) {
	s := Study{Width: 4, Height: 4, Members: []int{1, 2}}
	whole, _ := s.Run(t.Context(), Options{List: true})
	s.Sample, s.Seed = 2000, 1
	want, err := s.Run(t.Context(), Options{List: true, Recheck: 4})
	low, high := stats.Wilson(float64(want.Wins), 2000)
	if rate := float64(whole.Wins) / float64(whole.Starts); err != nil || want.Starts != 2000 || rate < low || rate > high {
		t.Fatalf("%d of %d drawn starts are won, and %.3f of all; error %v", want.Wins, want.Starts, rate, err)
	}
	for _, start := range want.Winning {
		if !slices.ContainsFunc(whole.Winning, func(won []bitboard.Cell) bool { return slices.Equal(won, start) }) {
			t.Fatalf("%v is no win", start)
		}
	}

	o := Options{Storage: tourney.Storage{Dir: t.TempDir()}, List: true, Recheck: 4}
	for _, s.Sample = range []uint64{300, 2000} {
		if _, err := s.Run(t.Context(), o); err != nil {
			t.Fatal(err)
		}
	}
	if got, err := Merge(t.Context(), o.Dir, o); err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("the extended sample has %d wins, not %d; error %v", got.Wins, want.Wins, err)
	}
	s.Sample = 0
	if _, err := s.Run(t.Context(), o); !errors.Is(err, tourney.ErrRefused) {
		t.Errorf("a whole census in a sample's folder: error %v", err)
	}
}
