package match

import (
	"errors"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"testing"

	"github.com/tron/tron/bitboard"
	"github.com/tron/tron/tourney"
	"github.com/tron/tron/tourney/stats"
)

func TestACandidateMeetsCopiesOfItsBaseline(t *testing.T) {
	for seats := 3; seats <= 4; seats++ {
		for verdict, bots := range map[string][]string{"H1": {"wall-hugger", "random"}, "H0": {"random", "wall-hugger"}} {
			r, err := Study{Seed: 1, Games: 10_000, Seats: seats, Bots: bots, SPRT: &stats.SPRT{Elo1: 50}}.Run(t.Context(), Options{})
			if err != nil || r.Test.Verdict() != verdict || len(r.Standings) != 2 {
				t.Fatalf("%d seats, %v: %+v, error %v", seats, bots, r, err)
			}
			// Whatever one gains over the other, the other loses.
			a, b := r.Standings[0], r.Standings[1]
			mirrored := slices.Clone(b.Rotations)
			slices.Reverse(mirrored)
			if !slices.Equal(a.Rotations, mirrored) || a.Games != r.Games || b.Games != r.Games || a.Firsts+b.Firsts != r.Games {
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

// fullRoom returns a map with 4,000 walls from some cell on.
func fullRoom(from int) bitboard.Map {
	room := bitboard.Map{Width: 64, Height: 64}
	for i := from; i < from+4000; i++ {
		room.Walls = append(room.Walls, bitboard.Cell{X: i % 64, Y: i / 64})
	}
	return room
}

func TestAFolderHoldsEachGridOnce(t *testing.T) {
	s := Study{Bots: []string{"random", "random"}, Games: 4, Maps: slices.Repeat([]bitboard.Map{fullRoom(0)}, 90)}
	dir := t.TempDir()
	run(t, s, in(dir, 1))
	if stored, err := Open(dir); err != nil || !reflect.DeepEqual(stored.Maps, s.Maps) {
		t.Errorf("the maps are not read back; error %v", err)
	}
	for i := range s.Maps {
		s.Maps[i] = fullRoom(i)
	}
	dir = filepath.Join(dir, "too large")
	_, err := s.Run(t.Context(), in(dir, 1))
	if _, statErr := os.Stat(dir); !errors.Is(err, tourney.ErrRefused) || statErr == nil {
		t.Errorf("error %v", err)
	}
}
