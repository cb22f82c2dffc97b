// Package journal keeps a study's results in a folder, so that it can be killed,
// resumed, extended, and shared out between machines.
//
// The folder holds manifest.json, which says what the study is. Under journal/ are
// a spare copy of that, and one file for each shard, to which finished jobs are
// appended. Damage is told to the notice of the context: see [tourney.WithNotice].
package journal

import (
	"bufio"
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"slices"
	"syscall"

	"golang.org/x/text/encoding/unicode"

	"github.com/tron/tron/bitboard"
)

// format covers the files, the numbering of the jobs and the random draws. Older formats are
// read as they are, and a folder takes this one when anything is written into it.
//
// Format 1 may lack the checksum and the spare. Format 2 adds the versions of the bots to each
// result, lets a match's maps share their walls, and has the format itself in the checksum. Its
// settings may hold lists, a value other than territory, and the coalition of a search.
const format = 2

const maxManifestBytes = 16 << 20

// Manifest says what a study is. Its kind, seed, shards and settings never change.
type Manifest struct {
	Format int    `json:"format"`
	Kind   string `json:"kind"`
	Seed   uint64 `json:"seed"`
	Shards int    `json:"shards"`
	Jobs   uint64 `json:"jobs"`

	// GrowingTo is the jobs of an extension that no run has finished yet. It may have
	// been mistyped, so Jobs does not follow until one has.
	GrowingTo uint64          `json:"growing_to,omitzero"`
	Settings  json.RawMessage `json:"settings"` // an object

	// Programs holds, by the name of each bot, its version or a hash of each of its files.
	Programs map[string]map[string]string `json:"programs,omitempty"`
	Checksum string                       `json:"checksum,omitempty"` // of the rest

	// Fits reports whether a result can be that of a job. It tells a journal with a
	// damaged header from another shard's journal under the wrong name.
	Fits func(job uint64, result []byte) bool `json:"-"`

	// Damage is a sentence if the manifest is damaged and this is its spare.
	Damage string `json:"-"`
}

// Cells returns cells in one order and without repeats, so that the same walls are the same setting.
func Cells(cells []bitboard.Cell) []bitboard.Cell {
	cells = append([]bitboard.Cell{}, cells...)
	slices.SortFunc(cells, func(a, b bitboard.Cell) int { return cmp.Or(a.Y-b.Y, a.X-b.X) })
	return slices.Compact(cells)
}

// Open returns the plan of the study in a folder, made from its settings. If the
// folder holds no study, the error matches fs.ErrNotExist.
func Open[Settings, Plan any](dir, kind string, plan func(Settings) (Plan, error)) (p Plan, m Manifest, err error) {
	m, err = ReadManifest(dir)
	if err != nil {
		return p, m, err
	}
	if m.Kind != kind {
		return p, m, m.otherKind(dir, kind)
	}
	var settings Settings
	err = json.Unmarshal(m.Settings, &settings)
	if err == nil {
		p, err = plan(settings)
	}
	if err != nil {
		return p, m, Refuse("the manifest of %s is damaged: %v", dir, err)
	}
	return p, m, nil
}

var errNewer = errors.New("use a newer one")

// ReadManifest returns the manifest of a folder, or its spare if it is damaged or gone.
// With an error it is empty. If the folder holds no study, the error matches fs.ErrNotExist.
func ReadManifest(dir string) (Manifest, error) {
	m, err := readManifestFile(manifestPath(dir))
	if errors.Is(err, syscall.ENOTDIR) {
		return m, Refuse("%s holds no study, for it is not a folder", dir)
	}
	if err == nil || errors.Is(err, errNewer) || errors.Is(err, fs.ErrPermission) {
		return m, err
	}
	spare, spareErr := readManifestFile(sparePath(dir))
	switch {
	case spareErr == nil:
		spare.Damage = fmt.Sprintf("%s is damaged or gone, so its spare copy is used", manifestPath(dir))
		return spare, nil
	case errors.Is(spareErr, errNewer):
		return spare, spareErr
	case errors.Is(err, fs.ErrNotExist):
		return m, Refuse("%s holds no study: %w", dir, err)
	}
	return m, err
}

func readManifestFile(path string) (Manifest, error) {
	file, err := openRegular(path)
	if err != nil {
		return Manifest{}, err
	}
	defer file.Close()
	text, err := io.ReadAll(io.LimitReader(unicode.UTF8BOM.NewDecoder().Reader(file), maxManifestBytes))
	if err != nil {
		return Manifest{}, err
	}
	var m Manifest
	err = json.Unmarshal(text, &m)
	// One wrong byte can make the format another digit, and the checksum shows that.
	wrongDigit := m.Format < 10 && (m.Checksum == m.checksum(1) || m.Checksum == m.checksum(format))
	switch {
	case m.Format > format && !wrongDigit:
		return Manifest{}, Refuse("%s has format %d, and this version reads up to %d; %w", path, m.Format, format, errNewer)
	case err != nil:
		return Manifest{}, Refuse("%s is damaged, or is not the manifest of a study: %w", path, err)
	case m.Format < 1 || m.Format > format || m.Shards < 1 || m.Shards > maxShards || m.Jobs == 0 || m.settings() == nil:
		return Manifest{}, Refuse("%s is damaged, or is not the manifest of a study", path)
	case (m.Checksum != "" || m.Format > 1) && m.Checksum != m.checksum(m.Format):
		return Manifest{}, Refuse("%s is damaged, or has been edited", path)
	}
	return m, nil
}

