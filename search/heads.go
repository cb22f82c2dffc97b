package search

import (
	"math/rand/v2"

	"github.com/tron/tron/bitboard"
)

// True transpositions are rare in Tron, because every line leaves its own trail. But
// many lines bring the heads to the same squares, and such positions mostly play
// alike. They share a key: the root's, plus a random weight for each ply, plus each
// head's displacement times a random weight for its seat. It proves nothing, and
// only guides the search.

var seatWeights = func() (weights [bitboard.MaxPlayers]uint64) {
	random := rand.NewPCG(1, 2)
	for seat := range weights {
		weights[seat] = random.Uint64() | 1
	}
	return weights
}()

const (
	plyWeight = 0xbf58476d1ce4e5b9
	openStep  = 1 << 16 // the displacement that stands for a move left open
)

// A failureTable says, by the key of the heads, where plans have failed lately.
// Failed plans would otherwise be a third of all floods.
type failureTable []failures

// failures counts the plans that have failed in a row, and then those that were
// skipped, in its low four bits. The rest is a check of the key.
type failures uint16

const (
	maxFailures = 2
	maxSkips    = 7 // The move ordering may since have found a better plan.
)

func (t failureTable) of(heads uint64, depth int) *failures {
	key := (heads + uint64(depth)) * 0x9e3779b97f4a7c15
	slot, check := &t[int(key>>49)&(len(t)-1)], failures(key>>32)&^15
	if *slot&^15 != check {
		*slot = check
	}
	return slot
}

// skip reports whether to do without the next plan.
func (f *failures) skip() bool {
	switch count := *f & 15; {
	case count < maxFailures:
		return false
	case count < maxFailures+maxSkips:
		*f++
		return true
	}
	*f -= maxSkips + 1
	return false
}

func (f *failures) note(cut bool) {
	if cut {
		*f &^= 15
	} else {
		*f++
	}
}
