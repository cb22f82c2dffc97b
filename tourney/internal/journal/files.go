package journal

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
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

// Results returns the name of the file that a finished study of some kind leaves.
func Results(kind string) string {
	return map[string]string{"sweep": "games.csv", "census": "starts.csv", "match": "games.jsonl"}[kind]
}

// Entries returns the names in a study's folder that belong to it.
func Entries(kind string) []string { return []string{manifestName, journalDir, Results(kind)} }

// Files returns the manifests, the journals and the results that a folder has.
func Files(dir string) []string {
	paths := []string{manifestPath(dir), sparePath(dir)}
	for _, s := range shardsIn(dir) {
		paths = append(paths, s.path(dir))
	}
	if m, _ := ReadManifest(dir); Results(m.Kind) != "" {
		paths = append(paths, filepath.Join(dir, Results(m.Kind)))
	}
	return slices.DeleteFunc(paths, func(path string) bool { return !exists(path) })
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

// gone reports whether an error says that a file has been deleted, here or by another machine.
func gone(err error) bool { return errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ESTALE) }

// newLock returns a lock that the system drops when its process dies. NFS grants
// an exclusive lock only on a file that is open for writing.
func newLock(dir, name string) *flock.Flock {
	return flock.New(filepath.Join(dir, journalDir, name+".lock"), flock.SetFlag(os.O_CREATE|os.O_RDWR), flock.SetPermissions(0o666))
}

// withLock waits for the lock of a file, and holds it while it calls do. Where there are no
// locks it calls do all the same: a file is only ever replaced whole, so the last writer wins.
func withLock(ctx context.Context, dir, name string, do func() error) error {
	if err := os.MkdirAll(filepath.Join(dir, journalDir), 0o777); err != nil {
		return err
	}
	lock := newLock(dir, name)
	defer lock.Close()
	if locked, _ := lock.TryLockContext(ctx, 10*time.Millisecond); locked {
		removeDrafts(dir, strings.TrimSuffix(name, filepath.Ext(name)))
	}
	return do()
}

// removeDrafts removes what killed processes have left of a file. The caller holds its lock.
func removeDrafts(dir, stem string) {
	drafts, _ := fs.Glob(os.DirFS(dir), journalDir+"/"+stem+".*draft")
	for _, draft := range drafts {
		_ = os.Remove(filepath.Join(dir, draft)) // One that stays only takes room.
	}
}

// replace writes a file of a study so that it is either whole or as it was.
func replace(dir, path string, write func(*bufio.Writer) error) error {
	draft := filepath.Join(dir, journalDir, fmt.Sprintf("%s.%016x.draft", filepath.Base(path), rand.Uint64()))
	file, err := os.OpenFile(draft, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	defer os.Remove(draft) // After a failure this gives a full disk its room back.
	w := bufio.NewWriterSize(file, 1<<18)
	err = write(w)
	if err == nil {
		err = cmp.Or(w.Flush(), file.Sync())
	}
	if err = cmp.Or(err, file.Close()); err != nil {
		return err
	}
	return os.Rename(draft, path)
}
