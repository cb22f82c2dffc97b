package bitboard

// A layout is a packing into words, in the form that shifts need.
type layout struct {
	laneBits    uint
	first, last uint64 // the cells at the two ends of each lane
}

func wordLayout(laneBits int) layout {
	first := ^uint64(0) / (1<<laneBits - 1)
	return layout{uint(laneBits), first, first << (laneBits - 1)}
}

func (l layout) sideways(word uint64) uint64 { return word<<1&^l.first | word>>1&^l.last }

// advance moves a front one step into left, and moves the cells that it takes
// from left to taken. It reports whether there were any.
func (l layout) advance(front, left, taken []uint64) bool {
	left, taken = left[:len(front)], taken[:len(front)]
	below, top := front[len(front)-1]<<l.laneBits, front[0]>>l.laneBits
	var any uint64
	for i, word := range front {
		above := top
		if i+1 < len(front) {
			above = front[i+1]
		}
		next := (l.sideways(word) | below | above) & left[i]
		front[i], below = next, word
		left[i] ^= next
		taken[i] |= next
		any |= next
	}
	return any != 0
}

// neighbours sets to to the neighbours of from that are within mask. The two may be one set.
func (l layout) neighbours(to, from, mask []uint64) {
	to, mask = to[:len(from)], mask[:len(from)]
	below, top := from[len(from)-1]<<l.laneBits, from[0]>>l.laneBits
	for i, word := range from {
		above := top
		if i+1 < len(from) {
			above = from[i+1]
		}
		to[i] = (l.sideways(word) | below | above) & mask[i]
		below = word
	}
}

// growWord returns the neighbours of the cells of an 8x8 set.
func growWord(s uint64) uint64 {
	return (s<<1&0xfefefefefefefefe | s>>1&0x7f7f7f7f7f7f7f7f) | (s<<8 | s>>8)
}
