package learned

import (
	"math/bits"

	"github.com/tron/tron/bitboard"
	"github.com/tron/tron/search/strong/internal/chambers"
)

// A profile is what the networks are told of one player.
type profile struct {
	player      int
	head        bitboard.Cell
	land        Rows // its territory
	front       Rows // the part of that which touches another's
	bottom, top int  // the rows from bottom up to, but without, top hold all its land and front

	room   int // about the steps that it can make in its territory, in hundredths
	cells  int
	edges  int
	sealed bool

	plain   [plainInputs]float32
	compass [compassInputs][4]float32 // by direction, or by the quadrant clockwise from it
}

// The inputs of a profile that have no direction.
const (
	inRoom = iota
	inLittleRoom
	inRoomShare
	inCellShare
	inWaste
	inPerimeter
	inTies
	inDoors
	inSealed
	inSafeRoom
	inUrgentRoom
	inFront
	inNearestFront
	inFarthestFront
	inMeanFront
	inExits
	inCentre
	inNearLand
	inNearFree

	// These are for melees only.
	inTrail
	inWait
	inLeadOverWeakest
	inHeirOfWeakest
	inWayToWeakest
	inProspects
	plainInputs
)

// The inputs of a profile that have one value for each direction.
const (
	inRay = iota
	inFrontExtent
	inCorner
	inQuadrant
	compassInputs
)

// The networks were trained with these rates, so they are not weights.
var (
	contestedRates = chambers.Rates{Cell: 15, Step: 25, Edge: 30, Rush: 70}
	sealedRates    = chambers.Rates{Step: 92, Edge: 4}
)

// squash maps a number into (-1, 1), and half to 0.5. So inputs stay in range on any grid.
func squash(n, half int) float32 { return float32(n) / float32(max(n, -n)+half) }

func ratio(part, whole int) float32 { return float32(part) / float32(whole) }

// A board is what all the profiles of a position share.
type board struct {
	free          bitboard.Set
	cells         int // free ones, and one more so that it can divide
	width, height int
}

func (b *board) load(p *bitboard.Position) {
	b.free = p.Free()
	b.cells = 1
	for _, row := range b.free[:b.height] {
		b.cells += bits.OnesCount64(row)
	}
}

// measure fills in a profile from the territory that t has claimed. Near is that with all its ties.
func (f *profile) measure(b *board, t *chambers.Territory, near, others *bitboard.Set, contested bool) {
	f.sealed = !contested
	f.countCells(b, t, near, others)
	f.measureFront(b)
	f.measureChambers(b, t)
	f.lookAround(b)
}

func (f *profile) countCells(b *board, t *chambers.Territory, near, others *bitboard.Set) {
	var quadrants [2][2]int // below or above, and left or right; the head's own row and column count for both
	var cells, edges, ties int
	var below uint64
	right := ^uint64(0) << uint(f.head.X)
	left := ^(right << 1)
	f.bottom, f.top = b.height+1, 1
	for y := range b.height {
		here := t.Rows[y+1].Cells
		f.land[y+1], f.front[y+1] = here, t.Rows[y+1].Front
		if near[y] == 0 {
			below = 0
			continue
		}
		f.bottom = min(f.bottom, y+1)
		f.top = y + 2
		onLeft, onRight := bits.OnesCount64(here&left), bits.OnesCount64(here&right)
		if y <= f.head.Y {
			quadrants[0][0] += onLeft
			quadrants[0][1] += onRight
		}
		if y >= f.head.Y {
			quadrants[1][0] += onLeft
			quadrants[1][1] += onRight
		}
		cells += bits.OnesCount64(here)
		edges += bits.OnesCount64(here&below) + bits.OnesCount64(here&(here>>1))
		ties += bits.OnesCount64(near[y] & others[y])
		below = here
	}
	f.land[b.height+1] = 0
	f.cells, f.edges = cells, edges
	f.plain[inCellShare] = ratio(2*cells, b.cells)
	f.plain[inPerimeter] = squash(2*cells-edges, 30)
	f.plain[inTies] = squash(ties, 10)
	for i, n := range [...]int{quadrants[1][1], quadrants[0][1], quadrants[0][0], quadrants[1][0]} {
		f.compass[inQuadrant][i] = squash(n, b.cells/8+1)
	}
}

