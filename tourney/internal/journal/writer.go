package journal

import (
	"bufio"
	"cmp"
	"context"
	"io"
	"os"
	"sync"
	"time"

	"github.com/gofrs/flock"

	"github.com/tron/tron/tourney"
)

// A writer appends records to one journal, which it holds the lock of.
type writer struct {
	lock *flock.Flock
	file *os.File
	done tourney.Jobs // the slots that were there at the start

	mu     sync.Mutex // taken once a record, not once a job
	empty  bool       // the journal has no record
	err    error      // after one, more records would lie behind a torn one
	synced time.Time
}

// openWriter opens the journal that r has scanned, less any damage and torn tail.
func openWriter(ctx context.Context, dir string, r *reader, header []byte, lock *flock.Flock) (*writer, error) {
	if r.size > r.end {
		tourney.Noticef(ctx, "the last %d bytes of %s are an unfinished write; that work will be done again", r.size-r.end, r.path)
	}
	end := r.end
	if len(r.damage) > 0 {
		tourney.Noticef(ctx, "%s; they are dropped, and any work that they held is left to be done again", r.describeDamage())
		err := replace(dir, r.path, func(w *bufio.Writer) (err error) {
			end, err = copyWhole(w, r, header)
			return err
		})
		if err != nil {
			return nil, err
		}
	}
	file, err := os.OpenFile(r.path, os.O_WRONLY|os.O_CREATE, 0o666)
	if err != nil {
		return nil, err
	}
	err = file.Truncate(end)
	if err == nil {
		_, err = file.Seek(end, io.SeekStart)
	}
	if err == nil && end == 0 {
		_, err = file.Write(header)
	}
	if err != nil {
		file.Close()
		return nil, err
	}
	return &writer{lock: lock, file: file, done: r.done, empty: r.done.Count() == 0, synced: time.Now()}, nil
}

// copyWhole writes a header and the whole records of a journal, and returns their size.
func copyWhole(w *bufio.Writer, r *reader, header []byte) (size int64, err error) {
	if err := r.open(); err != nil {
		return 0, err
	}
	defer r.close()
	_, _ = w.Write(header) // The error stays with w.
	size = headerBytes
	from := size
	for _, gap := range append(r.damage, stretch{r.end, r.end}) {
		n, err := io.Copy(w, stretch{from, max(gap.start, from)}.of(r.file))
		if err != nil {
			return 0, err
		}
		size, from = size+n, gap.end
	}
	return size, nil
}

func (w *writer) write(record []byte) error {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.err == nil {
		w.empty = false
		_, w.err = w.file.Write(record)
	}
	return w.err
}

// syncNowAndThen guards against a power cut; a killed process loses no record
// without it. Only one goroutine may call it.
func (w *writer) syncNowAndThen() {
	if time.Since(w.synced) < 800*time.Millisecond {
		return
	}
	w.synced = time.Now()
	if err := w.file.Sync(); err != nil {
		w.mu.Lock()
		defer w.mu.Unlock()
		w.err = cmp.Or(w.err, err)
	}
}

// close closes the file. The lock is still held.
func (w *writer) close() error { return cmp.Or(w.err, w.file.Sync(), w.file.Close()) }
