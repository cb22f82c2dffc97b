package bitboard

import "math/bits"

// A job is all that a flood function reads. Each of them, in Go or in assembly,
// does the same four things:
//
//  1. It brings the sets of free cells up to date, from ply valid to ply end.
//  2. It seeds a front for each of the script's seats. A seat that roams is
//     seeded with every cell that it can have entered between plies base and end.
//     If one of those is entered by another seat later on, it returns clash.
//  3. It lets the fronts take turns to grow by one step, until ours are empty.
//  4. It returns the number of free cells that our fronts took, seeds included.
//
// The assembly finds the fields by name, through go_asm.h.
type job struct {
	script           *script
	valid, base, end int
	seats            int
	path             []Square // see Cursor.Head
	free             []uint64 // the packed set of free cells before each ply
	scratch          []uint64 // room for scratchSets packed sets and a front for each seat
	words            int      // in a packed set
	layout           layout
	bit              [squares]uint16 // where each square lies in a packed set
}

const (
	clash       = -1
	scratchSets = 3
)

// floodWord is the flood function for grids of up to 8x8, one word to a set.
func floodWord(j *job) int {
	free, path := j.free[:j.end+1], j.path
	for ply := j.valid; ply < j.end; ply++ {
		free[ply+1] = free[ply] &^ j.wordOf(path[MaxPlayers+ply])
	}
	s, open := j.script, free[j.end]
	left, fronts := open, j.scratch[:s.fronts]
	var mine, front uint64
	for _, seed := range s.seeds[:s.count] {
		cells := j.wordOf(path[MaxPlayers+j.end+int(seed.head)])
		if seed.roams {
			for ply := j.base + int(seed.first); ply < j.end; ply += j.seats {
				cells |= growWord(cells) & free[max(ply, j.base)]
			}
			if cells&free[j.base]&^open != 0 {
				return clash
			}
			left &^= cells
			if seed.ours {
				mine |= cells & open
			}
		}
		if seed.opens {
			front = 0
		}
		front |= cells
		fronts[seed.front] = front
	}
	if len(fronts) == 2 {
		return bits.OnesCount64(mine | duelWord(fronts[0], fronts[1], left, s.oursFirst))
	}
	for growing := uint64(1); growing != 0; {
		growing = 0
		ours := s.oursFirst
		for i, front := range fronts {
			front = growWord(front) & left
			fronts[i], left = front, left^front
			if ours {
				growing |= front
			}
			ours = !ours
		}
		mine |= growing
	}
	return bits.OnesCount64(mine)
}

func (j *job) wordOf(s Square) uint64 { return 1 << (j.bit[s%squares] % 64) }

// duelWord floods with two fronts, and returns the cells that ours takes.
func duelWord(first, second, left uint64, oursFirst bool) (mine uint64) {
	ours, theirs := first, second
	if !oursFirst {
		ours, theirs = second, growWord(first)&left
		left ^= theirs
	}
	for {
		if ours = growWord(ours) & left; ours == 0 {
			return mine
		}
		mine, left = mine|ours, left^ours
		theirs = growWord(theirs) & left
		left ^= theirs
	}
}

// growWord returns the neighbours of the cells of an 8x8 set.
func growWord(s uint64) uint64 {
	return (s<<1&0xfefefefefefefefe | s>>1&0x7f7f7f7f7f7f7f7f) | (s<<8 | s>>8)
}

// floodWords is the flood function for any grid, with words for vectors.
func floodWords(j *job) int {
	set := func(sets []uint64, i int) []uint64 { return sets[i*j.words:][:j.words] }
	for ply := j.valid; ply < j.end; ply++ {
		next, bit := set(j.free, ply+1), j.bit[j.path[MaxPlayers+ply]]
		copy(next, set(j.free, ply))
		next[bit/64] &^= 1 << (bit % 64)
	}
	s, before, open := j.script, set(j.free, j.base), set(j.free, j.end)
	clear(j.scratch[:(scratchSets+s.fronts)*j.words])
	mine, left, cells := set(j.scratch, 0), set(j.scratch, 1), set(j.scratch, 2)
	copy(left, open)
	for _, seed := range s.seeds[:s.count] {
		front, bit := set(j.scratch, scratchSets+int(seed.front)), j.bit[j.path[MaxPlayers+j.end+int(seed.head)]]
		front[bit/64] |= 1 << (bit % 64)
		if !seed.roams {
			continue
		}
		clear(cells)
		cells[bit/64] = 1 << (bit % 64)
		for ply := j.base + int(seed.first); ply < j.end; ply += j.seats {
			j.layout.widen(cells, set(j.free, max(ply, j.base)))
		}
		for i, word := range cells {
			if word&before[i]&^open[i] != 0 {
				return clash
			}
			front[i] |= word
			left[i] &^= word
			if seed.ours {
				mine[i] |= word & open[i]
			}
		}
	}
	for growing := true; growing; {
		growing = false
		for i := range s.fronts {
			if front := set(j.scratch, scratchSets+i); (i%2 == 0) == s.oursFirst {
				growing = j.layout.advance(front, left, mine) || growing
			} else {
				j.layout.advance(front, left, cells)
			}
		}
	}
	count := 0
	for _, word := range mine {
		count += bits.OnesCount64(word)
	}
	return count
}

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

// widen adds to cells those of their neighbours that are free.
func (l layout) widen(cells, free []uint64) {
	below, top := cells[len(cells)-1]<<l.laneBits, cells[0]>>l.laneBits
	for i, word := range cells {
		above := top
		if i+1 < len(cells) {
			above = cells[i+1]
		}
		cells[i] |= (l.sideways(word) | below | above) & free[i]
		below = word
	}
}
