package bitboard

import "math/bits"

// A script tells a flood function where the fronts start.
//
// Ties in territory go to the lowest player, so fronts grow in the order of the
// seats. Neighbouring seats of one side share a front: it does not matter which
// of them takes a cell. So fronts alternate between ours and theirs, and most
// positions need only two.
type script struct {
	count     int // of seeds; 0 until the script is written
	fronts    int
	oursFirst bool
	lone      bool // the side that roams has one seat
	leads     bool // a seat roams a step further than it has moves
	seeds     [MaxPlayers]seed
}

// A seed is one seat's part of a front.
type seed struct {
	head  int8 // the ply of its last move, counted from the job's end
	first int8 // the ply of its first move, counted from the job's base
	front uint8
	opens bool // it is the first of its front
	ours  bool
	roams bool
}

func (s *script) add(seed seed) {
	if s.count == 0 {
		s.fronts, s.oursFirst = 0, seed.ours
	}
	at := &s.seeds[s.count]
	at.head, at.first, at.ours, at.roams = seed.head, seed.first, seed.ours, seed.roams
	if at.opens = s.count == 0 || s.seeds[s.count-1].ours != seed.ours; at.opens {
		s.fronts++
	}
	at.front = uint8(s.fronts - 1)
	s.count++
}

// A seating is the living players in order of number, and which of them are ours.
type seating struct {
	count int
	ours  uint32
}

func (t seating) isOurs(seat int) bool { return t.ours>>uint(seat)&1 != 0 }

// wait returns how many plies pass from the turn of mover to that of seat.
func (t seating) wait(mover, seat int) int {
	if seat < mover {
		return seat - mover + t.count
	}
	return seat - mover
}

// writeTerritory writes the script that floods from the heads, with mover to move.
func (t seating) writeTerritory(s *script, mover int) {
	for seat := range t.count {
		s.add(seed{head: int8(t.wait(mover, seat) - t.count), ours: t.isOurs(seat)})
	}
}

// writeReach writes the script that floods from our heads alone.
func (t seating) writeReach(s *script, mover int) {
	for seat := range t.count {
		if t.isOurs(seat) {
			s.add(seed{head: int8(t.wait(mover, seat) - t.count), ours: true})
		}
	}
}

// writeRoam writes the script in which the mover's side roams for depth plies.
// With mayStop, a roamer may be shut in on the way.
func (t seating) writeRoam(s *script, mover, depth int, mayStop bool) {
	last := (mover + depth) % t.count // the mover at the end
	var leads uint32
	if mayStop {
		leads = t.leads(mover, last, depth)
	}
	roamers := bits.OnesCount32(t.ours)
	if !t.isOurs(mover) {
		roamers = t.count - roamers
	}
	s.lone, s.leads = roamers == 1, leads != 0
	for seat := range t.count {
		first := t.wait(mover, seat)
		if leads>>seat&1 != 0 {
			first -= t.count
		}
		s.add(seed{
			head:  int8(t.wait(last, seat) - t.count),
			first: int8(first),
			ours:  t.isOurs(seat),
			roams: t.isOurs(seat) == t.isOurs(mover) && first < depth,
		})
	}
}

// leads returns the roaming seats that must be given one step more than they have.
//
// A line ends early when a roamer is shut in, and is scored as it stands. The
// planners then still own what the plan would have won them, by walking the
// rest of it in the flood, unless the early end puts one of them behind another
// roamer: because it has one more step left, or because it would have moved
// first but loses ties. An extra step for that roamer makes up for either.
func (t seating) leads(mover, last, depth int) (seats uint32) {
	for stuck := range t.count {
		if t.isOurs(stuck) != t.isOurs(mover) || t.wait(mover, stuck) >= depth {
			continue
		}
		planner, behind := -1, false // the highest planner that has had its turn
		for i := 1; i < t.count; i++ {
			seat := (stuck + i) % t.count
			behind = behind || seat == last && planner >= 0
			if t.isOurs(seat) != t.isOurs(mover) {
				planner = max(planner, seat)
			} else if behind || planner > seat {
				seats |= 1 << seat
			}
		}
	}
	return seats
}
