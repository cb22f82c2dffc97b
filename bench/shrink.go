package bench

import (
	"context"
	"slices"

	"github.com/tron/tron/bitboard"
	"github.com/tron/tron/search"
)

// A trial checks a case from a fresh start. It returns what is wrong, or nothing
// if all is right, if it is no legal case, or if it is too hard to judge.
type trial func(ctx context.Context, c Case, o search.Options) (problem string)

// shrink returns the simplest mismatch that it can make of one before ctx ends.
func shrink(ctx context.Context, wrong Mismatch, try trial) *Mismatch {
	for shrunk := true; shrunk; {
		shrunk = false
		edits := simplifications(wrong.Case)
		for i := 0; i < len(edits) && ctx.Err() == nil; i++ {
			c, o := wrong.Case.clone(), wrong.Options
			edits[i](&c, &o)
			if o == wrong.Options && c.Command(o) == wrong.Case.Command(o) {
				continue
			}
			if problem := try(ctx, c, o); problem != "" {
				wrong, shrunk = Mismatch{c, o, problem, wrong.command}, true
				edits = simplifications(c)
				i-- // the same kind of step may work again
			}
		}
	}
	return &wrong
}

// simplifications returns edits that make a case or its options one step simpler.
// Some leave no legal case.
func simplifications(c Case) []func(*Case, *search.Options) {
	edits := []func(*Case, *search.Options){
		func(_ *Case, o *search.Options) { o.Threads, o.Simulation = min(o.Threads, 1), nil },
		func(_ *Case, o *search.Options) { o.Threads -= o.Threads / 3 },
		func(_ *Case, o *search.Options) { o.TableBytes = 0 },
		func(_ *Case, o *search.Options) { o.Kernel = bitboard.Go },
		func(c *Case, _ *search.Options) { c.Moves = nil },
		func(c *Case, _ *search.Options) { c.Setup.Walls = nil },
		func(c *Case, _ *search.Options) { c.trailsToWalls() },
		func(c *Case, _ *search.Options) { c.crop(1, 0, 0, 0) },
		func(c *Case, _ *search.Options) { c.crop(0, 1, 0, 0) },
		func(c *Case, _ *search.Options) { c.crop(0, 0, 1, 0) },
		func(c *Case, _ *search.Options) { c.crop(0, 0, 0, 1) },
	}
	for _, t := range search.Techniques {
		edits = append(edits, func(_ *Case, o *search.Options) { o.Tuning = withDepth(o.Tuning, t, 0) })
	}
	for depth := 1; depth < c.Depth; depth += 1 + depth/64 {
		edits = append(edits, func(c *Case, _ *search.Options) { c.Depth = depth })
	}
	for player := range c.Setup.Order {
		edits = append(edits, func(c *Case, _ *search.Options) { c.dropPlayer(player) })
	}
	for i := range c.Setup.Walls {
		edits = append(edits, func(c *Case, _ *search.Options) { c.Setup.Walls = slices.Delete(c.Setup.Walls, i, i+1) })
	}
	// A fault that needs a tie, for one, is lost by any small step, but soon comes up again on a tiny grid.
	for side := 3; side <= 5 && side*side < c.Setup.Width*c.Setup.Height; side++ {
		for seed := range uint64(10) {
			for _, order := range [][]int{{0, 1}, c.Setup.Order} {
				edits = append(edits, func(c *Case, _ *search.Options) { c.redraw(side, order, seed) })
			}
		}
	}
	return edits
}

// redraw replaces the position by a random start on an open grid, if the players fit.
func (c *Case) redraw(side int, order []int, seed uint64) {
	t := bitboard.Template{Width: side, Height: side, Order: order, Random: true}
	if setup, err := t.Setup(seed); err == nil {
		c.Setup, c.Moves = setup, nil
	}
}

// trailsToWalls makes the position after the moves the start.
func (c *Case) trailsToWalls() {
	p, err := c.Position()
	if err != nil || len(c.Moves) == 0 {
		return
	}
	s, free := &c.Setup, p.Free()
	s.First, s.Walls, c.Moves = p.Mover(), nil, nil
	for player := len(s.Order) - 1; player >= 0; player-- {
		if s.Starts[player] = p.Head(player); !p.Alive(player) {
			c.dropPlayer(player)
		}
	}
	for i := range s.Width * s.Height {
		if cell := (bitboard.Cell{X: i % s.Width, Y: i / s.Width}); !free.Has(cell) && !slices.Contains(s.Starts, cell) {
			s.Walls = append(s.Walls, cell)
		}
	}
}

func (c *Case) dropPlayer(player int) {
	s := &c.Setup
	gone := s.Order[player]
	s.Order, s.Starts = slices.Delete(s.Order, player, player+1), slices.Delete(s.Starts, player, player+1)
	if s.First > player {
		s.First--
	}
	if !slices.Contains(s.Order, gone) { // close the gap in the coalitions
		for i := range s.Order {
			if s.Order[i] > gone {
				s.Order[i]--
			}
		}
	}
}

// crop cuts so many lines off each side of the grid.
func (c *Case) crop(left, bottom, right, top int) {
	s := &c.Setup
	s.Width, s.Height = s.Width-left-right, s.Height-bottom-top
	for _, cells := range [][]bitboard.Cell{s.Starts, s.Walls} {
		for i := range cells {
			cells[i].X -= left
			cells[i].Y -= bottom
		}
	}
	s.Walls = slices.DeleteFunc(s.Walls, func(w bitboard.Cell) bool { return w.X < 0 || w.Y < 0 || w.X >= s.Width || w.Y >= s.Height })
}
