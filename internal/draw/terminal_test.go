package draw

import (
	"regexp"
	"strings"
	"testing"

	"github.com/tron/tron/bitboard"
)

func TestColourAddsNothingElse(t *testing.T) {
	setup, _ := (&bitboard.Template{Width: 4, Height: 2, Members: []int{1, 1}, Walls: []bitboard.Cell{{X: 2}}}).Setup(0)
	p, _ := bitboard.NewPosition(setup)
	if err := p.Play(bitboard.Up, bitboard.Down, bitboard.Right); err != nil {
		t.Fatal(err)
	}
	var plain, coloured strings.Builder
	Terminal(&plain, p, false)
	Terminal(&coloured, p, true)
	if want := " 1  ┌─0 · o\n 0  o · # 1\n    0 1 2 3\n"; !strings.HasPrefix(plain.String(), want) {
		t.Errorf("got\n%s\nwant\n%s", &plain, want)
	}
	stripped := regexp.MustCompile(" ?\x1b\\[0m\n").ReplaceAllString(coloured.String(), "\n")
	if stripped = regexp.MustCompile("\x1b[^m]*m").ReplaceAllString(stripped, ""); stripped != plain.String() || stripped == coloured.String() {
		t.Errorf("in colour: %q", &coloured)
	}
}
