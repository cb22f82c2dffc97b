package journal

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/tron/tron/tourney"
)

// recordsOf returns some records of two results each, and where each ends.
func recordsOf(n int) (text []byte, ends []int) {
	var r record
	for i := range n {
		r.reset(uint64(2 * i))
		r.add(bytes.Repeat([]byte{'a'}, i*50))
		r.add(nil)
		text = append(text, r.seal()...)
		ends = append(ends, len(text))
	}
	return text, ends
}

func scanText(t *testing.T, text []byte) (records int, s survey) {
	s, err := scanRecords(t.Context(), bytes.NewReader(text), stretch{0, int64(len(text))}, func(int64, *record) { records++ })
	if err != nil {
		t.Fatal(err)
	}
	return records, s
}

func TestAWrongByteCostsOneRecordAndIsNeverTakenForATornTail(t *testing.T) {
	whole, _ := recordsOf(4)
	for i := range whole {
		for change := 1; change < 256; change += 1 + i%7 {
			text := bytes.Clone(whole)
			text[i] ^= byte(change)
			if records, s := scanText(t, text); records != 3 || len(s.damage) != 1 || s.end != int64(len(text)) {
				t.Fatalf("byte %d ^ %d: %d records, %+v", i, change, records, s)
			}
		}
	}
}

func TestATornTailIsNoDamage(t *testing.T) {
	whole, ends := recordsOf(4)
	kept, end := 0, 0
	for cut := range whole {
		if cut == ends[kept] {
			kept, end = kept+1, cut
		}
		if records, s := scanText(t, whole[:cut]); records != kept || s.damage != nil || s.end != int64(end) {
			t.Fatalf("cut at %d: %d records, %+v", cut, records, s)
		}
	}
	if _, s := scanText(t, append(whole, make([]byte, 4096)...)); s.damage != nil {
		t.Errorf("zeros at the end: %+v", s)
	}
}

func TestRecordsAreFoundBehindRubbish(t *testing.T) {
	whole, ends := recordsOf(4)
	rubbish := make([]byte, 1<<20)
	_, _ = rand.NewChaCha8([32]byte{}).Read(rubbish)
	if records, s := scanText(t, bytes.Join([][]byte{whole[:ends[1]], rubbish, whole[ends[1]:]}, nil)); records != 4 || len(s.damage) != 1 {
		t.Errorf("%d records, %+v", records, s)
	}
}

func TestAnotherShardsJournalIsNotTakenForADamagedOne(t *testing.T) {
	s := study(t.TempDir(), 100)
	s.Shard.Count = 2
	if err := errors.Join(run(t, s, nil), os.Rename(shard{0, 2}.path(s.Dir), shard{1, 2}.path(s.Dir))); err != nil {
		t.Fatal(err)
	}
	s.Shard.Index = 1
	if err := run(t, s, nil); !errors.Is(err, errForeign) {
		t.Errorf("error %v", err)
	}
}

func TestAnOutputNeverShrinks(t *testing.T) {
	s := study(t.TempDir(), 5000)
	if err := errors.Join(run(t, s, nil), os.Truncate(shard{0, 1}.path(s.Dir), 9000)); err != nil {
		t.Fatal(err)
	}
	var notices string
	s.Span.End, s.Notice = 10, func(text string) { notices += text }
	if err := run(t, s, nil); err != nil || !strings.Contains(notices, "is left as it is") {
		t.Errorf("notices %q, error %v", notices, err)
	}
	wantSquares(t, s.Dir, 5000)
}

// mistype runs a study with far too many jobs, and stops it at job 300.
func mistype(t *testing.T, dir string) {
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	s := study(dir, 1e12)
	s.Workers = 1
	_, err := Run(ctx, s, func() (*squares, error) {
		return &squares{hook: func(job uint64) {
			if job == 300 {
				stop()
			}
		}}, nil
	})
	if !errors.Is(err, context.Canceled) {
		t.Fatal(err)
	}
}

