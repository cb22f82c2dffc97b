// Package journal keeps a study's results in a folder, so that it can be killed,
// resumed, extended, and shared out between machines.
//
// The folder holds manifest.json, which says what the study is, and under
// journal/ one file for each shard, to which finished jobs are appended.
package journal

import (
	"bufio"
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/gofrs/flock"

	"github.com/tron/tron/tourney"
)

// format covers the files, the numbering of the jobs and the random draws.
const format = 1

const (
	manifestName = "manifest.json"
	journalDir   = "journal"
)

// Manifest says what a study is. Only Jobs may change, and only upward.
type Manifest struct {
	Format   int             `json:"format"`
	Kind     string          `json:"kind"`
	Seed     uint64          `json:"seed"`
	Shards   int             `json:"shards"`
	Jobs     uint64          `json:"jobs"`
	Settings json.RawMessage `json:"settings"` // an object
}

// refusal is an error that matches tourney.ErrRefused.
type refusal struct{ error }

func (refusal) Is(target error) bool { return target == tourney.ErrRefused }
func (r refusal) Unwrap() error      { return r.error }

// Refuse returns an error that matches [tourney.ErrRefused].
func Refuse(format string, args ...any) error { return refusal{fmt.Errorf(format, args...)} }

// Open returns the plan of the study in a folder, made from its settings.
func Open[Settings, Plan any](dir, kind string, plan func(Settings) (Plan, error)) (p Plan, m Manifest, err error) {
	var settings Settings
	if m, err = ReadManifest(dir, kind, &settings); err != nil {
		return p, m, err
	}
	if p, err = plan(settings); err != nil {
		return p, m, damaged(dir, err)
	}
	return p, m, nil
}

// ReadManifest returns the manifest of a folder that holds a study of the given
// kind, and reads its settings into settings. If it holds no study, the error
// matches fs.ErrNotExist.
func ReadManifest(dir, kind string, settings any) (m Manifest, err error) {
	path := filepath.Join(dir, manifestName)
	file, err := os.Open(path)
	if err != nil {
		return m, Refuse("%s holds no study: %w", dir, err)
	}
	defer file.Close()
	text, err := io.ReadAll(io.LimitReader(file, 16<<20))
	if err != nil {
		return m, err
	}
	err = json.Unmarshal(bytes.TrimPrefix(text, []byte("\ufeff")), &m)
	switch {
	case m.Format > format:
		return m, Refuse("%s has format %d, and this version reads up to %d; use a newer one", path, m.Format, format)
	case err != nil:
		return m, Refuse("%s is not the manifest of a study: %w", path, err)
	case m.Format < 1 || m.Shards < 1 || m.Shards > tourney.MaxShards || m.settings() == nil:
		return m, Refuse("%s is not the manifest of a study", path)
	case m.Kind != kind:
		return m, Refuse("%s holds a %s, not a %s", dir, m.Kind, kind)
	}
	if err := json.Unmarshal(m.Settings, settings); err != nil {
		return m, damaged(dir, err)
	}
	return m, nil
}

// damaged returns the refusal of a folder whose settings make no sense.
func damaged(dir string, cause error) error {
	return Refuse("the manifest of %s is damaged: %v", dir, cause)
}

// settings returns each setting as compact JSON, however the file was indented.
func (m Manifest) settings() map[string]string {
	var values map[string]any
	if json.Unmarshal(m.Settings, &values) != nil || values == nil {
		return nil
	}
	settings := map[string]string{}
	for name, value := range values {
		text, _ := json.Marshal(value) // it came from JSON
		settings[name] = string(text)
	}
	return settings
}

// id tells the journals of this study from those of any other.
func (m Manifest) id() [16]byte {
	text, _ := json.Marshal([]any{m.Kind, m.Seed, m.settings()})
	sum := sha256.Sum256(text)
	return [16]byte(sum[:])
}

// Accepts returns why a folder with manifest m cannot take the study want.
func (m Manifest) Accepts(dir string, want Manifest) error {
	stored, wanted := m.settings(), want.settings()
	names := maps.Clone(stored)
	maps.Copy(names, wanted)
	for _, name := range slices.Sorted(maps.Keys(names)) {
		if stored[name] != wanted[name] {
			return Refuse("%s holds a study with other settings: its %s is %s, not %s; use another folder", dir, name, show(stored[name]), show(wanted[name]))
		}
	}
	switch {
	case m.Seed != want.Seed:
		return Refuse("%s holds a study with seed %d, not %d; use another folder", dir, m.Seed, want.Seed)
	case m.Shards != want.Shards:
		return Refuse("%s holds a study in %d shards, not %d; keep to that number, or use another folder", dir, m.Shards, want.Shards)
	case m.Jobs > want.Jobs:
		return Refuse("%s holds a study with more games; a study can only grow, so give as many, or no number", dir)
	}
	return nil
}

func show(setting string) string {
	if setting == "" {
		return "left open"
	}
	return fmt.Sprintf("%.60s", setting)
}

// claim makes dir the folder of a study, unless it holds another.
// Shards that start together do it one after the other.
func claim(dir string, want Manifest, results string) error {
	check := func() (current bool, err error) {
		stored, err := ReadManifest(dir, want.Kind, new(any))
		if !errors.Is(err, fs.ErrNotExist) {
			if err == nil {
				err = stored.Accepts(dir, want)
			}
			return stored.Jobs == want.Jobs, err
		}
		if exists(filepath.Join(dir, results)) {
			return false, Refuse("%s has a %s but no manifest, and it would be overwritten; use another folder", dir, results)
		}
		return false, nil
	}
	if _, err := check(); err != nil { // before anything is written
		return err
	}
	if err := os.MkdirAll(filepath.Join(dir, journalDir), 0o777); err != nil {
		return err
	}
	lock := newLock(dir, manifestName)
	if err := lock.Lock(); err != nil {
		return err
	}
	defer lock.Close()
	if current, err := check(); current || err != nil {
		return err
	}
	return replace(filepath.Join(dir, manifestName), func(w *bufio.Writer) error {
		encoder := json.NewEncoder(w)
		encoder.SetIndent("", "  ")
		return encoder.Encode(want)
	})
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

// newLock returns a lock that the system drops when its process dies.
func newLock(dir, name string) *flock.Flock {
	return flock.New(filepath.Join(dir, journalDir, name+".lock"), flock.SetPermissions(0o666))
}

// replace writes a file so that it is either whole or as it was. The caller
// holds the file's lock, so the draft of a killed process is simply reused.
func replace(path string, write func(*bufio.Writer) error) (err error) {
	draft := filepath.Join(filepath.Dir(path), journalDir, filepath.Base(path)+".draft")
	file, err := os.Create(draft)
	if err != nil {
		return err
	}
	w := bufio.NewWriterSize(file, 1<<18)
	if err = write(w); err == nil {
		if err = w.Flush(); err == nil {
			err = file.Sync()
		}
	}
	if err = cmp.Or(err, file.Close()); err != nil {
		_ = os.Remove(draft) // gives a full disk its room back
		return err
	}
	return os.Rename(draft, path)
}
