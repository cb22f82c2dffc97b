package search

import (
	"math/rand/v2"
	"testing"

	"github.com/tron/tron/bitboard"
)

func TestTableChecksEveryBitAndRejectsTornSlots(t *testing.T) {
	const key = 0x0123456789abcdef
	tb := table{buckets: make([]bucket, 1)}
	want := entry{low: infinity - 1, high: infinity, depth: MaxDepth, move: bitboard.Out}
	tb.store(key, want)
	if got, ok := tb.load(key); !ok || got != want {
		t.Fatalf("stored %+v, loaded %+v, %v", want, got, ok)
	}
	for bit := range 64 {
		if _, ok := tb.load(key ^ 1<<bit); ok {
			t.Errorf("bit %d of the key is not checked", bit)
		}
	}
	tb.buckets[0][0].data.Store(entry{low: 3, high: 9, depth: 8}.pack(0))
	if got, ok := tb.load(key); ok {
		t.Errorf("half of a second write was read as %+v", got)
	}
}

func TestTableKeepsEntriesAsItGrows(t *testing.T) {
	tb, r := table{buckets: make([]bucket, 0, 5000)}, rand.New(rand.NewPCG(1, 1))
	tb.fit(0)
	stored := map[uint64]entry{}
	for i := range 100 {
		key := r.Uint64()
		stored[key] = entry{low: i, high: infinity, depth: 9}
		tb.store(key, stored[key])
	}
	if tb.fit(1 << 40); len(tb.buckets) != 5000 {
		t.Fatalf("%d buckets in use", len(tb.buckets))
	}
	for key, want := range stored {
		if got, _ := tb.load(key); got != want {
			t.Fatalf("%+v became %+v", want, got)
		}
	}
}
