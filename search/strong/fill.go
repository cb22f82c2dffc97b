package strong

import (
	"cmp"
	"slices"

	"github.com/tron/tron/bitboard"
)

// A plan is the longest path that a player has found through a region that it has
// to itself. It is kept from turn to turn, and only ever replaced by a longer one.
type plan struct {
	head    bitboard.Cell
	region  bitboard.Set
	path    bitboard.Line
	longest bool // there is no longer one
	width   int  // of the widest beam that has been finished
	restFor int  // turns before the next try, after one that was too dear
}

// widestBeam bounds the memory of a beam search, to about 20 MiB on 64x64.
const widestBeam = 1024

// improve lengthens the plan with ever wider beams, up to the given width.
func (p *plan) improve(b *beam, widest int) {
	if p.restFor--; p.restFor > 0 && len(p.path) > 0 {
		return
	}
	for width := min(max(2*p.width, 1), widest); !p.longest; width *= 2 {
		if width > widest || b.halted {
			p.restFor = len(p.path) / 8
			return
		}
		path, whole := b.search(p.head, &p.region, width, len(p.path))
		if len(path) > len(p.path) {
			p.path = path
		}
		if !b.halted {
			p.longest, p.width = whole, width
		}
	}
}

// follow brings the plan to a player's next turn, or starts a new one.
func (p *plan) follow(head bitboard.Cell, region *bitboard.Set) {
	holds := len(p.path) > 1 && p.head.Step(p.path[0]) == head
	for y, cells := range region {
		holds = holds && cells&^p.region[y] == 0 // a trail that vanishes brings new cells
	}
	for i, at := 1, head; holds && i < len(p.path); i++ {
		at = at.Step(p.path[i])
		holds = region.Has(at)
	}
	if holds {
		p.path = p.path[1:]
	} else {
		*p = plan{}
	}
	p.head, p.region = head, *region
}

// A beam searches for a long path. It takes all its walks a step further, and
// keeps those with the most steps still possible, and then the most open space.
type beam struct {
	*clock
	chambers *chambers
	height   int
	walks    [2][]walk
	cells    [2][]uint64 // the rows of each walk
	steps    []step
}

type walk struct {
	head  bitboard.Cell
	worth int
	hash  uint64
	cells []uint64 // that it can still reach
	last  step
}

type step struct {
	before int32 // in beam.steps, or -1
	move   bitboard.Move
}

// stepWorth is more than all the edges and legacies of a region are worth.
const stepWorth = 1 << 18

// search returns a path of more than known steps, if it finds one. Whole says that
// no path is longer than both.
func (b *beam) search(head bitboard.Cell, region *bitboard.Set, width, known int) (path bitboard.Line, whole bool) {
	b.chambers.rates, b.steps = rates{step: stepWorth, edge: 1, legacy: 10}, b.steps[:0]
	walks := []walk{{head: head, cells: region[:b.height]}}
	dropped, first := 0, -1 // the most that a dropped walk might have reached, and the step of walks[0]
	for length := 1; ; length++ {
		next := b.extend(walks, first, length%2, known-length)
		if len(next) == 0 || b.halted {
			break
		}
		slices.SortFunc(next, func(a, b walk) int { return cmp.Or(b.worth-a.worth, cmp.Compare(a.hash, b.hash)) })
		if walks = slices.CompactFunc(next, func(a, b walk) bool { return a.hash == b.hash }); len(walks) > width {
			dropped, walks = max(dropped, length+walks[width].worth/stepWorth), walks[:width]
		}
		first = len(b.steps)
		for _, w := range walks {
			b.steps = append(b.steps, w.last)
		}
	}
	for i := int32(first); i >= 0; i = b.steps[i].before {
		path = append(path, b.steps[i].move)
	}
	slices.Reverse(path)
	return path, dropped <= max(len(path), known)
}

// extend returns the walks one step on, of those that may go more than need further.
// It writes them to one of the beam's two buffers.
func (b *beam) extend(walks []walk, first, buffer, need int) []walk {
	next, cells := b.walks[buffer][:0], slices.Grow(b.cells[buffer][:0], 4*len(walks)*b.height)
	rows := b.chambers.rows[1 : b.height+1]
	for i, from := range walks {
		for m := range bitboard.Out {
			to := from.head.Step(m)
			if uint(to.Y) >= uint(b.height) || from.cells[to.Y]>>uint(to.X)&1 == 0 || b.tick() {
				continue
			}
			for y := range rows {
				rows[y].cells, rows[y].front = from.cells[y], 0
			}
			w := walk{head: to, worth: b.chambers.worth(to, b.height), hash: uint64(to.Y<<8 | to.X), last: step{int32(first + i), m}}
			if w.worth/stepWorth <= need {
				continue
			}
			rows[to.Y].cells &^= 1 << uint(to.X)
			for y := range rows {
				cells = append(cells, rows[y].cells&^rows[y].unseen)
				w.hash = (w.hash*0x9e3779b97f4a7c15 ^ w.hash>>29 ^ cells[len(cells)-1]) * 0xbf58476d1ce4e5b9
			}
			w.cells = cells[len(cells)-b.height:]
			next = append(next, w)
		}
	}
	b.walks[buffer], b.cells[buffer] = next, cells
	return next
}
