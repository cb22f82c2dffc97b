package ledger

import (
	"encoding/binary"

	"github.com/tron/tron/bitboard"
	"github.com/tron/tron/search/internal/prover"
)

// A note of format 1 is unsigned varints for its kind, author, depth, beta, aim, bound, nodes and
// allowance, and then a byte for each move of a line from the root, with Out for a move left open.
//
// Its writer could overstate by how much a side of several players had lost, and later results
// may rest on that. A bound that says such a side has lost is therefore dropped, and proved
// again. No other bound can be wrong, since values only rise with those below them.
const (
	format1Result = 1
	format1Line   = 2
)

// hearFormat1 keeps what is sure of a note of format 1. Its other kinds only saved time.
func (l *Ledger) hearFormat1(b []byte) {
	var fields [8]int
	for i := range fields {
		n, size := binary.Uvarint(b)
		if size <= 0 || n > 1<<56 {
			return
		}
		fields[i], b = int(n), b[size:]
	}
	kind, depth, beta, bound, nodes := fields[0], fields[2], fields[3], fields[5], fields[6]
	if len(b) == 0 || len(b) > depth || depth > prover.MaxDepth || max(beta, bound) >= prover.Infinity {
		return
	}
	line := make(bitboard.Line, len(b))
	for i := range b {
		line[i] = bitboard.Move(b[i])
	}
	steps, isReal := l.stepsOf(line)
	ourTeam, theirTeam := l.teams()
	switch {
	case !isReal:
	case kind == format1Line && !ourTeam && !theirTeam:
		l.at(depth).line = line
	case kind != format1Result:
	case bound >= beta && theirTeam || bound < beta && ourTeam:
		l.doubted = true
	default:
		q := prover.Question{Line: line[:1], Depth: depth, Beta: beta}
		l.enter(note{kind: resultNote, nodes: int64(nodes), question: q, bound: bound, steps: steps})
	}
}

// stepsOf returns the steps of a line after its first move, and whether its moves can be played.
func (l *Ledger) stepsOf(line bitboard.Line) (steps []prover.Step, isReal bool) {
	p := l.root.Clone()
	for i, m := range line {
		if !p.Moves().Has(m) {
			return nil, false
		}
		if i > 0 && p.Moves().Len() > 1 {
			steps = append(steps, prover.Step(m))
		}
		p.Make(m)
	}
	return steps, true
}

// teams reports which sides have several living players.
func (l *Ledger) teams() (ours, theirs bool) {
	p, allies := l.root, 0
	for player, coalition := range p.Setup().Order {
		if p.Alive(player) && coalition == p.Coalition(p.Mover()) {
			allies++
		}
	}
	return allies > 1, p.Living()-allies > 1
}
