package bitboard

// Territory returns our coalition's territory before the move of a ply.
func (c *Cursor) Territory(ply int) int {
	s := c.script(ply, 0)
	if s.count == 0 {
		c.seating.writeTerritory(s, int(c.seats[ply]))
	}
	return c.flood(s, ply, ply)
}

// Reach returns the number of free cells that our coalition has a path to
// before the move of a ply. Its territory is never larger from there on.
func (c *Cursor) Reach(ply int) int {
	s := c.script(ply, 2*c.seating.count)
	if s.count == 0 {
		c.seating.writeReach(s, int(c.seats[ply]))
	}
	return c.flood(s, ply, ply)
}

// Roam leaves the move of a ply open, for [Cursor.Bound]. It needs no Leave.
func (c *Cursor) Roam(ply int) { c.Enter(ply, c.Head(ply)) }

// Bound scores, in one flood, every line from ply base to ply end in which one
// side keeps to a plan, whatever the other does.
//
// The side that moves at base must have a move there, and each of its plies
// must have been left open with [Cursor.Roam]. The other side's plies must have
// been entered: they are the plan. The result is the most territory that we can
// have at the end of such a line if we roam, and the least if we plan. It covers
// lines that stop early because a roamer is shut in. There is no bound, and ok
// is false, if a roamer can get to a square of the plan before its planner does.
//
// Each roamer floods from all the squares that it can have entered, and those
// are closed to the planners. No real line can be worse for them: its trails lie
// within those squares, and its heads are no nearer to any cell.
func (c *Cursor) Bound(base, end int) (territory int, ok bool) {
	depth, n := end-base, c.seating.count
	for depth >= 2*n { // whole rounds after the first do not change the script
		depth -= n
	}
	s := c.script(base, depth)
	if s.count == 0 {
		c.seating.writeRoam(s, int(c.seats[base]), depth)
	}
	if territory = c.flood(s, base, end); territory == clash {
		return 0, false
	}
	if !c.Ours(base) {
		return territory, true
	}
	// Our own trail was counted, but is nobody's territory. A lone roamer either
	// makes all its moves or is shut in with nothing; several make at least one.
	if ours := c.seating.ours; ours&(ours-1) == 0 {
		return max(territory-(end-base+n-1)/n, 0), true
	}
	return territory - 1, true
}

// script returns the place of a script for the mover of a ply. Kind 0 is its
// territory, kind 2n its reach with n seats, and those between are depths to roam.
// Scripts are written on first use, since a short search needs few of them.
func (c *Cursor) script(ply, kind int) *script {
	return &c.scripts[kind*c.seating.count+int(c.seats[ply])]
}

func (c *Cursor) flood(s *script, base, end int) int {
	j := &c.job
	j.script, j.base, j.end = s, base, end
	count := c.packing.flood(j)
	j.valid = end
	return count
}
