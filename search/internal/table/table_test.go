package table

import (
	"math/rand/v2"
	"testing"

	"github.com/tron/tron/bitboard"
)

func TestTableChecksEveryBitAndRejectsTornSlots(t *testing.T) {
	const key = 0x0123456789abcdef
	tb := Table{buckets: make([]bucket, 1), used: 1}
	want := Entry{Known: 1<<40 - 1, Depth: 4096, Move: bitboard.Out}
	tb.Store(key, want)
	if got, ok := tb.Load(key); !ok || got != want {
		t.Fatalf("stored %+v, loaded %+v, %v", want, got, ok)
	}
	for bit := range 64 {
		if _, ok := tb.Load(key ^ 1<<bit); ok {
			t.Errorf("bit %d of the key is not checked", bit)
		}
	}
	tb.buckets[0][0].data.Store(Entry{Known: 3, Depth: 8}.pack(0))
	if got, ok := tb.Load(key); ok {
		t.Errorf("half of a second write was read as %+v", got)
	}
}

func TestTableKeepsEntriesAsItGrows(t *testing.T) {
	tb, r := Table{buckets: make([]bucket, 5000)}, rand.New(rand.NewPCG(1, 1))
	tb.Fit(0)
	stored := map[uint64]Entry{}
	for i := range 100 {
		key := r.Uint64()
		stored[key] = Entry{Known: uint64(i), Depth: 9}
		tb.Store(key, stored[key])
	}
	if tb.Fit(1 << 40); tb.used != 5000 {
		t.Fatalf("%d buckets in use", tb.used)
	}
	for key, want := range stored {
		if got, _ := tb.Load(key); got != want {
			t.Fatalf("%+v became %+v", want, got)
		}
	}
}

func TestGrowthStopsWhenItIsLate(t *testing.T) {
	tb, looks := Table{buckets: make([]bucket, 1<<18)}, 0
	tb.Fit(0)
	tb.Store(1<<63, Entry{Known: 7, Depth: 9})
	tb.FitUntil(1<<40, func() bool {
		looks++
		return looks > 2
	})
	if e, _ := tb.Load(1 << 63); tb.used > 1<<17 || e.Known != 7 {
		t.Errorf("%d buckets in use, and the entry is %+v", tb.used, e)
	}
}
