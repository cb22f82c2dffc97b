package solve

// A region falls into chambers at its cut cells, and a path that passes one
// never comes back. So a path fills one chain of chambers at most, each as far
// as its checkerboard allows. One depth-first search finds them (Hopcroft and
// Tarjan's, for the blocks of a graph).
type chambers struct {
	grid  []gridCell // by index
	order []int16    // 0 outside the region, unseen within it, and then when it was reached
	cells []int16    // the region
	clock int16
}

const unseen = -1

type gridCell struct {
	next   [4]int16 // a step off the frame stays on the cell
	colour uint8
}

func newGrid[S set[S]]() []gridCell {
	var s S
	side := s.side()
	grid := make([]gridCell, s.index(side-1, side-1)+1)
	for y := range side {
		for x := range side {
			at := func(x, y int) int16 { return int16(s.index(min(max(x, 0), side-1), min(max(y, 0), side-1))) }
			grid[at(x, y)] = gridCell{[4]int16{at(x, y+1), at(x+1, y), at(x, y-1), at(x-1, y)}, uint8(x+y) % 2}
		}
	}
	return grid
}

// A chamber holds the counts for as much of a chamber as the search has seen, by the colour of the cells.
type chamber struct {
	cells  [2]int16
	beyond [2]int16 // the longest way on from a cut cell
}

// bound returns the most steps that a path from start can take in c.cells.
func (c *chambers) bound(start int) int {
	for _, i := range c.cells {
		c.order[i] = unseen
	}
	c.clock = 0
	_, top := c.visit(int16(start))
	for _, i := range c.cells {
		c.order[i] = 0
	}
	c.order[start] = 0
	return int(top.beyond[c.grid[start].colour])
}

// visit returns the earliest cell that at's subtree has a step to, and the part
// of the subtree that is in one chamber with at's parent.
func (c *chambers) visit(at int16) (earliest int16, part chamber) {
	c.clock++
	own, cell := c.clock, &c.grid[at]
	c.order[at], earliest = own, own
	same, other := cell.colour%2, (cell.colour+1)%2
	part.cells[same] = 1
	for _, next := range cell.next {
		if order := c.order[next]; order > 0 {
			earliest = min(earliest, order)
		} else if order == unseen {
			reached, below := c.visit(next)
			if reached >= own { // a whole chamber, and at is its only door
				part.beyond[same] = max(part.beyond[same], below.longest(same, other))
				continue
			}
			earliest = min(earliest, reached)
			for colour := range 2 {
				part.cells[colour] += below.cells[colour]
				part.beyond[colour] = max(part.beyond[colour], below.beyond[colour])
			}
		}
	}
	return earliest, part
}

// longest bounds a path that enters a whole chamber from a door of colour same.
// It leaves after an even number of steps by a cut cell of that colour, or after
// an odd number by one of the other.
func (c chamber) longest(same, other uint8) int16 {
	a, b := c.cells[other], c.cells[same]
	return max(2*min(a, b)+c.beyond[same], 2*min(a, b+1)-1+c.beyond[other])
}
