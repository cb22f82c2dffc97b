package solve

import "math/bits"

// set is a set of cells of a square frame, passed by value. A head is a set of
// one cell, so the solver needs no coordinates.
//
// Go does not inline the methods of a type parameter, so whole loops are methods
// too where they are hot.
type set[S any] interface {
	comparable

	side() int          // of the frame
	index(x, y int) int // of a cell
	cell(index int) S   // the set of that cell alone
	first() int         // the lowest index in a set that is not empty
	each(list []int16) []int16

	and(S) S
	or(S) S
	without(S) S
	count() int
	hash(key) key

	exits(free S) S // the free neighbours
	reach(free S) S // the free cells that there is a path to
	deadEnds(with S) S
	colours() (even, odd int) // of the checkerboard, by x+y

	// room counts the pairs of neighbours, which says more of a territory than its
	// size does: open space can be filled, and a thin tree cannot.
	room() int

	// share floods from the heads in turn, and replaces each by the cells it takes.
	share(heads []S)
}

func appendBits(list []int16, word uint64, first int) []int16 {
	for ; word != 0; word &= word - 1 {
		list = append(list, int16(first+bits.TrailingZeros64(word)))
	}
	return list
}

// twoOf returns the bits that are set in at least two of the words.
func twoOf(a, b, c, d uint64) uint64 { return a&b | c&d | (a|b)&(c|d) }

// shareSlowly is share for any set and any number of heads. It leaves each head
// among the cells that it took, which does no harm to a comparison.
func shareSlowly[S set[S]](left S, heads []S) {
	var none S
	for growing := true; growing; {
		growing = false
		for i, took := range heads {
			if more := took.exits(left); more != none {
				heads[i], left, growing = took.or(more), left.without(more), true
			}
		}
	}
}
