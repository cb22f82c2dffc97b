package strong

import (
	"cmp"
	"slices"

	"github.com/tron/tron/bitboard"
	"github.com/tron/tron/search/strong/internal/chambers"
)

// A beam searches for a long path. It takes all its walks a step further, and
// keeps those with the most steps still possible, and then the most open space.
type beam struct {
	*clock
	territory chambers.Territory
	height    int
	exits     []exit
	walks     [2][]walk
	cells     [2][]uint64 // the rows of each walk
	steps     []step
}

type walk struct {
	head   bitboard.Cell
	bound  int // on the steps that it can still take
	earned int // by keeping the way to exits open
	worth  int
	hash   uint64
	cells  []uint64 // that it can still reach
	last   step
}

type step struct {
	before int32 // in beam.steps, or -1
	move   bitboard.Move
}

// stepWorth is more than all the edges and exits of a region are worth.
const stepWorth = 1 << 18

// search returns the path of the greatest merit that it finds. It gives up on walks that cannot
// get longer than known steps. Dropped is an upper bound on the length of any walk that did not
// fit into the beam.
func (b *beam) search(head bitboard.Cell, region *bitboard.Set, width, known int) (path bitboard.Line, merit, dropped int) {
	b.territory.Rates, b.steps = chambers.Rates{Step: stepWorth, Edge: 1, Exit: 10}, b.steps[:0]
	walks := []walk{{head: head, cells: region[:b.height]}}
	first, best := -1, -1 // the steps of walks[0], and of the best so far
	for length := 1; ; length++ {
		next := b.extend(walks, first, length, known)
		if len(next) == 0 || b.halted {
			break
		}
		slices.SortFunc(next, func(a, b walk) int { return cmp.Or(cmp.Compare(b.worth, a.worth), cmp.Compare(a.hash, b.hash)) })
		if walks = slices.CompactFunc(next, func(a, b walk) bool { return a.hash == b.hash }); len(walks) > width {
			for _, w := range walks[width:] {
				dropped = max(dropped, length+w.bound)
			}
			walks = walks[:width]
		}
		first = len(b.steps)
		for _, w := range walks {
			if length*stepWorth+w.earned > merit {
				best, merit = len(b.steps), length*stepWorth+w.earned
			}
			b.steps = append(b.steps, w.last)
		}
	}
	for i := int32(best); i >= 0; i = b.steps[i].before {
		path = append(path, b.steps[i].move)
	}
	slices.Reverse(path)
	return path, merit, dropped
}

// extend takes each walk one step further, to the given length, and keeps those that can still
// get longer than known. It writes to the beam's two buffers in turn.
func (b *beam) extend(walks []walk, first, length, known int) []walk {
	buffer := length % 2
	next, cells := b.walks[buffer][:0], slices.Grow(b.cells[buffer][:0], 4*len(walks)*b.height)
	rows := b.territory.Rows[1 : b.height+1]
	for i, from := range walks {
		for m := range bitboard.Out {
			to := from.head.Step(m)
			if uint(to.Y) >= uint(b.height) || from.cells[to.Y]>>uint(to.X)&1 == 0 || b.tick() {
				continue
			}
			for y := range rows {
				rows[y].Cells, rows[y].Front = from.cells[y], 0
			}
			w := walk{head: to, worth: b.territory.Worth(to, b.height), hash: uint64(to.Y<<8 | to.X), last: step{int32(first + i), m}}
			if w.bound = w.worth / stepWorth; length+w.bound <= known {
				continue
			}
			rows[to.Y].Cells &^= 1 << uint(to.X)
			for y := range rows {
				cells = append(cells, rows[y].Cells&^rows[y].Unseen)
				w.hash = (w.hash*0x9e3779b97f4a7c15 ^ w.hash>>29 ^ cells[len(cells)-1]) * 0xbf58476d1ce4e5b9
			}
			w.cells = cells[len(cells)-b.height:]
			w.earned = from.earned
			for _, e := range b.exits {
				if length <= e.opens && e.touches(w.cells) {
					w.earned += e.worth / e.opens
					w.worth += e.worth / e.opens * (e.opens - length) // if it goes on so
				}
			}
			w.worth += w.earned
			next = append(next, w)
		}
	}
	b.walks[buffer], b.cells[buffer] = next, cells
	return next
}
