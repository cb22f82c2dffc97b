package match

import (
	"bytes"
	"sync"

	"github.com/tron/tron/tourney/stats"
)

// Test is where an SPRT of the first bot against the second stands.
type Test struct {
	LLR, Lower, Upper float64
	Pairs             stats.Outcomes // of the first bot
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
// finish in, so that it stops at the same pair with any number of workers.
type sequence struct {
	sprt    stats.SPRT
	onPair  func(Test)
	decided func()

	mu      sync.Mutex
	tally   *tally
	read    uint64
	waiting map[uint64][]byte
	test    Test
}

func newSequence(p *plan, decided func()) *sequence {
	s := &sequence{sprt: *p.SPRT, decided: decided, tally: newTally(p), waiting: map[uint64][]byte{}}
	s.test.Lower, s.test.Upper = s.sprt.Bounds()
	s.test.Pairs = s.tally.outcomes(0)
	return s
}

func (s *sequence) add(job uint64, lines []byte) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.test.Verdict() != "" {
		return nil
	}
	for s.waiting[job] = bytes.Clone(lines); s.waiting[s.read] != nil && s.test.Verdict() == ""; s.read++ {
		if err := s.tally.Tally(s.read, s.waiting[s.read]); err != nil {
			return err
		}
		delete(s.waiting, s.read)
		if s.test.LLR = s.sprt.LLR(s.test.Pairs); s.onPair != nil {
			s.onPair(s.test)
		}
	}
	if s.test.Verdict() != "" {
		s.decided()
	}
	return nil
}
