package analysis

import (
	"cmp"
	"context"

	"github.com/tron/tron/bitboard"
	"github.com/tron/tron/search/solve"
)

// prove fills in the verdicts. It goes from the last turn backwards, where each proof helps the
// next through the table, and stops when the game's nodes are spent.
func (a *analyzer) prove(ctx context.Context, found *Analysis) error {
	a.solver.Clear() // Otherwise what can be proved would depend on the games before.
	a.nodesLeft = a.SolveNodes
	p := found.Position.Clone()
	for i := len(found.Turns) - 1; i >= 0; i-- {
		t := &found.Turns[i]
		coalition := p.Coalition(t.Mover)
		t.After = found.impliedAfter(i)
		if t.After == solve.Unknown {
			r, err := a.solve(ctx, p, coalition)
			if err != nil || r.Verdict == solve.Unknown {
				return err
			}
			t.After = r.Verdict
		}
		p.Unmake()
		if !t.Forfeit() && (t.After == solve.Wins || p.Moves().Len() < 2) {
			t.Before = t.After
			continue
		}
		r, err := a.solve(ctx, p, coalition)
		if err != nil || r.Verdict == solve.Unknown {
			return err
		}
		t.Before = r.Verdict
		if t.ThrowsWin() {
			t.Winning = r.Line[0]
		}
	}
	return nil
}

// impliedAfter returns the verdict after turn i, as far as it follows from the one before the next turn.
func (a *Analysis) impliedAfter(i int) solve.Verdict {
	if i+1 == len(a.Turns) {
		return solve.Unknown
	}
	p, next := a.Position, a.Turns[i+1]
	switch {
	case p.Coalition(a.Turns[i].Mover) == p.Coalition(next.Mover):
		return next.Before
	case next.Before == solve.Wins:
		return solve.Loses
	case p.Setup().Coalitions() == 2:
		return solve.Wins
	}
	return solve.Unknown
}

// solve proves a position, which may be the end of the game.
func (a *analyzer) solve(ctx context.Context, p *bitboard.Position, coalition int) (solve.Result, error) {
	winner, over := p.Winner()
	switch {
	case over && winner == coalition:
		return solve.Result{Verdict: solve.Wins}, nil
	case over:
		return solve.Result{Verdict: solve.Loses}, nil
	case a.nodesLeft == 0:
		return solve.Result{}, nil
	}
	r, err := a.solver.Solve(ctx, p, solve.Query{Coalition: coalition, Nodes: a.nodesLeft, BestMoveOnly: true})
	a.nodesLeft -= min(r.Spent, a.nodesLeft)
	return r, cmp.Or(err, ctx.Err())
}
