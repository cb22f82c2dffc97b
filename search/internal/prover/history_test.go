package prover

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/tron/tron/bitboard"
)

func TestHistoryMovesToTheFront(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	h, order := make(history, 1), bitboard.Line{bitboard.Up, bitboard.Right, bitboard.Down, bitboard.Left}
	for range 1000 {
		exits := bitboard.MoveSet(r.IntN(16))
		var got bitboard.Line
		for moves := h.order(0, exits); !moves.Empty(); moves = moves.Rest() {
			got = append(got, moves.First())
		}
		want := slices.DeleteFunc(slices.Clone(order), func(m bitboard.Move) bool { return !exits.Has(m) })
		if !slices.Equal(got, want) {
			t.Fatalf("%v of %v, want %v", got, exits, want)
		}
		i := r.IntN(4)
		h.promote(0, order[i])
		order = slices.Concat(order[i:i+1], order[:i], order[i+1:])
	}
}