// checkSize refuses a manifest that could be written but not read back.
func (m Manifest) checkSize() error {
	const spare = 1 << 10 // for the fields that are filled in later
	text, err := json.MarshalIndent(m, "", "  ")
	if err == nil && len(text)+spare > maxManifestBytes {
		return Refuse("the settings take %d MiB, and a folder holds less than %d; give fewer positions or maps",
			len(text)>>20, maxManifestBytes>>20)
	}
	return err
}

// write stores the manifest and its spare, unless they are so already.
func (m Manifest) write(dir string) error {
	m.Format, m.Checksum = format, m.checksum(format)
	for _, path := range []string{sparePath(dir), manifestPath(dir)} {
		stored, err := readManifestFile(path)
		if err == nil && stored.Checksum == m.Checksum {
			continue
		}
		err = replace(dir, path, func(w *bufio.Writer) error {
			encoder := json.NewEncoder(w)
			encoder.SetIndent("", "  ")
			return encoder.Encode(m)
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// checksum covers the values, so that the file may be indented or copied as text.
func (m Manifest) checksum(format int) string {
	values := fmt.Append(nil, m.id(), m.Shards, m.Jobs, m.GrowingTo, m.Programs)
	if format > 1 { // Otherwise an older version would take the new format for a wrong digit, and mend it.
		values = fmt.Append(values, format)
	}
	return fmt.Sprintf("%08x", checksum(values))
}

// settings returns each setting as compact JSON, however the file was indented.
func (m Manifest) settings() map[string]string {
	var values map[string]any
	if json.Unmarshal(m.Settings, &values) != nil || values == nil {
		return nil
	}
	settings := map[string]string{}
	for name, value := range values {
		text, _ := json.Marshal(value) // It came from JSON.
		settings[name] = string(text)
	}
	return settings
}

// id tells the journals of this study from those of any other.
func (m Manifest) id() [idBytes]byte {
	text, _ := json.Marshal([]any{m.Kind, m.Seed, m.settings()})
	sum := sha256.Sum256(text)
	return [idBytes]byte(sum[:])
}

// Matches reports whether two manifests are those of one study, at any size.
func (m Manifest) Matches(other Manifest) bool { return m.id() == other.id() }

func (m Manifest) otherKind(dir, kind string) error {
	return Refuse("%s holds a %s, not a %s", dir, m.Kind, kind)
}

// accepts returns why a folder with manifest m cannot take the study want, of any size.
func (m Manifest) accepts(dir string, want Manifest) error {
	if m.Kind != want.Kind {
		return m.otherKind(dir, want.Kind)
	}
	stored, wanted := m.settings(), want.settings()
	if stored["value"] != wanted["value"] {
		const usual = `"territory"` // It is left out, as it was before there was another.
		stored["value"], wanted["value"] = cmp.Or(stored["value"], usual), cmp.Or(wanted["value"], usual)
	}
	names := maps.Clone(stored)
	maps.Copy(names, wanted)
	for _, name := range slices.Sorted(maps.Keys(names)) {
		if stored[name] != wanted[name] {
			return Refuse("%s holds a study with other settings: its %s is %s, not %s; use another folder",
				dir, name, show(stored[name], wanted[name]), show(wanted[name], stored[name]))
		}
	}
	switch {
	case m.Seed != want.Seed:
		return Refuse("%s holds a study with seed %d, not %d; use another folder", dir, m.Seed, want.Seed)
	case m.Shards != want.Shards:
		return Refuse("%s holds a study in %d shards, not %d; keep to that number, or use another folder", dir, m.Shards, want.Shards)
	}
	return nil
}

// show returns a setting for a message. Of a long one it returns the part in which it begins to differ from another.
func show(setting, other string) string {
	if setting == "" {
		return "left open"
	}
	const width = 60
	text, otherText := []rune(setting), []rune(other)
	same := 0
	for same < min(len(text), len(otherText)) && text[same] == otherText[same] {
		same++
	}
	if max(len(text), len(otherText)) > width && same > width/2 {
		text = append([]rune("…"), text[same-width/2:]...)
	}
	if len(text) > width {
		text = append(text[:width], '…')
	}
	return string(text)
}
