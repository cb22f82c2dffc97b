package main

// The general registers of a NEON function.
const (
	rJob, rScript, rScratch = "R0", "R1", "R2"
	rOrigin, rFrameBytes    = "R3", "R4" // the frame of ply 0, and the size of one
	rFrame                  = "R5"
	rPath, rPly, rEnd       = "R6", "R7", "R8"
	rSeats                  = "R9"
	rSeed, rTurn            = "R10", "R11"
	rFront, rFrontsEnd      = "R12", "R13"
	rOurs, rTheirs          = "R14", "R15" // the address of a set for each side
	rHeads                  = "R16"
	rTemp, rOther           = "R17", "R19" // R18 belongs to the platform
)

// flood writes one flood function, in the same steps as flood.function.
func (n *neon) flood() {
	n.begin("flood", 16)
	n.emit("MOVD", "j+0(FP), %s", rJob)
	n.emit("MOVD", "job_origin(%s), %s", rJob, rOrigin)
	n.emit("MOVD", "$%d, %s", frameSets*n.setBytes(), rFrameBytes)
	n.updateFrames()

	n.emit("MOVD", "job_script(%s), %s", rJob, rScript)
	n.emit("CBNZ", "%s, flood", rScript)
	n.emit("MOVD", "ZR, ret+8(FP)")
	n.emit("RET", "")

	n.label("flood")
	n.emit("MOVD", "job_scratch(%s), %s", rJob, rScratch)
	n.frameAt(rOrigin, rEnd, rFrame)
	n.emit("ADD", "$script_seeds, %s, %s", rScript, rSeed)
	n.emit("MOVD", "ZR, %s", rTurn)
	n.emit("MOVD", "script_fronts(%s), %s", rScript, rTemp)
	n.emit("CMP", "$1, %s", rTemp)
	n.emit("BNE", "many")
	n.oneFront()
	n.label("many")
	n.manyFronts()
}

// frameAt sets to to the address that lies so many frames after another.
func (n *neon) frameAt(from, frames, to string) {
	n.emit("MADD", "%s, %s, %s, %s", rFrameBytes, from, frames, to)
}

// pick returns the set whose number is in one register, of those at the address in another. It overwrites rOther.
func (n *neon) pick(from, number, to string) []place {
	n.emit("MOVD", "$%d, %s", n.setBytes(), rOther)
	n.emit("MADD", "%s, %s, %s, %s", rOther, from, number, to)
	return n.setAt(to, 0)
}

// only returns the set of the square in rTemp.
func (n *neon) only() []place {
	n.emit("ADD", "$job_bit, %s, %s", rJob, rOther)
	n.emit("MOVHU", "(%s)(%s<<1), %s", rOther, rTemp, rTemp)
	n.emit("MOVD", "$·oneBit+512(SB), %s", rHeads)
	n.emit("AND", "$7, %s, %s", rTemp, rOther)
	n.emit("ADD", "%s<<9, %s", rOther, rHeads)
	n.emit("SUB", "%s>>3, %s", rTemp, rHeads)
	return n.setAt(rHeads, 0)
}

func (n *neon) updateFrames() {
	n.comment("Bring the frames up to date.")
	n.emit("MOVD", "job_valid(%s), %s", rJob, rPly)
	n.emit("MOVD", "job_end(%s), %s", rJob, rEnd)
	n.emit("MOVD", "job_seats(%s), %s", rJob, rSeats)
	n.emit("MOVD", "job_path(%s), %s", rJob, rPath)
	n.emit("ADD", "$%d, %s", 2*maxPlayers, rPath)
	n.frameAt(rOrigin, rPly, rFrame)
	free, safe := n.setAt(rFrame, freeCells), n.setAt(rFrame, safeCells)
	nextFree, nextSafe := n.setAt(rFrame, frameSets+freeCells), n.setAt(rFrame, frameSets+safeCells)
	heads := n.setAt(rFrame, frameSets+headCells)
	n.emit("B", "check")

	n.label("update")
	n.emit("MOVHU", "(%s)(%s<<1), %s", rPath, rPly, rTemp)
	n.emit("SUB", "%s, %s, %s", rSeats, rPly, rHeads)
	n.emit("MOVHU", "(%s)(%s<<1), %s", rPath, rHeads, rOther)
	n.emit("CMP", "%s, %s", rOther, rTemp)
	n.emit("BEQ", "roam")
	for i, v := range n.only() {
		v = n.loaded(v)
		n.move(v, heads[i])
		n.without(free[i], v, nextFree[i])
		n.without(safe[i], v, nextSafe[i])
	}
	n.emit("B", "updated")

	n.label("roam")
	n.frameAt(rOrigin, rHeads, rHeads)
	n.neighbours(n.setAt(rHeads, frameSets+headCells), func(i int, cells place) {
		open := n.loaded(free[i])
		n.move(open, nextFree[i])
		n.without(safe[i], n.and(cells, open, heads[i]), nextSafe[i])
	})

	n.label("updated")
	n.emit("ADD", "$1, %s", rPly)
	n.emit("ADD", "%s, %s", rFrameBytes, rFrame)
	n.label("check")
	n.emit("CMP", "%s, %s", rEnd, rPly)
	n.emit("BLT", "update")
}

