package analysis

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"runtime"
	"sync"

	"github.com/tron/tron/search"
	"github.com/tron/tron/tourney/folder"
	"github.com/tron/tron/tourney/game"
	"github.com/tron/tron/tourney/internal/journal"
)

const defaultListed = 10

// Folder goes through the games that a match or a sweep holds so far. The result is the same for any
// number of workers. If ctx ends, its error comes with the summary of the games up to there.
func Folder(ctx context.Context, dir string, o Options) (*Summary, error) {
	analyzers, err := newAnalyzers(o)
	if err != nil {
		return nil, journal.Refuse("%w", err)
	}
	first, last := uint64(o.Only.Low), cmp.Or(uint64(o.Only.High), math.MaxUint64)
	var total uint64
	err = folder.Visit(ctx, dir, first, last, func(*game.Stored) error {
		total++
		return nil
	})
	if err != nil {
		return nil, err
	}

	var failure error // of a worker
	s, games := new(Summary), make(chan *game.Stored)
	var mu sync.Mutex
	var workers sync.WaitGroup
	for _, a := range analyzers {
		workers.Go(func() {
			for g := range games {
				found, err := a.analyze(ctx, g)
				mu.Lock()
				if failure = cmp.Or(failure, err); err == nil {
					s.add(found, cmp.Or(o.Listed, defaultListed))
				}
				if o.Progress != nil {
					o.Progress(s.Games, total)
				}
				mu.Unlock()
			}
		})
	}
	err = folder.Visit(ctx, dir, first, last, func(g *game.Stored) error {
		games <- g
		return nil
	})
	close(games)
	workers.Wait()
	s.sort()
	return s, cmp.Or(err, failure)
}

// newAnalyzers returns one for each worker.
func newAnalyzers(o Options) (all []*analyzer, err error) {
	if o.Listed < 0 || o.Engine.Threads < 0 || o.Engine.Threads > search.MaxThreads {
		return nil, fmt.Errorf("%d threads and %d mistakes to list: allowed are 0 to %d, and 0 or more",
			o.Engine.Threads, o.Listed, search.MaxThreads)
	}
	workers := cmp.Or(o.Engine.Threads, runtime.GOMAXPROCS(0))
	if o.bounded() {
		workers = min(workers, max(o.Engine.TableBytes/o.solverBytes(), 1))
	}
	o.Progress, o.Engine.Threads, o.Engine.TableBytes = nil, 1, o.Engine.TableBytes/workers
	all = make([]*analyzer, workers)
	for i := 0; i < workers && err == nil; i++ {
		all[i], err = newAnalyzer(o)
	}
	return all, err
}
