package chambers

import (
	"testing"

	"github.com/tron/tron/bitboard"
)

// The tests of the strong bot's beam hold the worth to the longest path of random regions.

func TestOnlyOneChainCounts(t *testing.T) {
	// Two rooms of four and of six, and the head in the wall between their doors.
	cells, front := bitboard.Set{0b111000011, 0b111101111}, bitboard.Set{2: 0b1}
	territory := Territory{Rates: Rates{Cell: 1}}
	territory.Claim(&cells, &front, false, 3)
	if territory.Worth(bitboard.Cell{X: 4, Y: 1}, 3) != 1+6 {
		t.Error("the larger room and the way to it are worth 7")
	}
}
