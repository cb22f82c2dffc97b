package journal

import (
	"bufio"
	"cmp"
	"container/heap"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/tron/tron/tourney"
)

// Output is the file that a finished study leaves: a header, and then the results.
type Output struct{ Name, Header string }

// Merge writes the output from the journals of all shards, and tallies each result.
// Every job in need must be done; otherwise the error names the shards at fault.
func Merge(ctx context.Context, dir string, m Manifest, need tourney.Span, out Output, tally func(job uint64, result []byte) error) error {
	readers, err := openShards(ctx, dir, m, need)
	defer closeAll(readers)
	if err != nil {
		return err
	}
	lock := newLock(dir, out.Name)
	if err := lock.Lock(); err != nil {
		return err
	}
	defer lock.Close()
	return replace(filepath.Join(dir, out.Name), func(w *bufio.Writer) error {
		_, _ = w.WriteString(out.Header) // the error stays with w
		return each(ctx, readers, m.Jobs, func(job uint64, result []byte) error {
			_, err := w.Write(result)
			return cmp.Or(err, tally(job, result))
		})
	})
}

// Visit gives visit the results that a folder holds so far, in order.
func Visit(ctx context.Context, dir string, m Manifest, visit func(job uint64, result []byte) error) error {
	readers, err := openShards(ctx, dir, m, tourney.Span{})
	defer closeAll(readers)
	if err != nil {
		return err
	}
	return each(ctx, readers, m.Jobs, visit)
}

func closeAll(readers []*reader) {
	for _, r := range readers {
		r.file.Close()
	}
}

func openShards(ctx context.Context, dir string, m Manifest, need tourney.Span) (readers []*reader, err error) {
	var missing, unfinished, foreign []string
	expected := map[string]bool{}
	for i := range m.Shards {
		s := shard{i, m.Shards}
		expected[filepath.Base(s.path(dir))] = true
		file, err := os.Open(s.path(dir))
		if errors.Is(err, fs.ErrNotExist) {
			if s.slots(need).Count() > 0 {
				missing = append(missing, tourney.Shard(s).String())
			}
			continue
		} else if err != nil {
			return readers, err
		}
		r, err := scan(ctx, file, m, s)
		if err != nil {
			if file.Close(); err != errForeign {
				return readers, err
			}
			foreign = append(foreign, filepath.Base(file.Name()))
			continue
		}
		readers = append(readers, r)
		if left := s.slots(need).Without(r.done).Count(); left > 0 {
			unfinished = append(unfinished, fmt.Sprintf("%v (%d left)", tourney.Shard(s), left))
		}
	}
	entries, _ := os.ReadDir(filepath.Join(dir, journalDir)) // without the folder, all shards are missing
	for _, entry := range entries {
		if strings.HasSuffix(entry.Name(), journalSuffix) && !expected[entry.Name()] {
			foreign = append(foreign, entry.Name())
		}
	}
	faults := describe("missing shards", missing) + describe("unfinished shards", unfinished) + describe("foreign shards, of another study", foreign)
	if faults != "" {
		return readers, fmt.Errorf("%s cannot be merged%s", dir, faults)
	}
	return readers, nil
}

func describe(what string, shards []string) string {
	if len(shards) == 0 {
		return ""
	}
	return fmt.Sprintf("\n  %s: %s", what, strings.Join(shards, ", "))
}

// each visits the results of the jobs below end, in order.
func each(ctx context.Context, readers []*reader, end uint64, visit func(job uint64, result []byte) error) error {
	var queue byJob
	for _, r := range readers {
		if more, err := r.next(); err != nil {
			return err
		} else if more {
			heap.Push(&queue, r)
		}
	}
	for len(queue) > 0 && queue[0].job < end {
		if err := ctx.Err(); err != nil {
			return err
		}
		if err := visit(queue[0].job, queue[0].result); err != nil {
			return err
		}
		if more, err := queue[0].next(); err != nil {
			return err
		} else if more {
			heap.Fix(&queue, 0)
		} else {
			heap.Pop(&queue)
		}
	}
	return nil
}

// byJob is a heap of readers.
type byJob []*reader

func (h byJob) Len() int           { return len(h) }
func (h byJob) Less(i, j int) bool { return h[i].job < h[j].job }
func (h byJob) Swap(i, j int)      { h[i], h[j] = h[j], h[i] }
func (h *byJob) Push(r any)        { *h = append(*h, r.(*reader)) }

func (h *byJob) Pop() any {
	last := (*h)[len(*h)-1]
	*h = (*h)[:len(*h)-1]
	return last
}
