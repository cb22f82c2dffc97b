package strong

import "github.com/tron/tron/bitboard"

// A plan is the longest path that a player has found through a region that it has
// to itself. It is kept from turn to turn, and only ever replaced by a longer one.
type plan struct {
	head    bitboard.Cell
	region  bitboard.Set
	path    bitboard.Line
	longest bool // there is no longer one
	width   int  // of the widest beam that has been finished
	restFor int  // turns before the next try, after one that was too slow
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
		path, _, dropped := b.search(p.head, &p.region, width, len(p.path))
		if len(path) > len(p.path) {
			p.path = path
		}
		if !b.halted {
			p.longest, p.width = dropped <= len(p.path), width
		}
	}
}

// renew replaces the plan with the best that ever wider beams find. It is for
// regions that will open up, where the best path changes from turn to turn.
func (p *plan) renew(b *beam, head bitboard.Cell, region *bitboard.Set, widest int) {
	*p = plan{head: head} // without its region, it is never followed
	most := -1
	for width := 1; width <= widest && !b.halted; width *= 2 {
		path, merit, dropped := b.search(head, region, width, 0)
		if merit > most {
			p.path, most = path, merit
		}
		if dropped == 0 {
			return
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
