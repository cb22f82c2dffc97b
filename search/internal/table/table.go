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
	buckets []bucket // the part in use; its capacity is the whole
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
	}
	return t, err
}

// Clear forgets all entries.
func (t *Table) Clear() { t.buckets = t.buckets[:0] }

// Age makes the entries so far the first to be overwritten.
func (t *Table) Age() { t.age++ }

func (t *Table) bucket(key uint64) *bucket {
	i, _ := bits.Mul64(key, uint64(len(t.buckets)))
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
func (t *Table) Store(key uint64, e Entry) {
	b := t.bucket(key)
	victim, least := &b[0], deepest+1
	for i := range b {
		data := b[i].data.Load()
		if b[i].check.Load()^data == key {
			victim = &b[i]
			break
		}
		worth := unpack(data).Depth
		if uint8(data>>ageShift) != t.age {
			worth -= deepest
		}
		if data == 0 {
			worth = -deepest
		}
		if worth < least {
			victim, least = &b[i], worth
		}
	}
	data := e.pack(t.age)
	victim.data.Store(data)
	victim.check.Store(data ^ key)
}

func (t *Table) bucketsFor(probes uint64) int {
	const fewest = 256
	return int(min(max(probes/4, fewest), uint64(cap(t.buckets))))
}

// Crowded reports whether [Table.Fit] would widen the table.
func (t *Table) Crowded(probes uint64) bool { return t.bucketsFor(probes) > len(t.buckets) }

// Fit widens the part of the table in use, to suit so many look-ups. Fresh pages
// and cache misses would cost a short search more than a large table gains it.
// No other thread may be using it.
func (t *Table) Fit(probes uint64) {
	old, want := len(t.buckets), t.bucketsFor(probes)
	if want <= old {
		return
	}
	if t.Punctual {
		t.buckets = memory.GrowSmoothly(t.buckets, want)
	} else {
		t.buckets = memory.Grow(t.buckets, want)
	}
	// Entries move towards the end, so going backwards moves each one once.
	age := t.age
	for i := old - 1; i >= 0; i-- {
		for j := range t.buckets[i] {
			s := &t.buckets[i][j]
			if data := s.data.Load(); data != 0 {
				key := s.check.Load() ^ data
				*s, t.age = slot{}, uint8(data>>ageShift)
				t.Store(key, unpack(data))
			}
		}
	}
	t.age = age
}
