package bitboard

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"testing"

	"github.com/tron/tron/bench/reference"
)

func TestDefaultStartsMatchReference(t *testing.T) {
	for width := 2; width < 10; width++ {
		for height := 2; height < 10; height++ {
			for players := 2; players < 9; players++ {
				shift := width * players
				want := reference.BorderStarts(width, height, players, shift)
				distinct := map[reference.Cell]bool{}
				for _, c := range want {
					distinct[c] = true
				}
				s, err := (&Template{Width: width, Height: height, Members: []int{1, players - 1}, Shift: shift}).Setup(0)
				if (err == nil) != (len(distinct) == players) {
					t.Fatalf("%dx%d with %v: error %v", width, height, want, err)
				}
				if err == nil && !slices.EqualFunc(s.Starts, want, func(a Cell, b reference.Cell) bool { return a == Cell(b) }) {
					t.Fatalf("%dx%d: starts %v, want %v", width, height, s.Starts, want)
				}
			}
		}
	}
	if s, _ := (&Template{Width: 1, Height: 9}).Setup(0); fmt.Sprint(s.Starts) != "[0,0 0,3 0,6]" {
		t.Errorf("starts on a line are %v", s.Starts)
	}
}

func TestRandomDrawsOnlyWhatIsOpen(t *testing.T) {
	sides, firsts, cells := map[int]bool{}, map[int]bool{}, map[Cell]bool{}
	for seed := range uint64(500) {
		s, err := (&Template{Random: true}).Setup(seed)
		if err != nil {
			t.Fatal(err)
		}
		sides[s.Width], firsts[s.First], cells[s.Starts[2]] = true, true, true

		given := []Cell{{7, 0}, {1, 1}}
		s, err = (&Template{Random: true, First: new(1), Locations: given}).Setup(seed)
		if err != nil || s.First != 1 || !slices.Equal(s.Starts, given) {
			t.Fatalf("seed %d changed what was given: %+v, %v", seed, s, err)
		}
	}
	if got := slices.Sorted(maps.Keys(sides)); !slices.Equal(got, []int{3, 4, 5, 6}) || len(firsts) != 3 || len(cells) < 34 {
		t.Errorf("drew sides %v, %d first players and %d cells", got, len(firsts), len(cells))
	}
}

func TestTemplateErrorsNameTheField(t *testing.T) {
	room := &Map{Width: 3, Height: 3, Walls: []Cell{{0, 0}}, Starts: []Cell{{1, 1}, {2, 2}}}
	for field, templates := range map[string][]Template{
		"size":      {{Width: 65, Height: 1}, {Width: 3}, {Width: 1, Height: 2, Random: true}, {Width: 2, Height: 2}, {Width: 4, Height: 4, Map: room}},
		"members":   {{Members: []int{3}}, {Members: []int{1, 0}}, {Members: []int{20, 13}}},
		"order":     {{Order: []int{0, 0}}, {Order: []int{0, 2}}, {Order: []int{0, -1}}, {Order: []int{0, 1}, Members: []int{1, 2}}},
		"first":     {{First: new(3)}, {First: new(-1)}},
		"shift":     {{Shift: -1}},
		"walls":     {{Walls: []Cell{{7, 0}}}},
		"map":       {{Map: room, Members: []int{1, 2}}},
		"locations": {{Locations: []Cell{{0, 0}}}, {Locations: []Cell{{0, 0}, {0, 0}}}, {Locations: []Cell{{0, 0}, {-1, 0}}}, {Map: room, Locations: []Cell{{0, 0}, {1, 0}}}},
	} {
		for _, template := range templates {
			_, err := template.Setup(0)
			if bad, ok := errors.AsType[*SetupError](err); !ok || bad.Field != field {
				t.Errorf("%+v: error %v, want one about %s", template, err, field)
			}
		}
	}
}
