package bitboard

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
	mover, ours := int(c.seats[base]), c.Ours(base)
	s := c.script(base, depth)
	if s.count == 0 {
		c.seating.writeRoam(c.blank(s), mover, depth, true)
	}
	// A lone roamer either makes all its moves or is shut in with nothing.
	trail := 1
	if s.lone {
		for ply := base + n; ply < end; ply += n {
			trail++
		}
	} else if ours || s.leads {
		if moves := c.sureMoves(base, end); moves > 0 {
			trail = moves
			if s = c.script(base, 2*n+depth); s.count == 0 {
				c.seating.writeRoam(c.blank(s), mover, depth, false)
			}
		}
	}
	if territory = c.flood(s, base, end); territory == clash {
		return 0, false
	}
	if ours {
		return max(territory-trail, 0), true // our trail was counted, but is nobody's territory
	}
	return territory, true
}

// sureMoves returns the number of moves that the roamers make from base to end
// if none of them can be shut in, and 0 if one can or if it is not worth finding out.
func (c *Cursor) sureMoves(base, end int) (total int) {
	const most = 3 // moves of one roamer
	n := c.seating.count
	if end-base > most*n {
		return 0
	}
	var roamers [MaxPlayers]struct{ x, y, moves int16 }
	count, side := 0, c.Ours(base)
	for ply := base; ply < min(base+n, end); ply++ {
		if c.Ours(ply) != side {
			continue
		}
		head, moves := c.Head(ply), int16(1)
		for next := ply + n; next < end; next += n {
			moves++
		}
		if !c.canWalk(head, 0, int(moves)) {
			return 0
		}
		x, y := int16(head%pitch), int16(head/pitch)
		for _, other := range roamers[:count] { // near enough to get in each other's way
			if max(x-other.x, other.x-x)+max(y-other.y, other.y-y) <= moves+other.moves {
				return 0
			}
		}
		roamers[count].x, roamers[count].y, roamers[count].moves = x, y, moves
		count, total = count+1, total+int(moves)
	}
	return total
}

// canWalk reports whether every walk from s can go on for so many moves, without
// taking the step back. Walks of three moves are too short to cross themselves.
func (c *Cursor) canWalk(s Square, back MoveSet, moves int) bool {
	exits := c.Exits(s) &^ back
	if moves > 1 {
		for rest := exits; rest != 0; rest &= rest - 1 {
			if m := rest.First(); !c.canWalk(s.Step(m), 1<<m.Opposite(), moves-1) {
				return false
			}
		}
	}
	return exits != 0
}
