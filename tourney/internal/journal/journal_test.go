package journal

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tron/tron/tourney"
)

// squares is a worker whose results have many lengths.
type squares struct {
	hook    func(job uint64)
	tallied int
}

func (w *squares) Result(_ context.Context, job uint64, b []byte) ([]byte, error) {
	if w.hook != nil {
		w.hook(job)
	}
	return fmt.Appendln(b, job*job), nil
}

func (w *squares) Tally(uint64, []byte) error {
	w.tallied++
	return nil
}

func isSquare(job uint64, result []byte) bool { return string(result) == fmt.Sprintln(job*job) }

func study(dir string, jobs uint64) Study {
	return Study{
		Storage: tourney.Storage{Dir: dir}, Span: tourney.Span{End: jobs}, JobName: "square",
		Manifest: Manifest{Kind: "test", Seed: 1, Jobs: jobs, Settings: []byte(`{"power":2}`), Fits: isSquare},
		Output:   Output{Name: "out.txt"},
	}
}

func run(t *testing.T, s Study, hook func(uint64)) error {
	_, err := Run(t.Context(), s, func() (*squares, error) { return &squares{hook: hook}, nil })
	return err
}

func wantSquares(t *testing.T, dir string, jobs int) {
	t.Helper()
	var want []byte
	for job := range jobs {
		want = fmt.Appendln(want, job*job)
	}
	if got, err := os.ReadFile(filepath.Join(dir, "out.txt")); !bytes.Equal(got, want) {
		t.Fatalf("the output has %d bytes, want %d; error %v", len(got), len(want), err)
	}
}

func TestResumeFromEveryCutAndEveryFlippedByte(t *testing.T) {
	s := study(t.TempDir(), 6)
	path := shard{0, 1}.path(s.Dir)
	if err := run(t, s, nil); err != nil {
		t.Fatal(err)
	}
	whole, _ := os.ReadFile(path)
	for i := range whole {
		flipped := bytes.Clone(whole)
		flipped[i] ^= 0x40
		for _, damaged := range [][]byte{whole[:i], flipped, append(whole[:max(i, headerBytes):max(i, headerBytes)], make([]byte, 40)...)} {
			if err := errors.Join(os.WriteFile(path, damaged, 0o666), os.Remove(filepath.Join(s.Dir, "out.txt")), run(t, s, nil)); err != nil {
				t.Fatal(i, err)
			}
			wantSquares(t, s.Dir, 6)
		}
	}
	if err := run(t, s, func(job uint64) { t.Errorf("job %d was done again", job) }); err != nil {
		t.Error(err)
	}
}

// readBack writes one record for each slot, in the given order, and reads them.
func readBack(t *testing.T, slots []int) (jobs []uint64, mostHeld int) {
	m, part := study("", 0).Manifest, shard{0, 1}
	text := header(m, part)
	var r record
	for _, slot := range slots {
		r.reset(uint64(slot))
		r.add(nil)
		text = append(text, r.seal()...)
	}
	dir := t.TempDir()
	_ = os.Mkdir(filepath.Join(dir, journalDir), 0o777)
	_ = os.WriteFile(part.path(dir), text, 0o666)
	in, err := openReader(t.Context(), dir, m, part)
	defer in.close()
	if err == nil {
		err = each(t.Context(), []*reader{in}, 1<<60, func(job uint64, _ []byte) error {
			jobs, mostHeld = append(jobs, job), max(mostHeld, len(in.records))
			return nil
		})
	}
	if err != nil {
		t.Fatal(err)
	}
	return jobs, mostHeld
}

func TestRecordsInAnyOrder(t *testing.T) {
	const n = 10_000
	r := rand.New(rand.NewPCG(1, 1))
	stalled := make([]int, n)
	for i := range stalled {
		stalled[i] = (i + 1) % n
	}
	for name, slots := range map[string][]int{"stalled": stalled, "shuffled and repeated": append(r.Perm(n), r.Perm(n/2)...)} {
		jobs, held := readBack(t, slots)
		for i, job := range jobs {
			if job != uint64(i) || len(jobs) != n {
				t.Fatalf("%s: job %d came in place %d of %d", name, job, i, len(jobs))
			}
		}
		if name == "stalled" && held > 2*chunkRecords {
			t.Errorf("one late record kept %d in memory", held)
		}
	}
}

