package match

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"testing"

	"github.com/tron/tron/bitboard"
	"github.com/tron/tron/tourney"
	"github.com/tron/tron/tourney/stats"
)

// undecided returns the share of the pairs in which the same seat did not win both games.
func undecided(t *testing.T, maps []bitboard.Map) float64 {
	s := Study{Seed: 1, Games: 300, Rules: bitboard.CodinGame, Maps: maps, Bots: []string{"paranoid:depth=4", "paranoid:depth=2"}}
	r, err := s.Run(t.Context(), Options{})
	if err != nil {
		t.Fatal(err)
	}
	return 1 - float64(r.Standings[0].Rotations.Counts[2])/150
}

func TestBalancedStartsLeaveMoreToTheBots(t *testing.T) {
	grid := []bitboard.Map{{Width: 10, Height: 8}}
	starts, err := Balance{Seed: 1, Count: 150, Rules: bitboard.CodinGame, Maps: grid}.Starts(t.Context())
	var maps []bitboard.Map
	distinct := map[string]bool{}
	for _, s := range starts {
		maps = append(maps, bitboard.Map{Width: s.Width, Height: s.Height, Starts: s.Starts})
		distinct[fmt.Sprint(s.Starts)] = true
	}
	if err != nil || len(distinct) != 150 {
		t.Fatalf("%d distinct starts, error %v", len(distinct), err)
	}
	if balanced, drawn := undecided(t, maps), undecided(t, grid); balanced < 1.5*drawn {
		t.Errorf("the bots decide %.2f of the balanced pairs, and %.2f of the drawn ones", balanced, drawn)
	}
}

func TestBalancedStartsAreEvenAndInside(t *testing.T) {
	for seats := 2; seats <= 4; seats++ {
		b := Balance{Seed: 1, Count: 20, Seats: seats, Rules: bitboard.CodinGame}
		starts, err := b.Starts(t.Context())
		if err != nil || len(starts) != 20 {
			t.Fatalf("%d seats: %d starts, error %v", seats, len(starts), err)
		}
		for _, s := range starts {
			p, _ := bitboard.NewPosition(s)
			// The last player loses every tie, so its territory is the one that the sieve counts.
			if last := p.Territory()[seats-1]; last > 600/seats+20 || last < 600/seats/2 {
				t.Errorf("%v has the territories %v", s.Starts, p.Territory())
			}
			if slices.ContainsFunc(s.Starts, func(c bitboard.Cell) bool { return min(c.X, c.Y, 29-c.X, 19-c.Y) < 4 }) {
				t.Errorf("%v is near the edge", s.Starts)
			}
		}
		b.Count = 5
		if again, _ := b.Starts(t.Context()); !reflect.DeepEqual(again, starts[:5]) {
			t.Errorf("%d seats: the same seed gives %v and %v", seats, again, starts[:5])
		}
	}
}

func TestASmallGridRunsOutOfStarts(t *testing.T) {
	// Only the two ends, or the two middle cells, share a row of four equally.
	starts, err := Balance{Count: 100, Maps: []bitboard.Map{{Width: 4, Height: 1}}}.Starts(t.Context())
	if err != nil || len(starts) != 4 {
		t.Errorf("%+v, error %v", starts, err)
	}
	// Within its margin, this grid has only one free cell.
	walls, _ := bitboard.ParseCells("1,1 2,1 3,1 1,2 3,2 1,3 2,3 3,3")
	starts, err = Balance{Count: 3, Maps: []bitboard.Map{{Width: 5, Height: 5, Walls: walls}}}.Starts(t.Context())
	if err != nil || len(starts) != 3 {
		t.Errorf("%+v, error %v", starts, err)
	}
}

func TestACandidateMeetsCopiesOfItsBaseline(t *testing.T) {
	for seats := 3; seats <= 4; seats++ {
		for verdict, bots := range map[string][]string{"H1": {"wall-hugger", "random"}, "H0": {"random", "wall-hugger"}} {
			r, err := Study{Seed: 1, Games: 10_000, Seats: seats, Bots: bots, SPRT: &stats.SPRT{Elo1: 50}}.Run(t.Context(), Options{})
			if err != nil || r.Test.Verdict() != verdict || len(r.Standings) != 2 {
				t.Fatalf("%d seats, %v: %+v, error %v", seats, bots, r, err)
			}
			// Whatever one gains over the other, the other loses.
			a, b := r.Standings[0], r.Standings[1]
			mirrored := slices.Clone(b.Rotations.Counts)
			slices.Reverse(mirrored)
			if !slices.Equal(a.Rotations.Counts, mirrored) || a.Games != r.Games || b.Games != r.Games || a.Firsts+b.Firsts != r.Games {
				t.Errorf("%d seats: %+v and %+v in %d games", seats, a, b, r.Games)
			}
		}
	}
}

func TestATestEndsSoonAfterItsListOfStarts(t *testing.T) {
	var maps []bitboard.Map
	for i := range 100 {
		maps = append(maps, bitboard.Map{Width: 11, Height: 10, Starts: []bitboard.Cell{{X: 10, Y: 0}, {X: i % 10, Y: i / 10}}})
	}
	s := Study{Games: 10_000, Bots: []string{"wall-hugger", "wall-hugger"}, Maps: maps, SPRT: &stats.SPRT{Elo0: -1, Elo1: 1}}
	r, err := s.Run(t.Context(), Options{})
	if err != nil || !r.Test.Exhausted || r.Games != 400 {
		t.Errorf("%+v, error %v", r, err)
	}
}

func TestTooManyStartsForAFolderAreRefused(t *testing.T) {
	room := bitboard.Map{Width: 64, Height: 64}
	for i := range 4000 {
		room.Walls = append(room.Walls, bitboard.Cell{X: i % 64, Y: i / 64})
	}
	dir := filepath.Join(t.TempDir(), "match")
	s := Study{Bots: []string{"random", "random"}, Maps: slices.Repeat([]bitboard.Map{room}, 80)}
	_, err := s.Run(t.Context(), Options{Storage: tourney.Storage{Dir: dir}})
	if _, statErr := os.Stat(dir); !errors.Is(err, tourney.ErrRefused) || statErr == nil {
		t.Errorf("error %v", err)
	}
}