func TestAMistypedSizeDoesNotStick(t *testing.T) {
	for _, before := range []uint64{0, 100} {
		dir := t.TempDir()
		if before > 0 {
			_ = run(t, study(dir, before), nil)
		}
		mistype(t, dir)
		if m, _ := ReadManifest(dir); before > 0 && m.Jobs != before {
			t.Errorf("the manifest has %d jobs", m.Jobs)
		}
		err := run(t, study(dir, 200), func(job uint64) { t.Errorf("job %d was done again", job) })
		if m, _ := ReadManifest(dir); err != nil || m.Jobs != 200 || m.GrowingTo != 0 {
			t.Errorf("%+v; error %v", m, err)
		}
		wantSquares(t, dir, 200)
	}
}

func TestARefusedRunLeavesTheManifest(t *testing.T) {
	s := study(t.TempDir(), 5)
	defer wantSquares(t, s.Dir, 5) // Otherwise the hook has not run.
	_ = run(t, s, func(uint64) {
		before, _ := os.ReadFile(manifestPath(s.Dir))
		err := run(t, study(s.Dir, 999), nil)
		if after, _ := os.ReadFile(manifestPath(s.Dir)); !errors.Is(err, tourney.ErrRefused) || !bytes.Equal(after, before) {
			t.Errorf("the manifest is %s; error %v", after, err)
		}
	})
}

func TestStrangeFilesDoNoHarm(t *testing.T) {
	s := study(t.TempDir(), 5)
	_ = run(t, s, nil)
	journals, other := filepath.Join(s.Dir, journalDir), filepath.Join(s.Dir, "notes.txt")
	for _, name := range []string{"._shard-0-of-1.journal", "shard-0-of-1 (copy).journal", "shard-00-of-1.journal", ".nfs0001", "../notes.txt"} {
		_ = os.WriteFile(filepath.Join(journals, name), []byte("mine"), 0o666)
	}
	_ = os.Mkdir(filepath.Join(journals, "old.journal"), 0o777)
	draft := filepath.Join(journals, "out.txt.draft")
	_ = os.Link(other, draft)
	err := run(t, study(s.Dir, 9), nil)
	if text, _ := os.ReadFile(other); err != nil || string(text) != "mine" || exists(draft) {
		t.Errorf("the other file holds %q; error %v", text, err)
	}
	wantSquares(t, s.Dir, 9)
}

func TestATornTailIsCutOffThoughNothingOverwritesIt(t *testing.T) {
	s := study(t.TempDir(), 6)
	path := shard{0, 1}.path(s.Dir)
	if err := run(t, s, nil); err != nil {
		t.Fatal(err)
	}
	whole, _ := os.ReadFile(path)
	if err := errors.Join(os.WriteFile(path, append(whole, make([]byte, 4000)...), 0o666), run(t, s, nil)); err != nil {
		t.Fatal(err)
	}
	if after, _ := os.ReadFile(path); len(after) != len(whole) {
		t.Errorf("the journal has %d bytes, want %d", len(after), len(whole))
	}
}

func TestMergeLeavesOutAnUnfinishedExtension(t *testing.T) {
	s := study(t.TempDir(), 100)
	if err := run(t, s, nil); err != nil {
		t.Fatal(err)
	}
	mistype(t, s.Dir)
	m, err := ReadManifest(s.Dir)
	m.Fits = isSquare
	if err = errors.Join(err, Merge(t.Context(), s.Dir, m, s.Span, s.Output, nil)); err != nil {
		t.Fatal(err)
	}
	wantSquares(t, s.Dir, 100)
}

// tallied runs a study, and returns how many results its workers have counted.
func tallied(t *testing.T, s Study, hook func(uint64)) (n int, err error) {
	s.Workers, s.Block = 1, 10
	workers, err := Run(t.Context(), s, func() (*squares, error) { return &squares{hook: hook}, nil })
	for _, w := range workers {
		n += w.tallied
	}
	return n, err
}

