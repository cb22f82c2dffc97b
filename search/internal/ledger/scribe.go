package ledger

import (
	"encoding/binary"

	"github.com/tron/tron/search/internal/prover"
)

// A scribe notes the work on one question.
type scribe struct {
	*Ledger
	question prover.Question
}

// Claimed also notes the lesson whenever all the work has grown by a quarter. A run that
// began without it could choose proofs that are many times as large.
func (s scribe) Claimed(steps []prover.Step, nodes uint64, lesson func() []byte) {
	s.add(note{claimNote, s.author, int64(nodes), s.question, 0, steps}.encode())
	all, last := s.others.Load()+s.Nodes(), s.taught.Load()
	if all > last+last/4 && s.taught.CompareAndSwap(last, all) {
		s.add(append(binary.AppendVarint([]byte{lessonNote}, int64(all)), lesson()...))
	}
}

func (s scribe) Settled(steps []prover.Step, bound int, nodes uint64) {
	s.add(note{resultNote, s.author, int64(nodes), s.question, bound, steps}.encode())
}

func (s scribe) Stored(r prover.Result) { s.add(encodeEntry(s.question.Depth, r)) }
