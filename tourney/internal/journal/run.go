package journal

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"

	"github.com/tron/tron/tourney"
)

// Worker does the jobs of a study.
type Worker interface {
	// Result does a job, and appends its result to buffer.
	Result(ctx context.Context, job uint64, buffer []byte) ([]byte, error)

	// Tally counts a result, its own or a stored one. It is not called in a study
	// that has an Observer.
	Tally(job uint64, result []byte) error
}

// An Observer follows a study while it runs, and may end it early.
type Observer interface {
	// Observe is given the shard's stored results, and then each new one from any
	// goroutine. It returns ErrEnough to end the study.
	Observe(job uint64, result []byte) error

	// Jobs returns how many jobs, from the first, belong in the output of the ended study.
	Jobs() uint64
}

// ErrEnough ends a study before its last job, and is no failure.
var ErrEnough = errors.New("enough jobs are done")

// Study is one run of a study.
type Study struct {
	tourney.Storage
	Manifest Manifest     // Run fills in Format and Shards
	Span     tourney.Span // the jobs to do
	Output   Output
	Observer Observer // may be nil
	Block    int      // jobs that a worker takes at a time; 0 to leave it to the runner
	InOrder  bool     // see [tourney.Options]
	JobName  string   // what errors call a job, which they number from 1
}

// Run does the jobs that the folder lacks. Once they are done, a study with one
// shard gets its output. The workers' tallies add up to all that the shard holds.
func Run[W Worker](ctx context.Context, s Study, newWorker func() (W, error)) ([]W, error) {
	part := shard{s.Shard.Index, cmp.Or(s.Shard.Count, 1)}
	if part.Index < 0 || part.Index >= part.Count || part.Count > tourney.MaxShards {
		return nil, Refuse("there is no shard %d/%d; of N shards, at most %d, they are 0/N to N-1/N", part.Index, part.Count, tourney.MaxShards)
	}
	if s.Notice != nil {
		ctx = tourney.WithNotice(ctx, s.Notice)
	}
	s.Manifest.Format, s.Manifest.Shards = format, part.Count
	c := &claim{Study: s, part: part}
	if s.Dir == "" {
		return runJobs(ctx, c, newWorker)
	}
	stored, err := newWorker() // This also finds a fault in its options before anything is written.
	if err != nil {
		return nil, err
	}
	if err := c.open(ctx); err != nil {
		return nil, err
	}
	defer c.out.lock.Close()
	_, err = runJobs(ctx, c, newWorker)
	err = cmp.Or(c.out.close(), err)
	if err == nil {
		err = c.finish(ctx, stored.Tally)
	} else {
		err = errors.Join(err, c.withdraw())
	}
	if _, onDisk := errors.AsType[*os.PathError](err); onDisk {
		err = fmt.Errorf("%w; what was saved is safe, and the same command goes on from there", err)
	}
	return []W{stored}, err
}

// finish tallies the journal, and writes the output if it is the only one.
func (c *claim) finish(ctx context.Context, tally func(job uint64, result []byte) error) error {
	if err := c.confirm(ctx); err != nil {
		return err
	}
	m, need := c.Manifest, c.Span
	if c.Observer != nil {
		m.Jobs = c.Observer.Jobs()
		need.End, tally = m.Jobs, nil
	}
	switch {
	case c.part.Count == 1:
		return Merge(ctx, c.Dir, m, need, c.Output, tally)
	case tally != nil:
		return c.replay(ctx, tally)
	}
	return nil
}

// replay gives visit the results of the shard's own journal, in order.
func (c *claim) replay(ctx context.Context, visit func(job uint64, result []byte) error) error {
	r, err := openReader(ctx, c.Dir, c.Manifest, c.part)
	if err != nil {
		return err
	}
	defer r.close()
	return each(ctx, []*reader{r}, c.Manifest.Jobs, visit)
}

func runJobs[W Worker](ctx context.Context, c *claim, newWorker func() (W, error)) (workers []W, err error) {
	left := c.part.slots(c.Span)
	var observe func(uint64, []byte) error
	if c.Observer != nil {
		observe = c.Observer.Observe
	}
	if c.out != nil {
		left = left.Without(c.out.done)
	}
	if c.out != nil && observe != nil {
		err = c.replay(ctx, observe)
	}
	progress := func(done uint64) {
		if c.out != nil {
			c.out.syncNowAndThen()
		}
		if c.Progress != nil {
			c.Progress(done, left.Count())
		}
	}
	var clerks []*clerk[W]
	if err == nil {
		options := tourney.Options{Workers: c.Workers, Block: c.Block, InOrder: c.InOrder, Progress: progress}
		clerks, err = tourney.Run(ctx, left, options, func() (*clerk[W], error) {
			w, err := newWorker()
			return &clerk[W]{worker: w, observe: observe, shard: c.part, out: c.out}, err
		})
	}
	for _, clerk := range clerks {
		workers = append(workers, clerk.worker)
	}
	if errors.Is(err, ErrEnough) {
		return workers, nil
	}
	if failed, ok := errors.AsType[*tourney.JobError](err); ok {
		err = fmt.Errorf("%s %d: %w", c.JobName, c.part.job(failed.Job)+1, failed.Err)
	}
	return workers, err
}
