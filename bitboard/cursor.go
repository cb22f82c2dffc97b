package bitboard

import (
	"encoding/binary"
	"math/bits"
	"unsafe"
)

// Cursor walks the lines of play below one position, as far as nobody is
// eliminated, and scores them for the coalition that is to move in it: ours.
// Ply 0 is that position's turn.
//
// It is made for inner loops, and checks nothing. The caller names the ply in
// each call, and must have entered every earlier one. After [Cursor.Reset] it
// does not allocate. One Cursor serves one goroutine.
type Cursor struct {
	job     job
	kernel  Kernel
	packing packing
	open    [squares]uint8 // 1 for a free square

	width, height int
	seating       seating
	players       [MaxPlayers]uint8 // by seat
	seats         []uint8           // by ply
	scripts       []script          // see Cursor.script
	written       []*script         // those of them that are in use
}

// NewCursor returns a cursor that floods on the given kernel, or an error if
// this CPU lacks it.
func NewCursor(k Kernel) (*Cursor, error) {
	k, err := k.Resolve()
	if err != nil {
		return nil, err
	}
	return &Cursor{kernel: k}, nil
}

// Reset puts the cursor on p, with room for lines of depth plies. The game must
// not be over. The cursor keeps no reference to p.
func (c *Cursor) Reset(p *Position, depth int) {
	if c.width != p.setup.Width || c.height != p.setup.Height {
		c.setGrid(p.setup.Width, p.setup.Height)
	}
	c.job.path = sized(c.job.path, MaxPlayers+depth)
	c.job.free = sizedSets(c.job.free, (depth+1)*c.job.words)
	c.job.valid = 0
	c.loadCells(&p.free)
	c.loadPlayers(p, depth)
}

func (c *Cursor) setGrid(width, height int) {
	clear(c.open[:(c.height+1)*pitch])
	c.width, c.height = width, height
	c.packing = packingFor(c.kernel, width, height)
	c.job.words, c.job.layout = c.packing.words(), wordLayout(c.packing.laneBits)
	c.job.scratch = sizedSets(c.job.scratch, (scratchSets+MaxPlayers)*c.job.words)
	for y := range height {
		first := c.packing.bit(y)
		for x := range width {
			c.job.bit[squareOf(Cell{x, y})] = uint16(first + x)
		}
	}
}

func (c *Cursor) loadCells(free *Set) {
	packed := c.job.free[:c.job.words]
	clear(packed)
	for y, row := range free[:c.height] {
		at := int(squareOf(Cell{0, y}))
		bit := c.job.bit[at]
		packed[bit/64] |= row << (bit % 64)
		for x := 0; x < c.width; x += 8 {
			binary.LittleEndian.PutUint64(c.open[at+x:], bytePerBit(uint8(row)))
			row >>= 8
		}
	}
}

// bytePerBit returns a word whose byte i is bit i of b.
func bytePerBit(b uint8) uint64 {
	const ones = 0x0101010101010101
	return (uint64(b)*ones&0x8040201008040201 + 0x7f*ones) >> 7 & ones
}

func (c *Cursor) loadPlayers(p *Position, depth int) {
	t := seating{count: bits.OnesCount32(p.alive)}
	mover := bits.OnesCount32(p.alive & (1<<p.mover - 1))
	for seat, rest := 0, p.alive; rest != 0; seat, rest = seat+1, rest&(rest-1) {
		player := bits.TrailingZeros32(rest)
		c.players[seat] = uint8(player)
		c.job.path[MaxPlayers+t.wait(mover, seat)-t.count] = squareOf(p.heads[player])
		if p.setup.Order[player] == p.setup.Order[p.mover] {
			t.ours |= 1 << seat
		}
	}
	if t != c.seating {
		c.seating, c.job.seats = t, t.count
		for _, s := range c.written {
			s.count = 0
		}
		if c.written = c.written[:0]; len(c.scripts) < 4*t.count*t.count {
			c.scripts = make([]script, 4*t.count*t.count)
			c.written = make([]*script, 0, len(c.scripts))
		}
	}
	c.seats = sized(c.seats, depth+1)
	for ply := range c.seats {
		c.seats[ply] = uint8(mover)
		if mover++; mover == t.count {
			mover = 0
		}
	}
}

// spare is room at the end of a slice, in elements. It keeps other goroutines'
// small slices off the same cache lines.
const spare = 128

// sized returns a slice of length n, which is s if that has room.
func sized[T any](s []T, n int) []T {
	if n+spare > cap(s) {
		return make([]T, n, n+2*spare)
	}
	return s[:n]
}

// sizedSets is sized for packed sets, which start on a cache line.
func sizedSets(s []uint64, n int) []uint64 {
	s = sized(s, n+7)
	return s[-uintptr(unsafe.Pointer(&s[0]))%64/8:][:n]
}

// Squares returns a number above every square of the grid, for sizing tables.
func (c *Cursor) Squares() int { return (c.height + 1) * pitch }

// Player returns the player that moves at a ply.
func (c *Cursor) Player(ply int) int { return int(c.players[c.seats[ply]%MaxPlayers]) }

// Ours reports whether our coalition moves at a ply.
func (c *Cursor) Ours(ply int) bool { return c.seating.isOurs(int(c.seats[ply])) }

// Head returns where the mover stands at a ply. That is the square entered one
// round earlier; the path starts with a round that holds the position's heads.
func (c *Cursor) Head(ply int) Square { return c.job.path[MaxPlayers+ply-c.job.seats] }

// Exits returns the steps from s that lead to a free square.
func (c *Cursor) Exits(s Square) MoveSet {
	around := (*[2*pitch + 1]uint8)(c.open[s-pitch:])
	return MoveSet(around[2*pitch] | around[pitch+1]<<Right | around[0]<<Down | around[pitch-1]<<Left)
}

// Enter makes the move of a ply, and blocks the square until [Cursor.Leave].
func (c *Cursor) Enter(ply int, s Square) {
	c.open[s%squares] = 0
	c.job.path[MaxPlayers+ply] = s
	c.job.valid = min(c.job.valid, ply)
}

// Leave frees the square that was entered at a ply.
func (c *Cursor) Leave(ply int) { c.open[c.job.path[MaxPlayers+ply]%squares] = 1 }

// HashAfter returns the [Position.Hash] that follows hash when the mover of a
// ply steps to s.
func (c *Cursor) HashAfter(hash uint64, ply int, s Square) uint64 {
	player := c.Player(ply)
	return hash ^ stepKey(player, c.Head(ply), s) ^ moverKey(player) ^ moverKey(c.Player(ply+1))
}
