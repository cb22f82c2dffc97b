package verify

import (
	"context"
	"errors"
	"fmt"

	"github.com/tron/tron/bench/internal/outside"
	"github.com/tron/tron/bench/internal/trial"
	"github.com/tron/tron/bitboard"
)

// Perft counts the leaves of the unpruned search tree below each move. A line ends
// at the depth, which is at least 1, or where the mover is shut in.
func Perft(ctx context.Context, p *bitboard.Position, depth int) (map[bitboard.Move]uint64, error) {
	if p.Moves() == 0 {
		return map[bitboard.Move]uint64{bitboard.Out: 1}, nil
	}
	p = p.Clone()
	leaves := map[bitboard.Move]uint64{}
	for m := range p.Moves().All() {
		p.Make(m)
		leaves[m] = countLeaves(ctx, p, depth-1)
		p.Unmake()
	}
	return leaves, ctx.Err()
}

func countLeaves(ctx context.Context, p *bitboard.Position, depth int) (leaves uint64) {
	const pollDepth = 8 // shallower trees take microseconds
	moves := p.Moves()
	switch {
	case depth <= 0 || moves == 0:
		return 1
	case depth == 1:
		return uint64(moves.Len())
	case depth >= pollDepth && ctx.Err() != nil:
		return 0
	}
	for m := range moves.All() {
		p.Make(m)
		leaves += countLeaves(ctx, p, depth-1)
		p.Unmake()
	}
	return leaves
}

// CheckPerft holds a program to the leaves of a case. On a difference it descends, always by the
// first move whose count differs too, and returns a [*Mismatch] for the position where that ends.
func CheckPerft(ctx context.Context, program *outside.Program, c trial.Case) error {
	return descend(ctx, program, c, len(c.Moves))
}

// descend is CheckPerft for a case whose first so many moves are the user's.
func descend(ctx context.Context, program *outside.Program, c trial.Case, given int) error {
	p, err := c.Position()
	if err != nil {
		return err
	}
	got, err := program.Leaves(ctx, c)
	if err != nil {
		return err
	}
	want := countLeaves(ctx, p, c.Depth)
	if ctx.Err() != nil || got == want {
		return ctx.Err()
	}
	var moves bitboard.Line
	for m := range p.Moves().All() {
		moves = append(moves, m)
	}
	for _, part := range partsOf(c, moves) {
		if err := descend(ctx, program, part, given); err != nil && !errors.Is(err, trial.ErrSkip) {
			return err
		}
	}
	problem := fmt.Sprintf("the engine counts %d leaves at depth %d, and should count %d; player %d has the moves %q", got, c.Depth, want, p.Mover(), moves)
	if len(c.Moves) > given {
		problem = fmt.Sprintf("after %v, %s", c.Moves[given:], problem)
	}
	return &Mismatch{Case: c, Problem: problem, command: program.PerftCommands}
}

// partsOf returns the smaller trees of a case. The first is that of depth 1, since a
// program that lacks a move cannot be asked about the position after it.
func partsOf(c trial.Case, moves bitboard.Line) (parts []trial.Case) {
	if c.Depth == 1 {
		return nil
	}
	parts = append(parts, c)
	parts[0].Depth = 1
	for _, m := range moves {
		child := after(c, m)
		child.For = nil
		parts = append(parts, child)
	}
	return parts
}
