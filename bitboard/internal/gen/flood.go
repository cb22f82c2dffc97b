package main

import (
	"github.com/mmcloughlin/avo/attr"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// These mirror constants and types of package bitboard.
const (
	maxPlayers = 32
	seedBytes  = 2
	never      = -1

	freeCells, safeCells, headCells, frameSets        = 0, 1, 2, 3
	colours, allowed, unclaimed, claimed, scratchSets = 0, 2, 4, 5, 6
)

type (
	label = operand.LabelRef
	i32   = operand.I32
)

// A flood writes one flood function. The comment on job in package bitboard
// says what it does, and floodWords there is the same in Go.
type flood struct {
	emitter
	job, script, scratch reg.GPVirtual
	frame                reg.GPVirtual // of the job's end
	seed, turn           reg.GPVirtual
}

func (f *flood) function() {
	f.Function(f.name("flood"))
	f.Attributes(attr.NOSPLIT)
	f.SignatureExpr("func(j *struct{}) int")
	f.job = f.GP64()
	f.Load(f.Param("j"), f.job)
	f.prepareShifts("flood")
	f.updateFrames()

	f.script = f.get(f.job, "job_script")
	f.TESTQ(f.script, f.script)
	f.JNZ(label("flood"))
	f.finish(f.script)

	f.Label("flood")
	f.scratch, f.frame = f.get(f.job, "job_scratch"), f.frameAt(f.get(f.job, "job_end"))
	f.seed, f.turn = f.GP64(), f.GP64()
	f.LEAQ(field(f.script, "script_seeds"), f.seed)
	f.XORL(f.turn.As32(), f.turn.As32())
	f.CMPQ(field(f.script, "script_fronts"), u8(1))
	f.JNE(label("many"))
	f.oneFront()
	f.count("one")
	f.Label("many")
	f.manyFronts()
	f.count("many")
}

func (f *flood) finish(result reg.Register) {
	f.Store(result, f.ReturnIndex(0))
	f.VZEROUPPER()
	f.RET()
}

func (f *flood) get(base reg.Register, name string) reg.GPVirtual {
	r := f.GP64()
	f.MOVQ(field(base, name), r)
	return r
}

// setOf returns set i of those that start at an address.
func (f *flood) setOf(at reg.Register, i int) set {
	return f.inMemory(mem{Base: at, Disp: i * f.setBytes()})
}

// local returns room for a set: registers, or else a slot of the scratch memory.
func (f *flood) local(slot int, registers bool) set {
	if registers {
		return f.inRegisters()
	}
	return f.setOf(f.scratch, slot)
}

// offset returns the address that lies i times so many sets after another.
func (f *flood) offset(from, i reg.Register, sets int) reg.GPVirtual {
	at := f.GP64()
	f.IMUL3Q(i32(sets*f.setBytes()), i, at)
	f.ADDQ(from, at)
	return at
}

func (f *flood) frameAt(ply reg.Register) reg.GPVirtual {
	return f.offset(f.get(f.job, "job_origin"), ply, frameSets)
}

// only returns the set of one square.
func (f *flood) only(square reg.Register) set {
	bit, offset, table := f.GP64(), f.GP64(), f.GP64()
	f.MOVWQZX(field(f.job, "job_bit").Idx(square, 2), bit)
	f.MOVQ(bit, offset)
	f.ANDQ(u8(7), offset)
	f.SHLQ(u8(9), offset)
	f.SHRQ(u8(3), bit)
	f.SUBQ(bit, offset)
	f.LEAQ(operand.NewDataAddr(operand.Symbol{Name: "·oneBit"}, 512), table)
	f.ADDQ(offset, table)
	return f.setOf(table, 0)
}

func (f *flood) updateFrames() {
	f.Comment("Bring the frames up to date.")
	ply, path := f.get(f.job, "job_valid"), f.get(f.job, "job_path")
	frame := f.frameAt(ply)
	free, safe := f.setOf(frame, freeCells), f.setOf(frame, safeCells)
	nextFree, nextSafe := f.setOf(frame, frameSets+freeCells), f.setOf(frame, frameSets+safeCells)
	heads := f.setOf(frame, frameSets+headCells)
	f.JMP(label("check"))

	f.Label("update")
	square, earlier := f.GP64(), f.GP64()
	f.MOVWQZX(mem{Base: path, Index: ply, Scale: 2, Disp: 2 * maxPlayers}, square)
	f.MOVQ(ply, earlier)
	f.SUBQ(field(f.job, "job_seats"), earlier)
	f.CMPW(square.As16(), mem{Base: path, Index: earlier, Scale: 2, Disp: 2 * maxPlayers})
	f.JEQ(label("roam"))
	for i, v := range f.only(square) {
		v = f.loaded(v)
		f.move(v, heads[i])
		f.without(free[i], v, nextFree[i])
		f.without(safe[i], v, nextSafe[i])
	}
	f.JMP(label("updated"))

	f.Label("roam")
	f.neighbours(f.setOf(f.frameAt(earlier), frameSets+headCells), free.at, func(i int, cells op) {
		f.move(cells, heads[i])
		f.move(free[i], nextFree[i])
		f.without(safe[i], cells, nextSafe[i])
	})

	f.Label("updated")
	f.INCQ(ply)
	f.ADDQ(i32(frameSets*f.setBytes()), frame)
	f.Label("check")
	f.CMPQ(ply, field(f.job, "job_end"))
	f.JLT(label("update"))
}

// join calls use with each vector of the seeds whose turn it is, and counts the turn.
func (f *flood) join(name string, use func(i int, heads op)) {
	f.Label(name)
	turn := f.GP64()
	f.MOVBQSX(field(f.seed, "seed_turn"), turn)
	f.CMPQ(turn, f.turn)
	f.JNE(label(name + "Done"))
	frame := f.GP64()
	f.MOVBQSX(field(f.seed, "seed_frame"), frame)
	for i, v := range f.setOf(f.offset(f.frame, frame, frameSets), headCells) {
		use(i, f.loaded(v))
	}
	f.ADDQ(u8(seedBytes), f.seed)
	f.JMP(label(name))
	f.Label(name + "Done")
	f.INCQ(f.turn)
}

func (f *flood) clear(s set) {
	none := f.empty()
	for _, v := range s {
		f.move(none, v)
	}
}

// advance moves a front one step into the cells that are left and within a mask.
func (f *flood) advance(front, left, mask set, use func(i int, cells op)) {
	// The open cells are worked out beside the shifts, which take longer.
	open := func(i int) op { return f.and(mask[i], left[i], f.vector()) }
	f.neighbours(front, open, func(i int, cells op) {
		f.move(cells, front[i])
		f.without(left[i], cells, left[i])
		if use != nil {
			use(i, cells)
		}
	})
}

// finishWhole goes on at a label if the job wants their cells too and any front still grows.
// It then leaves the cells that nobody took in the set unclaimed.
func (f *flood) finishWhole(again string, left set, fronts func() op) {
	f.CMPB(field(f.job, "job_whole"), u8(0))
	f.JEQ(label(again + "Ended"))
	f.test(fronts())
	f.JNZ(label(again))
	if !operand.IsMem(left[0]) {
		f.copySet(left, f.setOf(f.scratch, unclaimed))
	}
	f.Label(again + "Ended")
}

// oneFront is the usual case. It leaves our cells in the set claimed.
func (f *flood) oneFront() {
	f.Comment("Flood with one front, two turns at a time.")
	front, left := f.local(scratchSets, f.fits(2)), f.local(unclaimed, f.fits(2))
	even := f.local(claimed, f.fits(5)) // the cells taken at even turns
	free, safe := f.setOf(f.frame, freeCells), f.setOf(f.frame, safeCells)
	atEven, atOdd := f.setOf(f.scratch, allowed), f.setOf(f.scratch, allowed+1)

	colour, weRoam := f.get(f.script, "script_ours"), f.GP64()
	ours := f.setOf(f.offset(f.scratch, colour, 1), colours)
	f.MOVBQZX(field(f.job, "job_weRoam"), weRoam)
	f.XORQ(weRoam, colour)
	roamersAtOdd := f.setOf(f.offset(f.scratch, colour, 1), colours)
	f.XORQ(u8(1), colour)
	roamersAtEven := f.setOf(f.offset(f.scratch, colour, 1), colours)
	for i, v := range safe {
		v = f.loaded(v)
		f.or(roamersAtEven[i], v, atEven[i])
		f.or(roamersAtOdd[i], v, atOdd[i])
	}
	f.copySet(free, left)
	f.clear(front)
	f.clear(even)

	join := func(i int, heads op) {
		f.or(front[i], heads, front[i])
		f.without(left[i], heads, left[i])
	}
	f.join("joinFirst", join)
	f.Label("turns")
	f.advance(front, left, atEven, func(i int, cells op) { f.or(even[i], cells, even[i]) })
	f.join("joinOdd", func(i int, heads op) {
		join(i, heads)
		f.or(even[i], heads, even[i])
	})
	// Neighbouring vectors have opposite colours, so two unions tell whether ours go on.
	var unions [2]op
	f.advance(front, left, atOdd, func(i int, cells op) {
		if i >= 2 {
			cells = f.or(unions[i%2], cells, f.vector())
		}
		unions[i%2] = cells
	})
	pattern := f.loaded(ours[0])
	growing := f.without(unions[0], pattern, f.vector())
	if unions[1] != nil {
		f.or(f.and(unions[1], pattern, f.vector()), growing, growing)
	}
	f.CMPB(field(f.seed, "seed_turn"), operand.I8(never))
	f.JNE(label("joinFirst"))
	f.test(growing)
	f.JNZ(label("turns"))
	f.finishWhole("turns", left, func() op {
		if unions[1] == nil {
			return unions[0]
		}
		return f.or(unions[0], unions[1], f.vector())
	})

	for i, to := range f.setOf(f.scratch, claimed) {
		taken := f.xor(free[i], left[i], f.vector())
		f.without(taken, f.xor(ours[i], even[i], f.vector()), to)
	}
}

// manyFronts keeps the fronts in memory. It leaves our cells in the set claimed.
func (f *flood) manyFronts() {
	f.Comment("Flood with an even number of fronts.")
	left, mine := f.local(unclaimed, f.fits(2)), f.local(claimed, f.fits(2))
	free := f.setOf(f.frame, freeCells)
	f.copySet(free, left)
	f.clear(mine)

	// The side that roams may take any free cell, and the other only safe ones.
	weRoam := f.GP64()
	f.MOVBQZX(field(f.job, "job_weRoam"), weRoam)
	theirs := f.setOf(f.offset(f.frame, weRoam, 1), freeCells)
	f.XORQ(u8(1), weRoam)
	ours := f.setOf(f.offset(f.frame, weRoam, 1), freeCells)

	at, stop := f.GP64(), f.offset(f.scratch, f.get(f.script, "script_fronts"), 1)
	front := f.setOf(at, scratchSets)
	next := func() {
		f.ADDQ(i32(f.setBytes()), at)
		f.CMPQ(at, stop)
	}
	f.MOVQ(f.scratch, at)
	f.Label("clear")
	f.clear(front)
	next()
	f.JNE(label("clear"))

	f.Label("round")
	growing := f.empty()
	f.MOVQ(f.scratch, at)
	f.CMPQ(field(f.script, "script_ours"), u8(0))
	f.JNE(label("theirFront"))
	join := func(i int, heads op) {
		f.or(front[i], heads, front[i])
		f.without(left[i], heads, left[i])
	}
	f.join("ourFront", func(i int, heads op) {
		join(i, heads)
		f.or(mine[i], f.and(free[i], heads, f.vector()), mine[i])
	})
	f.advance(front, left, ours, func(i int, cells op) {
		f.or(mine[i], cells, mine[i])
		f.or(cells, growing, growing)
	})
	next()
	f.JEQ(label("roundOver"))
	f.join("theirFront", join)
	f.advance(front, left, theirs, nil)
	next()
	f.JNE(label("ourFront"))
	f.Label("roundOver")
	f.test(growing)
	f.JNZ(label("round"))
	f.CMPB(field(f.seed, "seed_turn"), operand.I8(never))
	f.JNE(label("round"))
	f.finishWhole("round", left, func() op {
		f.MOVQ(f.scratch, at)
		f.Label("unite")
		for _, v := range front {
			f.or(v, growing, growing)
		}
		next()
		f.JNE(label("unite"))
		return growing
	})
	if !operand.IsMem(mine[0]) {
		f.copySet(mine, f.setOf(f.scratch, claimed))
	}
}

// count returns the number of cells in the set claimed. Not every AVX-512 CPU
// can count bits in vectors, so it goes through memory.
func (f *flood) count(name string) {
	total, offset := f.GP64(), f.GP64()
	f.XORL(total.As32(), total.As32())
	f.MOVQ(i32(f.setBytes()), offset)
	f.Label(name + "Words")
	var counts [4]reg.GPVirtual
	for i := range counts {
		counts[i] = f.GP64()
		f.POPCNTQ(mem{Base: f.scratch, Index: offset, Scale: 1, Disp: claimed*f.setBytes() - 8*(i+1)}, counts[i])
	}
	f.ADDQ(counts[1], counts[0])
	f.ADDQ(counts[3], counts[2])
	f.ADDQ(counts[2], counts[0])
	f.ADDQ(counts[0], total)
	f.SUBQ(u8(8*len(counts)), offset)
	f.JNZ(label(name + "Words"))
	f.finish(total)
}
