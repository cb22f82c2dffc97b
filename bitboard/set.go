package bitboard

import "math/bits"

// Set is a set of cells. Cell x,y is bit x of word y.
type Set [MaxSide]uint64

// Has reports whether c is in the set. No cell off the largest grid is.
func (s *Set) Has(c Cell) bool {
	return uint(c.X|c.Y) < MaxSide && s[c.Y]>>uint(c.X)&1 != 0
}

// Count returns the number of cells in the set.
func (s *Set) Count() int {
	n := 0
	for _, row := range s {
		n += bits.OnesCount64(row)
	}
	return n
}

func (s *Set) toggle(c Cell) { s[c.Y] ^= 1 << uint(c.X) }

// fill makes s the whole of a grid.
func (s *Set) fill(width, height int) {
	clear(s[height:])
	for y := range height {
		s[y] = 1<<uint(width) - 1
	}
}

// nth returns the set's cell number n, counting along the rows from 0,0.
func (s *Set) nth(n int) Cell {
	y := 0
	for ; n >= bits.OnesCount64(s[y]); y++ {
		n -= bits.OnesCount64(s[y])
	}
	row := s[y]
	for range n {
		row &= row - 1
	}
	return Cell{bits.TrailingZeros64(row), y}
}
