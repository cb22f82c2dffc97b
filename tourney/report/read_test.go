package report

import (
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/tron/tron/tourney"
	"github.com/tron/tron/tourney/sweep"
)

// sweepRows plays the default sweep, and returns its games file.
func sweepRows(t testing.TB, repetitions uint64) string {
	dir := t.TempDir()
	if _, err := (sweep.Study{Seed: 1, Games: repetitions}).Run(t.Context(), sweep.Options{Storage: tourney.Storage{Dir: dir}}); err != nil {
		t.Fatal(err)
	}
	text, err := os.ReadFile(filepath.Join(dir, "games.csv"))
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func writeFile(t testing.TB, text string) (path string) {
	path = filepath.Join(t.TempDir(), "rows.csv")
	if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
	return path
}

func BenchmarkRead(b *testing.B) {
	const repetitions, copies, combinations = 100, 100, 30
	text := strings.Repeat(sweepRows(b, repetitions), copies)
	path := writeFile(b, text)
	b.SetBytes(int64(len(text)))
	b.ReportAllocs()
	for b.Loop() {
		if s, err := Read(b.Context(), []string{path}, Options{}); err != nil || s.Games != repetitions*copies*combinations {
			b.Fatal(err)
		}
	}
	b.ReportMetric(float64(b.N)*repetitions*copies*combinations/b.Elapsed().Seconds(), "rows/s")
}

func TestRowsKeepNoMemory(t *testing.T) {
	const rows = numberedRows + "5,2,9,0,3,3,[0;0] [1;1] [2;2],1 1 1,1 2 3\n"
	var live []uint64
	measure := func(lines uint64) {
		if lines%(32*1024) == 0 {
			var m runtime.MemStats
			runtime.GC()
			runtime.ReadMemStats(&m)
			live = append(live, m.HeapAlloc)
		}
	}
	_, err := Read(t.Context(), []string{writeFile(t, strings.Repeat(rows, 40_000))}, Options{Progress: measure})
	if err != nil || len(live) < 4 || live[len(live)-1] > live[0]+50_000 {
		t.Errorf("the bytes in use were %v; error %v", live, err)
	}
}

// With every start alike, only the study's numbering tells repetitions apart.
func TestRepetitionsOfAFolderAreNotPaired(t *testing.T) {
	tally, d := newTally(), new(decoder)
	tally.begin(design{combinations: 2})
	for _, line := range []string{"1,5,1,9,0,2,2,[0;0] [4;4],1 1,2 1", "4,5,0,9,0,2,2,[0;0] [4;4],1 1,3 1"} {
		if _, err := d.decode([]byte(line)); err != nil {
			t.Fatal(err)
		}
		tally.add(&d.row)
	}
	checkFigures(t, "pairs", pairCounts(tally.summary()), "[]")
}

func TestASignalStopsARead(t *testing.T) {
	path := writeFile(t, strings.Repeat(goodRow, 5000))
	ctx, cancel := context.WithCancel(t.Context())
	calls := 0
	_, err := Read(ctx, []string{path}, Options{Progress: func(uint64) { calls++; cancel() }})
	if !errors.Is(err, context.Canceled) || calls != 1 {
		t.Errorf("a file gives %v, after %d reports of progress", err, calls)
	}

	ctx, cancel = context.WithCancel(t.Context())
	in, out := io.Pipe()
	defer out.Close()
	go func() {
		_, _ = io.WriteString(out, goodRow+"7,1,3") // and then the writer stalls
		cancel()
	}()
	if _, err := Read(ctx, []string{"-"}, Options{Stdin: in}); !errors.Is(err, context.Canceled) {
		t.Errorf("a stalled pipe gives %v", err)
	}
}

func TestNamesCannotSteerATerminal(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("its file names hold no control characters")
	}
	t.Chdir(t.TempDir())
	const name, shown = "é\x1b[2J\n\u202e.csv", `é\x1b[2J\n\u202e.csv`
	_, err := Read(t.Context(), []string{name}, Options{})
	checkFigures(t, "the error", err, shown+": there is no such file or folder")
	if err := os.WriteFile(name, []byte(goodRow), 0o666); err != nil {
		t.Fatal(err)
	}
	s, err := Read(t.Context(), []string{name, "."}, Options{})
	if err != nil {
		t.Fatal(err)
	}
	checkFigures(t, "paths and notes", []any{s.Paths, s.Notes}, "[["+shown+" .] [reached more than once, and counted once: "+shown+"]]")
}
