package sweep

import (
	"bytes"
	"context"
	"fmt"
	"strconv"

	"github.com/tron/tron/tourney/bot"
	"github.com/tron/tron/tourney/internal/roster"

	"github.com/tron/tron/bitboard"
	"github.com/tron/tron/tourney/game"
	"github.com/tron/tron/tourney/internal/journal"
)

// A worker plays games, reusing all its memory from one to the next.
type worker struct {
	tally
	seats    []*bot.Seat
	setup    bitboard.Setup
	position bitboard.Position
	bot      game.Paranoid // for the sides that have no other
	depths   [2]int
	record   game.Record
}

func (p *plan) newWorker() (_ *worker, err error) {
	w := &worker{tally: newTally(p)}
	w.bot.Depths, w.bot.Valuation = w.depths[:], p.Valuation
	w.seats, err = p.bots.NewSeats(len(sides))
	for side, seat := range w.seats {
		if p.botOf(side) == nil && w.bot.Engine == nil {
			if w.bot.Engine, err = seat.Engine(); err != nil {
				return nil, journal.Refuse("%w", err)
			}
		}
	}
	return w, err
}

// Result plays a game, and appends its line of the games file.
func (w *worker) Result(ctx context.Context, job uint64, line []byte) ([]byte, error) {
	if w.hasBots() {
		return w.botResult(ctx, job, line)
	}
	if err := w.setUp(job); err != nil {
		return nil, err
	}
	if err := w.bot.Play(ctx, &w.position, nil); err != nil {
		return nil, err
	}
	return w.appendLine(line, job), nil
}

func (w *worker) setUp(job uint64) error {
	c, err := w.game(job, &w.setup)
	if err != nil {
		return err
	}
	w.depths = [2]int{c.SoloDepth, c.CoalitionDepth}
	return w.position.Reset(w.setup)
}

func (w *worker) appendLine(line []byte, job uint64) []byte {
	w.record.Set(&w.position, w.bot.Depths)
	line = append(strconv.AppendUint(line, job+1, 10), ',')
	return append(w.record.AppendRow(line), '\n')
}

// fits reports whether a line of the games file is that of a job.
func fits(job uint64, line []byte) bool {
	return bytes.HasPrefix(line, append(strconv.AppendUint(nil, job+1, 10), ','))
}

// A tally counts the games and the solo player's wins, by combination.
type tally struct {
	*plan
	outcomes []Outcome
}

func newTally(p *plan) tally {
	const spare = 2 // keeps other workers' tallies off its cache lines
	t := tally{p, make([]Outcome, 0, len(p.combinations)+spare)}
	for _, c := range p.combinations {
		t.outcomes = append(t.outcomes, Outcome{combination: c})
	}
	return t
}

// Tally counts a result.
func (t tally) Tally(job uint64, result []byte) error {
	_, row, _ := bytes.Cut(result, []byte{','})
	_, winner, ok := bytes.Cut(row, []byte{','})
	if !ok || len(winner) == 0 {
		return fmt.Errorf("game %d is stored as %q, which is no result row", job+1, result)
	}
	o := &t.outcomes[job%uint64(len(t.outcomes))]
	o.Games++
	if winner[0] == '0' {
		o.Wins++
	}
	if !t.hasBots() {
		return nil
	}
	if bytes.HasSuffix(roster.Unstamped(result), []byte("]}\n")) { // Only a transcript with faults ends so.
		o.Faults++
	}
	return t.bots.Count(job, result)
}

func (t tally) add(other tally) {
	for i, o := range other.outcomes {
		t.outcomes[i].Games += o.Games
		t.outcomes[i].Wins += o.Wins
		t.outcomes[i].Faults += o.Faults
	}
}
