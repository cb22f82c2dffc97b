package journal

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"
)

const (
	manifestName = "manifest.json"
	journalDir   = "journal"
	spareName    = "manifest.spare"
	journalName  = "shard-%d-of-%d.journal"
)

func manifestPath(dir string) string { return filepath.Join(dir, manifestName) }
func sparePath(dir string) string    { return filepath.Join(dir, journalDir, spareName) }

func (s shard) name() string { return fmt.Sprintf("shard-%d-of-%d", s.Index, s.Count) }

func (s shard) path(dir string) string {
	return filepath.Join(dir, journalDir, fmt.Sprintf(journalName, s.Index, s.Count))
}

// shardsIn returns the shards that have a journal in a folder. A file by any other
// name is none of ours: archivers, editors and file systems leave many.
func shardsIn(dir string) (shards []shard) {
	entries, _ := os.ReadDir(filepath.Join(dir, journalDir)) // Without the folder there are none.
	for _, entry := range entries {
		var s shard
		_, err := fmt.Sscanf(entry.Name(), journalName, &s.Index, &s.Count)
		if err == nil && filepath.Base(s.path(dir)) == entry.Name() {
			shards = append(shards, s)
		}
	}
	return shards
}

// Entries returns the names in a study's folder that the journal keeps.
func Entries() []string { return []string{manifestName, journalDir} }

// Files returns the manifests and the journals of a folder.
func Files(dir string) (paths []string) {
	for _, path := range []string{manifestPath(dir), sparePath(dir)} {
		if exists(path) {
			paths = append(paths, path)
		}
	}
	for _, s := range shardsIn(dir) {
		paths = append(paths, s.path(dir))
	}
	return paths
}

// HasJournals reports whether a folder holds the journal of any shard.
func HasJournals(dir string) bool { return len(shardsIn(dir)) > 0 }

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

// openRegular opens a file to read. It refuses a pipe, on which it would wait for ever.
func openRegular(path string) (*os.File, error) {
	info, err := os.Stat(path)
	if err == nil && !info.Mode().IsRegular() {
		return nil, Refuse("%s is not an ordinary file; move it away", path)
	}
	return os.Open(path)
}

// newLock returns a lock that the system drops when its process dies. NFS grants
// an exclusive lock only on a file that is open for writing.
func newLock(dir, name string) *flock.Flock {
	return flock.New(filepath.Join(dir, journalDir, name+".lock"), flock.SetFlag(os.O_CREATE|os.O_RDWR), flock.SetPermissions(0o666))
}

// withLock waits for a lock, and holds it while it calls do.
func withLock(ctx context.Context, dir, name string, do func() error) error {
	lock := newLock(dir, name)
	if _, err := lock.TryLockContext(ctx, 10*time.Millisecond); err != nil {
		return err
	}
	defer lock.Close()
	return do()
}

// replace writes a file of a study so that it is either whole or as it was.
func replace(dir, path string, write func(*bufio.Writer) error) error {
	draft, err := writeDraft(dir, path, write)
	if err != nil {
		return err
	}
	return os.Rename(draft, path)
}

// writeDraft writes what is to be renamed to path. The caller holds the file's
// lock, so any draft that is there was left by a killed process.
func writeDraft(dir, path string, write func(*bufio.Writer) error) (draft string, err error) {
	draft = filepath.Join(dir, journalDir, filepath.Base(path)+".draft")
	if err := os.Remove(draft); err != nil && !errors.Is(err, fs.ErrNotExist) { // It could be a link to another file.
		return "", err
	}
	file, err := os.OpenFile(draft, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return "", err
	}
	w := bufio.NewWriterSize(file, 1<<18)
	err = write(w)
	if err == nil {
		err = cmp.Or(w.Flush(), file.Sync())
	}
	err = cmp.Or(err, file.Close())
	if err != nil {
		_ = os.Remove(draft) // This gives a full disk its room back.
	}
	return draft, err
}
