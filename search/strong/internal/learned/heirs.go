package learned

import (
	"math/bits"

	"github.com/tron/tron/bitboard"
	"github.com/tron/tron/search/strong/internal/network"
)

// contacts say who borders on whom in a melee. Players go by their place in the order of moves.
type contacts struct {
	fronts [4][4]int // cells of one's front beside the other's territory
	trails [4][4]int // cells of one's territory beside the other's trail
	ways   [4][4]int // the Manhattan distance from one's head to the nearest of those
}

// describeMelee writes the inputs of three or four players, whose profiles have been measured.
func (e *Evaluator) describeMelee(p *bitboard.Position, profiles []profile) {
	lengths := e.trails.toggleNewSteps(p)
	c := e.findContacts(profiles)
	e.trails.toggleNewSteps(p)

	var rooms, sizes [4]int
	for i := range profiles {
		f := &profiles[i]
		length := lengths[f.player]
		rooms[i], sizes[i] = f.room, f.room+100*length
		f.plain[inTrail] = squash(length, e.board.cells/4+1)
		f.plain[inWait] = ratio(i, 3)
	}
	prospects := c.prospects(len(profiles), rooms, sizes)
	living := uint8(1)<<len(profiles) - 1
	for i := range profiles {
		f, weakest := &profiles[i], poorest(&rooms, living&^(1<<i))
		f.plain[inLeadOverWeakest] = squash(f.room-rooms[weakest], 10_00)
		f.plain[inHeirOfWeakest] = squash(c.trails[i][weakest], 3)
		f.plain[inWayToWeakest] = squash(c.ways[i][weakest], 8)
		f.plain[inProspects] = ratio(prospects[i], 50*e.board.width*e.board.height)
	}
	for i, pair := range network.Pairs(len(profiles)) {
		to, a, b := &e.pairs[i], pair[0], pair[1]
		describePair(to, &e.board, &profiles[a], &profiles[b])
		to[inSharedFront] = squash(c.fronts[a][b]+c.fronts[b][a], 10)
		to[inHeirOfLater] = squash(c.trails[a][b], 5)
		to[inHeirOfEarlier] = squash(c.trails[b][a], 5)
		to[inWayToLater] = squash(c.ways[a][b], 8)
		to[inWayToEarlier] = squash(c.ways[b][a], 8)
		to[inFourLiving] = float32(len(profiles) - 3)
		to[inProspectLead] = squash(prospects[a]-prospects[b], 30_00)
	}
}

func (e *Evaluator) findContacts(profiles []profile) (c contacts) {
	for a := range profiles {
		for b := range profiles {
			if a != b {
				c.trails[a][b], c.ways[a][b] = profiles[a].touch(&e.trails.Cells[profiles[b].player])
				c.fronts[a][b] = profiles[a].frontWith(&profiles[b])
			}
		}
	}
	return c
}

// touch returns the cells of a territory beside a trail, and the distance from the head to the nearest.
func (f *profile) touch(trail *Rows) (cells, nearest int) {
	nearest = 2 * bitboard.MaxSide
	x := uint(f.head.X) % 64
	for y := f.bottom; y < f.top; y++ {
		row := f.land[y] & trail.Beside(y)
		if row == 0 {
			continue
		}
		cells += bits.OnesCount64(row)
		dx, dy := min(bits.TrailingZeros64(row>>x), bits.LeadingZeros64(row<<(63-x))), y-1-f.head.Y
		nearest = min(nearest, dx+max(dy, -dy))
	}
	return cells, nearest
}

func (f *profile) frontWith(other *profile) (cells int) {
	if f.sealed {
		return 0
	}
	for y := max(f.bottom, other.bottom-1); y < min(f.top, other.top+1); y++ {
		cells += bits.OnesCount64(f.front[y] & other.land.Beside(y))
	}
	return cells
}

// prospects returns each player's room if the poorest are eliminated in turn until two
// are left, and their neighbours share half of what they held.
func (c *contacts) prospects(players int, rooms, sizes [4]int) [4]int {
	var heirs [4]uint8
	for a := range players {
		for b := range players {
			if c.trails[b][a]+c.fronts[b][a] > 0 {
				heirs[a] |= 1 << b
			}
		}
	}
	for living := uint8(1)<<players - 1; bits.OnesCount8(living) > 2; {
		first := poorest(&rooms, living)
		living &^= 1 << first
		among := heirs[first] & living
		for heir := range players {
			if among>>heir&1 != 0 {
				share := sizes[first] / 2 / bits.OnesCount8(among)
				rooms[heir] += share
				sizes[heir] += share
			}
			if heirs[heir]>>first&1 != 0 {
				heirs[heir] |= among
			}
		}
	}
	return rooms
}

// poorest returns the one of some players, a bit each, that has the least room.
func poorest(rooms *[4]int, players uint8) int {
	found := bits.TrailingZeros8(players)
	for ; players != 0; players &= players - 1 {
		if player := bits.TrailingZeros8(players); rooms[player] < rooms[found] {
			found = player
		}
	}
	return found
}
