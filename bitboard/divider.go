package bitboard

// Divider finds the cells that one player gets to before its rivals do, on a
// kernel. It is made for inner loops: it allocates only for a grid of a new size.
// One Divider serves one goroutine.
type Divider struct {
	kernel        Kernel
	packing       packing
	width, height int
	rows          [MaxSide]row
	course        course
}

// NewDivider returns a divider that floods on the given kernel, or an error if
// this CPU lacks it.
func NewDivider(k Kernel) (*Divider, error) {
	k, err := k.Resolve()
	if err != nil {
		return nil, err
	}
	return &Divider{kernel: k}, nil
}

// Divide sets ours to the free cells that a player's head is at least as near to
// as any rival's, and theirs to those that a rival's is at least as near to. So
// ties are in both. Rivals has a bit for each player; the eliminated do not count.
// Rows above the grid are left as they were.
func (d *Divider) Divide(p *Position, player int, rivals uint32, ours, theirs *Set) {
	if d.width != p.setup.Width || d.height != p.setup.Height {
		d.setGrid(p.setup.Width, p.setup.Height)
	}
	c, rows := &d.course, d.rows[:d.height]
	clear(c.sets)
	for y, at := range rows {
		c.sets[at.word] |= p.free[y] << (at.shift % 64)
	}
	for other, head := range p.heads[:len(p.setup.Order)] {
		at := rows[head.Y]
		if cell := uint64(1) << (uint(head.X) + uint(at.shift)); other == player {
			c.set(ourFront)[at.word] |= cell
		} else if (rivals&p.alive)>>uint(other)&1 != 0 {
			c.set(theirFront)[at.word] |= cell
		}
	}
	d.packing.race(c)
	a, b := c.set(ourCells), c.set(theirCells)
	for y, at := range rows {
		ours[y], theirs[y] = a[at.word]>>(at.shift%64)&p.free[y], b[at.word]>>(at.shift%64)&p.free[y]
	}
}

func (d *Divider) setGrid(width, height int) {
	d.width, d.height = width, height
	d.packing = packingFor(d.kernel, width, height)
	words := d.packing.words()
	d.course = course{sizedSets(nil, courseSets*words), words, wordLayout(d.packing.laneBits)}
	for y := range height {
		d.rows[y].word, d.rows[y].shift = uint8(d.packing.bit(y)/64), uint8(d.packing.bit(y)%64)
	}
}

// A course is all that a race function reads and writes. Each of them lets two
// fronts grow into the cells that are left, a step at a time and both at once,
// until both are empty, and adds what each takes to its cells.
type course struct {
	sets   []uint64 // packed, in the order below, which the assembly relies on
	words  int
	layout layout
}

const (
	cellsLeft = iota
	ourFront
	theirFront
	ourCells
	theirCells
	cellsLeftToThem // only raceWords needs it
	courseSets
)

func (c *course) set(i int) []uint64 { return c.sets[i*c.words:][:c.words] }

// raceWords is the race function for any grid, with words for vectors.
func raceWords(c *course) {
	left, leftToThem := c.set(cellsLeft), c.set(cellsLeftToThem)
	copy(leftToThem, left)
	for growing := true; growing; {
		growing = c.layout.advance(c.set(ourFront), left, c.set(ourCells))
		growing = c.layout.advance(c.set(theirFront), leftToThem, c.set(theirCells)) || growing
		for i, word := range leftToThem {
			left[i] &= word
			leftToThem[i] = left[i]
		}
	}
}

// raceWord is the race function for grids of up to 8x8, one word to a set.
func raceWord(c *course) {
	s := (*[courseSets]uint64)(c.sets)
	left, a, b := s[cellsLeft], s[ourFront], s[theirFront]
	for a|b != 0 {
		a, b = growWord(a)&left, growWord(b)&left
		left &^= a | b
		s[ourCells] |= a
		s[theirCells] |= b
	}
}