// measureFront says how long the front is, and how far from the head in Manhattan distance.
func (f *profile) measureFront(b *board) {
	var cells, total, farthest, up, down int
	var columns uint64
	nearest := 2 * bitboard.MaxSide
	for y := f.bottom; y < f.top; y++ {
		row, dy := f.front[y], y-1-f.head.Y
		if row == 0 {
			continue
		}
		columns |= row
		up, down = max(up, dy), max(down, -dy)
		for ; row != 0; row &= row - 1 {
			dx := bits.TrailingZeros64(row) - f.head.X
			distance := max(dx, -dx) + max(dy, -dy)
			nearest, farthest = min(nearest, distance), max(farthest, distance)
			total += distance
			cells++
		}
	}
	f.plain[inFront] = squash(cells, 15)
	f.plain[inNearestFront] = squash(nearest, 4)
	f.plain[inFarthestFront] = squash(farthest, 12)
	f.plain[inMeanFront] = squash(total, 8*cells+1)
	right, left := bits.Len64(columns)-1-f.head.X, f.head.X-bits.TrailingZeros64(columns)
	for i, n := range [...]int{up, right, down, left} {
		f.compass[inFrontExtent][i] = squash(max(n, 0), 6)
	}
}

func (f *profile) measureChambers(b *board, t *chambers.Territory) {
	t.Rates, f.plain[inSealed] = contestedRates, 0
	if f.sealed {
		t.Rates, f.plain[inSealed] = sealedRates, 1
	}
	safe, urgent := t.Chains(f.head, b.height)
	f.room = max(safe, urgent)
	doors := 0
	for y := f.bottom; y < f.top; y++ {
		doors += bits.OnesCount64(t.Rows[y].Doors)
	}
	f.plain[inRoom] = squash(f.room, 100_00)
	f.plain[inLittleRoom] = squash(f.room, 8_00)
	f.plain[inRoomShare] = ratio(f.room, 50*b.cells)
	f.plain[inWaste] = squash(100*f.cells-f.room, 20_00)
	f.plain[inDoors] = squash(doors, 6)
	f.plain[inSafeRoom] = ratio(safe, f.room+100)
	f.plain[inUrgentRoom] = ratio(urgent, f.room+100)
}

// lookAround describes the cells near the head.
func (f *profile) lookAround(b *board) {
	x, y := f.head.X, f.head.Y
	column := uint64(1) << uint(x)
	up, down := 0, 0
	for y+up+1 < b.height && b.free[y+up+1]&column != 0 {
		up++
	}
	for y-down > 0 && b.free[y-down-1]&column != 0 {
		down++
	}
	right := bits.TrailingZeros64(^(b.free[y] >> uint(x) >> 1))
	left := bits.LeadingZeros64(^(b.free[y] << uint(63-x) << 1))
	exits := 0
	for i, n := range [...]int{up, right, down, left} {
		f.compass[inRay][i] = squash(n, 3)
		exits += min(n, 1)
	}
	for i, d := range [...]bitboard.Cell{{X: 1, Y: 1}, {X: 1, Y: -1}, {X: -1, Y: -1}, {X: -1, Y: 1}} {
		f.compass[inCorner][i] = 0
		if b.free.Has(bitboard.Cell{X: x + d.X, Y: y + d.Y}) {
			f.compass[inCorner][i] = 0.5
		}
	}
	var land, free int
	window := column>>2 | column>>1 | column | column<<1 | column<<2
	for row := max(y-2, 0); row < min(y+3, b.height); row++ {
		land += bits.OnesCount64(f.land[row+1] & window)
		free += bits.OnesCount64(b.free[row] & window)
	}
	dx, dy := 2*x+1-b.width, 2*y+1-b.height
	f.plain[inExits] = ratio(exits, 3)
	f.plain[inCentre] = ratio(max(dx, -dx)+max(dy, -dy), b.width+b.height)
	f.plain[inNearLand] = ratio(land, 24)
	f.plain[inNearFree] = ratio(free, 24)
}
