package journal

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/tron/tron/tourney"
)

// A claim is one run's hold on one shard of a folder.
type claim struct {
	Study
	part  shard
	out   *writer
	fresh bool // the folder held no study before
}

// open makes the folder that of the study, and opens the shard's journal. Whatever
// can refuse the run comes before the manifest or the journal is written.
func (c *claim) open(ctx context.Context) error {
	if err := c.Manifest.checkSize(); err != nil {
		return err
	}
	if _, err := c.stored(); err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Join(c.Dir, journalDir), 0o777); err != nil {
		return err
	}
	lock := newLock(c.Dir, c.part.name())
	locked, err := lock.TryLock()
	if err != nil {
		return err
	}
	if !locked {
		return Refuse("another process is writing shard %v of %s; wait for it, or stop it", tourney.Shard(c.part), c.Dir)
	}
	r, err := c.readJournal(ctx)
	if err == nil {
		err = withLock(ctx, c.Dir, manifestName, func() error { return c.enter(ctx, r.done) })
	}
	if err == nil {
		c.out, err = openWriter(ctx, c.Dir, r, header(c.Manifest, c.part), lock)
	}
	if err != nil {
		lock.Close()
	}
	return err
}

// stored returns the folder's manifest, which has no jobs if the folder is new, or
// why the folder cannot take the study.
func (c *claim) stored() (Manifest, error) {
	m, err := ReadManifest(c.Dir)
	if errors.Is(err, fs.ErrNotExist) {
		if exists(c.Output.path(c.Dir)) {
			return m, Refuse("%s has a %s but no manifest, and it would be overwritten; use another folder", c.Dir, c.Output.Name)
		}
		return Manifest{}, nil
	}
	readable := err == nil
	if readable {
		err = m.accepts(c.Dir, c.Manifest)
	}
	if err == nil || errors.Is(err, errNewer) || readable && (m.Checksum != "" || vouchedFor(c.Dir, m)) {
		return m, err
	}
	// A manifest of release 1 has no checksum and no spare, but the journals name their study too.
	if !vouchedFor(c.Dir, c.Manifest) {
		return m, err
	}
	m = c.Manifest
	m.Damage = manifestPath(c.Dir) + " is damaged, but the journals are those of this study"
	return m, nil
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
		lines, err := countLines(ctx, c.Output.path(c.Dir))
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

// confirm makes an extension the size of the study, now that a run has finished it.
func (c *claim) confirm(ctx context.Context) error {
	return withLock(ctx, c.Dir, manifestName, func() error {
		m, err := c.stored()
		if err != nil || m.Jobs == 0 || m.Jobs >= c.Manifest.Jobs {
			return err
		}
		m.Jobs = c.Manifest.Jobs
		if m.GrowingTo <= m.Jobs {
			m.GrowingTo = 0
		}
		return m.write(c.Dir)
	})
}

// withdraw frees a new folder in which a run has failed before its first result, so
// that a corrected command is not refused as another study.
func (c *claim) withdraw() error {
	if !c.fresh || c.part.Count > 1 || !c.out.empty {
		return nil
	}
	return cmp.Or(os.Remove(c.part.path(c.Dir)), os.Remove(manifestPath(c.Dir)), os.Remove(sparePath(c.Dir)))
}
