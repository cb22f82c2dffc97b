package prover

import (
	"bytes"
	"encoding/binary"
)

// learnt is all that a worker has learnt about good moves. None of it can change a value.
type learnt struct {
	history history

	// These are nil until a search is deep enough to need them.
	counters *counters
	plans    *plans
}

// fit makes room for a game with so many places, which are the squares of each seat.
func (l *learnt) fit(places int, deep bool) {
	if len(l.history) < places {
		l.history = make(history, places)
	}
	if deep && l.plans == nil {
		l.counters, l.plans = new(counters), new(plans)
	}
}

func (l *learnt) clear() {
	clear(l.history)
	if l.plans != nil {
		clear(l.counters[:])
		clear(l.plans[:])
	}
}

// copyFrom shares the other's countermoves. The rest changes too often for threads to share it.
func (l *learnt) copyFrom(other *learnt) {
	if l.plans == nil {
		l.plans = new(plans)
	}
	l.history, l.counters = append(l.history[:0], other.history...), other.counters
	*l.plans = *other.plans
}

// encode returns what another run needs to go on as this one would. That is two varints for
// each ranking and countermove but 0: how far its place is past the last one's, and itself.
func (l *learnt) encode() (b []byte) {
	last := 0
	add := func(place int, number uint16) {
		if number != 0 {
			b = binary.AppendUvarint(binary.AppendUvarint(b, uint64(place-last)), uint64(number))
			last = place
		}
	}
	for i := range l.counters {
		add(i, uint16(l.counters[i].Load()))
	}
	for i, r := range l.history {
		add(len(l.counters)+i, uint16(r))
	}
	return b
}

// decode lays what encode wrote over what has been learnt. Any bytes are safe.
func (l *learnt) decode(b []byte) {
	in, counters := bytes.NewReader(b), uint64(len(l.counters))
	for place := uint64(0); ; {
		gap, _ := binary.ReadUvarint(in) // The next read fails too.
		number, err := binary.ReadUvarint(in)
		place += gap
		switch {
		case err != nil:
			return
		case place < counters:
			l.counters[place].Store(uint32(uint16(number)))
		case place-counters < uint64(len(l.history)):
			l.history[place-counters] = ranking(number % orders)
		}
	}
}

// TakeLesson takes over what another run had learnt, as it gave it to its [Listener].
func (p *Prover) TakeLesson(lesson []byte) {
	p.makeRoom(ShallowDepth + 1)
	p.main.learnt.decode(lesson)
}
