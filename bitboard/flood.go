package bitboard

import "math/bits"

// A job is all that a flood function reads. Each of them, in Go or in assembly,
// does the same three things:
//
//  1. It brings the frames up to date, from ply valid to ply end. Without a
//     script, that is all.
//  2. It lets the script's fronts take turns to grow by one step into the free
//     cells, until ours are empty. A side that does not roam takes only safe cells.
//  3. It returns the number of free cells that our fronts took, seeds included.
//
// For a whole flood, step 2 goes on until their fronts are empty too. The free cells
// that nobody took are then left in the scratch set unclaimed.
//
// The assembly finds the fields by name, through go_asm.h.
type job struct {
	script     *script
	valid, end int
	seats      int
	weRoam     bool
	whole      bool
	path       []Square // see Cursor.Head; a roamer's square stays the same
	frames     []uint64 // the packed sets before each ply, from one round before ply 0
	origin     *uint64  // the frame of ply 0, for the assembly
	scratch    []uint64 // room for scratchSets packed sets and a front for each seat
	words      int      // in a packed set
	layout     layout
	bit        [squares]uint16 // where each square lies in a packed set
}

// The sets of a frame.
const (
	freeCells = iota // Nobody is known to have entered these.
	safeCells        // These are free, and no roamer can have entered them.
	headCells        // The mover of the ply before stands on one of these.
	frameSets
)

// The sets of the scratch memory.
const (
	colours     = 0 // the cells whose x+y is even, and then the others
	allowed     = 2 // what one front may take at even turns, and then at odd ones
	unclaimed   = 4
	claimed     = 5
	scratchSets = 6
)

func (j *job) set(ply, which int) []uint64 {
	return j.frames[((j.seats+ply)*frameSets+which)*j.words:][:j.words]
}

func (j *job) local(which int) []uint64 { return j.scratch[which*j.words:][:j.words] }

// floodWord is the flood function for grids of up to 8x8, one word to a set.
func floodWord(j *job) int {
	frames, path := j.frames, j.path[MaxPlayers-j.seats:]
	for at := j.seats + j.valid; at < j.seats+j.end; at++ {
		frame := (*[2 * frameSets]uint64)(frames[at*frameSets:])
		free := frame[freeCells]
		var heads uint64
		if path[at] == path[at-j.seats] {
			heads = growWord(frames[(at-j.seats+1)*frameSets+headCells]) & free
		} else {
			heads = 1 << (j.bit[path[at]%squares] % 64)
			free &^= heads
		}
		frame[frameSets+freeCells] = free
		frame[frameSets+safeCells] = frame[safeCells] &^ heads
		frame[frameSets+headCells] = heads
	}
	s := j.script
	if s == nil {
		return 0
	}
	if s.fronts > 1 {
		return j.floodWordFronts()
	}

	at := (j.seats + j.end) * frameSets
	var joining [4]uint64 // by turn; the last is 2
	for i := 0; s.seeds[i].turn != never; i++ {
		joining[s.seeds[i].turn&3] |= frames[at+int(s.seeds[i].frame)*frameSets+headCells]
	}
	const evenCells = 0xaa55aa55aa55aa55
	ours := uint64(evenCells) ^ -uint64(s.ours) // at even turns
	roamers := ^ours
	if j.weRoam {
		roamers = ours
	}
	free, safe := frames[at+freeCells], frames[at+safeCells]
	atEven, atOdd := safe|roamers, safe|^roamers
	left := free &^ (joining[0] | joining[1] | joining[2])
	front := growWord(joining[0]) & left & atEven
	left ^= front
	even := front | joining[1]
	front = growWord(even) & left & atOdd
	left ^= front
	front |= joining[2]
	watched := ^ours
	if j.whole {
		watched = ^uint64(0)
	}
	for front&watched != 0 {
		front = growWord(front) & (left & atEven)
		left ^= front
		even |= front
		front = growWord(front) & (left & atOdd)
		left ^= front
	}
	j.scratch[unclaimed] = left
	return bits.OnesCount64((free ^ left) &^ (even ^ ours))
}

