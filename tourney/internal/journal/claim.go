package journal

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/gofrs/flock"

	"github.com/tron/tron/tourney"
)

// A claim is one run's hold on one shard of a folder.
type claim struct {
	Study
	part   shard
	lock   *flock.Flock
	noLock error   // why the shard could not be locked, if it could not
	out    *writer // nil if the run has nothing to write
	fresh  bool    // the folder held no study before
}

// resume gives tally the results that the shard holds, and returns the slots that are left to do.
// Whatever can refuse the run comes before the manifest or the journal is written, and a finished
// folder is not written at all.
func (c *claim) resume(ctx context.Context, tally visitor) (left tourney.Jobs, err error) {
	stored, r, err := c.open(ctx)
	if err != nil {
		return left, err
	}
	defer r.close()
	err = each(ctx, []*reader{r}, c.Manifest.Jobs, tally)
	if err == nil {
		left = c.part.slots(c.Span).Without(r.done)
	} else if !errors.Is(err, ErrEnough) {
		return left, err
	}
	whole := stored.Damage == "" && len(r.damage) == 0 && r.size == r.end
	switch {
	case left.Count() > 0 && c.NoMoreJobs != nil:
		return left, c.NoMoreJobs
	case c.NoMoreJobs != nil:
		tourney.Noticef(ctx, "warning: these results cannot be extended: %v", c.NoMoreJobs)
		return left, nil
	case left.Count() == 0 && whole && stored.Jobs == c.Manifest.Jobs && stored.GrowingTo == 0:
		return left, nil
	case c.noLock != nil:
		tourney.Noticef(ctx, "warning: %s cannot be locked (%v), so see to it that no other process runs this shard", c.Dir, c.noLock)
	}
	file, end, err := c.begin(ctx, r)
	if err == nil {
		c.out = &writer{file: file, end: end, onLoss: func(err error) error { return c.lose(ctx, err) }}
	}
	return left, err
}

// lose deals with a record that cannot be saved. A shard stops, for it has no result but its journal.
func (c *claim) lose(ctx context.Context, err error) error {
	if c.part.Count > 1 {
		return unsaved(err)
	}
	tourney.Noticef(ctx, "warning: %v; the study goes on to its result, but %s will lack some of it", err, c.Dir)
	return nil
}

func unsaved(err error) error {
	return fmt.Errorf("%w; what was saved is safe, and the same command goes on from there", err)
}

// open locks the shard, and reads the manifest and the journal.
func (c *claim) open(ctx context.Context) (stored Manifest, r *reader, err error) {
	stored, err = c.stored()
	if err = cmp.Or(c.Manifest.checkSize(), err); err != nil {
		return stored, nil, err
	}
	if err := os.MkdirAll(filepath.Join(c.Dir, journalDir), 0o777); err != nil {
		return stored, nil, err
	}
	locked, err := c.lock.TryLock()
	if c.noLock = err; locked {
		removeDrafts(c.Dir, c.part.name())
	} else if err == nil {
		return stored, nil, Refuse("another process is writing shard %v of %s; wait for it, or stop it", tourney.Shard(c.part), c.Dir)
	}
	r, err = c.readJournal(ctx)
	return stored, r, err
}

// begin makes the folder that of the study, and opens the journal that r has read.
func (c *claim) begin(ctx context.Context, r *reader) (file *os.File, end int64, err error) {
	if err := withLock(ctx, c.Dir, manifestName, func() error { return c.enter(ctx, r.done) }); err != nil {
		return nil, 0, err
	}
	return openJournal(ctx, c.Dir, r, header(c.Manifest, c.part))
}

