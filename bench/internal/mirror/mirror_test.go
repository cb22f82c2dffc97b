package mirror

import (
	"errors"
	"testing"

	"github.com/tron/tron/bench/internal/trial"
	"github.com/tron/tron/bitboard"
)

func duel(width int, second bitboard.Cell) trial.Case {
	return trial.Case{Depth: 3, Setup: bitboard.Setup{Width: width, Height: 7, Order: []int{0, 1}, Starts: []bitboard.Cell{{X: 3, Y: 3}, second}}}
}

func TestImagesThatAreAlikeCountOnce(t *testing.T) {
	for _, test := range []struct {
		c    trial.Case
		want int
	}{{duel(7, bitboard.Cell{X: 1}), 8}, {duel(7, bitboard.Cell{}), 4}, {duel(7, bitboard.Cell{Y: 3}), 4}, {duel(9, bitboard.Cell{}), 8}} {
		if got := len(Of(test.c).Cases); got != test.want {
			t.Errorf("%v has %d images, want %d", test.c.Setup, got, test.want)
		}
	}
}

func TestImagesMustShareTheirValue(t *testing.T) {
	lopsided := trial.SearchFunc(func(p *bitboard.Position, _ int) (bitboard.Move, int) { return bitboard.Up, p.Head(1).X })
	images := Of(duel(7, bitboard.Cell{X: 1}))
	for i, want := range []error{nil, trial.ErrWrong, nil} {
		if _, err := images.Search(t.Context(), lopsided, i); !errors.Is(err, want) {
			t.Errorf("image %d: error %v, want %v", i, err, want)
		}
	}
}
