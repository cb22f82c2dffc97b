package match

import (
	"maps"
	"math/bits"
)

// mostHashes bounds a match's memory: it keeps so many hashes of games, and about as many of rotations.
const mostHashes = 1 << 20

// A hashSet counts distinct hashes, exactly up to its limit. Past it, it keeps only those that end in
// so many zero bits, and scales their number up (adaptive sampling). Their order makes no difference.
type hashSet struct {
	limit int
	zeros int
	kept  map[uint64]struct{}
}

// add reports whether a hash is new, which it can tell only while it is exact.
func (s *hashSet) add(hash uint64) bool {
	if _, known := s.kept[hash]; known || bits.TrailingZeros64(hash) < s.zeros {
		return false
	}
	if s.kept == nil {
		s.kept = map[uint64]struct{}{}
	}
	s.kept[hash] = struct{}{}
	for len(s.kept) > s.limit {
		s.zeros++
		maps.DeleteFunc(s.kept, func(hash uint64, _ struct{}) bool { return bits.TrailingZeros64(hash) < s.zeros })
	}
	return true
}

func (s *hashSet) count() uint64 { return uint64(len(s.kept)) << s.zeros }
func (s *hashSet) exact() bool   { return s.zeros == 0 }
