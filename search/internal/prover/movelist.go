package prover

import "github.com/tron/tron/bitboard"

// A MoveList is moves in some order. It has three bits for each, with the first
// lowest, below a single 1 that marks the end.
type MoveList uint16

const noMoves MoveList = 1

// Only returns the list of one move.
func Only(m bitboard.Move) MoveList { return noMoves.prepend(m) }

// Empty reports whether the list has no move.
func (l MoveList) Empty() bool { return l == noMoves }

// First returns the first move of a list that is not empty.
func (l MoveList) First() bitboard.Move { return bitboard.Move(l & 7) }

// Rest returns all moves but the first.
func (l MoveList) Rest() MoveList { return l >> 3 }

func (l MoveList) prepend(m bitboard.Move) MoveList { return l<<3 | MoveList(m) }

// StartingWith moves m to the front, if it is in the list.
func (l MoveList) StartingWith(m bitboard.Move) MoveList {
	for shift := 0; !(l >> shift).Empty(); shift += 3 {
		if (l >> shift).First() == m {
			return (l>>(shift+3)<<shift | l&(1<<shift-1)).prepend(m)
		}
	}
	return l
}
