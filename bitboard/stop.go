package bitboard

// Stop bounds the lines that end at a ply because its mover, who is on the side
// that roams, is shut in. The bound is that of [Cursor.Score], but nothing
// floods from the mover. Possible is false if there are no such lines, which
// costs no flood to find out.
func (c *Cursor) Stop(ply int) (territory int, possible bool) {
	if !c.mayStop(ply) {
		return 0, false
	}
	return c.stopTerritory(ply, c.floodWithout(ply)), true
}

// floodWithout returns the cells that our fronts take if the mover of a ply has none.
func (c *Cursor) floodWithout(ply int) int {
	heads := c.job.set(ply+1-c.job.seats, headCells)
	c.saved = append(c.saved[:0], heads...)
	clear(heads)
	count := c.flood(c.script(ply), ply)
	copy(heads, c.saved)
	return count
}

// stopTerritory takes the trails of our other roamers off a count of floodWithout.
// The mover's own trail may be out of their reach.
func (c *Cursor) stopTerritory(ply, count int) int {
	if !c.job.weRoam {
		return count
	}
	return max(count-int(c.plies[ply].moves)+c.hiddenMoves(ply), 0)
}

// proveStops widens the bound of a plan by the lines that stop early.
//
// One flood for each roamer is mostly enough, because its last stop also bounds
// those that come whole rounds sooner. In such a position the planners' flood can
// walk the rest of their plan, while the other roamers' floods stay within their
// later balls. That fails only if a roamer ties for a square of the plan, which
// the planner won by moving first, but may lose in a flood by its seat. Our own
// roamers must also have made two moves each. Until then they may stand on, or own,
// a dead end beside their start, which their later heads cannot reach to count it.
func (c *Cursor) proveStops(base, end, goal, territory int) (bound, floods int, ok bool) {
	var later [MaxPlayers]int16 // each seat's count at its latest flood
	var known uint32            // the seats for which that count still holds
	weRoam := c.job.weRoam
	for ply := end - 1; ply > base; ply-- {
		if !c.isOpen(ply) {
			if known != 0 && (ply < base+c.job.seats || c.touchesBall(ply)) {
				known = 0
			}
			continue
		}
		seat := c.plies[ply].seat % MaxPlayers
		stop, covered := 0, false
		if known>>seat&1 != 0 && (!weRoam || ply >= base+2*c.job.seats) {
			stop = c.stopTerritory(ply, int(later[seat]))
			covered = (stop >= goal) != weRoam
		}
		if !covered {
			if !c.mayStop(ply) {
				continue
			}
			floods++
			later[seat] = int16(c.floodWithout(ply))
			known |= 1 << seat
			stop = c.stopTerritory(ply, int(later[seat]))
		}
		switch {
		case (stop >= goal) == weRoam:
			return 0, floods, false
		case weRoam:
			territory = max(territory, stop)
		default:
			territory = min(territory, stop)
		}
	}
	return territory, floods, true
}

// touchesBall reports whether the square entered at a ply was next to a ball.
func (c *Cursor) touchesBall(ply int) bool {
	free, safe := c.job.set(ply, freeCells), c.job.set(ply, safeCells)
	balls := func(y int) uint64 { return c.row(free, y) &^ c.row(safe, y) }
	at := c.job.path[MaxPlayers+ply].cell()
	here := balls(at.Y)
	return (balls(at.Y-1)|balls(at.Y+1)|here<<1|here>>1)>>uint(at.X)&1 != 0
}

// mayStop reports whether the mover of a ply, on the side that roams, may be shut in.
//
// A roamer is shut in on a head whose neighbours are all blocked, in other balls,
// or on its own trail. That trail passes a neighbour at most at every other move.
// Among ghosts, any unsafe neighbour may be on a trail.
func (c *Cursor) mayStop(ply int) bool {
	if !c.roams(ply) {
		return c.SafeExits(ply) == 0
	}
	c.update(ply)
	moves := c.openMoves(ply)
	if moves/2 >= 4 {
		return true
	}
	heads, safe := c.job.set(ply+1-c.job.seats, headCells), c.job.set(ply, safeCells)
	middle := c.Head(ply).cell().Y
	y := max(middle-moves, 0)
	below, here := c.row(safe, y-1), c.row(safe, y)
	for ; y <= min(middle+moves, c.height-1); y++ {
		above := c.row(safe, y+1)
		inside := c.row(heads, y) &^ (below | above | here<<1 | here>>1)
		if inside != 0 && (c.plies[ply].ghosts != 0 || inside&^c.withMoreExits(ply, y, moves/2) != 0) {
			return true
		}
		below, here = here, above
	}
	return false
}

// withMoreExits returns the cells of a row with more than n neighbours, from 0 to 3,
// that are free and in no ball but that of the mover of a ply.
func (c *Cursor) withMoreExits(ply, y, n int) uint64 {
	free, seats := c.job.set(ply, freeCells), c.job.seats
	down, row, up := c.row(free, y-1), c.row(free, y), c.row(free, y+1)
	// A roamer can step to and fro, so its last two sets of heads cover its trail.
	for at := max(ply-2*seats+1, 0); at < ply; at++ {
		if at != ply-seats && c.isOpen(at) {
			heads := c.job.set(at+1, headCells)
			down &^= c.row(heads, y-1)
			row &^= c.row(heads, y)
			up &^= c.row(heads, y+1)
		}
	}
	left, right := row<<1, row>>1
	switch n {
	case 0:
		return down | up | left | right
	case 1:
		return down&up | left&right | (down|up)&(left|right)
	case 2:
		return down&up&(left|right) | left&right&(down|up)
	}
	return down & up & left & right
}

// row returns one row of a packed set, which is empty off the grid.
func (c *Cursor) row(set []uint64, y int) uint64 {
	if uint(y) >= uint(c.height) {
		return 0
	}
	at := c.rows[y%MaxSide]
	return set[at.word] >> (at.shift % 64) & c.lane
}
