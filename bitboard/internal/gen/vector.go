package main

import (
	"fmt"

	"github.com/mmcloughlin/avo/attr"
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

type (
	op  = operand.Op
	mem = operand.Mem
	u8  = operand.U8
)

// A shape is an instruction set and a packing of the grid into vectors.
type shape struct {
	avx512                         bool
	laneBits, vectorBytes, vectors int
}

func (s shape) setBytes() int { return s.vectors * s.vectorBytes }

func (s shape) name(job string) string {
	isa := "AVX2"
	if s.avx512 {
		isa = "AVX512"
	}
	return fmt.Sprintf("%s%sGrid%dx%d", job, isa, s.laneBits, s.setBytes()*8/s.laneBits)
}

// fits reports whether the registers hold so many sets, beside temporaries.
func (s shape) fits(sets int) bool {
	if s.avx512 {
		return sets*s.vectors <= 24
	}
	return sets*s.vectors <= 12
}

// A set is a set of cells: one operand, in a register or in memory, per vector.
type set []op

// An emitter writes vector operations, hiding the instruction set and whether
// an operand is in a register.
type emitter struct {
	*build.Context
	shape

	// AVX-512 moves lanes with these.
	zero        op
	order, keep [2]op
}

func (e *emitter) vector() op {
	if e.vectorBytes == 64 {
		return e.ZMM()
	}
	return e.YMM()
}

func (e *emitter) inRegisters() set {
	s := make(set, e.vectors)
	for i := range s {
		s[i] = e.vector()
	}
	return s
}

func (e *emitter) inMemory(at mem) set {
	s := make(set, e.vectors)
	for i := range s {
		s[i] = at.Offset(i * e.vectorBytes)
	}
	return s
}

// loaded returns a register that holds v.
func (e *emitter) loaded(v op) op {
	if !operand.IsMem(v) {
		return v
	}
	r := e.vector()
	e.move(v, r)
	return r
}

func (e *emitter) move(from, to op) {
	if operand.IsMem(to) {
		from = e.loaded(from)
	}
	if e.avx512 {
		e.VMOVDQU64(from, to)
	} else {
		e.VMOVDQU(from, to)
	}
}

func (e *emitter) copySet(from, to set) {
	for i := range from {
		e.move(from[i], to[i])
	}
}

// apply emits to = instruction(a, b), in which only a may stay in memory.
func (e *emitter) apply(instruction func(...op), a, b, to op) op {
	result := to
	if operand.IsMem(to) {
		result = e.vector()
		defer e.move(result, to)
	}
	instruction(a, e.loaded(b), result)
	return to
}

func (e *emitter) either(avx512 func(...op), avx2 func(a, b, to op)) func(...op) {
	if e.avx512 {
		return avx512
	}
	return func(ops ...op) { avx2(ops[0], ops[1], ops[2]) }
}

func (e *emitter) or(a, b, to op) op  { return e.apply(e.either(e.VPORD, e.VPOR), a, b, to) }
func (e *emitter) and(a, b, to op) op { return e.apply(e.either(e.VPANDD, e.VPAND), a, b, to) }

func (e *emitter) xor(a, b, to op) op { return e.apply(e.either(e.VPXORD, e.VPXOR), a, b, to) }

// without emits to = a &^ b.
func (e *emitter) without(a, b, to op) op { return e.apply(e.either(e.VPANDND, e.VPANDN), a, b, to) }

func (e *emitter) empty() op {
	v := e.vector()
	e.either(e.VPXORD, e.VPXOR)(v, v, v)
	return v
}

// test sets the zero flag if v is empty.
func (e *emitter) test(v op) {
	if !e.avx512 {
		e.VPTEST(v, v)
		return
	}
	k := e.K()
	e.VPTESTMD(v, v, k)
	e.KORTESTW(k, k)
}

// The two ways to move lanes.
const (
	up   = 0 // lane i goes to lane i+1
	down = 1
)

// prepareShifts loads what shift needs, in the function for a job.
func (e *emitter) prepareShifts(job string) {
	switch {
	case e.avx512 && e.laneBits == 16:
		table := e.StaticGlobal(job + "LaneOrder")
		e.DataAttributes(attr.RODATA | attr.NOPTR)
		for lane := -1; lane <= 16; lane++ {
			e.AppendDatum(operand.U16(lane & 15))
		}
		for way, lanes := range []uint32{up: 0xfffe, down: 0x7fff} {
			bits := e.GP32()
			e.order[way], e.keep[way] = e.loaded(table.Offset(4*way)), e.K()
			e.MOVL(operand.U32(lanes), bits)
			e.KMOVW(bits, e.keep[way])
		}
	case e.avx512:
		e.zero = e.empty()
	}
}

// shift returns v with its lanes moved by one, and an empty lane let in.
func (e *emitter) shift(v op, way int) op {
	out, laneBytes := e.vector(), e.laneBits/8
	align := map[int]func(...op){32: e.VALIGND, 64: e.VALIGNQ}[e.laneBits]
	switch {
	case e.avx512 && e.laneBits == 16:
		e.VPERMW_Z(v, e.order[way], e.keep[way], out)
	case e.avx512 && way == up:
		align(u8(e.vectorBytes/laneBytes-1), e.zero, v, out)
	case e.avx512:
		align(u8(1), v, e.zero, out)
	case way == up: // AVX2 aligns within each half, so the halves are moved first
		e.VINSERTI128(u8(1), half(v), e.empty(), out)
		e.VPALIGNR(u8(16-laneBytes), out, v, out)
	default:
		e.VEXTRACTI128(u8(1), v, half(out))
		e.VPALIGNR(u8(laneBytes), v, out, out)
	}
	return out
}

// half returns the lower half of an AVX2 register. Writing to it clears the upper one.
func half(v op) op { return v.(reg.Vec).AsX() }

// beside returns the left and right neighbours of v, together with below.
func (e *emitter) beside(v, below op) op {
	add := map[int]func(...op){16: e.VPADDW, 32: e.VPADDD, 64: e.VPADDQ}[e.laneBits]
	shiftRight := map[int]func(...op){16: e.VPSRLW, 32: e.VPSRLD, 64: e.VPSRLQ}[e.laneBits]
	right, left := e.vector(), e.vector()
	add(v, v, right) // more ports can add than shift
	shiftRight(u8(1), v, left)
	if e.avx512 {
		e.VPTERNLOGD(u8(0xfe), below, left, right) // a | b | c
		return right
	}
	return e.or(below, e.or(left, right, right), right)
}

// neighbours calls use with each vector of the neighbours of s that are within a
// mask. Use may overwrite that vector of s: all that reads it comes before.
func (e *emitter) neighbours(s set, mask func(i int) op, use func(i int, cells op)) {
	here := e.loaded(s[0])
	cells := e.beside(here, e.shift(e.loaded(s[len(s)-1]), up))
	top := e.shift(here, down)
	for i := range s {
		above, next := top, op(nil)
		if i+1 < len(s) {
			above = e.loaded(s[i+1])
			next = e.beside(above, here)
		}
		if e.avx512 {
			e.VPTERNLOGD(u8(0xa8), mask(i), above, cells) // (a | b) & c
		} else {
			e.and(mask(i), e.or(above, cells, cells), cells)
		}
		use(i, cells)
		here, cells = above, next
	}
}

// field returns a field of a Go struct, by the name that go_asm.h gives it.
func field(base reg.Register, name string) mem {
	return mem{Symbol: operand.Symbol{Name: name}, Base: base}
}

func (s set) at(i int) op { return s[i] }
