package strong

import (
	"math/bits"

	"github.com/tron/tron/bitboard"
)

// Under CodinGame's rules an eliminated player's trail vanishes, and its room goes
// to the neighbours that can still get there. With three or four players that
// decides more games than the first division of the grid does.
type estates struct {
	trails  [4]rows // as at the root
	lengths [4]int
	lands   [4]rows // the territories of the position in hand
	lives   [4]int  // and their worth
}

// rows is a set of cells with row y at y+1, between empty ones.
type rows [bitboard.MaxSide + 2]uint64

func (r *rows) beside(y int) uint64 { return r[y]<<1 | r[y]>>1 | r[y-1] | r[y+1] }

func (e *estates) reset(p *bitboard.Position) {
	*e = estates{}
	var heads [4]bitboard.Cell
	lay := func(player int, c bitboard.Cell) {
		heads[player] = c
		e.trails[player][c.Y+1] |= 1 << c.X
		e.lengths[player]++
	}
	for player, start := range p.Setup().Starts {
		lay(player, start)
	}
	for i := range p.Turns() {
		player, m := p.Turn(i)
		lay(player, heads[player].Step(m))
	}
}

// markLegacies marks the cells beside the trails that will probably vanish while
// the mover lives. It pays to keep those for last.
func (j *judge) markLegacies(p *bitboard.Position) {
	c := &j.chambers[0]
	c.rates = rates{step: 1, rush: 100}
	own := j.worthOf(p, p.Mover())
	for player := range j.players {
		if player == p.Mover() || !p.Alive(player) {
			continue
		}
		if steps, trail := j.worthOf(p, player), &j.estates.trails[player]; steps*j.Outlive < own*100 {
			j.exits = append(j.exits, exit{trail, steps + 1, j.Exit * stepWorth})
			for y := 1; y <= j.height; y++ {
				c.rows[y].legacy |= trail.beside(y)
			}
		}
	}
}

// An exit is where a trail will vanish beside the mover's region.
type exit struct {
	cells *rows // of the trail
	opens int   // in so many of the mover's steps, probably
	worth int   // of keeping a way there until then
}

func (e exit) touches(region []uint64) bool {
	for y, cells := range region {
		if cells&e.cells.beside(y+1) != 0 {
			return true
		}
	}
	return false
}

// note keeps the territory that the chambers have just rated.
func (e *estates) note(player, worth int, c *chambers, height int) {
	e.lives[player] = worth
	for y := 1; y <= height; y++ {
		e.lands[player][y] = c.rows[y].cells
	}
}

// outlasting returns by how much we outlast the best of the others, if they all
// run out of room in turn and their neighbours inherit it.
func (j *judge) outlasting(p *bitboard.Position) int {
	var sizes [4]int
	var heirs [4]uint8 // of each player, a bit each
	var alive uint8
	e, us := &j.estates, bits.TrailingZeros32(j.ours)
	for player := range j.players {
		if p.Alive(player) {
			alive |= 1 << player
			sizes[player], heirs[player] = e.lives[player]+(j.Cell+j.Step+2*j.Edge)*e.lengths[player], e.neighbours(player, j.height)
		}
	}
	for bits.OnesCount8(alive) > 2 {
		first := e.pick(alive, -1)
		if first == us {
			break
		}
		alive &^= 1 << first
		among := heirs[first] & alive
		for rest := among; rest != 0; rest &= rest - 1 {
			heir, share := bits.TrailingZeros8(rest), sizes[first]*j.Inherit/100/bits.OnesCount8(among)
			e.lives[heir], sizes[heir] = e.lives[heir]+share, sizes[heir]+share
		}
		for player := range heirs {
			if heirs[player]>>first&1 != 0 {
				heirs[player] |= among
			}
		}
	}
	if others := alive &^ (1 << us); others != 0 {
		return e.lives[us] - e.lives[e.pick(others, 1)]
	}
	return e.lives[us]
}

// neighbours returns the players whose territory touches one's trail or territory.
func (e *estates) neighbours(player, height int) (players uint8) {
	var touched [4]uint64
	for y := 1; y <= height; y++ {
		border := e.lands[player].beside(y) | e.trails[player].beside(y)
		for other := range touched {
			touched[other] |= border & e.lands[other][y]
		}
	}
	for other, cells := range touched {
		if cells != 0 {
			players |= 1 << other
		}
	}
	return players
}

// pick returns the one of some players with the longest life, or with sign -1 the shortest.
func (e *estates) pick(players uint8, sign int) (picked int) {
	picked = bits.TrailingZeros8(players)
	for ; players != 0; players &= players - 1 {
		if player := bits.TrailingZeros8(players); sign*e.lives[player] > sign*e.lives[picked] {
			picked = player
		}
	}
	return picked
}
