package journal

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"sync"
	"time"

	"github.com/gofrs/flock"

	"github.com/tron/tron/tourney"
)

// A writer appends to the journal of one shard, which it holds the lock of.
type writer struct {
	lock *flock.Flock
	file *os.File
	done tourney.Jobs // the slots that were there at the start

	mu     sync.Mutex // taken once a record, not once a job
	err    error      // after one, more records would lie behind a torn one
	synced time.Time
}

// openWriter opens a shard's journal, and cuts off any torn end.
func openWriter(ctx context.Context, dir string, m Manifest, s shard, notice func(string)) (_ *writer, err error) {
	w := &writer{lock: newLock(dir, s.name()), synced: time.Now()}
	if locked, err := w.lock.TryLock(); err != nil {
		return nil, err
	} else if !locked {
		return nil, Refuse("another process is writing shard %v of %s; wait for it, or stop it", tourney.Shard(s), dir)
	}
	defer func() {
		if err != nil {
			w.file.Close()
			w.lock.Close()
		}
	}()
	if w.file, err = os.OpenFile(s.path(dir), os.O_RDWR|os.O_CREATE, 0o666); err != nil {
		return nil, err
	}
	r, err := scan(ctx, w.file, m, s)
	if err == errForeign {
		return nil, Refuse("%s: %w; move it away", s.path(dir), err)
	} else if err != nil {
		return nil, err
	}
	w.done = r.done
	if info, err := w.file.Stat(); err == nil && info.Size() > r.end && notice != nil {
		notice(fmt.Sprintf("the last %d bytes of %s are torn or damaged; that work will be done again", info.Size()-r.end, s.path(dir)))
	}
	if err := w.file.Truncate(r.end); err != nil {
		return nil, err
	}
	if _, err = w.file.Seek(r.end, 0); err == nil && r.end == 0 {
		err = w.write(header(m, s))
	}
	return w, err
}

func (w *writer) write(b []byte) error {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.err == nil {
		_, w.err = w.file.Write(b)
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

func (w *writer) close() error {
	return cmp.Or(w.err, w.file.Sync(), w.file.Close(), w.lock.Close())
}
