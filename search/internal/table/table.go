// Package table is the transposition table that all threads of a search share,
// without locks. It carries bounds and moves from one null-window search to the next.
//
// An entry takes 16 bytes, and a look-up one cache line. That miss costs about as
// much as a flood, so the table pays only far from the leaves. A short search uses
// only a small part of it: see [Table.Fit].
//
// A slot is two words. One is the data:
//
//	bits  0-39  what the search knows     bits 53-55  move
//	bits 40-52  depth                     bits 56-63  age
//
// The other is the data xor all 64 bits of the key. Two threads may write a slot
// at once, or one may read while another writes; a slot with words from two
// writes then matches neither key, and is ignored. A racing write can also
// undo another, which loses knowledge but never makes any up.
package table

import (
	"math/bits"
	"sync/atomic"

	"github.com/tron/tron/bitboard"
	"github.com/tron/tron/search/internal/memory"
)

// Table is a table. The zero value has no room, and must not be read or written.
type Table struct {
	buckets []bucket // the whole
	used    uint64   // so many of them; read and written atomically
	age     uint8    // of the current search

	// Punctual does without huge pages, for one of which the system may stall.
	Punctual bool
}

type slot struct{ check, data atomic.Uint64 }

// A bucket fills one cache line.
type bucket [4]slot

// Entry is what is known of a position at one depth, which is at least 1.
type Entry struct {
	Known uint64 // 40 bits, whose meaning is the search's own
	Depth int
	Move  bitboard.Move
}

const (
	depthShift = 40
	moveShift  = 53
	ageShift   = 56
	deepest    = 1<<(moveShift-depthShift) - 1
)

func (e Entry) pack(age uint8) uint64 {
	return e.Known | uint64(e.Depth)<<depthShift | uint64(e.Move)<<moveShift | uint64(age)<<ageShift
}

func unpack(data uint64) Entry {
	return Entry{data & (1<<depthShift - 1), int(data >> depthShift & deepest), bitboard.Move(data >> moveShift & 7)}
}

// New returns a table of up to so many bytes, which lasts as long as owner does.
// None of it is in use before [Table.Fit].
func New[Owner any](owner *Owner, bytes int) (t Table, err error) {
	if bytes > 0 {
		t.buckets, err = memory.Reserve[bucket](owner, bytes)
		t.buckets = t.buckets[:cap(t.buckets)]
	}
	return t, err
}

// Clear forgets all entries.
func (t *Table) Clear() { t.used = 0 }

// InUse reports whether the table may be read and written.
func (t *Table) InUse() bool { return t.used > 0 }

// Age makes the entries so far the first to be overwritten.
func (t *Table) Age() { t.age++ }

func (t *Table) bucket(key uint64) *bucket {
	i, _ := bits.Mul64(key, atomic.LoadUint64(&t.used))
	return &t.buckets[i]
}

// Load returns a position's entry, if it has one.
func (t *Table) Load(key uint64) (Entry, bool) {
	b := t.bucket(key)
	for i := range b {
		if data := b[i].data.Load(); b[i].check.Load()^data == key && data != 0 {
			return unpack(data), true
		}
	}
	return Entry{}, false
}

// Store overwrites the position's own slot, or else the one that is cheapest to
// lose: from an earlier search, or with the least depth.
func (t *Table) Store(key uint64, e Entry) { t.store(key, e, t.age) }

func (t *Table) store(key uint64, e Entry, age uint8) {
	b := t.bucket(key)
	victim, least := &b[0], deepest+1
	for i := range b {
		data := b[i].data.Load()
		if b[i].check.Load()^data == key {
			victim = &b[i]
			break
		}
		worth := unpack(data).Depth
		if uint8(data>>ageShift) != age {
			worth -= deepest
		}
		if data == 0 {
			worth = -deepest
		}
		if worth < least {
			victim, least = &b[i], worth
		}
	}
	data := e.pack(age)
	victim.data.Store(data)
	victim.check.Store(data ^ key)
}

func (t *Table) bucketsFor(probes uint64) int {
	const fewest = 256
	return int(min(max(probes/4, fewest), uint64(cap(t.buckets))))
}

// Crowded reports whether [Table.Fit] would widen the table.
func (t *Table) Crowded(probes uint64) bool { return t.bucketsFor(probes) > int(t.used) }

// Fit widens the part of the table in use, to suit so many look-ups. Fresh pages
// and cache misses would cost a short search more than a large table gains it.
func (t *Table) Fit(probes uint64) { t.FitUntil(probes, func() bool { return false }) }

// FitUntil is Fit that gives up when it is late, which only loses entries. Other threads
// may go on loading and storing meanwhile.
func (t *Table) FitUntil(probes uint64, late func() bool) {
	const chunk = 1 << 15 // buckets between two looks at the time
	old, want := int(t.used), t.bucketsFor(probes)
	if want <= old {
		return
	}
	for n := old; n < want; n += chunk {
		if n > 0 && late() {
			return
		}
		if t.Punctual {
			memory.GrowSmoothly(t.buckets[:n], min(n+chunk, want))
		} else {
			memory.Grow(t.buckets[:n], min(n+chunk, want))
		}
	}
	atomic.StoreUint64(&t.used, uint64(want))
	// Entries move towards the end, so going backwards moves each one once.
	for i := old - 1; i >= 0 && (i%chunk != 0 || !late()); i-- {
		for j := range t.buckets[i] {
			s := &t.buckets[i][j]
			if data := s.data.Swap(0); data != 0 {
				t.store(s.check.Swap(0)^data, unpack(data), uint8(data>>ageShift))
			}
		}
	}
}
