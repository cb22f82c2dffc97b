package match

import (
	"bytes"
	"slices"
	"sync"

	"github.com/tron/tron/bitboard"
	"github.com/tron/tron/tourney/internal/journal"
	"github.com/tron/tron/tourney/stats"
)

// Test is where an SPRT of the first bot against the second stands. With three or four
// seats, what is called a pair here is a whole rotation.
type Test struct {
	LLR, Lower, Upper float64
	Pairs             stats.Outcomes // of the first bot; a pair that repeats an earlier one is not counted

	// Exhausted says that the test was given up, for the bots played no new pairs any more.
	Exhausted bool
}

// Verdict returns H1 if the test has taken Elo1, H0 if Elo0, and else nothing.
func (t Test) Verdict() string {
	switch {
	case t.LLR >= t.Upper:
		return "H1"
	case t.LLR <= t.Lower:
		return "H0"
	}
	return ""
}

// A sequence reads pairs in the order of their numbers, whatever order they
// finish in, so that its test stops at the same pair with any number of workers.
type sequence struct {
	onPair       func(Test) // may be nil
	listedStarts int        // the number of maps, if none has its starts drawn

	mu      sync.Mutex
	tally   *tally
	read    uint64
	repeats uint64 // the pairs since the last new one
	waiting map[uint64][]byte
	test    Test
}

func newSequence(t *tally, onPair func(Test)) *sequence {
	s := &sequence{onPair: onPair, tally: t, waiting: map[uint64][]byte{}}
	s.test.Lower, s.test.Upper = t.SPRT.Bounds()
	s.test.Pairs = stats.Outcomes{Counts: t.standings[0].distinct, Games: t.Seats}
	if !slices.ContainsFunc(t.maps, func(m bitboard.Map) bool { return len(m.Starts) == 0 }) {
		s.listedStarts = len(t.maps)
	}
	return s
}

func (s *sequence) over() bool { return s.test.Verdict() != "" || s.test.Exhausted }

// add takes a pair, and reads all that are due.
func (s *sequence) add(job uint64, lines []byte) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.waiting[job] = bytes.Clone(lines)
	for s.waiting[s.read] != nil && !s.over() {
		if err := s.readPair(); err != nil {
			return err
		}
	}
	if s.over() {
		return journal.ErrEnough
	}
	return nil
}

func (s *sequence) readPair() error {
	seen := &s.tally.seenRotations[0] // A test has one pairing.
	before := seen.count()
	if err := s.tally.count(s.read, s.waiting[s.read]); err != nil {
		return err
	}
	delete(s.waiting, s.read)
	s.read++
	if seen.count() > before {
		s.repeats, s.test.LLR = 0, s.tally.SPRT.LLR(s.test.Pairs)
	} else {
		s.repeats++
	}
	s.test.Exhausted = s.repeats >= s.patience(before)
	if s.onPair != nil {
		s.onPair(s.test)
	}
	return nil
}

// patience returns how many repeats in a row end a test that has seen so many distinct pairs.
func (s *sequence) patience(distinct uint64) uint64 {
	// A whole pass through a long list of starts has brought nothing new.
	const longList = 100
	if s.listedStarts >= longList {
		return uint64(s.listedStarts)
	}
	// If an unseen pair were as likely as the others, so many draws would miss it only once in 22,000 tests.
	return max(10*distinct, 1000)
}
