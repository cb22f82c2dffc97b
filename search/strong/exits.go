package strong

import (
	"github.com/tron/tron/bitboard"
	"github.com/tron/tron/search/strong/internal/chambers"
	"github.com/tron/tron/search/strong/internal/learned"
)

// An exit is where a trail will vanish beside the mover's region, as it does under
// CodinGame's rules when its player is eliminated.
type exit struct {
	trail *learned.Rows
	opens int // in so many of the mover's steps, probably
	worth int // of keeping a way there until then
}

func (e exit) touches(region []uint64) bool {
	for y, cells := range region {
		if cells&e.trail.Beside(y+1) != 0 {
			return true
		}
	}
	return false
}

// findExits tells a beam of the trails that will probably vanish while the mover lives.
// It pays to keep the cells beside those trails for last.
func (j *judge) findExits(p *bitboard.Position, region *bitboard.Set, b *beam) {
	clear(b.territory.Rows[:])
	b.exits = b.exits[:0]
	if !j.vanishing {
		return
	}
	j.territory.Rates = chambers.Rates{Step: 1, Rush: 100}
	own := j.worthOf(p, p.Mover())
	for player := range j.players {
		if player == p.Mover() || !p.Alive(player) {
			continue
		}
		steps := j.worthOf(p, player)
		if steps*j.Outlive >= own*100 {
			continue
		}
		x := exit{&j.evaluator.Trails().Cells[player], steps + 1, j.Exit * stepWorth}
		if x.worth > 0 && x.touches(region[:j.height]) {
			b.exits = append(b.exits, x)
		}
		for y := 1; y <= j.height; y++ {
			b.territory.Rows[y].Exits |= x.trail.Beside(y)
		}
	}
}
