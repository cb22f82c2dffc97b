package tuning

import (
	"fmt"
	"reflect"
	"slices"
	"testing"

	"github.com/tron/tron/tourney/match"

	"github.com/tron/tron/bitboard"
)

// undecided returns the share of the pairs in which the same seat did not win both games.
func undecided(t *testing.T, maps []bitboard.Map) float64 {
	s := match.Study{Seed: 1, Games: 300, Rules: bitboard.CodinGame, Maps: maps, Bots: []string{"paranoid:depth=4", "paranoid:depth=2"}}
	r, err := s.Run(t.Context(), match.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return 1 - float64(r.Standings[0].Rotations[2])/150
}

func TestBalancedStartsLeaveMoreToTheBots(t *testing.T) {
	grid := []bitboard.Map{{Width: 10, Height: 8}}
	starts, err := Starts(t.Context(), match.Study{Seed: 1, Rules: bitboard.CodinGame, Maps: grid}, 150)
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
		study := match.Study{Seed: 1, Seats: seats, Rules: bitboard.CodinGame}
		starts, err := Starts(t.Context(), study, 20)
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
		if again, _ := Starts(t.Context(), study, 5); !reflect.DeepEqual(again, starts[:5]) {
			t.Errorf("%d seats: the same seed gives %v and %v", seats, again, starts[:5])
		}
	}
}

func TestASmallGridRunsOutOfStarts(t *testing.T) {
	// Only the two ends, or the two middle cells, share a row of four equally.
	starts, err := Starts(t.Context(), match.Study{Maps: []bitboard.Map{{Width: 4, Height: 1}}}, 100)
	if err != nil || len(starts) != 4 {
		t.Errorf("%+v, error %v", starts, err)
	}
	// Within its margin, this grid has only one free cell.
	walls, _ := bitboard.ParseCells("1,1 2,1 3,1 1,2 3,2 1,3 2,3 3,3")
	starts, err = Starts(t.Context(), match.Study{Maps: []bitboard.Map{{Width: 5, Height: 5, Walls: walls}}}, 3)
	if err != nil || len(starts) != 3 {
		t.Errorf("%+v, error %v", starts, err)
	}
}
