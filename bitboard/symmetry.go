package bitboard

// Symmetry is a way to turn or flip a grid onto itself.
type Symmetry struct {
	width, height           int
	flipX, flipY, transpose bool
}

// Symmetries returns those of a grid: eight if it is square and four if not. The
// first changes nothing.
func Symmetries(width, height int) []Symmetry {
	all := make([]Symmetry, 8)
	for i := range all {
		all[i] = Symmetry{width, height, i&1 != 0, i&2 != 0, i&4 != 0}
	}
	if width != height {
		return all[:4]
	}
	return all
}

// Of returns where a cell goes.
func (s Symmetry) Of(c Cell) Cell {
	if s.flipX {
		c.X = s.width - 1 - c.X
	}
	if s.flipY {
		c.Y = s.height - 1 - c.Y
	}
	if s.transpose {
		c.X, c.Y = c.Y, c.X
	}
	return c
}
