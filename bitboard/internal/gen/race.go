package main

import "github.com/mmcloughlin/avo/attr"

// race writes one race function. The comment on course in package bitboard says
// what it does, and raceWords there is the same in Go.
func (e *emitter) race() {
	e.Function(e.name("race"))
	e.Attributes(attr.NOSPLIT)
	e.SignatureExpr("func(c *struct{})")
	sets := e.GP64()
	e.Load(e.Param("c"), sets)
	e.MOVQ(field(sets, "course_sets"), sets)
	e.prepareShifts("race")
	stored := func(slot int) set { return e.inMemory(mem{Base: sets, Disp: slot * e.setBytes()}) }
	local := func(slot int, registers bool) set {
		if !registers {
			return stored(slot)
		}
		s := e.inRegisters()
		e.copySet(stored(slot), s)
		return s
	}
	left := local(0, e.fits(4))
	fronts := [2]set{local(1, e.fits(3)), local(2, e.fits(3))}
	taken := [2]set{local(3, e.fits(6)), local(4, e.fits(6))}

	e.Label("step")
	for side, front := range fronts {
		e.neighbours(front, left.at, func(i int, cells op) {
			e.move(cells, front[i])
			e.or(taken[side][i], cells, taken[side][i])
		})
	}
	var growing op
	for i := range left {
		both := e.or(fronts[0][i], fronts[1][i], e.vector())
		if e.without(left[i], both, left[i]); i > 0 {
			e.or(growing, both, both)
		}
		growing = both
	}
	e.test(growing)
	e.JNZ(label("step"))

	if e.fits(6) {
		e.copySet(taken[0], stored(3))
		e.copySet(taken[1], stored(4))
	}
	e.VZEROUPPER()
	e.RET()
}
