package timing

import (
	"bytes"
	"errors"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"golang.org/x/perf/benchfmt"
	"golang.org/x/perf/benchproc"

	"github.com/tron/tron/bench/internal/trial"
	"github.com/tron/tron/bench/suite"
	"github.com/tron/tron/search"
)

func oneThread() search.Options {
	o := search.DefaultOptions()
	o.Threads = 1
	return o
}

func TestRunReportsAndReadsBack(t *testing.T) {
	t.Parallel()
	b := Benchmark{Options: oneThread(), Only: regexp.MustCompile("12x12|Game/7x7|Flood/16x16"), Count: 2, Sample: time.Microsecond}
	report := must(b.Run(t.Context()))
	if m := report.Measurements[0]; m.Nodes != report.Signature || m.Speedup <= 0 || m.Branching <= 1 || len(m.Seconds) != 2 {
		t.Errorf("%+v", m)
	}
	var file bytes.Buffer
	if err := report.Write(&file); err != nil {
		t.Fatal(err)
	}
	again := must(ReadReport(strings.NewReader(strings.ReplaceAll("\ufeff"+file.String(), "\n", "\r\n"))))
	changes, _ := Compare(again, report, 0)
	if len(changes) != len(report.Measurements) || slices.ContainsFunc(changes, func(c Change) bool { return c.Verdict != Same }) ||
		!slices.Equal(again.Facts, report.Facts) || again.Signature != report.Signature {
		t.Errorf("a run differs from its own file: %+v", changes)
	}
}

func TestBenchstatKeepsNamesApart(t *testing.T) {
	t.Parallel()
	names := []string{"a", "a", "a#2", "a b", "a_b", "a-2", "a-4", "a_2", "a/gomaxprocs=2", "a\x1b", "a:", "ü", "a-"}
	b := Benchmark{Options: oneThread(), Count: 1, Sample: time.Nanosecond}
	for _, name := range names {
		b.Cases = append(b.Cases, trial.Case{Name: name, Setup: suite.Quick()[0].Setup, Depth: 1})
	}
	var file bytes.Buffer
	if err := must(b.Run(t.Context())).Write(&file); err != nil {
		t.Fatal(err)
	}
	var parser benchproc.ProjectionParser
	procs, rows := must(parser.Parse("/gomaxprocs", nil)), must(parser.Parse(".fullname", nil))
	seen := map[benchproc.Key]bool{}
	for reader := benchfmt.NewReader(bytes.NewReader(file.Bytes()), ""); reader.Scan(); {
		r := reader.Result().(*benchfmt.Result)
		seen[rows.Project(r)] = true
		if procs.Project(r).StringValues() != "" || r.GetConfig("threads") != "1" || r.GetConfig("hash") != "64" || r.GetConfig("cpu") == "" {
			t.Errorf("%s is read with the settings %v", r.Name, r.Config)
		}
	}
	if again := must(ReadReport(&file)); len(seen) != len(names) || len(again.Measurements) != len(names) {
		t.Errorf("of %d names, benchstat sees %d and ReadReport %d", len(names), len(seen), len(again.Measurements))
	}
}

func TestRunFailsOnAWrongAnswer(t *testing.T) {
	c := suite.Quick()[3]
	c.Want.Value++
	if _, err := (Benchmark{Cases: []trial.Case{c}}).Run(t.Context()); !errors.Is(err, trial.ErrWrong) {
		t.Errorf("error %v", err)
	}
}

func TestCompare(t *testing.T) {
	report := func(cpu, answer string, seconds ...float64) *Report {
		return &Report{Facts: []Fact{{"cpu", cpu}}, Measurements: []*Measurement{{Name: "a", Answer: answer, Seconds: seconds}}}
	}
	old := report("x", "U 1", 100, 101, 102, 103, 104)
	for _, test := range []struct {
		new      *Report
		want     string
		warnings int
	}{
		{report("x", "U 1", 120, 121, 122, 123, 124), Slower, 0},
		{report("y", "U 1", 80, 81, 82, 83, 84), Faster, 1},
		{report("x", "U 1", 105, 106, 107, 108, 109), Same, 0}, // within the tolerance
		{report("x", "U 1", 50, 60, 150, 160, 170), Same, 0},   // within the noise
		{report("x", "U 1", 200), Same, 1},                     // too few samples to tell
		{report("x", "U 2", 100, 101, 102, 103, 104), Wrong, 0},
	} {
		if changes, warnings := Compare(old, test.new, 0.1); changes[0].Verdict != test.want || len(warnings) != test.warnings {
			t.Errorf("%v: %+v with warnings %q, want %s", test.new.Measurements[0], changes, warnings, test.want)
		}
	}
}

func TestStoredFileOpens(t *testing.T) {
	r := must(ReadReport(bytes.NewReader(must(os.ReadFile("../../../testdata/stored/bench-1.txt")))))
	if m := r.Measurements[0]; len(r.Facts) != 6 || r.Signature == 0 || m.Name != "Search/12x12-1v1-crowded" || m.Answer != "D 6" || len(m.Seconds) != 6 {
		t.Errorf("%+v with %+v", r, m)
	}
}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}
