package bitboard

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

func TestParseCells(t *testing.T) {
	for _, text := range []string{"0,1 6,2", " 0, 1  6, 2 ", "[0;1] [6;2]", "[0;1][6;2]", "[0,1], [6,2]", "0,1;6,2", "0,1,6,2"} {
		if got, err := ParseCells(text); err != nil || !slices.Equal(got, []Cell{{0, 1}, {6, 2}}) {
			t.Errorf("%q: %v, %v", text, got, err)
		}
	}
	for _, text := range []string{"0", "0 1", "0,", "[0;1", "0,1]", "a,b", "0,1,2", "1.5,2", "99999999999999999999,0"} {
		if got, err := ParseCells(text); err == nil {
			t.Errorf("%q was read as %v", text, got)
		}
	}
}

func TestParseSize(t *testing.T) {
	for text, want := range map[string][2]int{"7": {7, 7}, "30x20": {30, 20}, " 1 X 64 ": {1, 64}, "0": {}, "65": {}, "3x": {}, "3x3x3": {}, "-1": {}} {
		if w, h, err := ParseSize(text); [2]int{w, h} != want || (err != nil) != (want == [2]int{}) {
			t.Errorf("%q: %dx%d, %v", text, w, h, err)
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, text := range []string{"30x20", "[0;1] [6;2]", "0,1 6,2", "UDRx"} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if w, h, err := ParseSize(text); err == nil && !sizeAllowed(w, h) {
			t.Errorf("size %dx%d was let through", w, h)
		}
		if cells, err := ParseCells(text); err == nil {
			if again, _ := ParseCells(strings.Trim(fmt.Sprint(cells), "[]")); !slices.Equal(cells, again) {
				t.Errorf("%v reads back as %v", cells, again)
			}
		}
		if line, err := ParseLine(text); err == nil {
			if again, _ := ParseLine(line.String()); !slices.Equal(line, again) {
				t.Errorf("%v reads back as %v", line, again)
			}
		}
	})
}
