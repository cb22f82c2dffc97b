package bitboard

import "math/bits"

// The margin is our territory less theirs. One flood bounds both halves at once: the
// roamers' side takes every cell that it has in a real line, and the other side takes only
// cells that it has there.
//
// A roamer that is eliminated unseen owns nothing from then on, which is no better for its
// side. But its trail is shorter, and so fewer cells may be taken off for it. Only the moves
// that it is sure to make are taken off: those before the first turn at which it may be shut
// in. The last player of a side is in no doubt, since its side has lost if it is eliminated.

// doubts says which hidden moves of a line may not have been made.
type doubts struct {
	counted bool
	moves   uint16
	mortal  uint32 // the seats that may have been eliminated
}

// margin returns the score at a ply, after a whole flood in which we took so many cells.
func (c *Cursor) margin(ply, ours int) int {
	free, taken := c.job.set(ply, freeCells), 0
	for i, left := range c.job.local(unclaimed)[:len(free)] {
		taken += bits.OnesCount64(free[i] ^ left)
	}
	trails := int(c.plies[ply].moves)
	if c.plies[ply].latest != 0 && !c.IsLast(int(c.plies[ply].latest)-1) {
		trails -= int(c.doubtsAt(ply).moves)
	}
	if c.job.weRoam {
		trails = -trails
	}
	return 2*ours - taken + trails
}

// doubtsAt returns the doubts about the moves before a ply.
func (c *Cursor) doubtsAt(ply int) doubts {
	open := int(c.plies[ply].latest) - 1
	if open < 0 {
		return doubts{}
	}
	d := &c.plies[open+1].doubts
	if d.counted {
		return *d
	}
	*d = c.doubtsAt(open)
	d.counted = true
	switch seat := c.seatBit(open); {
	case d.mortal&seat != 0:
		d.moves++
	case c.mayStop(open):
		d.mortal |= seat
		d.moves++
		// After two moves its heads can step to and fro on its trail. After one they may die out, and count nothing.
		if c.hiddenMoves(open) == 1 {
			d.moves++
		}
	}
	return *d
}
