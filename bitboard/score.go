package bitboard

// Scoring says what a [Cursor] counts.
type Scoring struct {
	Coalition int  // whose territory it is
	Margin    bool // take off the territory of all the others
}

// Score returns our score before the move of a ply. After [Cursor.Roam] or
// [Cursor.Glide] it is a bound instead: the best that the side that roams can have.
func (c *Cursor) Score(ply int) int {
	now := &c.plies[ply]
	if now.script == nil {
		now.script = c.script(ply)
	}
	count := c.flood(now.script, ply)
	if c.job.whole {
		return c.margin(ply, count)
	}
	if c.job.weRoam { // Our trails were counted, but they are nobody's territory.
		return max(count-int(now.moves), 0)
	}
	return count
}

// ScoreAfter is [Cursor.Enter], [Cursor.Score] of the next ply and [Cursor.Leave] in one.
func (c *Cursor) ScoreAfter(ply int, s Square) int {
	c.record(ply, s)
	return c.Score(ply + 1)
}

// Each seat has a script for both of its phases. It has them for either side of
// seat 0, since a game's searches take turns between the sides.
const scriptsPerSeat = 4

// script returns the script for a ply. Scripts are written on first use, since a
// short search needs few of them.
func (c *Cursor) script(ply int) *script {
	phase := int(c.plies[ply].phase)
	s := &c.scripts[2*phase+int(c.seating.ours&1)]
	if s.seating != c.seating {
		c.seating.write(s, phase)
	}
	return s
}

func (c *Cursor) flood(s *script, ply int) int {
	j := &c.job
	j.script, j.end = s, ply
	count := c.packing.flood(j)
	j.valid = max(j.valid, ply)
	return count
}

// update brings the frames up to date as far as a ply.
func (c *Cursor) update(ply int) {
	if c.job.valid < ply {
		c.flood(nil, ply)
	}
}
