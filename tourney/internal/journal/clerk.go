package journal

import (
	"cmp"
	"context"
	"time"
)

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
	if c.out != nil {
		c.record.add(c.result)
		if time.Since(c.begun) > maxWait || len(c.record.bytes) > maxRecordBytes {
			err = c.Flush()
		}
	}
	return cmp.Or(c.worker.Tally(job, c.result), err)
}

func (c *clerk[W]) Flush() error {
	if c.record.count == 0 {
		return nil
	}
	err := c.out.write(c.record.seal())
	c.record.count = 0
	return err
}
