package bitboard

// Roaming bounds a great many lines with one flood. A player that roams does not
// choose its moves. It has a ball instead of a head: all the cells that it can
// have entered since it began to roam. Here A has roamed for two moves, while B
// has walked one line:
//
//	. . a . . . . .     A  where A began to roam
//	. a + a . . . .     a  its heads: it now stands on one of these
//	a + A + a . B .     +  the rest of its ball: its trail lies within a and +
//	. a + a . . # .     B  the head of B, and # its trail
//	. . a . . . # .
//
// Only one side may have roamers. The other side keeps out of their balls, with
// its moves and with its flood, while the roamers flood from all their heads and
// through all balls. The result is at least as good for the roamers' side as that
// of any real line with the same entered moves:
//
//   - The other side's moves are legal in it, since no roamer's trail is in the way.
//   - Each real head of a roamer is among its heads, and no real path is closed to
//     it, so it comes to no cell later than in the real line.
//   - The other side's paths are free in the real line, so it comes to no cell sooner.
//   - Ties go by seat in both floods, so a cell that the other side takes here is
//     its own in the real line too.
//
// Our own roamers' trails are joined to their heads inside the balls, so our flood
// counts them. One cell for each of their moves is taken off again.
//
// A real line ends early, and is scored as it stands, where its mover is shut in.
// Balls hide that, so [Cursor.Stop] bounds those lines apart. For the margin a
// line goes on instead: see margin.go.

// roaming says who has roamed in a line so far, and who is out.
type roaming struct {
	moves              uint16 // of all roamers and ghosts together
	latest             uint16 // the ply after the latest of those that was left open, or 0
	seats, ghosts, out uint32
}

// Roam leaves the move of a ply open. All later moves of that player in the line
// must be left open too, and none of the other side. It needs no Leave.
func (c *Cursor) Roam(ply int) {
	c.record(ply, c.Head(ply))
	next, seat := &c.plies[ply+1], c.seatBit(ply)
	if next.out&seat == 0 {
		c.job.weRoam = c.Ours(ply)
		next.moves++
		next.seats |= seat
		next.latest, next.doubts.counted = uint16(ply+1), false
	}
}

// roams reports whether the mover of a ply has left an earlier move open.
func (c *Cursor) roams(ply int) bool { return c.plies[ply].seats&c.seatBit(ply) != 0 }

// isOpen reports whether the move of a ply was left open.
func (c *Cursor) isOpen(ply int) bool { return c.job.path[MaxPlayers+ply] == c.Head(ply) }

// openMoves returns the number of moves that the mover of a ply has left open before it.
func (c *Cursor) openMoves(ply int) (moves int) {
	for at := ply - c.job.seats; at >= 0 && c.isOpen(at); at -= c.job.seats {
		moves++
	}
	return moves
}

// hiddenMoves returns the number of moves before a ply whose trail its mover has not entered.
func (c *Cursor) hiddenMoves(ply int) int {
	if c.plies[ply].ghosts&c.seatBit(ply) != 0 {
		return ply / c.job.seats
	}
	return c.openMoves(ply)
}

// SafeExits returns the mover's steps to free squares that lie in no roamer's ball.
func (c *Cursor) SafeExits(ply int) MoveSet {
	c.update(ply)
	from, safe := c.Head(ply), c.job.set(ply, safeCells)
	exits := c.Exits(from)
	for rest := exits; rest != 0; rest &= rest - 1 {
		m := rest.First()
		if !c.holds(safe, from.Step(m)) {
			exits &^= 1 << m
		}
	}
	return exits
}

// holds reports whether a packed set holds a square of the grid.
func (c *Cursor) holds(set []uint64, s Square) bool {
	bit := c.job.bit[s%squares]
	return set[bit/64]>>(bit%64)&1 != 0
}

// Prove scores every line from ply base to ply end in which one side keeps to a plan,
// whatever the other does. It is for a search that asks whether we score goal or more.
//
// The side that moves at base must have a move there, and each of its plies must have
// been left open with [Cursor.Roam]. The other side's plies must have been entered: they
// are the plan. The result is the most that we can score at the end of such a line
// if we roam, and the least if we plan. It covers lines that stop early because a roamer is
// shut in. Ok is false if a line may end on the roamers' side of the goal, or if a roamer can
// get to a square of the plan before its planner does. It takes one flood unless a team roams.
func (c *Cursor) Prove(base, end, goal int) (score, floods int, ok bool) {
	score = c.Score(end)
	if (score >= goal) == c.job.weRoam || c.clashes(base, end) {
		return 0, 1, false
	}
	// A player who is shut in with no ally has nothing, and its opponents have
	// all that their plan would have won them. For the margin no line stops.
	if c.IsLast(base) || c.job.whole {
		return score, 1, true
	}
	score, floods, ok = c.proveStops(base, end, goal, score)
	return score, floods + 1, ok
}

// clashes reports whether a move of the plan enters a ball.
func (c *Cursor) clashes(base, end int) bool {
	for ply := base + 1; ply < end; ply++ {
		if !c.isOpen(ply) && !c.holds(c.job.set(ply, safeCells), c.job.path[MaxPlayers+ply]) {
			return true
		}
	}
	return false
}
