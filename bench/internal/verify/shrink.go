package verify

import (
	"context"
	"slices"

	"github.com/tron/tron/bench/internal/sample"
	"github.com/tron/tron/bench/internal/trial"
	"github.com/tron/tron/bitboard"
	"github.com/tron/tron/search"
)

// An attempt checks a case from a fresh start. It returns what is wrong, or nothing
// if all is right, if it is no legal case, or if it is too hard to judge.
type attempt func(ctx context.Context, c trial.Case, o search.Options) (problem string)

// shrink returns the simplest mismatch that it can make of one before ctx ends.
func shrink(ctx context.Context, wrong Mismatch, try attempt) *Mismatch {
	for shrunk := true; shrunk; {
		shrunk = false
		edits := simplifications(wrong.Case)
		for i := 0; i < len(edits) && ctx.Err() == nil; i++ {
			c, o := sample.Clone(wrong.Case), wrong.Options
			edits[i](&c, &o)
			if o == wrong.Options && trial.Command(c, o) == trial.Command(wrong.Case, o) {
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
func simplifications(c trial.Case) []func(*trial.Case, *search.Options) {
	edits := []func(*trial.Case, *search.Options){
		func(_ *trial.Case, o *search.Options) { o.Threads, o.Simulation = min(o.Threads, 1), nil },
		func(_ *trial.Case, o *search.Options) { o.Threads -= o.Threads / 3 },
		func(_ *trial.Case, o *search.Options) { o.TableBytes = 0 },
		func(_ *trial.Case, o *search.Options) { o.Kernel = bitboard.Go },
		func(c *trial.Case, _ *search.Options) { c.Moves = nil },
		func(c *trial.Case, _ *search.Options) { c.Setup.Walls = nil },
		func(c *trial.Case, _ *search.Options) { sample.TrailsToWalls(c) },
		func(c *trial.Case, _ *search.Options) { sample.Crop(c, 1, 0, 0, 0) },
		func(c *trial.Case, _ *search.Options) { sample.Crop(c, 0, 1, 0, 0) },
		func(c *trial.Case, _ *search.Options) { sample.Crop(c, 0, 0, 1, 0) },
		func(c *trial.Case, _ *search.Options) { sample.Crop(c, 0, 0, 0, 1) },
	}
	for _, t := range search.Techniques {
		edits = append(edits, func(_ *trial.Case, o *search.Options) { o.Tuning = withDepth(o.Tuning, t, 0) })
	}
	for depth := 1; depth < c.Depth; depth += 1 + depth/64 {
		edits = append(edits, func(c *trial.Case, _ *search.Options) { c.Depth = depth })
	}
	for player := range c.Setup.Order {
		edits = append(edits, func(c *trial.Case, _ *search.Options) { sample.DropPlayer(c, player) })
	}
	for i := range c.Setup.Walls {
		edits = append(edits, func(c *trial.Case, _ *search.Options) { c.Setup.Walls = slices.Delete(c.Setup.Walls, i, i+1) })
	}
	// A fault that needs a tie, for one, is lost by any small step, but soon comes up again on a tiny grid.
	for side := 3; side <= 5 && side*side < c.Setup.Width*c.Setup.Height; side++ {
		for seed := range uint64(10) {
			for _, order := range [][]int{{0, 1}, c.Setup.Order} {
				edits = append(edits, func(c *trial.Case, _ *search.Options) { redraw(c, side, order, seed) })
			}
		}
	}
	return edits
}

// redraw replaces the position by a random start on an open grid, if the players fit.
func redraw(c *trial.Case, side int, order []int, seed uint64) {
	t := bitboard.Template{Width: side, Height: side, Order: order, Random: true}
	if setup, err := t.Setup(seed); err == nil {
		c.Setup, c.Moves = setup, nil
	}
}