// floodWordFronts is the rest of floodWord for several fronts.
func (j *job) floodWordFronts() int {
	s, at := j.script, (j.seats+j.end)*frameSets
	free := j.frames[at+freeCells]
	ourCells, theirCells := j.frames[at+safeCells], free
	if j.weRoam {
		ourCells, theirCells = theirCells, ourCells
	}
	fronts := j.scratch[scratchSets:][:s.fronts]
	clear(fronts)
	var mine, yours uint64
	for turn, next := int8(0), 0; ; {
		var growing, spreading uint64 // our fronts, and theirs
		for i, front := range fronts {
			for ; s.seeds[next].turn == turn; next++ {
				front |= j.frames[at+int(s.seeds[next].frame)*frameSets+headCells]
			}
			if i%2 == s.ours {
				mine |= front
				front = growWord(front) & ourCells
				growing |= front
			} else {
				yours |= front
				front = growWord(front) & theirCells
				spreading |= front
			}
			fronts[i], ourCells, theirCells = front, ourCells&^front, theirCells&^front
			turn = min(turn+1, lastTurn)
		}
		if growing == 0 && s.seeds[next].turn == never && (spreading == 0 || !j.whole) {
			j.scratch[unclaimed] = free &^ (mine | yours)
			return bits.OnesCount64(mine & free)
		}
	}
}

// No seed has a turn as late as this.
const lastTurn = 3 * MaxPlayers

// floodWords is the flood function for any grid, with words for vectors.
func floodWords(j *job) int {
	for ply := j.valid; ply < j.end; ply++ {
		j.updateWords(ply)
	}
	s := j.script
	if s == nil {
		return 0
	}
	free, safe := j.set(j.end, freeCells), j.set(j.end, safeCells)
	left, mine := j.local(unclaimed), j.local(claimed)
	copy(left, free)
	clear(j.scratch[claimed*j.words : (scratchSets+s.fronts)*j.words])
	var growing, watched uint64
	if j.whole {
		watched = ^uint64(0)
	}
	for turn, next := 0, 0; ; turn++ {
		front := j.local(scratchSets + turn%s.fronts)
		// One front takes a colour for each side. Each of several is one side's alone.
		colour := j.local(colours + (s.ours+turn)%2)
		var all, side uint64
		if s.fronts > 1 {
			all = ^uint64(0)
			side = -uint64((s.ours + turn + 1) % 2)
		}
		var roamers uint64
		if !j.weRoam {
			roamers = ^uint64(0)
		}
		for ; int(s.seeds[next].turn) == turn; next++ {
			for i, word := range j.set(j.end+int(s.seeds[next].frame), headCells) {
				front[i] |= word
				left[i] &^= word
				mine[i] |= word & free[i] & (^colour[i]&^all | side)
			}
		}
		j.layout.neighbours(front, front, left)
		for i, word := range front {
			ours := colour[i]&^all | side
			word &= safe[i] | (ours ^ roamers)
			front[i] = word
			left[i] ^= word
			mine[i] |= word & ours
			growing |= word & (ours | watched)
		}
		if turn%s.fronts == s.fronts-1 {
			if growing == 0 && s.seeds[next].turn == never {
				break
			}
			growing = 0
		}
	}
	count := 0
	for _, word := range mine {
		count += bits.OnesCount64(word)
	}
	return count
}

// updateWords writes the frame that follows a ply.
func (j *job) updateWords(ply int) {
	free, safe, heads := j.set(ply+1, freeCells), j.set(ply+1, safeCells), j.set(ply+1, headCells)
	copy(free, j.set(ply, freeCells))
	if square := j.path[MaxPlayers+ply]; square == j.path[MaxPlayers+ply-j.seats] {
		j.layout.neighbours(heads, j.set(ply+1-j.seats, headCells), free)
	} else {
		bit := j.bit[square]
		clear(heads)
		heads[bit/64] = 1 << (bit % 64)
		free[bit/64] &^= heads[bit/64]
	}
	for i, word := range j.set(ply, safeCells) {
		safe[i] = word &^ heads[i]
	}
}
