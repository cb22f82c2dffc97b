package timing

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"os"
	"reflect"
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

func stored(name string) string { return string(must(os.ReadFile("../../../testdata/stored/" + name))) }

func TestStoredFilesOpen(t *testing.T) {
	for name, want := range map[string]struct {
		first, answer, value string
		samples              int
	}{
		"bench-1.txt": {"Search/12x12-1v1-crowded", "D 6", "territory", 6},
		"bench-2.txt": {"Search/duel3", "R 72", "territory", 4},
	} {
		r := must(ReadReport(strings.NewReader(stored(name))))
		m := r.Measurements[0]
		if r.Fact("cores") != "2 usable" || r.Fact("value") != want.value || r.Signature == 0 ||
			m.Name != want.first || m.Answer != want.answer || len(m.Seconds) != want.samples {
			t.Errorf("%s: %+v with %+v", name, r, m)
		}
	}
}

func TestOnlyRunsThatAreAlikeArePooled(t *testing.T) {
	run := stored("bench-2.txt")
	for _, test := range []struct{ old, new, want string }{
		{"L1 data", "L1 data of another core", ""},
		{"--hash 64", "--hash 0", "differ in settings"},
		{"family", "other family", "differ in cpu"},
		{"value: territory", "value: margin", "differ in value"},
		{"@30", "@31", "differ in answer of Search/duel3"},
		{"ns/op ", "ns/op 1", "differ in the nodes of Search/duel3"},
	} {
		r, err := ReadReport(strings.NewReader(run + strings.ReplaceAll(run, test.old, test.new)))
		if test.want == "" && (err != nil || len(r.Measurements[0].Seconds) != 8) || test.want != "" && !strings.Contains(fmt.Sprint(err), test.want) {
			t.Errorf("%+v: error %v", test, err)
		}
	}
}

// On a CPU with two kinds of core, the caches are those of the core that was asked.
func TestCachesDoNotTellMachinesApart(t *testing.T) {
	old := must(ReadReport(strings.NewReader(stored("bench-2.txt"))))
	other := must(ReadReport(strings.NewReader(strings.ReplaceAll(stored("bench-2.txt"), "1 threads a core", "2 threads a core"))))
	if _, warnings := Compare(old, other, 0.1); len(warnings) > 0 || old.Fact(cachesKey) == other.Fact(cachesKey) {
		t.Errorf("warnings %q", warnings)
	}
	if !reflect.DeepEqual(old.configuration(), other.configuration()) {
		t.Error("benchstat would keep the runs apart")
	}
}

func TestAPositionIsJudgedOverItsImages(t *testing.T) {
	report := func(factors ...float64) *Report {
		r := new(Report)
		for i, f := range factors {
			r.Measurements = append(r.Measurements, &Measurement{Name: "a" + []string{"", "/image=2"}[i], Seconds: []float64{f, 1.01 * f, 1.02 * f, 1.03 * f}})
		}
		return r
	}
	for _, test := range []struct {
		old, new *Report
		want     string
	}{{report(1, 4), report(4, 1), Same}, {report(1, 1), report(1, 4), Slower}, {report(1), report(1, 4), Same}} {
		if changes, _ := Compare(test.old, test.new, 0.1); len(changes) != 1 || changes[0].Name != "a" || changes[0].Verdict != test.want {
			t.Errorf("%+v, want %s", changes, test.want)
		}
	}
	if m := report(1, 4).ByPosition()[0]; m.Luck != 4 || math.Abs(m.Seconds[0]-2) > 1e-12 {
		t.Errorf("%+v", m)
	}
}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}
