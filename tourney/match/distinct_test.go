package match

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestCountingDistinctGamesTakesBoundedMemory(t *testing.T) {
	const limit = 4096
	r := rand.New(rand.NewPCG(1, 1))
	for _, distinct := range []int{1, limit, limit + 1, 100_000} {
		hashes := make([]uint64, distinct)
		for i := range hashes {
			hashes[i] = r.Uint64()
		}
		forth, back := hashSet{limit: limit}, hashSet{limit: limit}
		for _, hash := range slices.Concat(hashes, hashes) {
			forth.add(hash)
		}
		for _, hash := range slices.Backward(hashes) {
			back.add(hash)
		}
		off := math.Abs(float64(forth.count())/float64(distinct) - 1)
		if forth.exact() != (distinct <= limit) || forth.exact() && off > 0 || off > 0.07 {
			t.Errorf("%d hashes count as %d; exact: %v", distinct, forth.count(), forth.exact())
		}
		if len(forth.kept) > limit || back.count() != forth.count() {
			t.Errorf("of %d hashes %d are kept, and backwards they count as %d", distinct, len(forth.kept), back.count())
		}
	}
}
