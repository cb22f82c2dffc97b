package journal

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/tron/tron/tourney"
)

// Worker does the jobs of a study.
type Worker interface {
	// Result does a job, and appends its result to buffer.
	Result(ctx context.Context, job uint64, buffer []byte) ([]byte, error)

	// Tally counts a result, its own or a stored one.
	Tally(job uint64, result []byte) error
}

// Study is one run of a study.
type Study struct {
	tourney.Storage
	Manifest Manifest     // Run fills in Format and Shards
	Span     tourney.Span // the jobs to do
	Output   Output
	Block    int    // jobs that a worker takes at a time; 0 to leave it to the runner
	JobName  string // what errors call a job, which they number from 1
}

// Run does the jobs that the folder lacks. Once they are done, a study with one
// shard gets its output. The workers' tallies add up to all that the shard holds.
func Run[W Worker](ctx context.Context, s Study, newWorker func() (W, error)) ([]W, error) {
	part := shard{s.Shard.Index, cmp.Or(s.Shard.Count, 1)}
	if part.Index < 0 || part.Index >= part.Count || part.Count > tourney.MaxShards {
		return nil, Refuse("there is no shard %d/%d; of N shards, at most %d, they are 0/N to N-1/N", part.Index, part.Count, tourney.MaxShards)
	}
	if s.Dir == "" {
		return runJobs(ctx, s, part, nil, newWorker)
	}
	stored, err := newWorker() // also finds a fault in its options before anything is written
	if err != nil {
		return nil, err
	}
	s.Manifest.Format, s.Manifest.Shards = format, part.Count
	if err := claim(s.Dir, s.Manifest, s.Output.Name); err != nil {
		return nil, err
	}
	out, err := openWriter(ctx, s.Dir, s.Manifest, part, s.Notice)
	if err != nil {
		return nil, err
	}
	if path := filepath.Join(s.Dir, s.Output.Name); out.done.Count() == 0 && s.Span != (tourney.Span{End: s.Manifest.Jobs}) && exists(path) {
		return nil, errors.Join(Refuse("%s has lost its journal, and a range would replace it with a part of itself; move it away, or run the whole study", path), out.close())
	}
	_, err = runJobs(ctx, s, part, out, newWorker)
	if err = cmp.Or(out.close(), err); err == nil {
		err = finish(ctx, s, part, stored)
	}
	if _, onDisk := errors.AsType[*os.PathError](err); onDisk {
		err = fmt.Errorf("%w; what was saved is safe, and the same command goes on from there", err)
	}
	return []W{stored}, err
}

// finish tallies the journal, and writes the output if it is the only one.
func finish(ctx context.Context, s Study, part shard, w Worker) error {
	if part.Count == 1 {
		return Merge(ctx, s.Dir, s.Manifest, s.Span, s.Output, w.Tally)
	}
	file, err := os.Open(part.path(s.Dir))
	if err != nil {
		return err
	}
	defer file.Close()
	r, err := scan(ctx, file, s.Manifest, part)
	if err != nil {
		return err
	}
	return each(ctx, []*reader{r}, s.Manifest.Jobs, w.Tally)
}

func runJobs[W Worker](ctx context.Context, s Study, part shard, out *writer, newWorker func() (W, error)) ([]W, error) {
	left := part.slots(s.Span)
	if out != nil {
		left = left.Without(out.done)
	}
	progress := func(done uint64) {
		if out != nil {
			out.syncNowAndThen()
		}
		if s.Progress != nil {
			s.Progress(done, left.Count())
		}
	}
	clerks, err := tourney.Run(ctx, left, tourney.Options{Workers: s.Workers, Block: s.Block, Progress: progress}, func() (*clerk[W], error) {
		w, err := newWorker()
		return &clerk[W]{worker: w, shard: part, out: out}, err
	})
	if failed, ok := errors.AsType[*tourney.JobError](err); ok {
		err = fmt.Errorf("%s %d: %w", s.JobName, part.job(failed.Job)+1, failed.Err)
	}
	var workers []W
	for _, c := range clerks {
		workers = append(workers, c.worker)
	}
	return workers, err
}

// A clerk collects one worker's results into records.
type clerk[W Worker] struct {
	worker W
	shard  shard
	out    *writer // nil if nothing is kept
	result []byte
	record record
	begun  time.Time // when the record's first job was started
	_      [128]byte // keeps other clerks off its cache lines
}

// A block of slow or large jobs is saved in parts, none older or larger than this.
const (
	maxWait        = 250 * time.Millisecond
	maxRecordBytes = 1 << 20
)

func (c *clerk[W]) Do(ctx context.Context, slot uint64) (err error) {
	if c.out != nil && (c.record.count == 0 || slot != c.record.first+c.record.count) {
		if err := c.Flush(); err != nil {
			return err
		}
		c.record.reset(slot)
		c.begun = time.Now()
	}
	job := c.shard.job(slot)
	if c.result, err = c.worker.Result(ctx, job, c.result[:0]); err != nil {
		return err
	}
	if c.out == nil {
		return c.worker.Tally(job, c.result)
	}
	if c.record.add(c.result); time.Since(c.begun) > maxWait || len(c.record.bytes) > maxRecordBytes {
		return c.Flush()
	}
	return nil
}

func (c *clerk[W]) Flush() error {
	if c.record.count == 0 {
		return nil
	}
	err := c.out.write(c.record.seal())
	c.record.count = 0
	return err
}
