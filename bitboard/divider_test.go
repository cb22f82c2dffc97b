package bitboard

import (
	"math/rand/v2"
	"testing"
)

// distances is a plain breadth-first search from the heads of some players.
func distances(p *Position, players uint32) map[Cell]int {
	var queue []Cell
	found := map[Cell]int{}
	for player := range p.setup.Order {
		if players>>player&1 != 0 {
			queue = append(queue, p.Head(player))
		}
	}
	for ; len(queue) > 0; queue = queue[1:] {
		for m := range Out {
			if to := queue[0].Step(m); p.free.Has(to) && found[to] == 0 {
				found[to], queue = found[queue[0]]+1, append(queue, to)
			}
		}
	}
	return found
}

func TestDividerFindsTheNearest(t *testing.T) {
	var dividers []*Divider
	for _, k := range Kernels() {
		d, _ := NewDivider(k)
		dividers = append(dividers, d)
	}
	r := rand.New(rand.NewPCG(9, 9))
	for range 300 {
		p := randomMiddle(r, edgeSides, 5)
		player, rivals := p.Mover(), r.Uint32()
		sides := [2]map[Cell]int{distances(p, 1<<player), distances(p, rivals&p.alive&^(1<<player))}
		var want [2]Set
		for side := range want {
			for c, steps := range sides[side] {
				if other := sides[1-side][c]; other == 0 || steps <= other {
					want[side].toggle(c)
				}
			}
		}
		for _, d := range dividers {
			var got [2]Set
			if d.Divide(p, player, rivals, &got[0], &got[1]); got != want {
				t.Fatalf("%v: %+v after %v, rivals %b: wrong cells", d.kernel, p.Setup(), p.Line(), rivals)
			}
		}
	}
}
