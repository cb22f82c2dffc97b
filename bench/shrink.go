package bench

import (
	"context"
	"fmt"
	"iter"
	"slices"

	"github.com/tron/tron/bitboard"
	"github.com/tron/tron/search"
)

// shrink returns the simplest mismatch that it can make of one, on a new engine.
func (v *Verification) shrink(ctx context.Context, wrong *Mismatch) error {
	simplest := v.repeat(ctx, wrong.Case, wrong.Options)
	if simplest == nil {
		return fmt.Errorf("%w\nIt could not be shrunk: it is too deep for the reference, or needs the searches before it (seed %d)", wrong, v.Seed)
	}
	for shrunk := true; shrunk; {
		shrunk = false
		for c, o := range simpler(simplest.Case, simplest.Options) {
			if m := v.repeat(ctx, c, o); m != nil {
				simplest, shrunk = m, true
				break
			}
		}
	}
	return simplest
}

// repeat returns the mismatch of a case, or nil if it has none or is no case.
func (v *Verification) repeat(ctx context.Context, c Case, o search.Options) *Mismatch {
	if ctx.Err() != nil || c.Depth > c.affordable(givenEffort, alphaBetaGrowth) {
		return nil
	}
	e, err := expect(c, c.Depth <= c.affordable(givenEffort, minimaxGrowth))
	if err != nil {
		return nil
	}
	for range min(o.Threads*o.Threads, 20) { // a race may not show at once
		engine, err := v.newEngine(o)
		if err != nil {
			return nil
		}
		if problem, _, _ := e.check(ctx, engine); problem != "" {
			return &Mismatch{c, o, problem}
		}
	}
	return nil
}

// simpler yields cases and options that are one step simpler. Some are not legal.
func simpler(c Case, o search.Options) iter.Seq2[Case, search.Options] {
	edits := []func(*Case, *search.Options){
		func(_ *Case, o *search.Options) { o.Threads = 1 },
		func(_ *Case, o *search.Options) { o.TableBytes = 0 },
		func(_ *Case, o *search.Options) { o.Tuning = search.Tuning{} },
		func(_ *Case, o *search.Options) { o.Kernel = bitboard.Go },
		func(c *Case, _ *search.Options) { c.Moves = nil },
		func(c *Case, _ *search.Options) { c.Setup.Walls = nil },
		func(c *Case, _ *search.Options) { c.trailsToWalls() },
		func(c *Case, _ *search.Options) { c.crop(1, 0, 0, 0) },
		func(c *Case, _ *search.Options) { c.crop(0, 1, 0, 0) },
		func(c *Case, _ *search.Options) { c.crop(0, 0, 1, 0) },
		func(c *Case, _ *search.Options) { c.crop(0, 0, 0, 1) },
	}
	for depth := 1; depth < c.Depth; depth++ {
		edits = append(edits, func(c *Case, _ *search.Options) { c.Depth = depth })
	}
	for player := range c.Setup.Order {
		edits = append(edits, func(c *Case, _ *search.Options) { c.dropPlayer(player) })
	}
	for i := range c.Setup.Walls {
		edits = append(edits, func(c *Case, _ *search.Options) { c.Setup.Walls = slices.Delete(c.Setup.Walls, i, i+1) })
	}
	return func(yield func(Case, search.Options) bool) {
		before := c.Command(o)
		for _, edit := range edits {
			c, o, s := c, o, c.Setup
			c.Setup.Walls, c.Setup.Order, c.Setup.Starts = slices.Clone(s.Walls), slices.Clone(s.Order), slices.Clone(s.Starts)
			if edit(&c, &o); c.Command(o) != before && !yield(c, o) {
				return
			}
		}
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
