package bitboard

import (
	"encoding/binary"
	"math/bits"
	"unsafe"
)

// Cursor walks the lines of play below one position, and scores them for one
// coalition: ours. Ply 0 is that position's turn. The turns go round the players
// who live in it, so one who is eliminated later must pass.
//
// It is made for inner loops, and checks nothing. The caller names the ply in
// each call, and must have entered every earlier one. After [Cursor.Reset] only
// the first ghosts allocate. One Cursor serves one goroutine.
type Cursor struct {
	job     job
	kernel  Kernel
	packing packing
	open    [squares]uint8 // 1 for a free square

	width, height int
	seating       seating
	players       [MaxPlayers]uint8 // by seat
	plies         []plyState
	scripts       []script // see Cursor.script
	rows          [MaxSide]row
	lane          uint64   // a bit for each cell of a row
	saved         []uint64 // sets of heads that a flood does without for a while
	ends          []layer  // see walkEnds
	ellipses      []uint64
}

// plyState is what a cursor knows of the position before a ply.
type plyState struct {
	script *script // for its territory, or nil until that is needed
	seat   uint8
	phase  uint8 // the seat, plus the number of seats in every other round
	roaming
	doubts doubts // only after an open move
}

// A row is where one row of the grid lies in a packed set.
type row struct{ word, shift uint8 }

// NewCursor returns a cursor that floods on the given kernel, or an error if
// this CPU lacks it.
func NewCursor(k Kernel) (*Cursor, error) {
	k, err := k.Resolve()
	if err != nil {
		return nil, err
	}
	return &Cursor{kernel: k}, nil
}

// Reset puts the cursor on p, with room for lines of depth plies. The game must not be
// over, and the coalition must have a living player. The cursor keeps no reference to p.
func (c *Cursor) Reset(p *Position, depth int, s Scoring) {
	if c.width != p.setup.Width || c.height != p.setup.Height {
		c.setGrid(p.setup.Width, p.setup.Height)
	}
	c.job.path = sized(c.job.path, MaxPlayers+depth)
	c.job.seats = p.Living()
	c.job.frames = sizedSets(c.job.frames, (c.job.seats+depth+1)*frameSets*c.job.words)
	c.job.origin = &c.job.set(0, 0)[0]
	c.job.valid, c.job.whole, c.ends = 0, s.Margin, c.ends[:0]
	c.loadCells(&p.free)
	c.loadPlayers(p, depth, s.Coalition)
}

func (c *Cursor) setGrid(width, height int) {
	clear(c.open[:(c.height+1)*pitch])
	c.width, c.height = width, height
	c.lane = 1<<width - 1
	c.packing = packingFor(c.kernel, width, height)
	c.job.words, c.job.layout = c.packing.words(), wordLayout(c.packing.laneBits)
	c.job.scratch = sizedSets(c.job.scratch, (scratchSets+MaxPlayers)*c.job.words)
	clear(c.job.scratch[:scratchSets*c.job.words])
	for y := range height {
		first := c.packing.bit(y)
		c.rows[y] = row{uint8(first / 64), uint8(first % 64)}
		for x := range width {
			c.job.bit[squareOf(Cell{x, y})] = uint16(first + x)
		}
	}
	for y := range c.packing.rows() {
		const everyOther = 0x5555555555555555
		first, lane := c.packing.bit(y), uint64(1)<<c.packing.laneBits-1
		for colour := range 2 {
			c.job.local(colours + colour)[first/64] |= everyOther << ((y + colour) % 2) & lane << (first % 64)
		}
	}
}

func (c *Cursor) loadCells(free *Set) {
	packed := c.job.set(0, freeCells)
	clear(packed)
	for y, row := range free[:c.height] {
		at := int(squareOf(Cell{0, y}))
		packed[c.rows[y].word] |= row << (c.rows[y].shift % 64)
		for x := 0; x < c.width; x += 8 {
			binary.LittleEndian.PutUint64(c.open[at+x:], bytePerBit(uint8(row)))
			row >>= 8
		}
	}
	copy(c.job.set(0, safeCells), packed)
}

