package bitboard

import (
	"iter"
	"math/bits"
)

// Move is one turn of one player.
type Move uint8

// The four steps in their fixed order, and the turn of an eliminated player.
const (
	Up Move = iota
	Right
	Down
	Left
	Out
)

const moveLetters = "URDLx"

// String returns the move's letter: U, R, D, L or x.
func (m Move) String() string {
	if m > Out {
		return "?"
	}
	return moveLetters[m : m+1]
}

// Opposite returns the step that leads back. The opposite of Out is Out.
func (m Move) Opposite() Move {
	if m == Out {
		return Out
	}
	return m ^ 2
}

// Line is a sequence of moves.
type Line []Move

// String returns the letters of the moves, as in UDRx.
func (l Line) String() string {
	letters := make([]byte, len(l))
	for i, m := range l {
		letters[i] = m.String()[0]
	}
	return string(letters)
}

// MoveSet is a set of steps. Move m is bit m.
type MoveSet uint8

// Has reports whether m is in the set.
func (s MoveSet) Has(m Move) bool { return s>>m&1 != 0 }

// Len returns the number of moves in the set.
func (s MoveSet) Len() int { return bits.OnesCount8(uint8(s)) }

// First returns the first move in the order U, R, D, L, or Out if there is none.
func (s MoveSet) First() Move { return Move(bits.TrailingZeros8(uint8(s) | 1<<Out)) }

// All yields the moves in the order U, R, D, L.
func (s MoveSet) All() iter.Seq[Move] {
	return func(yield func(Move) bool) {
		for rest := s; rest != 0 && yield(rest.First()); rest &= rest - 1 {
		}
	}
}

// String returns the letters of the moves, as in URL.
func (s MoveSet) String() string {
	var l Line
	for m := range s.All() {
		l = append(l, m)
	}
	return l.String()
}
