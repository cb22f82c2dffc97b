package verify

import (
	"math/rand/v2"
	"runtime"
	"slices"
	"sync"

	"github.com/tron/tron/bench/internal/sample"
)

// A shelf holds the notes of all runs on one position, as a folder does.
type shelf struct {
	mutex   sync.Mutex
	notes   [][]byte
	readers []*run // that follow it now
}

// A run is one search's journal. It stops its search after so many notes.
type run struct {
	shelf   *shelf
	earlier [][]byte // the notes that it starts from
	life    int      // the notes that it may still add
	killed  bool     // Its last notes are lost. Otherwise it saves them, as after Ctrl-C.
	stop    func()

	inbox chan []byte
	heard bool // a note of a search that is running
}

// Add keeps a note, and gives it to the other runs.
func (r *run) Add(note []byte) {
	defer runtime.Gosched() // The searches take turns, on any number of cores.
	s := r.shelf
	s.mutex.Lock()
	defer s.mutex.Unlock()
	r.life--
	if r.life < 0 {
		r.stop()
	}
	if r.life < 0 && r.killed {
		return
	}
	s.notes = append(s.notes, note)
	for _, other := range s.readers {
		if other != r && len(other.inbox) < cap(other.inbox) { // A note may be lost.
			other.inbox <- note
		}
	}
}

// Follow gives hear the earlier notes, and then those of the other runs as they come.
func (r *run) Follow(hear func(note []byte)) (stop func()) {
	for _, note := range r.earlier {
		hear(note)
	}
	var reading sync.WaitGroup
	reading.Go(func() {
		for note := range r.inbox {
			r.heard = true
			hear(note)
		}
	})
	return func() {
		s := r.shelf
		s.mutex.Lock()
		s.readers = slices.DeleteFunc(s.readers, func(other *run) bool { return other == r })
		s.mutex.Unlock()
		close(r.inbox)
		reading.Wait()
	}
}

// join draws a run, which may miss some of the notes so far. No run may be under way.
func (s *shelf) join(lot *rand.Rand) *run {
	r := &run{shelf: s, life: lot.IntN(4 << lot.IntN(8)), killed: lot.IntN(2) == 0, inbox: make(chan []byte, 256)}
	lost := sample.Pick(lot, 0, 0, 0.1, 0.5, 0.8)
	for _, note := range s.notes {
		if lot.Float64() >= lost {
			r.earlier = append(r.earlier, note)
		}
	}
	s.readers = append(s.readers, r)
	return r
}
