package sweep

import (
	"bytes"
	"context"
	"fmt"
	"strconv"

	"github.com/tron/tron/bitboard"
	"github.com/tron/tron/search"
	"github.com/tron/tron/tourney/game"
	"github.com/tron/tron/tourney/internal/journal"
)

// A worker plays games, reusing all its memory from one to the next.
type worker struct {
	tally
	plan     *plan
	setup    bitboard.Setup
	position bitboard.Position
	bot      game.Paranoid
	depths   [2]int
	record   game.Record
	bots     *workerBots // nil without bots
}

func newWorker(p *plan, options search.Options, c *sharedBots) (*worker, error) {
	if c != nil {
		options.TableBytes /= len(sides)
	}
	engine, err := search.New(options)
	if err != nil {
		return nil, journal.Refuse("%w", err)
	}
	w := &worker{tally: newTally(p), plan: p}
	w.bot = game.Paranoid{Engine: engine, Depths: w.depths[:]}
	if c != nil {
		w.bots, err = c.newSeats(options)
	}
	return w, err
}

// Result plays a game, and appends its line of the games file.
func (w *worker) Result(ctx context.Context, job uint64, line []byte) ([]byte, error) {
	if err := w.setUp(job); err != nil {
		return nil, err
	}
	if w.bots != nil {
		return w.botResult(ctx, job, line)
	}
	if err := w.bot.Play(ctx, &w.position, nil); err != nil {
		return nil, err
	}
	return w.appendLine(line, job), nil
}

func (w *worker) setUp(job uint64) error {
	c, err := w.plan.game(job, &w.setup)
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
type tally []struct{ games, wins, faults uint64 }

func newTally(p *plan) tally {
	const spare = 8 // keeps other workers' tallies off its cache lines
	return make(tally, len(p.combinations), len(p.combinations)+spare)
}

// Tally counts a line of the games file.
func (t tally) Tally(job uint64, line []byte) error {
	_, row, _ := bytes.Cut(line, []byte{','})
	_, winner, ok := bytes.Cut(row, []byte{','})
	if !ok || len(winner) == 0 {
		return fmt.Errorf("game %d is stored as %q, which is no result row", job+1, line)
	}
	count := &t[job%uint64(len(t))]
	count.games++
	if winner[0] == '0' {
		count.wins++
	}
	if bytes.HasSuffix(line, []byte("]}\n")) { // Only a transcript with faults ends so.
		count.faults++
	}
	return nil
}

func (t tally) add(other tally) {
	for i, count := range other {
		t[i].games += count.games
		t[i].wins += count.wins
		t[i].faults += count.faults
	}
}

func (t tally) outcomes(p *plan) []Outcome {
	outcomes := make([]Outcome, len(t))
	for i, count := range t {
		outcomes[i] = Outcome{p.combinations[i], count.games, count.wins, count.faults}
	}
	return outcomes
}
