// Package chambers estimates how much of a territory one path can fill.
//
// A region falls into chambers at its articulation points, and a path that passes one
// never comes back. So a player fills one chain of chambers at most, each as far as its
// checkerboard allows.
//
// One depth-first search finds the best chain (Hopcroft and Tarjan's, for the
// blocks of a graph). Its nodes are not cells but runs along a row: only a door,
// a cell whose neighbours are not joined right round it, can be an articulation point,
// and the doors of a whole row take a few operations to find.
package chambers

import (
	"math/bits"

	"github.com/tron/tron/bitboard"
)

// A Territory is one player's cells, and the room to search them.
type Territory struct {
	Rates
	Rows  [bitboard.MaxSide + 2]Row                     // row y is at y+1, between empty ones
	order [bitboard.MaxSide + 2][bitboard.MaxSide]int16 // when a run was reached, at its first cell
	clock int16
}

// Rates say what the parts of a chamber are worth.
type Rates struct {
	Cell, Step, Edge int
	Exit             int // the edges that a cell beside a vanishing trail counts for
	Rush             int // percent that a chamber keeps if the player must hurry through it to the front
}

// A Row is one row of a territory, a bit for each cell.
type Row struct {
	Cells uint64
	Front uint64 // cells that a rival's territory touches
	Exits uint64 // cells beside a trail that will soon vanish

	// The search sets these.
	Doors        uint64
	Unseen       uint64 // cells out of reach
	starts, ends uint64 // of the runs; a door is a run of its own
}

// A chamber holds the counts for as much of a chamber as the search has seen.
type chamber struct {
	cells  [2]int // by colour
	edges  int
	front  uint64 // not 0 if it touches one
	beyond [2]int // the best chain from a cut cell of each colour, of those that keep from the front
	urgent int    // the best of the chains that lead to a front
}

const evenColumns = 0x5555555555555555

// Claim sets the cells and the front to those of a player's territory, with or
// without the ties. It reports whether that touches, or ties with, anyone else's.
func (t *Territory) Claim(own, others *bitboard.Set, ties bool, height int) (contested bool) {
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
		r := &t.Rows[y+1]
		r.Cells, r.Front = cells&(keep|^here), cells&(here|here<<1|here>>1|below|above)
		touched, below, here = touched|r.Front, here, above
	}
	return touched != 0
}

// Frontier returns the number of cells at the front.
func (t *Territory) Frontier(height int) (cells int) {
	for y := range t.Rows[:height] {
		cells += bits.OnesCount64(t.Rows[y+1].Front)
	}
	return cells
}

// Worth returns the worth of the best chain from head. The caller has set the
// cells and the front of the rows.
func (t *Territory) Worth(head bitboard.Cell, height int) int {
	safe, urgent := t.Chains(head, height)
	return max(safe, urgent)
}

// Chains is Worth, for the best chain that keeps from the front and the best that leads to it.
func (t *Territory) Chains(head bitboard.Cell, height int) (safe, urgent int) {
	y, at := head.Y+1, uint64(1)<<uint(head.X)
	t.Rows[y].Cells |= at
	t.Rows[height+1].Cells = 0
	for y := 1; y <= height; y++ {
		r := &t.Rows[y]
		r.Unseen = r.Cells
		r.split(doors(t.Rows[y-1].Cells, r.Cells, t.Rows[y+1].Cells))
	}
	t.Rows[y].split(t.Rows[y].Doors | at)
	t.clock = 0
	var top chamber
	t.visit(y, at, &top)
	return max(top.beyond[0], top.beyond[1]), top.urgent
}

// doors returns the cells of a row round which the free cells form two arcs or more.
func doors(below, here, above uint64) uint64 {
	left, right := here<<1, here>>1
	a, b := above&^(above>>1&right), right&^(below>>1&below) // each marks the clockwise end of an arc
	c, d := below&^(below<<1&left), left&^(above<<1&above)
	return here & (a&b | c&d | (a|b)&(c|d))
}

func (r *Row) split(doors uint64) {
	plain := r.Cells &^ doors
	r.Doors, r.starts, r.ends = doors, doors|plain&^(plain<<1), doors|plain&^(plain>>1)
}

// run returns the run that holds a cell, and its first column.
func (r *Row) run(cell uint64) (run uint64, first uint) {
	first = uint(bits.Len64(r.starts&(cell<<1-1))-1) % 64
	ends := r.ends & -cell
	return (ends&-ends)<<1 - 1<<first, first
}

// visit adds a run to a chamber, with as much of its subtree as belongs there.
// It returns the earliest run that the subtree has a step to.
func (t *Territory) visit(y int, run uint64, into *chamber) int16 {
	t.clock++
	here, own := &t.Rows[y], t.clock
	t.order[y][uint(bits.TrailingZeros64(run))%64] = own
	here.Unseen &^= run
	cells, odd := bits.OnesCount64(run), bits.OnesCount64(run&(evenColumns<<(uint(y)%2)))
	into.cells[0] += cells - odd
	into.cells[1] += odd
	into.edges += cells - 1 + bits.OnesCount64(run&t.Rows[y-1].Cells) + t.Exit*bits.OnesCount64(run&here.Exits)
	into.front |= run & here.Front
	if run>>1&^run&here.Cells != 0 {
		into.edges++
	}

	earliest, isDoor := own, run&here.Doors != 0
	var below chamber
	for y, last := y-1, y+1; y <= last; y++ {
		r, near := &t.Rows[y], run
		if r == here {
			near = (run<<1 | run>>1) &^ run
		}
		for near &= r.Cells; near != 0; {
			next, first := r.run(near & -near)
			near &^= next
			switch {
			case next&r.Unseen == 0:
				earliest = min(earliest, t.order[y][first%64])
			case !isDoor:
				earliest = min(earliest, t.visit(y, next, into))
			default:
				below = chamber{}
				if reached := t.visit(y, next, &below); reached < own {
					earliest = min(earliest, reached)
					into.join(&below)
				} else {
					t.close(&below, odd%2, into)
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
func (t *Territory) close(whole *chamber, colour int, before *chamber) {
	same, other := whole.cells[colour&1], whole.cells[^colour&1]
	room := t.Cell*(same+other) + t.Edge*whole.edges
	chain := room + max(t.Step*2*min(other, same)+whole.beyond[colour&1], t.Step*(2*min(other, same+1)-1)+whole.beyond[^colour&1])
	if whole.front != 0 {
		before.urgent = max(before.urgent, chain)
	} else {
		before.beyond[colour&1] = max(before.beyond[colour&1], chain)
	}
	if whole.urgent > 0 {
		passed := max((room+t.Step*(same+other))*t.Rush/100, t.Cell+t.Step)
		before.urgent = max(before.urgent, passed+whole.urgent)
	}
}