func TestWhatIsDeletedDuringARunIsPutBack(t *testing.T) {
	for _, name := range []string{".", journalDir, manifestName, "journal/shard-0-of-1.journal"} {
		s := study(t.TempDir(), 100)
		_ = run(t, study(s.Dir, 30), nil)
		n, err := tallied(t, s, func(job uint64) {
			if job == 55 {
				_ = os.RemoveAll(filepath.Join(s.Dir, name))
			}
		})
		if m, _ := ReadManifest(s.Dir); err != nil || n != 100 || m.Jobs != 100 || m.Damage != "" {
			t.Errorf("without %s: %d results and the manifest %+v; error %v", name, n, m, err)
		}
		wantSquares(t, s.Dir, 100)
	}
}

func TestAResultOutlivesItsFolder(t *testing.T) {
	for name, spoil := range map[string]func(dir string) error{
		"cut":      func(dir string) error { return os.Truncate(shard{0, 1}.path(dir), headerBytes) },
		"a file":   func(dir string) error { return errors.Join(os.RemoveAll(dir), os.WriteFile(dir, nil, 0o666)) },
		"no place": func(dir string) error { return os.Mkdir(filepath.Join(dir, "out.txt"), 0o777) },
	} {
		s := study(filepath.Join(t.TempDir(), "study"), 100)
		n, err := tallied(t, s, func(job uint64) {
			if job == 55 && spoil(s.Dir) != nil {
				t.Skip("this system does not let an open file go")
			}
		})
		if err == nil || !HasResult(err) || errors.Is(err, tourney.ErrRefused) || n != 100 {
			t.Errorf("%s: %d results; error %v", name, n, err)
		}
	}
}

func TestAStudyNeedsNoLocks(t *testing.T) {
	s := study(t.TempDir(), 10)
	for _, name := range []string{manifestName, "shard-0-of-1", "out.txt"} { // A folder cannot be opened to be locked.
		_ = os.MkdirAll(filepath.Join(s.Dir, journalDir, name+".lock"), 0o777)
	}
	var notices string
	s.Notice = func(text string) { notices += text }
	if err := run(t, s, nil); err != nil || !strings.Contains(notices, s.Dir+" cannot be locked") {
		t.Errorf("notices %q, error %v", notices, err)
	}
	wantSquares(t, s.Dir, 10)
}

func TestALostManifestCostsNothing(t *testing.T) {
	s := study(t.TempDir(), 10)
	_ = run(t, s, nil)
	for _, lost := range [][]string{{manifestPath(s.Dir)}, {manifestPath(s.Dir), sparePath(s.Dir)}} {
		for _, path := range lost {
			_ = os.Remove(path)
		}
		if err := run(t, s, func(job uint64) { t.Errorf("job %d was done again", job) }); err != nil || !exists(lost[0]) {
			t.Errorf("without %v: error %v", lost, err)
		}
	}
}

func TestOnlyWritingRaisesTheFormat(t *testing.T) {
	s := study(t.TempDir(), 10)
	_ = run(t, s, nil)
	m, _ := ReadManifest(s.Dir)
	newChecksum := m.Checksum
	m.Format, m.Checksum = 1, m.checksum(1)
	old, _ := json.Marshal(m)
	formatAfter := func(do func() error) int {
		err := errors.Join(os.WriteFile(manifestPath(s.Dir), old, 0o666), do())
		after, _ := ReadManifest(s.Dir)
		if err != nil || after.Damage != "" {
			t.Errorf("%+v; error %v", after, err)
		}
		return after.Format
	}
	merge := func() error { return Merge(t.Context(), s.Dir, m, s.Span, s.Output, nil) }
	got := []int{
		formatAfter(func() error { return run(t, s, nil) }),
		formatAfter(merge),
		formatAfter(func() error { return errors.Join(os.Remove(s.Output.path(s.Dir)), merge()) }),
		formatAfter(func() error { return run(t, study(s.Dir, 11), nil) }),
	}
	// With the old checksum, an older version would take the new format for one wrong digit.
	if !slices.Equal(got, []int{1, 1, 2, 2}) || newChecksum == m.Checksum {
		t.Errorf("the formats after a look, a needless merge, a merge and an extension are %v", got)
	}
}