// join calls use with each vector of the seeds whose turn it is, and counts the turn.
func (n *neon) join(name string, use func(i int, heads place)) {
	n.label(name)
	n.emit("MOVB", "seed_turn(%s), %s", rSeed, rTemp)
	n.emit("CMP", "%s, %s", rTurn, rTemp)
	n.emit("BNE", "%sDone", name)
	n.emit("MOVB", "seed_frame(%s), %s", rSeed, rTemp)
	n.frameAt(rFrame, rTemp, rHeads)
	for i, v := range n.setAt(rHeads, headCells) {
		use(i, n.loaded(v))
	}
	n.emit("ADD", "$%d, %s", seedBytes, rSeed)
	n.emit("B", "%s", name)
	n.label(name + "Done")
	n.emit("ADD", "$1, %s", rTurn)
}

// jumpIfSeeds jumps unless all seeds have joined, which a negative turn marks.
func (n *neon) jumpIfSeeds(label string) {
	n.emit("MOVB", "seed_turn(%s), %s", rSeed, rTemp)
	n.emit("TBZ", "$63, %s, %s", rTemp, label)
}

// advance moves a front one step into the cells that are left and within a mask.
func (n *neon) advance(front, left, mask []place, use func(i int, cells place)) {
	n.neighbours(front, func(i int, cells place) {
		open := n.loaded(left[i])
		cells = n.and(cells, n.and(open, mask[i], n.vector()), front[i])
		n.xor(cells, open, left[i])
		use(i, cells)
	})
}

// finishWhole is that of flood.
func (n *neon) finishWhole(again string, left []place, fronts func() place) {
	n.emit("MOVBU", "job_whole(%s), %s", rJob, rTemp)
	n.emit("CBZ", "%s, %sEnded", rTemp, again)
	n.jumpIfAny(fronts(), again)
	for i, to := range n.setAt(rScratch, unclaimed) {
		if !left[i].inMemory() {
			n.move(left[i], to)
		}
	}
	n.label(again + "Ended")
}

func (n *neon) oneFront() {
	n.comment("Flood with one front, two turns at a time.")
	front, left, even := n.setAt(rScratch, scratchSets), n.setAt(rScratch, unclaimed), n.setAt(rScratch, claimed)
	atEven, atOdd := n.setAt(rScratch, allowed), n.setAt(rScratch, allowed+1)
	n.locals(front, left, even, atEven, atOdd)
	free, safe := n.setAt(rFrame, freeCells), n.setAt(rFrame, safeCells)

	n.emit("MOVD", "script_ours(%s), %s", rScript, rTemp)
	ours := n.pick(rScratch, rTemp, rOurs)
	n.emit("MOVBU", "job_weRoam(%s), %s", rJob, rOther)
	n.emit("EOR", "%s, %s", rOther, rTemp)
	roamersAtOdd := n.pick(rScratch, rTemp, rTheirs)
	// Neighbouring vectors have opposite colours, so two of them stand for both sets of a colour.
	patterns := [2]place{n.loaded(roamersAtOdd[0]), n.loaded(roamersAtOdd[1])}
	for i, v := range safe {
		v = n.loaded(v)
		n.or(patterns[1-i%2], v, atEven[i])
		n.or(patterns[i%2], v, atOdd[i])
	}
	n.copySet(free, left)
	n.clear(front)
	n.clear(even)

	join := func(i int, heads place) {
		n.or(front[i], heads, front[i])
		n.without(left[i], heads, left[i])
	}
	n.join("joinFirst", join)
	n.label("turns")
	n.advance(front, left, atEven, func(i int, cells place) { n.or(even[i], cells, even[i]) })
	n.join("joinOdd", func(i int, heads place) {
		join(i, heads)
		n.or(even[i], heads, even[i])
	})
	var unions [2]union
	n.advance(front, left, atOdd, func(i int, cells place) { n.add(&unions[i%2], cells) })
	n.jumpIfSeeds("joinFirst")
	growing := n.loaded(ours[0])
	n.emit("VBSL", "%v, %v, %v", unions[0], unions[1], growing) // It takes unions[1] under the mask.
	n.jumpIfAny(growing, "turns")
	n.finishWhole("turns", left, func() place { return n.or(unions[0].place, unions[1].place, growing) })

	n.count(func(i int) place {
		taken := n.xor(free[i], left[i], n.vector())
		n.without(taken, n.xor(ours[i], even[i], n.vector()), taken)
		return taken
	})
}

