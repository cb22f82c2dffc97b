package verify

import (
	"context"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/tron/tron/bench/internal/sample"
	"github.com/tron/tron/bench/internal/trial"
	"github.com/tron/tron/bitboard"
	"github.com/tron/tron/search"
)

// An attempt checks a case from a fresh start. It returns what is wrong, or nothing
// if all is right, or if it is too hard to judge.
type attempt func(ctx context.Context, c trial.Case, o search.Options) (problem string)

// shrink returns the simplest mismatch that it can make of one within the limits before ctx ends.
// Once that is small enough to check by eye, it also stops when it is due.
func shrink(ctx context.Context, wrong Mismatch, try attempt, limits sample.Limits, due time.Time) *Mismatch {
	enough := func() bool { return ctx.Err() != nil || limits.IsSmall(wrong.Case) && time.Now().After(due) }
	tried := map[string]bool{trial.Command(wrong.Case, wrong.Options): true}
	for shrunk := true; shrunk; {
		shrunk = false
		edits := simplifications(wrong.Case, limits)
		for i := 0; i < len(edits) && !enough(); i++ {
			c, o := sample.Clone(wrong.Case), wrong.Options
			edits[i](&c, &o)
			command := trial.Command(c, o)
			if _, err := c.Position(); err != nil || tried[command] || !limits.Allows(c) {
				continue
			}
			tried[command] = true
			if problem := try(ctx, c, o); problem != "" {
				wrong, shrunk = Mismatch{c, o, problem, wrong.command}, true
				edits = simplifications(c, limits)
				i-- // The same kind of step may work again.
			}
		}
	}
	return &wrong
}

// An edit makes a case or its options simpler. It may leave no legal case.
type edit func(*trial.Case, *search.Options)

// simplifications returns the edits of a case, those that gain most first.
func simplifications(c trial.Case, limits sample.Limits) []edit {
	edits := []edit{
		func(_ *trial.Case, o *search.Options) { o.Threads, o.Simulation = min(o.Threads, 1), nil },
		func(_ *trial.Case, o *search.Options) { o.Threads -= o.Threads / 3 },
		func(_ *trial.Case, o *search.Options) { o.TableBytes = 0 },
		func(_ *trial.Case, o *search.Options) { o.Kernel = bitboard.Go },
	}
	for _, t := range search.Techniques {
		edits = append(edits, func(_ *trial.Case, o *search.Options) { o.Tuning = withDepth(o.Tuning, t, 0) })
	}
	add := func(change func(*trial.Case)) {
		edits = append(edits, func(c *trial.Case, _ *search.Options) { change(c) })
	}
	for depth := 1; depth < c.Depth; depth += 1 + depth/64 {
		add(func(c *trial.Case) { c.Depth = depth })
	}
	add(func(c *trial.Case) { c.Moves = nil })
	add(func(c *trial.Case) { c.Setup.Walls = nil })
	add(func(c *trial.Case) { c.For = nil })
	add(sample.TrailsToWalls)
	add(sample.ForgetMove)
	add(sample.Renumber)
	// A fault that needs a tie or an elimination is lost by any small step, but soon comes up in a new small position.
	for seed := range uint64(200) {
		add(func(c *trial.Case) { redraw(c, limits, seed) })
	}
	for _, part := range []int{2, 4, bitboard.MaxSide} {
		columns, rows := max(c.Setup.Width/part, 1), max(c.Setup.Height/part, 1)
		add(func(c *trial.Case) { sample.Crop(c, columns, 0, 0, 0) })
		add(func(c *trial.Case) { sample.Crop(c, 0, rows, 0, 0) })
		add(func(c *trial.Case) { sample.Crop(c, 0, 0, columns, 0) })
		add(func(c *trial.Case) { sample.Crop(c, 0, 0, 0, rows) })
	}
	for player := range c.Setup.Order {
		add(func(c *trial.Case) { sample.DropPlayer(c, player) })
	}
	for i := range c.Setup.Walls {
		add(func(c *trial.Case) { c.Setup.Walls = slices.Delete(c.Setup.Walls, i, i+1) })
	}
	return edits
}

// redraw replaces a case by a small one, if that is simpler. Every other seed tries a lower depth.
func redraw(c *trial.Case, limits sample.Limits, seed uint64) {
	bulk := func(c trial.Case) int { return c.Setup.Width*c.Setup.Height*len(c.Setup.Order) + len(c.Moves) }
	r, depth := rand.New(rand.NewPCG(seed, 0)), c.Depth
	if seed%2 == 1 {
		depth = 1 + r.IntN(min(depth, smallDepth))
	}
	if other := limits.Small(r, depth); depth < c.Depth || bulk(other) < bulk(*c) || !limits.IsSmall(*c) {
		c.Setup, c.Moves, c.Depth = other.Setup, other.Moves, depth
	}
}
