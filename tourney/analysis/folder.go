package analysis

import (
	"cmp"
	"context"
	"fmt"
	"runtime"

	"github.com/tron/tron/search"
	"github.com/tron/tron/tourney"
	"github.com/tron/tron/tourney/internal/journal"
	"github.com/tron/tron/tourney/sweep"
)

const defaultListed = 10

// FolderOptions say what to analyse in a folder. Engine.Threads counts workers, who share its table;
// 0 is one for each core.
type FolderOptions struct {
	Options
	Only   sweep.Range // the numbers of the games; zero for all
	Listed int         // the mistakes to list for each bot; 0 for 10
}

// Folder goes through the games that a match or a sweep holds so far. The result is the same for any
// number of workers. If ctx ends, its error comes with the summary of the games up to there.
func Folder(ctx context.Context, dir string, o FolderOptions) (*Summary, error) {
	b, err := newBatch(o)
	if err != nil {
		return nil, journal.Refuse("%w", err)
	}
	err = visit(ctx, dir, o.Only, func(loader) error {
		b.total++
		return nil
	})
	if err != nil {
		return nil, err
	}
	if b.total == 0 && o.Only != (sweep.Range{}) {
		return nil, journal.Refuse("%s holds none of the games %v", dir, o.Only)
	}
	if b.total == 0 {
		return nil, journal.Refuse("%s holds no games", dir)
	}
	err = visit(ctx, dir, o.Only, func(load loader) error {
		b.waiting = append(b.waiting, load)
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
	FolderOptions
	idle    chan *analyzer
	total   uint64
	waiting []loader
	found   []*Analysis
	summary Summary
}

func newBatch(o FolderOptions) (*batch, error) {
	if o.Listed < 0 || o.Engine.Threads < 0 || o.Engine.Threads > search.MaxThreads {
		return nil, fmt.Errorf("%d threads and %d mistakes to list: allowed are 0 to %d, and 0 or more",
			o.Engine.Threads, o.Listed, search.MaxThreads)
	}
	o.Listed = cmp.Or(o.Listed, defaultListed)
	workers := cmp.Or(o.Engine.Threads, runtime.GOMAXPROCS(0))
	each := o.Options
	each.Progress = nil
	each.Engine.Threads = 1
	each.Engine.TableBytes /= workers
	b := &batch{FolderOptions: o, idle: make(chan *analyzer, workers)}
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
	g, err := b.waiting[job](ctx)
	if err != nil {
		return err
	}
	found, err := a.analyze(ctx, g)
	if err == nil {
		b.found[job] = found
	}
	return err
}
