package journal

import (
	"bufio"
	"context"
	"io"
	"os"
	"sync"

	"github.com/tron/tron/tourney"
)

// A writer appends records to one journal.
type writer struct {
	mu   sync.Mutex // taken once a record, not once a job
	file *os.File
	end  int64 // of the last whole record
	lost error // why a record was not saved, if one was not

	// onLoss is told of the first such error, and returns it if the run is to stop.
	onLoss func(error) error
}

// openJournal opens the journal that r has scanned, less any damage and torn tail, and returns its size.
func openJournal(ctx context.Context, dir string, r *reader, header []byte) (file *os.File, end int64, err error) {
	if r.size > r.end {
		tourney.Noticef(ctx, "the last %d bytes of %s are an unfinished write; that work will be done again", r.size-r.end, r.path)
	}
	end = r.end
	if len(r.damage) > 0 {
		tourney.Noticef(ctx, "%s; they are dropped, and any work that they held is left to be done again", r.describeDamage())
		err := replace(dir, r.path, func(w *bufio.Writer) (err error) {
			end, err = copyWhole(w, r, header)
			return err
		})
		if err != nil {
			return nil, 0, err
		}
	}
	file, err = os.OpenFile(r.path, os.O_RDWR|os.O_CREATE, 0o666)
	if err != nil {
		return nil, 0, err
	}
	err = file.Truncate(end)
	if err == nil && end == 0 {
		_, err = file.Write(header)
	}
	if err != nil {
		file.Close()
		return nil, 0, err
	}
	return file, max(end, headerBytes), nil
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

// write appends a record. After a failure the next takes its place, for the disk may have room again.
func (w *writer) write(record []byte) error {
	w.mu.Lock()
	defer w.mu.Unlock()
	if _, err := w.file.WriteAt(record, w.end); err != nil {
		_ = w.file.Truncate(w.end) // Otherwise the next run drops the rest as a torn tail.
		return w.lose(err)
	}
	w.end += int64(len(record))
	return nil
}

// lose notes that some work is not saved. The caller holds the mutex.
func (w *writer) lose(err error) error {
	if w.lost != nil {
		return nil
	}
	w.lost = err
	return w.onLoss(err)
}

// sync guards against a power cut; a killed process loses no record without it.
func (w *writer) sync() {
	if err := w.file.Sync(); err != nil {
		w.mu.Lock()
		defer w.mu.Unlock()
		_ = w.lose(err) // The run fails when it ends.
	}
}
