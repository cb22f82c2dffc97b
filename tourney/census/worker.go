package census

import (
	"bytes"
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
	r, err := w.solver.Solve(ctx, &w.position, solve.Query{Coalition: w.For, VerdictOnly: true})
	if err == nil && r.Verdict == solve.Unknown {
		err = ctx.Err()
	}
	return r.Verdict == solve.Wins, err
}

// Result appends a job's line of the starts file, if it stands for any start.
func (w *worker) Result(ctx context.Context, job uint64, line []byte) ([]byte, error) {
	if !w.solves(job) {
		return line, nil
	}
	class := w.startsOf(job)
	start := class[0]
	wins, err := w.wins(ctx, start)
	if err != nil {
		return nil, err
	}
	p, territory := &w.position, 0
	line = w.appendLocations(line, start)
	for player, cells := range p.Territory() {
		if p.Coalition(player) == w.For {
			territory += cells
		}
	}
	outcome := lost
	if wins {
		if outcome = won; w.For == 0 && shutsIn(p) {
			outcome = wonTrivially
		}
	}
	return fmt.Appendf(line, ",%d,%d%s", len(class), territory, outcome), nil
}

func (p *plan) appendLocations(line []byte, start uint64) []byte {
	for player, c := range p.locations(start) {
		if player > 0 {
			line = append(line, ' ')
		}
		line = fmt.Appendf(line, "[%d;%d]", c.X, c.Y)
	}
	return line
}

// fits reports whether a stored line, which may be empty, is that of a job.
func (p *plan) fits(job uint64, line []byte) bool {
	if !p.solves(job) {
		return len(line) == 0
	}
	return bytes.HasPrefix(line, p.appendLocations(nil, p.startsOf(job)[0]))
}

// The ends of a line.
const (
	lost         = ",0,0\n"
	won          = ",1,0\n"
	wonTrivially = ",1,1\n"
)