// manyFronts keeps the fronts in memory.
func (n *neon) manyFronts() {
	n.comment("Flood with an even number of fronts.")
	left, mine := n.setAt(rScratch, unclaimed), n.setAt(rScratch, claimed)
	n.locals(left, mine)
	free, front := n.setAt(rFrame, freeCells), n.setAt(rFront, scratchSets)
	n.copySet(free, left)
	n.clear(mine)

	// The side that roams may take any free cell, and the other only safe ones.
	n.emit("MOVBU", "job_weRoam(%s), %s", rJob, rTemp)
	theirs := n.pick(rFrame, rTemp, rTheirs)
	n.emit("EOR", "$1, %s", rTemp)
	ours := n.pick(rFrame, rTemp, rOurs)

	n.emit("MOVD", "script_fronts(%s), %s", rScript, rTemp)
	n.pick(rScratch, rTemp, rFrontsEnd)
	next := func() {
		n.emit("ADD", "$%d, %s", n.setBytes(), rFront)
		n.emit("CMP", "%s, %s", rFrontsEnd, rFront)
	}
	n.emit("MOVD", "%s, %s", rScratch, rFront)
	n.label("clear")
	n.clear(front)
	next()
	n.emit("BNE", "clear")

	n.label("round")
	growing := n.vector()
	n.move(n.zero, growing)
	n.emit("MOVD", "%s, %s", rScratch, rFront)
	n.emit("MOVD", "script_ours(%s), %s", rScript, rTemp)
	n.emit("CBNZ", "%s, theirFront", rTemp)
	join := func(i int, heads place) {
		n.or(front[i], heads, front[i])
		n.without(left[i], heads, left[i])
	}
	n.join("ourFront", func(i int, heads place) {
		join(i, heads)
		n.or(mine[i], n.and(free[i], heads, n.vector()), mine[i])
	})
	n.advance(front, left, ours, func(i int, cells place) {
		n.or(mine[i], cells, mine[i])
		n.or(growing, cells, growing)
	})
	next()
	n.emit("BEQ", "roundOver")
	n.join("theirFront", join)
	n.advance(front, left, theirs, func(int, place) {})
	next()
	n.emit("BNE", "ourFront")
	n.label("roundOver")
	n.jumpIfAny(growing, "round")
	n.jumpIfSeeds("round")
	n.finishWhole("round", left, func() place {
		n.emit("MOVD", "%s, %s", rScratch, rFront)
		n.label("unite")
		for _, v := range front {
			n.or(growing, v, growing)
		}
		next()
		n.emit("BNE", "unite")
		return growing
	})
	n.count(func(i int) place { return n.loaded(mine[i]) })
}

// count returns from the function with the number of cells in a set.
func (n *neon) count(vector func(i int) place) {
	const most = 255 / 8 // vectors whose counts fit a byte
	n.emit("MOVD", "ZR, %s", rTemp)
	for first := 0; first < n.vectors; first += most {
		sum := n.vector()
		n.emit("VCNT", "%v, %v", vector(first), sum)
		for i := first + 1; i < min(first+most, n.vectors); i++ {
			counts := n.vector()
			n.emit("VCNT", "%v, %v", vector(i), counts)
			n.apply("VADD", counts, sum, sum)
		}
		n.emit("VUADDLV", "%v, V{%d}", sum, sum.register)
		n.emit("VMOV", "%s, %s", sum.as("H[0]"), rOther)
		n.emit("ADD", "%s, %s", rOther, rTemp)
	}
	n.emit("MOVD", "%s, ret+8(FP)", rTemp)
	n.emit("RET", "")
}
