package strong

import (
	"math/bits"

	"github.com/tron/tron/bitboard"
)

// A region falls into chambers at its cut cells, and a path that passes one never
// comes back. So a player fills one chain of chambers at most, each as far as its
// checkerboard allows.
//
// One depth-first search finds the best chain (Hopcroft and Tarjan's, for the
// blocks of a graph). Its nodes are not cells but runs along a row: only a door,
// a cell whose neighbours are not joined right round it, can be an articulation point,
// and the doors of a whole row take a few operations to find.
type chambers struct {
	rates
	rows  [bitboard.MaxSide + 2]row                     // row y is at y+1, between empty ones
	order [bitboard.MaxSide + 2][bitboard.MaxSide]int16 // when a run was reached, at its first cell
	clock int16
}

// rates say what the parts of a chamber are worth.
type rates struct {
	cell, step, edge int
	legacy           int // edges that such a cell counts for
	rush             int // percent that a chamber keeps if the player must hurry through it to the front
}

type row struct {
	cells, doors uint64
	starts, ends uint64 // of the runs; a door is a run of its own
	front        uint64 // cells that a rival's territory touches
	legacy       uint64 // see markLegacies
	unseen       uint64
}

// A chamber is the part of one that has been seen so far.
type chamber struct {
	cells  [2]int // by colour
	edges  int
	front  uint64 // not 0 if it touches one
	beyond [2]int // the best chain from a cut cell of each colour, of those that keep from the front
	urgent int    // the best of the chains that lead to a front
}

const evenColumns = 0x5555555555555555

// claim sets the cells and the front to those of a player's territory, with or
// without the ties. It reports whether that touches, or ties with, anyone else's.
func (c *chambers) claim(own, others *bitboard.Set, ties bool, height int) (contested bool) {
	var keep, touched, below uint64
	if ties {
		keep = ^keep
	}
	here := others[0]
	for y, cells := range own[:height] {
		var above uint64
		if y+1 < height {
			above = others[y+1]
		}
		r := &c.rows[y+1]
		r.cells, r.front = cells&(keep|^here), cells&(here|here<<1|here>>1|below|above)
		touched, below, here = touched|r.front, here, above
	}
	return touched != 0
}

// frontier returns the number of cells at the front.
func (c *chambers) frontier(height int) (cells int) {
	for y := range c.rows[:height] {
		cells += bits.OnesCount64(c.rows[y+1].front)
	}
	return cells
}

// most returns what the cells would be worth if one path could fill them all, and
// none were a legacy.
func (c *chambers) most(height int) int {
	cells, edges, below := 0, 2, uint64(0) // a chamber may count two edges to the head
	for y := range c.rows[:height] {
		here := c.rows[y+1].cells
		cells += bits.OnesCount64(here)
		edges += bits.OnesCount64(here&below) + bits.OnesCount64(here&(here>>1))
		below = here
	}
	return (c.cell+c.step)*cells + c.edge*edges
}

// worth returns the worth of the best chain from head. The caller has set the
// cells and the front of the rows. Afterwards, unseen holds the cells out of reach.
func (c *chambers) worth(head bitboard.Cell, height int) int {
	y, at := head.Y+1, uint64(1)<<uint(head.X)
	c.rows[y].cells |= at
	c.rows[height+1].cells = 0
	for y := 1; y <= height; y++ {
		r := &c.rows[y]
		r.unseen = r.cells
		r.split(doors(c.rows[y-1].cells, r.cells, c.rows[y+1].cells))
	}
	c.rows[y].split(c.rows[y].doors | at)
	c.clock = 0
	var top chamber
	c.visit(y, at, &top)
	return max(top.beyond[0], top.beyond[1], top.urgent)
}

// doors returns the cells of a row round which the free cells form two arcs or more.
func doors(below, here, above uint64) uint64 {
	left, right := here<<1, here>>1
	a, b := above&^(above>>1&right), right&^(below>>1&below) // each marks the clockwise end of an arc
	c, d := below&^(below<<1&left), left&^(above<<1&above)
	return here & (a&b | c&d | (a|b)&(c|d))
}

func (r *row) split(doors uint64) {
	plain := r.cells &^ doors
	r.doors, r.starts, r.ends = doors, doors|plain&^(plain<<1), doors|plain&^(plain>>1)
}

// run returns the run that holds a cell, and its first column.
func (r *row) run(cell uint64) (run uint64, first uint) {
	first = uint(bits.Len64(r.starts&(cell<<1-1))-1) % 64
	ends := r.ends & -cell
	return (ends&-ends)<<1 - 1<<first, first
}

// visit adds a run to a chamber, with as much of its subtree as belongs there.
// It returns the earliest run that the subtree has a step to.
func (c *chambers) visit(y int, run uint64, into *chamber) int16 {
	c.clock++
	here, own := &c.rows[y], c.clock
	c.order[y][uint(bits.TrailingZeros64(run))%64] = own
	here.unseen &^= run
	cells, odd := bits.OnesCount64(run), bits.OnesCount64(run&(evenColumns<<(uint(y)%2)))
	into.cells[0] += cells - odd
	into.cells[1] += odd
	into.edges += cells - 1 + bits.OnesCount64(run&c.rows[y-1].cells) + c.legacy*bits.OnesCount64(run&here.legacy)
	into.front |= run & here.front
	if run>>1&^run&here.cells != 0 {
		into.edges++
	}

	earliest, isDoor := own, run&here.doors != 0
	var below chamber
	for y, last := y-1, y+1; y <= last; y++ {
		r, near := &c.rows[y], run
		if r == here {
			near = (run<<1 | run>>1) &^ run
		}
		for near &= r.cells; near != 0; {
			next, first := r.run(near & -near)
			near &^= next
			switch {
			case next&r.unseen == 0:
				earliest = min(earliest, c.order[y][first%64])
			case !isDoor:
				earliest = min(earliest, c.visit(y, next, into))
			default:
				below = chamber{}
				if reached := c.visit(y, next, &below); reached < own {
					earliest = min(earliest, reached)
					into.join(&below)
				} else {
					c.close(&below, odd%2, into)
				}
			}
		}
	}
	return earliest
}

func (c *chamber) join(part *chamber) {
	for colour := range 2 {
		c.cells[colour] += part.cells[colour]
		c.beyond[colour] = max(c.beyond[colour], part.beyond[colour])
	}
	c.edges, c.front, c.urgent = c.edges+part.edges, c.front|part.front, max(c.urgent, part.urgent)
}

// close rates a whole chamber that lies behind a door of some colour. A path
// leaves it after an even number of steps by a cut cell of that colour, or after
// an odd number by one of the other.
func (c *chambers) close(whole *chamber, colour int, before *chamber) {
	same, other := whole.cells[colour&1], whole.cells[^colour&1]
	room := c.cell*(same+other) + c.edge*whole.edges
	chain := room + max(c.step*2*min(other, same)+whole.beyond[colour&1], c.step*(2*min(other, same+1)-1)+whole.beyond[^colour&1])
	if whole.front != 0 {
		before.urgent = max(before.urgent, chain)
	} else {
		before.beyond[colour&1] = max(before.beyond[colour&1], chain)
	}
	if whole.urgent > 0 {
		passed := max((room+c.step*(same+other))*c.rush/100, c.cell+c.step)
		before.urgent = max(before.urgent, passed+whole.urgent)
	}
}
