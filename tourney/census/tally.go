package census

import (
	"bytes"
	"context"
	"fmt"
	"runtime"
	"slices"

	"github.com/tron/tron/bitboard"
	"github.com/tron/tron/tourney"
)

// A tally counts solved classes as the starts that they stand for.
type tally struct {
	*plan
	options          Options
	byPlace          []Cell // of player 0
	classes, trivial uint64
	winning          []uint64
	sample           [2][]uint64 // the lost and the won classes with the lowest hashes
}

func newTally(p *plan, o Options) *tally {
	return &tally{plan: p, options: o, byPlace: make([]Cell, len(p.cells))}
}

// Tally counts a line of the starts file.
func (t *tally) Tally(job uint64, line []byte) error {
	if len(line) == 0 {
		return nil
	}
	class, wins := t.startsOf(job), uint64(1)
	switch {
	case bytes.HasSuffix(line, []byte(lost)):
		wins = 0
	case bytes.HasSuffix(line, []byte(wonTrivially)):
		t.trivial += uint64(len(class))
	case !bytes.HasSuffix(line, []byte(won)):
		return fmt.Errorf("start %d is stored as %q, which is no result", job+1, line)
	}
	t.classes++
	for _, n := range class {
		count := &t.byPlace[n/(t.count/uint64(len(t.cells)))]
		count.Starts, count.Wins = count.Starts+1, count.Wins+wins
	}
	if t.options.List && wins == 1 {
		t.winning = append(t.winning, class...)
	}
	t.addToSample(wins, class[0])
	return nil
}

func (t *tally) addToSample(wins uint64, starts ...uint64) {
	if sample := append(t.sample[wins], starts...); len(sample) > 2*t.options.Recheck {
		t.sample[wins] = lowest(sample, t.options.Recheck)
	} else {
		t.sample[wins] = sample
	}
}

// lowest picks n starts by a hash other than the one that picked them for their classes.
func lowest(starts []uint64, n int) []uint64 {
	slices.SortFunc(starts, func(a, b uint64) int { return byHash(^a, ^b) })
	return starts[:min(n, len(starts))]
}

func (t *tally) add(other *tally) {
	for i, count := range other.byPlace {
		t.byPlace[i].Starts += count.Starts
		t.byPlace[i].Wins += count.Wins
	}
	t.classes, t.trivial = t.classes+other.classes, t.trivial+other.trivial
	t.winning = append(t.winning, other.winning...)
	for wins, starts := range other.sample {
		t.addToSample(uint64(wins), starts...)
	}
}

func (t *tally) result() Result {
	r := Result{Total: t.jobs(), Classes: t.classes, Trivial: t.trivial}
	for place, count := range t.byPlace {
		count.X, count.Y, count.Rate = t.cells[place].X, t.cells[place].Y, float64(count.Wins)/float64(max(count.Starts, 1))
		r.Cells = append(r.Cells, count)
		r.Starts, r.Wins = r.Starts+count.Starts, r.Wins+count.Wins
	}
	slices.Sort(t.winning)
	for _, start := range t.winning {
		r.Winning = append(r.Winning, t.locations(start))
	}
	return r
}

// checked returns the result with an error that does not spoil it, unless the recheck fails.
func (t *tally) checked(ctx context.Context, o Options, unsaved error) (Result, error) {
	rechecked, err := t.recheck(ctx, o)
	if err != nil {
		return Result{}, err
	}
	r := t.result()
	r.Rechecked = rechecked
	return r, unsaved
}

// recheck solves the sample again, on new tables and with no shortcuts.
func (t *tally) recheck(ctx context.Context, o Options) (int, error) {
	wins := lowest(t.sample[1], (o.Recheck+1)/2)
	sample := slices.Concat(wins, lowest(t.sample[0], o.Recheck-len(wins)))
	if len(sample) > 0 {
		runtime.GC() // gives back the tables of the census itself
	}
	o.Solver.NoSymmetry, o.Solver.NoBounds = true, true
	options := tourney.Options{Workers: o.Workers, Block: 1}
	_, err := tourney.Run(ctx, tourney.Range(0, uint64(len(sample))), options, func() (checker, error) {
		w, err := newWorker(t.plan, o)
		return checker{w, sample, len(wins)}, err
	})
	return len(sample), err
}

type checker struct {
	*worker
	sample []uint64
	won    int // how many of them, from the first
}

func (c checker) Do(ctx context.Context, job uint64) error {
	class := c.class(c.sample[job])
	start := class[len(class)-1] // another image, if there is one
	wins, err := c.wins(ctx, start)
	if err == nil && wins != (int(job) < c.won) {
		return fmt.Errorf("the start %v has another verdict without symmetry and bounds", c.locations(start))
	}
	return err
}

// Shares returns the rate of each cell.
func (r Result) Shares() map[bitboard.Cell]float64 {
	shares := map[bitboard.Cell]float64{}
	for _, c := range r.Cells {
		shares[bitboard.Cell{X: c.X, Y: c.Y}] = c.Rate
	}
	return shares
}
