package bitboard

// A script tells a flood function where and when the fronts start.
//
// Territory is a Voronoi partition: the players grow by a step in the order of
// their seats, which gives ties to the lowest. A flood needs far fewer fronts
// than seats, because the grid is a chessboard. At each step a player takes cells
// of one colour only, so only the order among the claims on one colour matters:
//
//	step     1    2    3    4        A and B start on even cells, C on an odd one
//	even     C   A B   C   A B
//	odd     A B   C   A B   C
//
// Claims by one side that follow each other in such a row are one run, and share
// a front. A front also holds two runs at once, one on each colour, since they
// cannot touch the same cell. With 2k runs in every two steps, k fronts do. A
// player who is alone on a side makes k = 1: the whole flood is one breadth-first
// search, in which a cell's owner follows from its colour and from its step. The
// seats only have to join in at the right turn.
type script struct {
	seating seating // that it was written for
	fronts  int     // 1, or an even number
	// With one front, this is the colour that we take at even turns. With more,
	// it is the first of ours; they alternate between the sides.
	ours  int
	seeds [MaxPlayers + 1]seed // by turn, and ended by one whose turn is never
}

// A seed is a seat's heads, which join a front just before one of its turns.
// The fronts take turns, from turn 0.
type seed struct {
	frame int8 // that holds the heads, counted from the job's end
	turn  int8
}

const never = -1

// A seating is the living players in order of number.
type seating struct {
	count int
	ours  uint32 // a bit for each seat
	odd   uint32 // the seats whose x+y is odd at phase 0
}

func (t seating) isOurs(seat int) bool { return t.ours>>uint(seat)&1 != 0 }

// side returns a seat and its allies.
func (t seating) side(seat int) uint32 {
	if t.isOurs(seat) {
		return t.ours
	}
	return t.ours ^ (1<<t.count - 1)
}

// wait returns how many plies pass from the turn of mover to that of seat.
func (t seating) wait(mover, seat int) int {
	if seat < mover {
		return seat - mover + t.count
	}
	return seat - mover
}

// write writes the script that floods from all seats at a phase.
func (t seating) write(s *script, phase int) {
	mover, odd := phase, t.odd
	if phase >= t.count {
		mover, odd = phase-t.count, ^odd
	}
	odd ^= 1<<mover - 1

	// The even cells are claimed by the odd seats at step 1, and by the others at step 2.
	var claims [MaxPlayers]struct{ seat, step, run int8 }
	count, run := 0, 0
	for step, claimants := range [2]uint32{odd, ^odd} {
		for seat := range t.count {
			if claimants>>seat&1 == 0 {
				continue
			}
			if count > 0 && t.isOurs(seat) != t.isOurs(int(claims[count-1].seat)) {
				run++
			}
			claims[count].seat, claims[count].step, claims[count].run = int8(seat), int8(step), int8(run)
			count++
		}
	}

	// An even last run is of the same side as the first, and merges with it.
	runs := max(run+run%2, 2)
	fronts := runs / 2
	if fronts > 1 {
		fronts += fronts % 2
	}
	for i, claim := range claims[:count] {
		slot := int(claim.run)
		if slot == runs {
			slot = 2 * fronts
		}
		turn := slot - int(claim.step)*fronts
		next := seed{frame: int8(t.wait(mover, int(claim.seat)) - t.count + 1), turn: int8(turn)}
		for ; i > 0 && s.seeds[i-1].turn > next.turn; i-- {
			s.seeds[i] = s.seeds[i-1]
		}
		s.seeds[i] = next
	}
	earliest := int(s.seeds[0].turn)
	for i := range count {
		s.seeds[i].turn -= int8(earliest)
	}
	s.seeds[count].turn = never
	s.seating, s.fronts, s.ours = t, fronts, earliest&1
	if !t.isOurs(int(claims[0].seat)) {
		s.ours ^= 1
	}
}
