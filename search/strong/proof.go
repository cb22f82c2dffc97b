package strong

import (
	"cmp"
	"context"
	"time"

	"github.com/tron/tron/bitboard"
	"github.com/tron/tron/search/solve"
)

// prove gives the exact solver a quarter of a search's limits, and returns the
// first move of the win that it finds, if any.
func (e *Engine) prove(ctx context.Context, p *bitboard.Position, q Query) (m bitboard.Move, nodes uint64, wins bool) {
	if p.Setup().Rules == bitboard.CodinGame && p.Living() == 2 {
		p = classicDuel(p) // no trail can vanish any more before the end
	}
	query := solve.Query{Coalition: p.Coalition(p.Mover()), BestMoveOnly: true}
	if deadline := e.limits.deadline; !deadline.IsZero() {
		query.Time = max(time.Until(deadline)/4, 1)
	}
	if q.Nodes > 0 || query.Time == 0 {
		query.Nodes = cmp.Or(q.Nodes, 100_000)/4 + 1
	}
	r, err := e.solver.Solve(ctx, p, query)
	if err != nil || r.Verdict != solve.Wins { // other rules have no proofs
		return 0, r.Nodes, false
	}
	return r.Line[0], r.Nodes, true
}

// classicDuel returns a game that starts where the two living players of p stand.
func classicDuel(p *bitboard.Position) *bitboard.Position {
	was, free := p.Setup(), p.Free()
	s := bitboard.Setup{Width: was.Width, Height: was.Height, Order: []int{0, 1}, Starts: []bitboard.Cell{p.Head(p.Mover())}}
	for player := range was.Order {
		if p.Alive(player) && player != p.Mover() {
			s.Starts = append(s.Starts, p.Head(player))
		}
	}
	for y := range s.Height {
		for x := range s.Width {
			if c := (bitboard.Cell{X: x, Y: y}); !free.Has(c) && c != s.Starts[0] && c != s.Starts[1] {
				s.Walls = append(s.Walls, c)
			}
		}
	}
	duel, _ := bitboard.NewPosition(s) // it is as valid as p
	return duel
}
