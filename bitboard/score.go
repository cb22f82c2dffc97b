package bitboard

// Territory returns our coalition's territory before the move of a ply.
func (c *Cursor) Territory(ply int) int {
	s := c.script(ply, 0)
	if s.count == 0 {
		c.seating.writeTerritory(c.blank(s), int(c.seats[ply]))
	}
	return c.flood(s, ply, ply)
}

// Reach returns the number of free cells that our coalition has a path to
// before the move of a ply. Its territory is never larger from there on.
func (c *Cursor) Reach(ply int) int {
	s := c.script(ply, 2*c.seating.count)
	if s.count == 0 {
		c.seating.writeReach(c.blank(s), int(c.seats[ply]))
	}
	return c.flood(s, ply, ply)
}

// script returns the place of a script for the mover of a ply. With n seats, kind
// 0 is its territory and kind 2n its reach. Those between are depths to roam, and
// those above are the same for roamers that cannot be shut in.
// Scripts are written on first use, since a short search needs few of them.
func (c *Cursor) script(ply, kind int) *script {
	return &c.scripts[kind*c.seating.count+int(c.seats[ply])]
}

// blank notes that s is about to be written, for the next seating to wipe.
func (c *Cursor) blank(s *script) *script {
	c.written = append(c.written, s)
	return s
}

func (c *Cursor) flood(s *script, base, end int) int {
	j := &c.job
	j.script, j.base, j.end = s, base, end
	count := c.packing.flood(j)
	j.valid = end
	return count
}
