package bot

import (
	"cmp"
	"context"
	"math"

	"github.com/tron/tron/bitboard"
	"github.com/tron/tron/search/solve"
	"github.com/tron/tron/tourney/game"
)

func perfectKind() Kind {
	// The nodes take about a second. They are no limit of the search that plays where the solver gives up.
	nodes := Option{Name: "nodes", Min: 1, Max: math.MaxInt, usual: 1e6}
	return Kind{Name: "perfect", Timed: true, Options: []Option{depthOption(game.DefaultDepth(0)), nodes, hashOption}, New: newPerfect}
}

func newPerfect(spec Spec, seed uint64, seat *Seat) (game.Bot, error) {
	otherwise, err := newParanoid(spec, seed, seat)
	if err != nil {
		return nil, err
	}
	options := solve.Options{TableBytes: seat.host.tableBytes(spec)}
	solver, err := keep(seat, "solver", options.TableBytes, func() (*solve.Solver, error) { return solve.New(options) })
	if err != nil {
		return nil, err
	}
	solver.Clear() // Otherwise what it can prove would depend on the games before.
	return &perfect{solver, uint64(spec.inForce("nodes")), otherwise}, nil
}

// A perfect bot plays a proven win whenever its solver finds one, and otherwise what another bot would.
type perfect struct {
	solver    *solve.Solver
	nodes     uint64 // to spend on a move
	otherwise game.Bot
}

func (b *perfect) Move(ctx context.Context, p *bitboard.Position) (bitboard.Move, error) {
	if moves := p.Moves(); moves.Len() < 2 {
		return moves.First(), nil
	}
	if p.Setup().Rules != bitboard.Classic { // Only these have proofs.
		return b.otherwise.Move(ctx, p)
	}
	r, err := b.solver.Solve(ctx, p, solve.Query{Coalition: p.Coalition(p.Mover()), Nodes: b.nodes, BestMoveOnly: true})
	if err = cmp.Or(err, ctx.Err()); err != nil {
		return 0, err
	}
	if r.Verdict == solve.Wins {
		return r.Line[0], nil
	}
	return b.otherwise.Move(ctx, p)
}
