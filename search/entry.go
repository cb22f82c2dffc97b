package search

import (
	"math/bits"
	"sync/atomic"

	"github.com/tron/tron/bitboard"
	"github.com/tron/tron/search/internal/memory"
)

// The transposition table is shared by all threads, without locks.
//
// A slot is two words. One is the data:
//
//	bits  0-12  lower bound     bits 39-41  move
//	bits 13-25  upper bound     bits 56-63  age
//	bits 26-38  depth
//
// The other is the data xor all 64 bits of the key. Two threads may write a slot
// at once, or one may read while another writes; a slot with words from two
// writes then matches neither key, and is ignored. A racing write can also
// undo another, which loses knowledge but never makes any up.
type table struct {
	buckets []bucket // the part in use; its capacity is the whole
	age     uint8    // of the current search
}

type slot struct{ check, data atomic.Uint64 }

// A bucket fills one cache line.
type bucket [4]slot

// An entry is what is known of a position at one depth.
type entry struct {
	low, high, depth int
	move             bitboard.Move
}

// settles returns what search would, if the bounds alone tell.
func (e entry) settles(alpha, beta int) (value int, settled bool) {
	if e.high <= alpha {
		return e.high, true
	}
	return e.low, e.low >= beta || e.low == e.high
}

const (
	fieldBits = 13
	fieldMask = 1<<fieldBits - 1
	ageShift  = 56
)

func (e entry) pack(age uint8) uint64 {
	return uint64(e.low) | uint64(e.high)<<fieldBits | uint64(e.depth)<<(2*fieldBits) |
		uint64(e.move)<<(3*fieldBits) | uint64(age)<<ageShift
}

func unpack(data uint64) entry {
	return entry{
		low:   int(data & fieldMask),
		high:  int(data >> fieldBits & fieldMask),
		depth: int(data >> (2 * fieldBits) & fieldMask),
		move:  bitboard.Move(data >> (3 * fieldBits) & 7),
	}
}

func (t *table) bucket(key uint64) *bucket {
	i, _ := bits.Mul64(key, uint64(len(t.buckets)))
	return &t.buckets[i]
}

func (t *table) load(key uint64) (entry, bool) {
	b := t.bucket(key)
	for i := range b {
		if data := b[i].data.Load(); b[i].check.Load()^data == key && data != 0 {
			return unpack(data), true
		}
	}
	return entry{}, false
}

// store overwrites the position's own slot, or else the one that is cheapest to
// lose: from an earlier search, or with the least depth.
func (t *table) store(key uint64, e entry) {
	b := t.bucket(key)
	victim, least := &b[0], MaxDepth+1
	for i := range b {
		data := b[i].data.Load()
		if b[i].check.Load()^data == key {
			victim = &b[i]
			break
		}
		worth := unpack(data).depth
		if uint8(data>>ageShift) != t.age {
			worth -= MaxDepth
		}
		if data == 0 {
			worth = -MaxDepth
		}
		if worth < least {
			victim, least = &b[i], worth
		}
	}
	data := e.pack(t.age)
	victim.data.Store(data)
	victim.check.Store(data ^ key)
}

// fit widens the part of the table in use, to suit the next depth of a search
// that has made so many probes. Fresh pages and cache misses would cost a short
// search more than a large table gains it. No other thread may be using it.
func (t *table) fit(probes uint64) {
	const fewest = 256
	old, want := len(t.buckets), int(min(max(probes/4, fewest), uint64(cap(t.buckets))))
	if want <= old {
		return
	}
	t.buckets = memory.Grow(t.buckets, want)
	// Entries move towards the end, so going backwards moves each one once.
	age := t.age
	for i := old - 1; i >= 0; i-- {
		for j := range t.buckets[i] {
			s := &t.buckets[i][j]
			if data := s.data.Load(); data != 0 {
				key := s.check.Load() ^ data
				*s, t.age = slot{}, uint8(data>>ageShift)
				t.store(key, unpack(data))
			}
		}
	}
	t.age = age
}
