package main

import (
	"github.com/mmcloughlin/avo/attr"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// These mirror constants and types of package bitboard.
const (
	maxPlayers  = 32
	scratchSets = 3
	seedBytes   = 6
	clash       = -1
)

type (
	label = operand.LabelRef
	i32   = operand.I32
)

// A flood writes one flood function. The comment on job in package bitboard
// says what it does, and floodWords there is the same in Go.
type flood struct {
	emitter
	job, script, path, free, scratch, end reg.GPVirtual
	left, mine                            set
}

func (f *flood) function() {
	f.Function(f.name("flood"))
	f.Attributes(attr.NOSPLIT)
	f.SignatureExpr("func(j *struct{}) int")
	f.job = f.GP64()
	f.Load(f.Param("j"), f.job)
	f.script, f.path, f.free = f.get(f.job, "job_script"), f.get(f.job, "job_path"), f.get(f.job, "job_free")
	f.scratch, f.end = f.get(f.job, "job_scratch"), f.get(f.job, "job_end")
	f.prepareShifts("flood")
	f.mine, f.left = f.local(0, f.fits(8)), f.local(1, f.fits(3))

	f.updateFree()
	f.seedFronts()
	if f.fits(3) {
		f.CMPQ(field(f.script, "script_fronts"), u8(2))
		f.JNE(label("many"))
		f.twoFronts()
		f.Label("many")
	}
	f.manyFronts()
	f.count()

	f.Label("clash")
	result := f.GP64()
	f.MOVQ(i32(clash), result)
	f.finish(result)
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

// local returns room for a set: registers, or else a slot of the scratch memory.
func (f *flood) local(slot int, registers bool) set {
	if registers {
		return f.inRegisters()
	}
	return f.inMemory(mem{Base: f.scratch, Disp: slot * f.setBytes()})
}

// setAt returns the address of set i of an array.
func (f *flood) setAt(array, i reg.Register) reg.GPVirtual {
	at := f.GP64()
	f.IMUL3Q(i32(f.setBytes()), i, at)
	f.ADDQ(array, at)
	return at
}

func (f *flood) freeAt(ply reg.Register) set { return f.inMemory(mem{Base: f.setAt(f.free, ply)}) }

// frontAt returns a front, given the address that setAt finds for its number.
func (f *flood) frontAt(at reg.Register) set {
	return f.inMemory(mem{Base: at, Disp: scratchSets * f.setBytes()})
}

// enteredAt returns the set of the one square entered at a ply.
func (f *flood) enteredAt(ply reg.Register) set {
	bit, offset, table := f.GP64(), f.GP64(), f.GP64()
	f.MOVWQZX(mem{Base: f.path, Index: ply, Scale: 2, Disp: 2 * maxPlayers}, bit)
	f.MOVWQZX(field(f.job, "job_bit").Idx(bit, 2), bit)
	f.MOVQ(bit, offset)
	f.ANDQ(u8(7), offset)
	f.SHLQ(u8(9), offset)
	f.SHRQ(u8(3), bit)
	f.SUBQ(bit, offset)
	f.LEAQ(operand.NewDataAddr(operand.Symbol{Name: "·oneBit"}, 512), table)
	f.ADDQ(offset, table)
	return f.inMemory(mem{Base: table})
}

func (f *flood) updateFree() {
	f.Comment("Bring the free cells up to date.")
	ply := f.get(f.job, "job_valid")
	f.CMPQ(ply, f.end)
	f.CMOVQGT(f.end, ply)
	f.copySet(f.freeAt(ply), f.left)
	f.JMP(label("updated"))
	f.Label("update")
	entered := f.enteredAt(ply)
	f.INCQ(ply)
	for i, to := range f.freeAt(ply) {
		f.move(f.without(f.left[i], entered[i], f.left[i]), to)
	}
	f.Label("updated")
	f.CMPQ(ply, f.end)
	f.JLT(label("update"))
}

func (f *flood) seedFronts() {
	f.Comment("Seed the fronts.")
	none := f.empty()
	for _, v := range f.mine {
		f.move(none, v)
	}
	seed, seeds := f.GP64(), f.get(f.script, "script_count")
	f.LEAQ(field(f.script, "script_seeds"), seed)
	f.Label("seed")
	cells, ply := f.local(2, f.fits(2)), f.GP64()
	f.MOVBQSX(field(seed, "seed_head"), ply)
	f.ADDQ(f.end, ply)
	f.copySet(f.enteredAt(ply), cells)
	f.unless(field(seed, "seed_roams"), "join")
	f.roam(seed, cells)

	f.Label("join")
	number := f.GP64()
	f.MOVBQZX(field(seed, "seed_front"), number)
	front := f.frontAt(f.setAt(f.scratch, number))
	f.CMPB(field(seed, "seed_opens"), u8(0))
	f.JNE(label("store"))
	for i, v := range cells {
		f.or(front[i], v, v)
	}
	f.Label("store")
	f.copySet(cells, front)
	f.ADDQ(u8(seedBytes), seed)
	f.DECQ(seeds)
	f.JNZ(label("seed"))
}

// unless jumps to a label if a Go bool is false.
func (f *flood) unless(flag mem, to string) {
	f.CMPB(flag, u8(0))
	f.JEQ(label(to))
}

// roam widens cells by a step for each move of a seed's seat.
func (f *flood) roam(seed reg.Register, cells set) {
	ply, base, from := f.GP64(), f.get(f.job, "job_base"), f.GP64()
	f.MOVBQSX(field(seed, "seed_first"), ply)
	f.ADDQ(base, ply)
	f.Label("roam")
	f.MOVQ(ply, from)
	f.CMPQ(from, base)
	f.CMOVQLT(base, from)
	f.neighbours(cells, f.freeAt(from), func(i int, more op) { f.or(cells[i], more, cells[i]) })
	f.ADDQ(field(f.job, "job_seats"), ply)
	f.CMPQ(ply, f.end)
	f.JLT(label("roam"))

	before, after, planned := f.freeAt(base), f.freeAt(f.end), f.empty()
	for i, v := range cells {
		v = f.loaded(v)
		f.without(f.left[i], v, f.left[i])
		gone := f.without(before[i], after[i], f.vector())
		f.or(f.and(v, gone, gone), planned, planned)
	}
	f.test(planned)
	f.JNZ(label("clash"))
	f.unless(field(seed, "seed_ours"), "join")
	for i, v := range cells {
		f.or(f.mine[i], f.and(after[i], v, f.vector()), f.mine[i])
	}
}

// advance moves a front one step into the cells that are left.
func (f *flood) advance(front set) {
	f.neighbours(front, f.left, func(i int, cells op) {
		f.move(cells, front[i])
		f.without(f.left[i], cells, f.left[i])
	})
}

// claim adds a front of ours to our cells.
func (f *flood) claim(front set) {
	for i, v := range front {
		f.or(f.mine[i], v, f.mine[i])
	}
}

// twoFronts is the usual case, with both fronts in registers.
func (f *flood) twoFronts() {
	f.Comment("Flood with two fronts.")
	ours, theirs, second := f.inRegisters(), f.inRegisters(), f.GP64()
	f.LEAQ(mem{Base: f.scratch, Disp: f.setBytes()}, second)
	f.unless(field(f.script, "script_oursFirst"), "swapped")
	f.copySet(f.frontAt(f.scratch), ours)
	f.copySet(f.frontAt(second), theirs)
	f.JMP(label("ours"))
	f.Label("swapped")
	f.copySet(f.frontAt(f.scratch), theirs)
	f.copySet(f.frontAt(second), ours)
	f.Label("theirs")
	f.advance(theirs)
	f.Label("ours")
	f.advance(ours)
	f.claim(ours)
	f.test(f.union(ours))
	f.JNZ(label("theirs"))
	f.JMP(label("count"))
}

// manyFronts keeps the fronts in memory.
func (f *flood) manyFronts() {
	f.Comment("Flood with any number of fronts.")
	at, stop := f.GP64(), f.setAt(f.scratch, f.get(f.script, "script_fronts"))
	f.Label("round")
	growing := f.empty()
	f.MOVQ(f.scratch, at)
	front := f.frontAt(at)
	next := func() {
		f.ADDQ(i32(f.setBytes()), at)
		f.CMPQ(at, stop)
	}
	f.unless(field(f.script, "script_oursFirst"), "theirFront")
	f.Label("ourFront")
	f.neighbours(front, f.left, func(i int, cells op) {
		f.move(cells, front[i])
		f.without(f.left[i], cells, f.left[i])
		f.or(f.mine[i], cells, f.mine[i])
		f.or(cells, growing, growing)
	})
	next()
	f.JEQ(label("roundOver"))
	f.Label("theirFront")
	f.advance(front)
	next()
	f.JNE(label("ourFront"))
	f.Label("roundOver")
	f.test(growing)
	f.JNZ(label("round"))
}

// count returns the number of our cells. Not every AVX-512 CPU can count bits
// in vectors, so it goes through memory.
func (f *flood) count() {
	f.Label("count")
	if !operand.IsMem(f.mine[0]) {
		f.copySet(f.mine, f.local(0, false))
	}
	total, offset := f.GP64(), f.GP64()
	f.XORL(total.As32(), total.As32())
	f.MOVQ(i32(f.setBytes()), offset)
	f.Label("words")
	var counts [4]reg.GPVirtual
	for i := range counts {
		counts[i] = f.GP64()
		f.POPCNTQ(mem{Base: f.scratch, Index: offset, Scale: 1, Disp: -8 * (i + 1)}, counts[i])
	}
	f.ADDQ(counts[1], counts[0])
	f.ADDQ(counts[3], counts[2])
	f.ADDQ(counts[2], counts[0])
	f.ADDQ(counts[0], total)
	f.SUBQ(u8(8*len(counts)), offset)
	f.JNZ(label("words"))
	f.finish(total)
}
