// Package tourney runs numbered jobs on all cores. It knows no game: its
// subpackages turn studies and tournaments into jobs.
//
// Jobs are never listed in memory, and workers share no lock and no channel.
// The jobs are cut into small blocks, which are dealt out like cards: each
// worker owns a shard of them, behind one atomic counter on a cache line of its
// own. A worker takes from another shard when its own is empty, or when that one
// has fallen behind. So the jobs finish nearly in order, even while one stalls.
package tourney

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime"
	"runtime/debug"
	"sync"
	"sync/atomic"
	"time"
)

// Worker does jobs, one at a time, and keeps its own tally of them. For results
// not to depend on the number of workers, a job must depend on its number alone.
//
// If it has a method Flush() error, that is called after each block of jobs, also
// one that an error has cut short.
type Worker interface {
	// Do does one job. It should give up with an error when ctx ends.
	Do(ctx context.Context, job uint64) error
}

// Options are the choices of a run. The zero value suits most.
type Options struct {
	Workers int // 0 for the usable cores
	Block   int // jobs in a block; 0 picks up to 256, by the number of jobs

	// InOrder begins no block before all earlier ones have been begun, so that a job may wait for
	// an earlier one. The workers then share one counter, which suits only slow jobs.
	InOrder bool

	// Name returns what an error calls a job. If it is nil, that is "job" and its number.
	Name func(job uint64) string

	// Progress is called with the number of jobs done: a few times a second,
	// and once at the end. Calls never overlap.
	Progress func(done uint64)
}

// Run does all the jobs, and returns the workers, each made by newWorker on its
// own goroutine. The first error, a job's or that of ctx, stops the others and
// is returned, along with the workers that were made. A panic becomes an error.
func Run[W Worker](ctx context.Context, jobs Jobs, options Options, newWorker func() (W, error)) ([]W, error) {
	if options.Workers < 0 || options.Block < 0 {
		return nil, errors.New("the number of workers and the block size cannot be negative")
	}
	if options.Name == nil {
		options.Name = func(job uint64) string { return fmt.Sprint("job ", job) }
	}
	q := newQueue(jobs, cmp.Or(options.Workers, runtime.GOMAXPROCS(0)), options.Block)
	q.inOrder = options.InOrder
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)

	var (
		running sync.WaitGroup
		mu      sync.Mutex
		workers []W
		failed  atomic.Bool
	)
	for id := range q.shards {
		running.Go(func() {
			w, err := newWorker()
			if err == nil {
				mu.Lock()
				workers = append(workers, w)
				mu.Unlock()
				err = work(ctx, q, id, w, options.Name)
			}
			if err != nil {
				failed.Store(true)
				cancel(&firstError{err})
			}
		})
	}
	wait(&running, q, options.Progress)

	if first, ok := context.Cause(ctx).(*firstError); ok {
		return workers, first.error
	} else if failed.Load() {
		return workers, ctx.Err()
	}
	return workers, nil
}

// firstError tells a worker's error from the cause of the caller's context.
type firstError struct{ error }

func wait(running *sync.WaitGroup, q *queue, progress func(uint64)) {
	if progress == nil {
		running.Wait()
		return
	}
	finished := make(chan struct{})
	go func() {
		running.Wait()
		close(finished)
	}()
	ticker := time.NewTicker(200 * time.Millisecond)
	defer ticker.Stop()
	for {
		select {
		case <-ticker.C:
			progress(q.done())
		case <-finished:
			progress(q.done())
			return
		}
	}
}

func work(ctx context.Context, q *queue, id int, w Worker, name func(uint64) string) error {
	flusher, _ := w.(interface{ Flush() error })
	for {
		first, end, ok := q.take(id)
		if !ok {
			return nil
		}
		err := doBlock(ctx, w, q.jobs.between(first, end), &q.shards[id].done, name)
		if flusher != nil {
			err = cmp.Or(flusher.Flush(), err)
		}
		if err != nil {
			return err
		}
	}
}

func doBlock(ctx context.Context, w Worker, block jobRange, done *atomic.Uint64, name func(uint64) string) (err error) {
	var job uint64
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("%s: panic: %v\n%s", name(job), cause, debug.Stack())
		}
	}()
	for block.next(&job) {
		if err := ctx.Err(); err != nil {
			return err
		}
		if err := w.Do(ctx, job); err != nil {
			return fmt.Errorf("%s: %w", name(job), err)
		}
		done.Add(1)
	}
	return nil
}
