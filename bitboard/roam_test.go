package bitboard

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
)

// An openLine is a line in which one side leaves some of its moves open.
type openLine struct {
	position *Position
	scoring  Scoring
	weRoam   bool
	moves    Line // Out for an open move or a pass
	base     int  // where the plan starts: from here on the whole side roams

	// If that side are ghosts, real lines may come to these heads, at this ply, by any way.
	merged int
	heads  []Square
}

func (l openLine) String() string {
	return fmt.Sprintf("%+v after %v, %+v: line %v (x is open), ghosts merged at ply %d, plan from ply %d",
		l.position.Setup(), l.position.Line(), l.scoring, l.moves, l.merged, l.base)
}

// crampedStart draws a small grid full of pockets and dead ends. Mostly a team faces one player.
func crampedStart(r *rand.Rand) *Position {
	for {
		order := []int{0, 1}
		for range r.IntN(4) {
			order = append(order, r.IntN(4)/3)
		}
		r.Shuffle(len(order), func(i, j int) { order[i], order[j] = order[j], order[i] })
		t := Template{Width: 2 + r.IntN(9), Height: 2 + r.IntN(5), Random: true, Order: order}
		for range t.Width * t.Height * r.IntN(7) / 10 {
			t.Walls = append(t.Walls, Cell{r.IntN(t.Width), r.IntN(t.Height)})
		}
		s, err := t.Setup(r.Uint64())
		if err == nil {
			p, _ := NewPosition(s)
			return p
		}
	}
}

// drawOpenLine walks a cursor down a random line of up to so many plies, as a search
// may: one side glides or walks, single players start to roam, and then the plan lets the whole side do so.
func drawOpenLine(r *rand.Rand, c *Cursor, p *Position, plies int) openLine {
	l := openLine{position: p, scoring: Scoring{p.Coalition(p.Mover()), r.IntN(2) == 0}, weRoam: r.IntN(3) > 0, base: plies}
	planFrom := r.IntN(1 + r.IntN(plies))
	ghostly, merge := r.IntN(2) == 0, r.IntN(planFrom+1)
	c.Reset(p, plies+p.Living(), l.scoring)
	for ply := range plies {
		if ghostly && ply <= merge {
			l.merged, l.heads = ply, headsAt(c, ply)
		}
		exits, roamingSide := c.Exits(c.Head(ply)), c.Ours(ply) == l.weRoam
		if !roamingSide {
			exits = c.SafeExits(ply)
		} else if ply >= planFrom {
			l.base = min(l.base, ply)
		}
		goesOn, real := l.scoring.Margin && !c.IsLast(ply), c.plies[ply].moves == 0
		switch {
		case goesOn && c.Exits(c.Head(ply)) == 0 && (!roamingSide || real):
			c.Pass(ply)
			l.moves, merge = append(l.moves, Out), min(merge, ply)
		case roamingSide && goesOn && c.SafeExits(ply) == 0 && (ghostly || !real):
			c.Roam(ply)
			l.moves, merge = append(l.moves, Out), min(merge, ply)
		case roamingSide && (ply >= l.base || c.roams(ply) || r.IntN(3) == 0 && (!ghostly || ply >= merge)):
			c.Roam(ply)
			l.moves = append(l.moves, Out)
		case exits == 0:
			return l
		default:
			choices := slices.Collect(exits.All())
			m := choices[r.IntN(len(choices))]
			if ghostly && roamingSide {
				c.Glide(ply, c.Head(ply).Step(m))
			} else {
				c.Enter(ply, c.Head(ply).Step(m))
			}
			l.moves = append(l.moves, m)
		}
	}
	return l
}

func headsAt(c *Cursor, ply int) (heads []Square) {
	for next := range c.job.seats {
		heads = append(heads, c.Head(ply+next))
	}
	return heads
}

// realLines calls visit at each ply of every real line that an open one stands for.
// It reports false if the side that does not roam finds one of its moves blocked.
func (l openLine) realLines(plain *Cursor, ply int, visit func(ply int, shutIn bool)) bool {
	if ply == l.merged && ply > 0 && !slices.Equal(headsAt(plain, ply), l.heads) {
		return true
	}
	exits := plain.Exits(plain.Head(ply))
	if ply >= l.merged {
		visit(ply, exits == 0)
	}
	if ply == len(l.moves) {
		return true
	}
	roamingSide := plain.Ours(ply) == l.weRoam
	if exits == 0 && l.scoring.Margin && l.moves[ply] == Out && !plain.IsLast(ply) {
		plain.Pass(ply)
		return l.realLines(plain, ply+1, visit)
	}
	if l.moves[ply] != Out && (!roamingSide || ply >= l.merged) {
		exits &= 1 << l.moves[ply]
	}
	legal := exits != 0 || roamingSide || ply < l.merged
	for m := range exits.All() {
		plain.Enter(ply, plain.Head(ply).Step(m))
		legal = l.realLines(plain, ply+1, visit) && legal
		plain.Leave(ply)
	}
	return legal
}

// A boundCheck holds the bounds of open lines against brute force, and counts how often they are exact.
type boundCheck struct {
	*testing.T
	plain                             *Cursor
	tightEnds, tightStops, tightPlans int
}

func newBoundCheck(t *testing.T) *boundCheck {
	plain, _ := NewCursor(Go)
	return &boundCheck{T: t, plain: plain}
}

