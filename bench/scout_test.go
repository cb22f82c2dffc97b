package bench

import (
	"testing"

	"github.com/tron/tron/bitboard"
	"github.com/tron/tron/search"
)

// The odd depths on the way to this one are very hard, so the root goes on from
// the scout's even ones. It must still arrive at the depth that was asked for.
func TestScoutLeadsToTheRightDepth(t *testing.T) {
	t.Parallel()
	const moves = "LUUUDDRURLRDRUDDRRRDLURDRLUDDUUUDLxULLDLLUDDLLLDUDLLRDLDRDDRRLLRRLURRDLDRDURDLUDLURRDURDDUDLRULDDUxRRRDRDLDDLDRLLxULRDUL"
	starts := must(bitboard.ParseCells("26,11 19,15 10,17 16,12 29,12"))
	setup := bitboard.Setup{Width: 30, Height: 20, Order: []int{1, 0, 0, 0, 1}, Starts: starts}
	c := Case{Setup: setup, Moves: must(bitboard.ParseLine(moves)), Depth: 85}
	engine := must(search.New(search.Options{TableBytes: 1 << 22}))
	r := must(engine.Search(t.Context(), must(c.Position()), search.Query{Depth: c.Depth}))
	e := expectation{Case: c, game: c.reference(), answer: answerOf(r)}
	if r.Depth != c.Depth || !e.isBestLine(r.PV, true) {
		t.Errorf("depth %d, value %d and line %v", r.Depth, r.Value, r.PV)
	}
}
