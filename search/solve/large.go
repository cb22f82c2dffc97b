package solve

import "math/bits"

// large is the set for frames of 16x16, 32x32 and 64x64. With n words, row y is
// in word y%n, at lane y/n: so the rows next to a word are the words next to it.
type large[Words [4]uint64 | [16]uint64 | [64]uint64] struct{ words Words }

func (s large[W]) side() int { return 8 << (bits.Len(uint(len(s.words))) / 2) }

func (s large[W]) index(x, y int) int {
	return y%len(s.words)*64 + y/len(s.words)*s.side() + x
}

func (large[W]) cell(i int) (s large[W]) {
	s.words[i/64] = 1 << (i % 64)
	return s
}

func (s large[W]) first() int {
	i := 0
	for s.words[i] == 0 {
		i++
	}
	return 64*i + bits.TrailingZeros64(s.words[i])
}

func (s large[W]) each(list []int16) []int16 {
	for i := range len(s.words) {
		list = appendBits(list, s.words[i], 64*i)
	}
	return list
}

func (s large[W]) and(t large[W]) large[W] { return s.without(s.without(t)) }

func (s large[W]) or(t large[W]) large[W] {
	for i := range len(s.words) {
		s.words[i] |= t.words[i]
	}
	return s
}

func (s large[W]) without(t large[W]) large[W] {
	for i := range len(s.words) {
		s.words[i] &^= t.words[i]
	}
	return s
}

func (s large[W]) count() int {
	even, odd := s.colours()
	return even + odd
}

func (s large[W]) hash(k key) key {
	for i := range len(s.words) {
		k = k.with(s.words[i])
	}
	return k
}

// around returns, for word i, the cells with a neighbour in s on each side.
func (s *large[W]) around(i int) (left, right, below, above uint64) {
	n, side := len(s.words), uint(s.side())
	firstColumn := uint64(1)
	if side < 64 {
		firstColumn = ^uint64(0) / (1<<side - 1)
	}
	if below, above = s.words[(i+n-1)%n], s.words[(i+1)%n]; i == 0 {
		below <<= side
	} else if i == n-1 {
		above >>= side
	}
	return s.words[i] << 1 &^ firstColumn, s.words[i] &^ firstColumn >> 1, below, above
}

func (s large[W]) exits(free large[W]) large[W] {
	for i := range len(s.words) {
		if free.words[i] != 0 {
			left, right, below, above := s.around(i)
			free.words[i] &= left | right | below | above
		}
	}
	return free
}

func (s large[W]) reach(free large[W]) large[W] {
	left := free
	for s != (large[W]{}) {
		s = s.exits(left)
		left = left.without(s)
	}
	return free.without(left)
}

func (s large[W]) deadEnds(with large[W]) large[W] {
	all := s.or(with)
	for i := range len(s.words) {
		s.words[i] &^= twoOf(all.around(i))
	}
	return s
}

func (s large[W]) colours() (even, odd int) {
	for i := range len(s.words) {
		evenCells := uint64(0x5555555555555555) << (i % 2)
		even += bits.OnesCount64(s.words[i] & evenCells)
		odd += bits.OnesCount64(s.words[i] &^ evenCells)
	}
	return even, odd
}

func (s large[W]) room() int {
	pairs := 0
	for i := range len(s.words) {
		left, _, below, _ := s.around(i)
		pairs += bits.OnesCount64(s.words[i]&left) + bits.OnesCount64(s.words[i]&below)
	}
	return pairs
}

func (s large[W]) share(heads []large[W]) { shareSlowly(s, heads) }
