package journal

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/tron/tron/tourney"
)

// Worker does the jobs of a study.
type Worker interface {
	// Result does a job, and appends its result to buffer.
	Result(ctx context.Context, job uint64, buffer []byte) ([]byte, error)

	// Tally counts a result, its own or a stored one. It returns [ErrEnough] to end the study.
	Tally(job uint64, result []byte) error
}

// ErrEnough ends a study or a visit before its last job, and is no failure.
var ErrEnough = errors.New("enough jobs are done")

// Study is one run of a study.
type Study struct {
	tourney.Storage
	Manifest Manifest     // Run fills in Shards
	Span     tourney.Span // the jobs to do
	Output   Output
	Block    int    // jobs that a worker takes at a time; 0 to leave it to the runner
	InOrder  bool   // see [tourney.Options]
	JobName  string // what errors call a job, which they number from 1

	// NoMoreJobs, if not nil, refuses the run unless the folder has all its jobs already.
	NoMoreJobs error

	// Counted, if not nil, returns how many jobs belong in the output of a study that may end early.
	Counted func() uint64
}

// Run does the jobs that the folder lacks. Once they are done, a study with one shard gets its
// output. The workers' tallies add up to the whole shard, whatever happens to the folder on
// the way: such an error passes [HasResult].
func Run[W Worker](ctx context.Context, s Study, newWorker func() (W, error)) ([]W, error) {
	part := shard{s.Shard.Index, cmp.Or(s.Shard.Count, 1)}
	if part.Index < 0 || part.Index >= part.Count || part.Count > maxShards {
		return nil, Refuse("there is no shard %d/%d; of N shards, at most %d, they are 0/N to N-1/N", part.Index, part.Count, maxShards)
	}
	ctx = tourney.WithNotice(ctx, s.Notice)
	s.Manifest.Shards = part.Count
	c := &claim{Study: s, part: part, lock: newLock(s.Dir, part.name())}
	defer c.lock.Close()
	if s.Dir == "" {
		return runJobs(ctx, c, part.slots(s.Span), newWorker)
	}
	stored, err := newWorker() // This also finds a fault in its options before anything is written.
	if err != nil {
		return nil, err
	}
	left, err := c.resume(ctx, stored.Tally)
	if err != nil {
		return nil, err
	}
	workers, err := runJobs(ctx, c, left, newWorker)
	if err != nil && c.out != nil {
		_ = c.closeJournal(ctx) // The first error is the one to tell.
		err = errors.Join(err, c.withdraw())
	} else if err == nil {
		err = c.finish(ctx)
	}
	return append(workers, stored), err
}

func (c *claim) closeJournal(ctx context.Context) error {
	err := c.restore(context.WithoutCancel(ctx))
	c.out.sync()
	return cmp.Or(err, c.out.lost, c.out.file.Close())
}

// finish brings the folder up to date with a run that has done all its jobs.
func (c *claim) finish(ctx context.Context) (err error) {
	if c.out != nil {
		err = c.closeJournal(ctx)
	}
	if c.out != nil && err == nil {
		err = c.confirm(ctx)
	}
	m, need := c.Manifest, c.Span
	if c.Counted != nil {
		m.Jobs = c.Counted()
		need.End = m.Jobs
	}
	if err == nil && c.part.Count == 1 {
		err = Merge(ctx, c.Dir, m, need, c.Output, nil)
	}
	if err == nil || ctx.Err() != nil {
		return err
	}
	return WithResult(unsaved(errors.New(err.Error()))) // It is no refusal, now that the work is done.
}

func runJobs[W Worker](ctx context.Context, c *claim, left tourney.Jobs, newWorker func() (W, error)) (workers []W, err error) {
	synced := time.Now()
	progress := func(done uint64) {
		if c.out != nil && time.Since(synced) > 800*time.Millisecond {
			_ = c.restore(ctx) // It is tried again, and at the end its error counts.
			c.out.sync()
			synced = time.Now()
		}
		if c.Progress != nil {
			c.Progress(done, left.Count())
		}
	}
	options := tourney.Options{Workers: c.Workers, Block: c.Block, InOrder: c.InOrder, Progress: progress}
	options.Name = func(slot uint64) string { return fmt.Sprint(c.JobName, " ", c.part.job(slot)+1) }
	clerks, err := tourney.Run(ctx, left, options, func() (*clerk[W], error) {
		w, err := newWorker()
		return &clerk[W]{worker: w, shard: c.part, out: c.out}, err
	})
	for _, clerk := range clerks {
		workers = append(workers, clerk.worker)
	}
	if errors.Is(err, ErrEnough) {
		return workers, nil
	}
	return workers, err
}
