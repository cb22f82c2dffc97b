package bench

import (
	"context"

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
