package census

import "github.com/tron/tron/bitboard"

// shutsIn reports whether player 0, moving first, can wall all others into less
// room than its own by walking straight ahead, whatever they do.
func shutsIn(p *bitboard.Position) bool {
	for m := range bitboard.Out {
		free, head := p.Free(), p.Head(0)
		var others bitboard.Set // wherever they can have been by now
		for player := 1; player < len(p.Setup().Order); player++ {
			add(&others, p.Head(player))
		}
		theirStarts := others
		for steps := 0; ; steps++ {
			var own bitboard.Set
			add(&own, head)
			ours, theirs := reach(own, &free), reach(theirStarts, &free)
			for y := range ours {
				ours[y] &^= theirs[y]
			}
			if steps+ours.Count() > theirs.Count() {
				return true
			}
			if head = head.Step(m); !free.Has(head) || others.Has(head) {
				break
			}
			free[head.Y] &^= 1 << head.X
			widen(&others, &free)
		}
	}
	return false
}

func add(s *bitboard.Set, c bitboard.Cell) { s[c.Y] |= 1 << c.X }

// widen adds the free neighbours to a set.
func widen(s, free *bitboard.Set) {
	was := *s
	for y, row := range was {
		s[y] |= (row<<1 | row>>1 | was[max(y-1, 0)] | was[min(y+1, len(was)-1)]) & free[y]
	}
}

// reach returns the free cells that some heads have a path to.
func reach(heads bitboard.Set, free *bitboard.Set) bitboard.Set {
	for was := (bitboard.Set{}); heads != was; widen(&heads, free) {
		was = heads
	}
	for y := range heads {
		heads[y] &= free[y]
	}
	return heads
}
