package bitboard

import "slices"

// A ghost is a roamer whose head is known. Its trail is not: it lies somewhere in its
// ellipse, the cells of all walks of that length from its first square to its head.
// Here A has got to G in five moves:
//
//	. . . + + . . .     A  where it stood at ply 0
//	. + + + G + . .     G  its head
//	+ A + + + . . .     +  its ellipse
//	. + + + . . . .
//
// The ellipse is free for the ghost's side and unsafe for the other, just as a ball is. So
// the argument for roaming holds word for word, for every real line that ends on that head.
// A ghost may go on to roam, and its ball then grows from its head.

// Glide is [Cursor.Enter] for a ghost, and needs no Leave. All earlier moves of that
// player in the line must have been glides too.
func (c *Cursor) Glide(ply int, s Square) {
	c.update(ply)
	c.record(ply, s)
	j, next := &c.job, &c.plies[ply+1]
	next.moves++
	next.ghosts |= c.seatBit(ply)
	j.valid, j.weRoam = ply+1, c.Ours(ply)
	copy(j.set(ply+1, freeCells), j.set(ply, freeCells))
	safe, before := j.set(ply+1, safeCells), j.set(ply, safeCells)
	for i, word := range c.ellipse(ply, s) {
		safe[i] = before[i] &^ word
	}
	heads, bit := j.set(ply+1, headCells), j.bit[s%squares]
	clear(heads)
	heads[bit/64] = 1 << (bit % 64)
}

// An ellipse depends only on the ply and the head, and a search comes back to the same ones all
// the time. So a cursor keeps the latest in so many words, each as a key and then a packed set.
const ellipseWords = 2048

// ellipse returns the ellipse of a move as a packed set, which holds until the next call.
func (c *Cursor) ellipse(ply int, head Square) []uint64 {
	if len(c.ends) == 0 { // The cursor is on a new position.
		c.ellipses = sized(c.ellipses, ellipseWords)
		clear(c.ellipses)
		c.walkEnds(ply)
	}
	size, key := c.job.words+1, uint32(ply)<<16|uint32(head)
	slot := uint64(key*0x9e3779b1) * uint64(ellipseWords/size) >> 32
	entry := c.ellipses[int(slot)*size:][:size]
	if entry[0] != uint64(key) {
		entry[0] = uint64(key)
		c.drawEllipse(entry[1:], ply, head.cell())
	}
	return entry[1:]
}

// A layer is a set of cells with an empty row below and above, and the rows that it may fill.
type layer struct {
	rows        [MaxSide + 2]uint64
	bottom, top int
}

// drawEllipse writes the ellipse of a move to a packed set. It walks back from the
// head, and keeps at each step the cells that a walk from the first square can be on.
func (c *Cursor) drawEllipse(set []uint64, ply int, head Cell) {
	var rows, ellipse [MaxSide + 2]uint64
	bottom, top := head.Y+1, head.Y+1
	rows[bottom], ellipse[bottom] = 1<<head.X, 1<<head.X
	lowest, highest := bottom, top
	for at := ply - c.job.seats; at >= 0; at -= c.job.seats {
		ends := c.walkEnds(at)
		from, to := max(bottom-1, ends.bottom), min(top+1, ends.top)
		below := rows[from-1]
		for y := from; y <= to; y++ {
			here := rows[y]
			rows[y] = (below | rows[y+1] | here<<1 | here>>1) & ends.rows[y]
			ellipse[y] |= rows[y]
			below = here
		}
		rows[from-1], rows[to+1] = 0, 0
		bottom, top, lowest, highest = from, to, min(lowest, from), max(highest, to)
	}
	clear(set)
	for y := lowest; y <= highest; y++ {
		at := c.rows[(y-1)%MaxSide]
		set[at.word] |= ellipse[y] << (at.shift % 64)
	}
}

// walkEnds returns the cells on which the move of a ply could end if nobody left a trail.
func (c *Cursor) walkEnds(ply int) *layer {
	for next := len(c.ends); next <= ply; next++ {
		var before, after layer
		if next >= c.job.seats {
			before = c.ends[next-c.job.seats]
		} else {
			first := c.Head(next).cell()
			before.bottom, before.top = first.Y+1, first.Y+1
			before.rows[first.Y+1] = 1 << first.X
		}
		after.bottom, after.top = max(before.bottom-1, 1), min(before.top+1, c.height)
		for y := after.bottom; y <= after.top; y++ {
			around := before.rows[y-1] | before.rows[y+1] | before.rows[y]<<1 | before.rows[y]>>1
			after.rows[y] = around & c.row(c.job.set(0, freeCells), y-1)
		}
		c.ends = append(slices.Grow(c.ends, len(c.plies)-next), after)
	}
	return &c.ends[ply]
}
