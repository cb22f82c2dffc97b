package census

import (
	"context"
	"fmt"

	"github.com/tron/tron/bitboard"
	"github.com/tron/tron/search/solve"
	"github.com/tron/tron/tourney/internal/journal"
)

type worker struct {
	*tally
	solver   *solve.Solver
	position bitboard.Position
}

func newWorker(p *plan, o Options) (*worker, error) {
	solver, err := solve.New(o.Solver)
	if err != nil {
		return nil, journal.Refuse("%w", err)
	}
	return &worker{tally: newTally(p, o), solver: solver}, nil
}

// wins puts the worker on a start, and solves it.
func (w *worker) wins(ctx context.Context, start uint64) (bool, error) {
	setup := w.setup
	setup.Starts = w.locations(start)
	if err := w.position.Reset(setup); err != nil {
		return false, err
	}
	return w.solve(ctx)
}

func (w *worker) solve(ctx context.Context) (wins bool, err error) {
	r, err := w.solver.Solve(ctx, &w.position, solve.Query{Coalition: w.For, Detail: solve.VerdictOnly})
	if err == nil && r.Verdict == solve.Unknown {
		err = ctx.Err()
	}
	return r.Verdict == solve.Wins, err
}

// Result appends a start's line of the starts file, if it stands for its class.
func (w *worker) Result(ctx context.Context, start uint64, line []byte) ([]byte, error) {
	class := w.class(start)
	if class[0] != start {
		return line, nil
	}
	wins, err := w.wins(ctx, start)
	if err != nil {
		return nil, err
	}
	p, territory := &w.position, 0
	for player, cells := range p.Territory() {
		if player > 0 {
			line = append(line, ' ')
		}
		line = fmt.Appendf(line, "[%d;%d]", p.Head(player).X, p.Head(player).Y)
		if p.Coalition(player) == w.For {
			territory += cells
		}
	}
	outcome := lost
	if wins {
		if outcome = won; w.winsTrivially(ctx) {
			outcome = wonTrivially
		}
	}
	return fmt.Appendf(line, ",%d,%d%s", len(class), territory, outcome), ctx.Err()
}

// The ends of a line.
const (
	lost         = ",0,0\n"
	won          = ",1,0\n"
	wonTrivially = ",1,1\n"
)

// winsTrivially reports whether, in a start that the coalition wins, the others
// are apart from it at once, or after a first move that keeps the win.
func (w *worker) winsTrivially(ctx context.Context) bool {
	p := &w.position
	found := apart(p, w.For)
	for m := range p.Moves().All() {
		if found || p.Coalition(p.Mover()) != w.For {
			break
		}
		if p.Make(m); apart(p, w.For) {
			found, _ = w.solve(ctx) // it fails only when ctx ends, which the caller checks
		}
		p.Unmake()
	}
	return found
}

// apart reports whether no cell is in reach of both a coalition and the others.
// If one is, some player's head or territory touches the other side's territory.
func apart(p *bitboard.Position, coalition int) bool {
	var owned, near [2]bitboard.Set
	for player, cells := range p.Territories() {
		side, head := min(p.Coalition(player)^coalition, 1), p.Head(player)
		for y, row := range cells {
			owned[side][y] |= row
			near[side][y] |= row
		}
		near[side][head.Y] |= 1 << head.X
	}
	for side := range 2 {
		for y, row := range near[side] {
			other := &owned[1-side]
			if (row<<1|row>>1)&other[y] != 0 || y > 0 && row&other[y-1] != 0 || y+1 < len(other) && row&other[y+1] != 0 {
				return false
			}
		}
	}
	return true
}
