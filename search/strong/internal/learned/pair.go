package learned

import (
	"github.com/tron/tron/bitboard"
	"github.com/tron/tron/search/strong/internal/network"
)

// A pair's inputs are these, and then the profiles of its earlier and its later mover.
const (
	inBias = iota
	inLongOffset
	inShortOffset
	inNearness
	inParity
	inFree
	inSmallLead
	inLead
	inLargeLead
	inCellLead
	inEdgeLead

	// These are for melees only.
	inSharedFront
	inHeirOfLater
	inHeirOfEarlier
	inWayToLater
	inWayToEarlier
	inFourLiving
	inProspectLead
	pairInputs
)

const profileInputs = plainInputs + 4*compassInputs

// This fails to compile unless the inputs fill a pair exactly.
var _ [pairInputs + 2*profileInputs]float32 = network.Pair{}

// A view turns and mirrors the grid. It lists the true direction and the true quadrant
// that stand for each of its own.
type view struct{ directions, quadrants [4]uint8 }

// viewFor returns the view in which an offset points to the right, and upwards by no more
// than that. The networks then need not learn each position in eight forms.
func viewFor(dx, dy int) view {
	up, right := uint8(bitboard.Up), uint8(bitboard.Right)
	if dy < 0 {
		up = uint8(bitboard.Down)
	}
	if dx < 0 {
		right = uint8(bitboard.Left)
	}
	if dy*dy > dx*dx {
		up, right = right, up
	}
	v := view{directions: [4]uint8{up, right, up ^ 2, right ^ 2}}
	v.quadrants = v.directions
	if right != (up+1)%4 { // In a mirror, the quadrant lies clockwise from the next direction.
		v.quadrants = [4]uint8{right, up ^ 2, right ^ 2, up}
	}
	return v
}

func (f *profile) write(to *[profileInputs]float32, v view) {
	*(*[plainInputs]float32)(to[:]) = f.plain
	for i := range 4 {
		direction, quadrant := v.directions[i]%4, v.quadrants[i]%4
		to[plainInputs+4*inRay+i] = f.compass[inRay][direction]
		to[plainInputs+4*inFrontExtent+i] = f.compass[inFrontExtent][direction]
		to[plainInputs+4*inCorner+i] = f.compass[inCorner][quadrant]
		to[plainInputs+4*inQuadrant+i] = f.compass[inQuadrant][quadrant]
	}
}

// describePair writes all the inputs of a pair but those for melees.
func describePair(to *network.Pair, b *board, earlier, later *profile) {
	dx, dy := later.head.X-earlier.head.X, later.head.Y-earlier.head.Y
	v := viewFor(dx, dy)
	earlier.write((*[profileInputs]float32)(to[pairInputs:]), v)
	later.write((*[profileInputs]float32)(to[pairInputs+profileInputs:]), v)

	dx, dy = max(dx, -dx), max(dy, -dy)
	lead := earlier.room - later.room
	to[inBias] = 1
	to[inLongOffset] = squash(max(dx, dy), 6)
	to[inShortOffset] = squash(min(dx, dy), 2)
	to[inNearness] = ratio(1, dx+dy)
	to[inParity] = float32((dx + dy) % 2)
	to[inFree] = squash(b.cells, 300)
	to[inSmallLead] = squash(lead, 2_00)
	to[inLead] = squash(lead, 10_00)
	to[inLargeLead] = squash(lead, 50_00)
	to[inCellLead] = squash(earlier.cells-later.cells, 15)
	to[inEdgeLead] = squash(earlier.edges-later.edges, 30)
}