// bytePerBit returns a word whose byte i is bit i of b.
func bytePerBit(b uint8) uint64 {
	const ones = 0x0101010101010101
	return (uint64(b)*ones&0x8040201008040201 + 0x7f*ones) >> 7 & ones
}

func (c *Cursor) loadPlayers(p *Position, depth, coalition int) {
	t := seating{count: c.job.seats}
	mover := bits.OnesCount32(p.alive & (1<<p.mover - 1))
	for seat, rest := 0, p.alive; rest != 0; seat, rest = seat+1, rest&(rest-1) {
		player := bits.TrailingZeros32(rest)
		head, ply := p.heads[player], t.wait(mover, seat)-t.count
		c.players[seat] = uint8(player)
		c.job.path[MaxPlayers+ply] = squareOf(head)
		heads, at := c.job.set(ply+1, headCells), c.rows[head.Y]
		clear(heads)
		heads[at.word] = 1 << ((uint(at.shift) + uint(head.X)) % 64)
		if p.setup.Order[player] == coalition {
			t.ours |= 1 << seat
		}
		t.odd |= uint32(head.X+head.Y) % 2 << seat
	}
	t.odd ^= 1<<mover - 1 // These seats have moved in this round.
	phase := mover
	if t.odd&1 != 0 { // Then one seating serves every round of a game.
		t.odd ^= 1<<t.count - 1
		phase += t.count
	}
	c.seating = t
	if len(c.scripts) < scriptsPerSeat*t.count {
		c.scripts = make([]script, scriptsPerSeat*t.count)
	}
	c.plies = sized(c.plies, depth+1)
	c.plies[0].roaming = roaming{} // Each move passes it on.
	for ply := range c.plies {
		now := &c.plies[ply]
		now.script, now.seat, now.phase = nil, uint8(mover), uint8(phase)
		mover, phase = following(mover, t.count), following(phase, 2*t.count)
	}
}

// following returns the number after i, counting round from 0 to n-1.
func following(i, n int) int {
	if i+1 == n {
		return 0
	}
	return i + 1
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
func (c *Cursor) Player(ply int) int { return int(c.players[c.plies[ply].seat%MaxPlayers]) }

// Ours reports whether our coalition moves at a ply.
func (c *Cursor) Ours(ply int) bool { return c.seating.isOurs(int(c.plies[ply].seat)) }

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
	c.record(ply, s)
}

// record notes a move for the floods.
func (c *Cursor) record(ply int, s Square) {
	c.job.path[MaxPlayers+ply] = s
	c.job.valid = min(c.job.valid, ply)
	c.plies[ply+1].roaming = c.plies[ply].roaming
}

// Pass is the turn of a player who is shut in, or is out already. It needs no Leave.
// It is an open move, which from such a square leads to no head at all.
func (c *Cursor) Pass(ply int) {
	c.record(ply, c.Head(ply))
	c.plies[ply+1].out |= c.seatBit(ply)
}

// IsLast reports whether all the allies of a ply's mover are out.
func (c *Cursor) IsLast(ply int) bool {
	return c.seating.side(int(c.plies[ply].seat))&^c.plies[ply].out == c.seatBit(ply)
}

func (c *Cursor) seatBit(ply int) uint32 { return 1 << (c.plies[ply].seat % MaxPlayers) }

// Leave frees the square that was entered at a ply.
func (c *Cursor) Leave(ply int) { c.open[c.job.path[MaxPlayers+ply]%squares] = 1 }

// Retreat is Leave for each ply from one up to another, whose moves may have been left open.
func (c *Cursor) Retreat(from, to int) {
	for ply := from; ply < to; ply++ {
		if !c.isOpen(ply) {
			c.Leave(ply)
		}
	}
}
