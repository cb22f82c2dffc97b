package solve

import (
	"math/bits"
	"sync/atomic"
)

// A key is a 128-bit hash: two 64-bit ones that share no constant.
type key struct{ a, b uint64 }

// with returns the key of what k stands for, followed by a word.
func (k key) with(word uint64) key {
	a, b := (k.a^word)+0x9e3779b97f4a7c15, k.b+bits.RotateLeft64(word, 32)^0xd6e8feb86659fd93
	a, b = (a^a>>30)*0xbf58476d1ce4e5b9, (b^b>>33)*0xff51afd7ed558ccd
	a, b = (a^a>>27)*0x94d049bb133111eb, (b^b>>33)*0xc4ceb9fe1a85ec53
	return key{a ^ a>>31, b ^ b>>33}
}

// The table is shared by all threads, without locks. It holds bounds on a
// number: the length of a longest path, or 1 for a position that the mover's
// side wins and 0 for one that it loses. A slot's data is
//
//	bits 0-12 lower bound, bits 13-25 upper bound, bits 26-31 log of the work
//
// Both halves of the key are stored xor the data, so a slot that is torn between
// two writes matches no key. Keys say all there is to say of a position, so
// entries never go stale.
type table []bucket

// A bucket fills one cache line.
type bucket struct {
	a, b [3]atomic.Uint64
	data [3]atomic.Uint32
}

type bounds struct{ low, high int }

const (
	boundBits = 13
	unbounded = 1<<boundBits - 1
	workShift = 2 * boundBits
)

func (t table) bucket(k key) *bucket {
	i, _ := bits.Mul64(k.a, uint64(len(t)))
	return &t[i]
}

func (b *bucket) holds(i int, k key, data uint32) bool {
	return b.a[i].Load()^uint64(data) == k.a && b.b[i].Load()^uint64(data) == k.b
}

func (t table) load(k key) bounds {
	if len(t) > 0 {
		b := t.bucket(k)
		for i := range b.data {
			if data := b.data[i].Load(); b.holds(i, k, data) {
				return unpack(data)
			}
		}
	}
	return bounds{0, unbounded}
}

// store overwrites the key's own slot, or else the one that took the least work.
func (t table) store(k key, known bounds, work uint64) {
	if len(t) == 0 {
		return
	}
	b, victim, least := t.bucket(k), 0, ^uint32(0)
	for i := range b.data {
		data := b.data[i].Load()
		if b.holds(i, k, data) {
			victim = i
			break
		}
		if data < least {
			victim, least = i, data
		}
	}
	data := uint32(known.low | known.high<<boundBits | bits.Len64(work|1)<<workShift)
	b.data[victim].Store(data)
	b.a[victim].Store(k.a ^ uint64(data))
	b.b[victim].Store(k.b ^ uint64(data))
}

// spread moves the entries of some buckets to their places in a table that has grown.
// They move towards the end, so going backwards moves each one once.
func (t table) spread(first, end int) {
	for i := end - 1; i >= first; i-- {
		b := &t[i]
		for slot := range b.data {
			if data := b.data[slot].Swap(0); data != 0 {
				k := key{b.a[slot].Swap(0) ^ uint64(data), b.b[slot].Swap(0) ^ uint64(data)}
				t.store(k, unpack(data), 1<<(data>>workShift)/2)
			}
		}
	}
}

func unpack(data uint32) bounds {
	return bounds{int(data & unbounded), int(data >> boundBits & unbounded)}
}