// check needs c to have walked the line.
func (b *boundCheck) check(c *Cursor, l openLine) {
	// Scores count for the side that roams, so each bound must be the real score or more.
	const none = -squares
	score := func(territory int) int {
		if l.weRoam {
			return territory
		}
		return -territory
	}
	end := len(l.moves)
	last, stops := none, slices.Repeat([]int{none}, end)
	b.plain.Reset(l.position, end+l.position.Living(), l.scoring)
	legal := l.realLines(b.plain, 0, func(ply int, shutIn bool) {
		if ply == end {
			last = max(last, score(b.plain.Score(ply)))
		} else if shutIn && !l.scoring.Margin {
			stops[ply] = max(stops[ply], score(b.plain.Score(ply)))
		}
	})
	if !legal {
		b.Fatalf("%v: a roamer can block a safe exit", l)
	}
	hold := func(what string, bound, best int, tight *int) {
		if score(bound) < best {
			b.Fatalf("%v: the bound of %s is %d, but a line ends in %d", l, what, bound, score(best))
		}
		if score(bound) == best {
			*tight++
		}
	}

	hold("its end", c.Score(end), last, &b.tightEnds)
	for ply, best := range stops {
		if best == none {
			continue
		}
		bound, possible := c.Stop(ply)
		if !possible {
			b.Fatalf("%v: the mover of ply %d can be shut in", l, ply)
		}
		hold(fmt.Sprint("the stop at ply ", ply), bound, best, &b.tightStops)
	}
	if l.base >= end || c.plies[l.base].out&c.seatBit(l.base) != 0 || c.plies[end].moves == 0 {
		return
	}
	best := max(last, slices.Max(append(stops[l.base+1:], none)))
	bound, ok := anyBound(c, l.base, end)
	if !ok {
		b.Fatalf("%v: a plan of safe exits has no bound", l)
	}
	hold("its plan", bound, best, &b.tightPlans)
	if best == none {
		return
	}
	// The planners just meet one of these goals, and just miss the other.
	for _, goal := range []int{score(best), score(best) + 1} {
		bound, _, ok := c.Prove(l.base, end, goal)
		if ok && (score(bound) < best || (bound >= goal) == l.weRoam) {
			b.Fatalf("%v: the bound for goal %d is %d, and a line ends in %d", l, goal, bound, score(best))
		}
	}
}

func TestRoamingBoundsEveryRealLine(t *testing.T) {
	c, _ := NewCursor(Auto)
	b := newBoundCheck(t)
	r := rand.New(rand.NewPCG(7, 7))
	lines := 60_000
	if testing.Short() {
		lines /= 10
	}
	for range lines {
		p := crampedStart(r)
		b.check(c, drawOpenLine(r, c, p, 1+r.IntN(max(24, 6*p.Living()))))
	}
	if min(b.tightEnds, b.tightStops, b.tightPlans) < lines/100 {
		t.Errorf("of %d lines, only %d ends, %d stops and %d plans had a tight bound", lines, b.tightEnds, b.tightStops, b.tightPlans)
	}
}

// Random lines seldom come upon these, in which a later stop does not bound an earlier one.
func TestRoamingBoundsRareStops(t *testing.T) {
	for name, rare := range map[string]struct {
		setup Setup
		moves string
		base  int
	}{
		"a tie beside a ball": {
			Setup{Width: 7, Height: 4, Order: []int{0, 0, 0, 1}, First: 3, Starts: []Cell{{1, 2}, {4, 3}, {1, 3}, {6, 3}}},
			"LDLxDxxxLxxxDxxxD", 5,
		},
		"a tie with a roamer that has yet to move": {
			Setup{
				Width: 5, Height: 3, Order: []int{0, 0, 0, 1}, First: 3, Starts: []Cell{{4, 2}, {0, 2}, {2, 2}, {2, 0}},
				Walls: []Cell{{3, 0}, {0, 1}, {1, 1}},
			},
			"ULxxRxxxRxx", 2,
		},
		"a dead end beside a roamer": {
			Setup{
				Width: 10, Height: 4, Order: []int{1, 0, 0, 0}, First: 2, Starts: []Cell{{4, 1}, {4, 3}, {6, 3}, {1, 2}},
				Walls: []Cell{
					{0, 0}, {1, 0}, {6, 0}, {7, 0}, {8, 0}, {2, 1}, {3, 1}, {5, 1},
					{0, 2}, {2, 2}, {5, 2}, {6, 2}, {8, 2}, {0, 3}, {3, 3}, {8, 3}, {9, 3},
				},
			},
			"xUDxxxLxxxLxxx", 4,
		},
	} {
		t.Run(name, func(t *testing.T) {
			p, _ := NewPosition(rare.setup)
			moves, _ := ParseLine(rare.moves)
			c, _ := NewCursor(Auto)
			c.Reset(p, len(moves), moversTerritory(p))
			for ply, m := range moves {
				if m == Out {
					c.Roam(ply)
				} else {
					c.Enter(ply, c.Head(ply).Step(m))
				}
			}
			newBoundCheck(t).check(c, openLine{position: p, scoring: moversTerritory(p), weRoam: c.Ours(rare.base), moves: moves, base: rare.base})
		})
	}
}

// anyBound is Prove for a goal that no line makes the planners miss.
func anyBound(c *Cursor, base, end int) (territory int, ok bool) {
	goal := -squares
	if c.Ours(base) {
		goal = squares
	}
	territory, _, ok = c.Prove(base, end, goal)
	return territory, ok
}