func TestShardsMergeAndAreNamed(t *testing.T) {
	s := study(t.TempDir(), 1000)
	part := func(s Study, index int, end uint64) {
		s.Shard, s.Span.End = tourney.Shard{Index: index, Count: 4}, end
		if err := run(t, s, nil); err != nil {
			t.Fatal(err)
		}
	}
	other := study(t.TempDir(), 1000)
	other.Manifest.Seed++
	part(s, 0, 1000)
	part(s, 1, 600)
	part(other, 3, 1000)
	last := shard{3, 4}
	if err := os.Rename(last.path(other.Dir), last.path(s.Dir)); err != nil {
		t.Fatal(err)
	}
	m, _ := ReadManifest(s.Dir)
	err := Merge(t.Context(), s.Dir, m, s.Span, s.Output, new(squares).Tally)
	for _, want := range []string{"missing shards: 2/4\n", "unfinished shards: 1/4 (100 left)\n", "another study: shard-3-of-4.journal"} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("error %v, want %q", err, want)
		}
	}

	_ = os.Remove(last.path(s.Dir))
	s = study(s.Dir, 1003) // and extend it
	for index := range 4 {
		part(s, index, 1003)
	}
	m, _ = ReadManifest(s.Dir)
	if err := Merge(t.Context(), s.Dir, m, s.Span, s.Output, new(squares).Tally); err != nil {
		t.Fatal(err)
	}
	wantSquares(t, s.Dir, 1003)
}

func TestRefusals(t *testing.T) {
	s := study(t.TempDir(), 5)
	var second error
	if err := run(t, s, func(job uint64) {
		if job == 3 {
			second = run(t, s, nil)
		}
	}); err != nil || !errors.Is(second, tourney.ErrRefused) {
		t.Errorf("the first writer gave %v, the second %v", err, second)
	}
	for want, edit := range map[string]func(*Study){
		"its power is 2, not 3": func(s *Study) { s.Manifest.Settings = []byte(`{"power":3}`) },
		"seed 1, not 2":         func(s *Study) { s.Manifest.Seed = 2 },
		"in 1 shards, not 2":    func(s *Study) { s.Shard.Count = 2 },
		"can only grow":         func(s *Study) { s.Manifest.Jobs = 4 },
		"a test, not a sweep":   func(s *Study) { s.Manifest.Kind = "sweep" },
		"no shard 1/1":          func(s *Study) { s.Shard.Index = 1 },
	} {
		other := s
		edit(&other)
		if err := run(t, other, nil); !errors.Is(err, tourney.ErrRefused) || !strings.Contains(err.Error(), want) {
			t.Errorf("error %v, want %q", err, want)
		}
	}
	_ = errors.Join(os.Remove(manifestPath(s.Dir)), os.RemoveAll(filepath.Join(s.Dir, journalDir)))
	if err := run(t, s, nil); !errors.Is(err, tourney.ErrRefused) {
		t.Errorf("an output without a manifest gave error %v", err)
	}
}

func TestAPanicNamesItsJobAndLosesNothing(t *testing.T) {
	s := study(t.TempDir(), 5000)
	s.Workers = 1
	err := run(t, s, func(job uint64) { _ = 1 / (job - 4000) })
	if err == nil || !strings.HasPrefix(err.Error(), "square 4001: panic: ") {
		t.Fatalf("error %v", err)
	}
	if err := run(t, s, func(job uint64) { _ = 1 / (job / 4000) }); err != nil {
		t.Fatal("a finished job was done again: ", err)
	}
	wantSquares(t, s.Dir, 5000)
}
