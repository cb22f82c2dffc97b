package solve

import "math/bits"

// small is the set for frames up to 10x10, where speed matters most. Its words
// hold the even and the odd rows, 11 bits to a row with the last always clear.
type small struct{ even, odd uint64 }

const (
	smallPitch = 11
	oddColumns = 0x2aa * (1<<55 - 1) / (1<<smallPitch - 1)
)

func (small) side() int          { return 10 }
func (small) index(x, y int) int { return y%2*64 + y/2*smallPitch + x }
func (small) cell(i int) small   { return small{1 << uint(i), 1 << uint(i-64)} }

func (s small) first() int {
	if s.even != 0 {
		return bits.TrailingZeros64(s.even)
	}
	return 64 + bits.TrailingZeros64(s.odd)
}

func (s small) each(list []int16) []int16 { return appendBits(appendBits(list, s.even, 0), s.odd, 64) }

func (s small) and(t small) small     { return small{s.even & t.even, s.odd & t.odd} }
func (s small) or(t small) small      { return small{s.even | t.even, s.odd | t.odd} }
func (s small) without(t small) small { return small{s.even &^ t.even, s.odd &^ t.odd} }
func (s small) count() int            { return bits.OnesCount64(s.even) + bits.OnesCount64(s.odd) }
func (s small) hash(k key) key        { return k.with(s.even).with(s.odd) }

func (s small) exits(free small) small {
	e, o := s.even, s.odd
	return small{((e<<1 | e>>1) | (o | o<<smallPitch)) & free.even, ((o<<1 | o>>1) | (e | e>>smallPitch)) & free.odd}
}

func (s small) reach(free small) small {
	left := free
	for s.even|s.odd != 0 {
		s = s.exits(left)
		left = left.without(s)
		s = s.exits(left)
		left = left.without(s)
	}
	return free.without(left)
}

// deadEnds returns the cells of s with fewer than two neighbours in s or with.
func (s small) deadEnds(with small) small {
	e, o := s.even|with.even, s.odd|with.odd
	return small{s.even &^ twoOf(e<<1, e>>1, o, o<<smallPitch), s.odd &^ twoOf(o<<1, o>>1, e, e>>smallPitch)}
}

func (s small) colours() (even, odd int) {
	odd = bits.OnesCount64(s.even&oddColumns | s.odd&^oddColumns)
	return bits.OnesCount64(s.even&^oddColumns | s.odd&oddColumns), odd
}

func (s small) room() int {
	e, o := s.even, s.odd
	return bits.OnesCount64(e&(e>>1)) + bits.OnesCount64(o&(o>>1)) + bits.OnesCount64(e&o) + bits.OnesCount64(o&(e>>smallPitch))
}

func (s small) share(heads []small) {
	var a, b, c, tookA, tookB small
	switch len(heads) {
	case 2:
		a, b = heads[0], heads[1]
	case 3:
		a, b, c = heads[0], heads[1], heads[2]
	default:
		shareSlowly(s, heads)
		return
	}
	left := s
	for a.even|a.odd|b.even|b.odd|c.even|c.odd != 0 {
		a = a.exits(left)
		left, tookA = left.without(a), tookA.or(a)
		b = b.exits(left)
		left, tookB = left.without(b), tookB.or(b)
		if c.even|c.odd != 0 {
			c = c.exits(left)
			left = left.without(c)
		}
	}
	heads[len(heads)-1] = s.without(left).without(tookA.or(tookB))
	heads[0], heads[1] = tookA, tookB
}
