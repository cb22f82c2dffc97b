package game

import (
	"cmp"
	"context"

	"github.com/tron/tron/bitboard"
	"github.com/tron/tron/search/solve"
)

// Perfect is the bot that plays a proven win whenever its solver finds one, and
// otherwise what another bot would. Only the classic rules have proofs.
type Perfect struct {
	Solver    *solve.Solver // with one thread, games repeat
	Nodes     uint64        // to spend on a move; 0 for a million, which is about a second
	Otherwise Bot           // usually a Paranoid
}

// Move plays a winning move if it can prove one.
func (b *Perfect) Move(ctx context.Context, p *bitboard.Position) (bitboard.Move, error) {
	if moves := p.Moves(); moves.Len() < 2 {
		return moves.First(), nil
	}
	if p.Setup().Rules != bitboard.Classic {
		return b.Otherwise.Move(ctx, p)
	}
	r, err := b.Solver.Solve(ctx, p, solve.Query{Coalition: p.Coalition(p.Mover()), Nodes: cmp.Or(b.Nodes, 1e6), Detail: solve.BestMove})
	if err = cmp.Or(err, ctx.Err()); err != nil {
		return 0, err
	}
	if r.Verdict == solve.Wins {
		return r.Line[0], nil
	}
	return b.Otherwise.Move(ctx, p)
}
