package prover

import (
	"slices"

	"github.com/tron/tron/bitboard"
)

// The history heuristic orders each player's moves from each square. The move that cut
// there last comes first. That is as good a guide as any count of past cuts.
type history []ranking // by seat and square

// In a crowd, players share their rankings to save memory. They seldom come to the same squares.
const historyPlayers = 8

// A ranking is the number of an order of the four moves. Number 0 is the order of the rules.
type ranking uint8

const orders = 4 * 3 * 2

// rankings holds, for each ranking, the moves of each set in that order, and the
// ranking that results when a move comes to the front.
var rankings = func() (all [32]struct {
	lists    [16]MoveList
	promoted [4]ranking
}) {
	found := []MoveList{noMoves.prepend(bitboard.Left).prepend(bitboard.Down).prepend(bitboard.Right).prepend(bitboard.Up)}
	for r := 0; r < len(found); r++ {
		for m := range bitboard.Out {
			order := found[r].StartingWith(m)
			if !slices.Contains(found, order) {
				found = append(found, order)
			}
			all[r].promoted[m] = ranking(slices.Index(found, order))
		}
		for set := range bitboard.MoveSet(16) {
			all[r].lists[set] = found[r].within(set)
		}
	}
	return all
}()

// within returns the moves of the list that are in a set.
func (l MoveList) within(set bitboard.MoveSet) MoveList {
	switch {
	case l.Empty():
		return l
	case set.Has(l.First()):
		return l.Rest().within(set).prepend(l.First())
	}
	return l.Rest().within(set)
}

// order returns the exits from a place, the most promising first.
func (h history) order(place int, exits bitboard.MoveSet) MoveList {
	return rankings[h[place]%32].lists[exits%16]
}

// promote notes that a move from a place has cut.
func (h history) promote(place int, m bitboard.Move) { h[place] = rankings[h[place]%32].promoted[m%4] }
