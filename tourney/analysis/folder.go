package analysis

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"runtime"

	"github.com/tron/tron/tourney/folder"
	"github.com/tron/tron/tourney/game"

	"github.com/tron/tron/search"
	"github.com/tron/tron/tourney"
	"github.com/tron/tron/tourney/internal/journal"
)

const defaultListed = 10

// Folder goes through the games that a match or a sweep holds so far. The result is the same for any
// number of workers. If ctx ends, its error comes with the summary of the games up to there.
func Folder(ctx context.Context, dir string, o Options) (*Summary, error) {
	b, err := newBatch(o)
	if err != nil {
		return nil, journal.Refuse("%w", err)
	}
	first, last := uint64(o.Only.Low), cmp.Or(uint64(o.Only.High), math.MaxUint64)
	err = folder.Visit(ctx, dir, first, last, func(*game.Stored) error {
		b.total++
		return nil
	})
	if err != nil {
		return nil, err
	}
	err = folder.Visit(ctx, dir, first, last, func(g *game.Stored) error {
		b.waiting = append(b.waiting, g)
		if len(b.waiting) < gamesPerWorker*cap(b.idle) {
			return nil
		}
		return b.run(ctx)
	})
	if err == nil {
		err = b.run(ctx)
	}
	b.summary.sort()
	return &b.summary, err
}

// gamesPerWorker sizes a batch, so that workers seldom wait for its last game.
const gamesPerWorker = 32

// A batch analyses games side by side, and counts them in order. Memory goes by its size, not by the folder's.
type batch struct {
	Options
	idle    chan *analyzer
	total   uint64
	waiting []*game.Stored
	found   []*Analysis
	summary Summary
}

func newBatch(o Options) (*batch, error) {
	if o.Listed < 0 || o.Engine.Threads < 0 || o.Engine.Threads > search.MaxThreads {
		return nil, fmt.Errorf("%d threads and %d mistakes to list: allowed are 0 to %d, and 0 or more",
			o.Engine.Threads, o.Listed, search.MaxThreads)
	}
	o.Listed = cmp.Or(o.Listed, defaultListed)
	workers := cmp.Or(o.Engine.Threads, runtime.GOMAXPROCS(0))
	if o.bounded() {
		workers = min(workers, max(o.Engine.TableBytes/o.solverBytes(), 1))
	}
	each := o
	each.Progress = nil
	each.Engine.Threads = 1
	each.Engine.TableBytes /= workers
	b := &batch{Options: o, idle: make(chan *analyzer, workers)}
	for range workers {
		a, err := newAnalyzer(each)
		if err != nil {
			return nil, err
		}
		b.idle <- a
	}
	return b, nil
}

func (b *batch) run(ctx context.Context) error {
	b.found = make([]*Analysis, len(b.waiting))
	options := tourney.Options{Workers: cap(b.idle), Block: 1}
	if b.Progress != nil {
		options.Progress = func(done uint64) { b.Progress(b.summary.Games+done, b.total) }
	}
	_, err := tourney.Run(ctx, tourney.Range(0, uint64(len(b.waiting))), options, func() (*batch, error) { return b, nil })
	for _, a := range b.found {
		if a == nil {
			break
		}
		b.summary.add(a, b.Listed)
	}
	b.waiting = b.waiting[:0]
	return err
}

// Do analyses one of the waiting games.
func (b *batch) Do(ctx context.Context, job uint64) error {
	a := <-b.idle
	defer func() { b.idle <- a }()
	found, err := a.analyze(ctx, b.waiting[job])
	if err == nil {
		b.found[job] = found
	}
	return err
}
