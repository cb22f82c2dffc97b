package bitboard

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func forEachKernel(t *testing.T, test func(*testing.T, *Cursor)) {
	for _, k := range Kernels() {
		t.Run(k.String(), func(t *testing.T) {
			c, err := NewCursor(k)
			if err != nil {
				t.Fatal(err)
			}
			test(t, c)
		})
	}
}

// randomMiddle returns a position from the middle of a game.
func randomMiddle(r *rand.Rand, sides []int, mostPlayers int) *Position {
	p := randomStart(r, sides, mostPlayers)
	for n := r.IntN(20); n > 0 && !p.Over(); n-- {
		p.Make(randomMove(r, p))
	}
	if p.Over() {
		p.Unmake()
	}
	return p
}

func moversTerritory(p *Position) Scoring { return Scoring{Coalition: p.Coalition(p.Mover())} }

func plainScore(p *Position, s Scoring) (sum int) {
	for player, cells := range p.Territory() {
		if p.Coalition(player) == s.Coalition {
			sum += cells
		} else if s.Margin {
			sum -= cells
		}
	}
	return sum
}

func TestCursorFollowsPosition(t *testing.T) {
	forEachKernel(t, func(t *testing.T, c *Cursor) {
		r := rand.New(rand.NewPCG(4, 4))
		for i := range 400 {
			p := randomMiddle(r, edgeSides, []int{2, 4, MaxPlayers}[i%3])
			scoring := Scoring{p.Coalition(p.Mover()), i%2 == 1}
			c.Reset(p, 6, scoring)
			for ply := range 6 {
				got := []int{c.Player(ply), int(c.Exits(c.Head(ply))), c.Score(ply)}
				want := []int{p.Mover(), int(p.Moves()), plainScore(p, scoring)}
				if !slices.Equal(got, want) {
					t.Fatalf("%+v after %v: mover, moves and score are %v, want %v", p.Setup(), p.Line(), got, want)
				}
				m := randomMove(r, p)
				if m == Out {
					break
				}
				c.Enter(ply, c.Head(ply).Step(m))
				p.Make(m)
			}
		}
	})
}

// enterPlan leaves the plies of base's side open and enters random moves for the
// others. It returns the moves by ply, or nil if a planner is shut in.
func enterPlan(r *rand.Rand, c *Cursor, base, end int) Line {
	plan := make(Line, end)
	for ply := base; ply < end; ply++ {
		if c.Ours(ply) == c.Ours(base) {
			c.Roam(ply)
			continue
		}
		moves := slices.Collect(c.Exits(c.Head(ply)).All())
		if len(moves) == 0 {
			return nil
		}
		plan[ply] = moves[r.IntN(len(moves))]
		c.Enter(ply, c.Head(ply).Step(plan[ply]))
	}
	return plan
}

// outcomes returns our territory at the end of every line that keeps to a plan,
// or nil if one of them cannot.
func outcomes(c *Cursor, plan Line, ply int, roamers bool) (all []int) {
	exits := c.Exits(c.Head(ply))
	if ply == len(plan) || exits == 0 && c.Ours(ply) == roamers {
		return []int{c.Score(ply)}
	}
	if c.Ours(ply) != roamers {
		exits &= 1 << plan[ply]
	}
	for m := range exits.All() {
		c.Enter(ply, c.Head(ply).Step(m))
		below := outcomes(c, plan, ply+1, roamers)
		c.Leave(ply)
		if below == nil {
			return nil
		}
		all = append(all, below...)
	}
	return all
}

// Crowded grids make the hard cases common: roamers that get shut in, and ties.
func TestBoundHoldsForEveryLine(t *testing.T) {
	forEachKernel(t, func(t *testing.T, c *Cursor) {
		r := rand.New(rand.NewPCG(5, 5))
		plain, _ := NewCursor(Go)
		bounds, tight := 0, 0
		for i := range 30_000 {
			sides := []int{3, 4, 5, 6, 9}
			if i%20 == 0 {
				sides = edgeSides
			}
			p, base := randomMiddle(r, sides, 5), r.IntN(2)
			end := base + 1 + r.IntN(9)
			if p.Moves() == 0 {
				continue
			}
			for _, c := range []*Cursor{c, plain} {
				if c.Reset(p, end, moversTerritory(p)); base == 1 {
					c.Enter(0, c.Head(0).Step(p.Moves().First()))
				}
			}
			if c.Exits(c.Head(base)) == 0 {
				continue
			}
			plan := enterPlan(r, c, base, end)
			if plan == nil {
				continue
			}
			bound, ok := anyBound(c, base, end)
			if !ok {
				continue
			}
			all := outcomes(plain, plan, base, c.Ours(base))
			if all == nil {
				t.Fatalf("%+v after %v: plan %v from ply %d can be blocked, but has a bound", p.Setup(), p.Line(), plan, base)
			}
			slack := slices.Min(all) - bound
			if c.Ours(base) {
				slack = bound - slices.Max(all)
			}
			if slack < 0 {
				t.Fatalf("%+v after %v: plan %v from ply %d has bound %d, but ends in %v", p.Setup(), p.Line(), plan, base, bound, all)
			}
			if bounds++; slack == 0 {
				tight++
			}
		}
		if bounds < 5000 || tight < bounds/10 {
			t.Errorf("only %d bounds, of which %d were tight", bounds, tight)
		}
	})
}

func TestFloodsStayInsideTheirMemory(t *testing.T) {
	forEachKernel(t, func(t *testing.T, c *Cursor) {
		const canary, depth = 0xdeadbeefcafef00d, 4
		r := rand.New(rand.NewPCG(6, 6))
		for i := range 200 {
			c.Reset(randomStart(r, edgeSides, MaxPlayers), depth, Scoring{Margin: i%2 == 1})
			beyond := [][]uint64{c.job.frames[len(c.job.frames):][:64], c.job.scratch[len(c.job.scratch):][:64]}
			for _, words := range beyond {
				for i := range words {
					words[i] = canary
				}
			}
			if c.Score(0); enterPlan(r, c, 0, depth) != nil {
				anyBound(c, 0, depth)
			}
			if slices.ContainsFunc(slices.Concat(beyond...), func(word uint64) bool { return word != canary }) {
				t.Fatalf("a flood on %dx%d wrote past its sets", c.width, c.height)
			}
		}
	})
}