// restore puts the journal back if it has been deleted, perhaps with its whole folder.
// The open file still holds all its records, unless another machine has deleted it.
func (c *claim) restore(ctx context.Context) error {
	w := c.out
	open, _ := w.file.Stat()
	if named, err := os.Stat(w.file.Name()); err == nil && os.SameFile(open, named) {
		return nil
	}
	_ = c.lock.Close() // Its file may be gone too.
	_, r, err := c.open(ctx)
	if err != nil {
		return err
	}
	file, end, err := c.begin(ctx, r)
	if err != nil {
		return err
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	copied, err := io.Copy(io.NewOffsetWriter(file, end), stretch{headerBytes, w.end}.of(w.file))
	w.file.Close()
	w.file, w.end = file, end+copied
	if err != nil {
		return w.lose(err)
	}
	tourney.Noticef(ctx, "%s was deleted during the run, and is written anew", file.Name())
	return nil
}

// stored returns the folder's manifest, which has no jobs if the folder is new, or
// why the folder cannot take the study.
func (c *claim) stored() (Manifest, error) {
	m, err := ReadManifest(c.Dir)
	readable := err == nil
	if readable {
		err = m.accepts(c.Dir, c.Manifest)
	}
	switch {
	case err == nil || errors.Is(err, errNewer) || readable && (m.Checksum != "" || vouchedFor(c.Dir, m)):
		return m, err
	case vouchedFor(c.Dir, c.Manifest): // There is no good copy of the manifest, but the journals name their study too.
		m = c.Manifest
		m.Damage = manifestPath(c.Dir) + " is damaged or gone, but the journals are those of this study"
		return m, nil
	case !errors.Is(err, fs.ErrNotExist):
		return m, err
	case exists(c.Output.path(c.Dir)):
		return m, Refuse("%s has a %s but no manifest, and it would be overwritten; use another folder", c.Dir, c.Output.Name)
	}
	return Manifest{}, nil
}

// vouchedFor reports whether any journal of a folder belongs to a study.
func vouchedFor(dir string, m Manifest) bool {
	return slices.ContainsFunc(shardsIn(dir), func(s shard) bool {
		file, err := openRegular(s.path(dir))
		if err != nil {
			return false
		}
		defer file.Close()
		head := make([]byte, headerBytes)
		return readFull(file, head) == nil && s.Count == m.Shards && bytes.Equal(head, header(m, s))
	})
}

func (c *claim) readJournal(ctx context.Context) (*reader, error) {
	r, err := openReader(ctx, c.Dir, c.Manifest, c.part)
	r.close()
	switch {
	case err == errForeign:
		return nil, Refuse("%s: %w; move it away", r.path, err)
	case err != nil && !errors.Is(err, fs.ErrNotExist):
		return nil, err
	}
	output := c.Output.path(c.Dir)
	if r.done.Count() == 0 && len(r.damage) == 0 && c.Span != (tourney.Span{End: c.Manifest.Jobs}) && exists(output) {
		return nil, Refuse("%s has lost its journal, and a range would replace it with a part of itself; "+
			"move it away, or run the whole study", output)
	}
	return r, nil
}

// enter writes the manifest of a run that begins. The caller holds its lock, for
// shards may start together.
func (c *claim) enter(ctx context.Context, done tourney.Jobs) error {
	stored, err := c.stored()
	if err != nil {
		return err
	}
	m := c.Manifest
	c.fresh = stored.Jobs == 0
	if stored.Jobs > m.Jobs {
		lines, err := CountLines(ctx, c.Output.path(c.Dir))
		if err != nil {
			return err
		}
		share := c.part.slots(tourney.Span{End: stored.Jobs})
		if lines > c.Output.lines(m.Jobs) || share.Count() > 0 && share.Without(done).Count() == 0 {
			return Refuse("%s holds a study with more games; a finished study can only grow, so give as many, or no number", c.Dir)
		}
	}
	if stored.Damage != "" {
		tourney.Noticef(ctx, "%s; it is written anew", stored.Damage)
	}
	if max(stored.Jobs, stored.GrowingTo) > m.Jobs {
		tourney.Noticef(ctx, "a larger study was begun in %s; its further games are kept, and count once you ask for as many", c.Dir)
	}
	if !c.fresh && stored.Jobs < m.Jobs {
		m.Jobs, m.GrowingTo = stored.Jobs, m.Jobs
	}
	return m.write(c.Dir)
}

// confirm makes an extension the size of the study, now that a run has finished it. It also
// puts back a manifest that was lost meanwhile.
func (c *claim) confirm(ctx context.Context) error {
	return withLock(ctx, c.Dir, manifestName, func() error {
		m, err := c.stored()
		if err != nil {
			return err
		}
		m.Jobs = max(m.Jobs, c.Manifest.Jobs)
		if m.GrowingTo <= m.Jobs {
			m.GrowingTo = 0
		}
		return m.write(c.Dir)
	})
}

// withdraw frees a new folder in which a run has failed before its first result, so
// that a corrected command is not refused as another study.
func (c *claim) withdraw() error {
	if !c.fresh || c.part.Count > 1 || c.out.end > headerBytes {
		return nil
	}
	return cmp.Or(os.Remove(c.part.path(c.Dir)), os.Remove(manifestPath(c.Dir)), os.Remove(sparePath(c.Dir)))
}
