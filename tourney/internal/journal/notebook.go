package journal

import (
	"cmp"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"time"

	"github.com/tron/tron/tourney"
)

// A Notebook is one process's view of a folder whose work has no numbered jobs. Each
// run appends notes to a file of its own, and follows the files of all the others.
//
// No file has two writers, and each is opened anew for every write and every read.
// So it needs no more of NFS than that an open sees what was written before a close.
//
// A file has records as a shard's journal does, but no header. In place of its first
// slot, each record has the start of the study's id, so stray notes are recognized.
type Notebook struct {
	dir      string
	manifest Manifest
	id       uint64

	own      string // the name of its file; empty before the first write
	size     int64  // of that file's whole records
	synced   time.Time
	unsynced bool
	others   map[string]*bookmark // nil before the first read
}

// A bookmark is how far another run's file has been read.
type bookmark struct {
	end, size     int64
	changed, seen time.Time
}

const notesName = "run-%016x.notes"

func isNotesName(name string) bool {
	var n uint64
	_, err := fmt.Sscanf(name, notesName, &n)
	return err == nil && name == fmt.Sprintf(notesName, n)
}

// NewNotebook returns a notebook for the study with a kind and settings, or why the
// folder cannot take it. It writes nothing.
func NewNotebook(dir, kind string, settings []byte) (*Notebook, error) {
	m := Manifest{Kind: kind, Shards: 1, Jobs: 1, Settings: settings}
	id := m.id()
	n := &Notebook{dir: dir, manifest: m, id: binary.LittleEndian.Uint64(id[:])}
	_, err := n.stored()
	return n, err
}

// stored returns the folder's manifest, which has no jobs if the folder is new.
func (n *Notebook) stored() (Manifest, error) {
	m, err := ReadManifest(n.dir)
	switch {
	case errors.Is(err, fs.ErrNotExist) && HasJournals(n.dir):
		return m, Refuse("%s holds the journals of a study; use another folder", n.dir)
	case errors.Is(err, fs.ErrNotExist):
		return Manifest{}, nil
	case err != nil:
		return m, err
	}
	return m, m.accepts(n.dir, n.manifest)
}

// Enter makes a new folder that of the study, or mends its manifest. Any number of processes may
// do so at once. It fails only if the folder is another study's, or cannot be made at all.
func (n *Notebook) Enter(ctx context.Context) error {
	m, err := n.stored()
	if err == nil && (m.Jobs == 0 || m.Damage != "") {
		err = n.writeManifest(ctx)
	}
	if errors.Is(err, tourney.ErrRefused) || !exists(filepath.Join(n.dir, journalDir)) {
		return err
	}
	return nil // The first write tries again, and tells what is wrong.
}

func (n *Notebook) writeManifest(ctx context.Context) error {
	return withLock(ctx, n.dir, manifestName, func() error {
		m, err := n.stored()
		if err != nil {
			return err
		}
		if m.Damage != "" {
			tourney.Noticef(ctx, "%s; it is written anew", m.Damage)
		}
		return n.manifest.write(n.dir)
	})
}

// Append writes notes, and syncs them to the disk about once a second, or at once if they are
// the last. An error costs only these notes. If its file has been deleted, it begins another.
func (n *Notebook) Append(ctx context.Context, notes [][]byte, last bool) error {
	var records []byte
	var r record
	for len(notes) > 0 {
		for r.reset(n.id); len(notes) > 0 && len(r.bytes) < maxNotesBytes; notes = notes[1:] {
			r.add(notes[0])
		}
		records = append(records, r.seal()...)
	}
	sync := last || time.Since(n.synced) > time.Second
	n.unsynced = n.unsynced || len(records) > 0
	if len(records) == 0 && !(sync && n.unsynced) {
		return nil
	}
	err := n.write(ctx, records, sync)
	if gone(err) {
		tourney.Noticef(ctx, "this run's notes in %s have been deleted; it goes on in a new file", n.dir)
		n.own = ""
		err = n.write(ctx, records, sync)
	}
	return err
}

// maxNotesBytes limits a record, and with it the notes that one wrong byte can cost.
const maxNotesBytes = 4 << 10

func (n *Notebook) write(ctx context.Context, records []byte, sync bool) error {
	name, flags := n.own, os.O_WRONLY
	if name == "" {
		if err := n.writeManifest(ctx); err != nil {
			return err
		}
		name, flags, n.size = fmt.Sprintf(notesName, rand.Uint64()), flags|os.O_CREATE|os.O_EXCL, 0
	}
	file, err := os.OpenFile(filepath.Join(n.dir, journalDir, name), flags, 0o666)
	if err != nil {
		return err
	}
	n.own = name
	if _, err = file.WriteAt(records, n.size); err != nil {
		return cmp.Or(err, file.Truncate(n.size), file.Close()) // No torn record is left before the next.
	}
	n.size += int64(len(records))
	if sync {
		n.synced, n.unsynced = time.Now(), false
		err = file.Sync()
	}
	return cmp.Or(err, file.Close())
}

// Read gives visit the notes of other runs that it has not given before. A file that
// has long been silent is looked at less often. One that cannot be read costs no other.
func (n *Notebook) Read(ctx context.Context, visit func(note []byte)) error {
	entries, failure := os.ReadDir(filepath.Join(n.dir, journalDir))
	if gone(failure) {
		failure = nil
	}
	if n.others == nil {
		n.others = map[string]*bookmark{}
	} else {
		ctx = tourney.WithNotice(ctx, func(string) {}) // Over NFS, a write that is half there can look like damage.
	}
	now := time.Now()
	for _, entry := range entries {
		name, mark := entry.Name(), n.others[entry.Name()]
		if mark == nil && name != n.own && isNotesName(name) {
			mark = new(bookmark)
			n.others[name] = mark
		}
		if mark == nil || now.Sub(mark.seen) < min(mark.seen.Sub(mark.changed)/8, time.Minute) {
			continue
		}
		mark.seen = now
		err := n.readOn(ctx, filepath.Join(n.dir, journalDir, name), mark, visit)
		if !gone(err) {
			failure = cmp.Or(failure, err)
		}
	}
	return failure
}

func (n *Notebook) readOn(ctx context.Context, path string, mark *bookmark, visit func(note []byte)) error {
	file, err := openRegular(path)
	if err != nil {
		return err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil || info.Size() == mark.size && !mark.changed.IsZero() {
		return err
	}
	mark.size, mark.changed = info.Size(), mark.seen
	foreign := false
	s, err := scanRecords(ctx, file, stretch{mark.end, mark.size}, func(_ int64, r *record) {
		if r.first != n.id {
			foreign = true
			return
		}
		for note, rest, err := cutResult(r.bytes[recordHead:]); err == nil; note, rest, err = cutResult(rest) {
			visit(note)
		}
	})
	mark.end = s.end
	if foreign {
		tourney.Noticef(ctx, "%s has notes on another question; they are ignored", path)
	}
	if len(s.damage) > 0 {
		tourney.Noticef(ctx, "%s is damaged from byte %d; any work that was noted there is done again", path, s.damage[0].start)
	}
	return err
}
