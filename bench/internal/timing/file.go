package timing

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"math"
	"runtime"
	"strconv"
	"strings"

	"golang.org/x/perf/benchfmt"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// A bench file is in Go's benchmark format. What this package reads back stands in
// lines "# name: value", which other readers skip. The machine and the settings are
// also configuration lines, "name: value", by which benchstat keeps runs apart.
const (
	formatKey     = "tron bench format"
	formatVersion = "2"
	signatureKey  = "signature"
	settingsKey   = "settings"
	valueKey      = "value"
	answerKey     = "answer of "
	maxFileBytes  = 256 << 20
)

// Write writes the report in Go's benchmark format, which benchstat reads.
func (r *Report) Write(w io.Writer) error {
	out := bufio.NewWriter(w)
	fmt.Fprintf(out, "# %s: %s\n", formatKey, formatVersion)
	for _, fact := range r.Facts {
		fmt.Fprintf(out, "# %s: %s\n", fact.Name, fact.Value)
	}
	fmt.Fprintf(out, "# %s: %d\n", signatureKey, r.Signature)
	results := benchfmt.NewWriter(out)
	result := benchfmt.Result{Config: r.configuration()}
	for _, m := range r.Measurements {
		result.Name, result.Iters = benchfmt.Name(m.Name), m.steps
		result.Values = []benchfmt.Value{{Unit: "ns/op"}}
		if m.Answer != "" {
			fmt.Fprintf(out, "# %s%s: %s %s\n", answerKey, m.Name, m.work, m.Answer)
			result.Values = append(result.Values, benchfmt.Value{Value: float64(m.Nodes), Unit: "nodes/op"})
		}
		for _, seconds := range m.Seconds {
			result.Values[0].Value = math.Round(seconds*1e10) / 10
			_ = results.Write(&result) // The error stays with out.
		}
	}
	return out.Flush()
}

// configuration returns the facts with a key for each setting, so that benchstat can
// make columns of any one.
func (r *Report) configuration() (lines []benchfmt.Config) {
	add := func(key, value string) {
		lines = append(lines, benchfmt.Config{Key: key, Value: []byte(value), File: true})
	}
	add("goos", runtime.GOOS)
	add("goarch", runtime.GOARCH)
	for _, fact := range r.Facts {
		if flags := strings.Fields(fact.Value); fact.Name == settingsKey && len(flags) >= 6 {
			add("kernel", flags[1])
			add("hash", flags[3])
			add("threads", flags[5])
			add("tuning", cmp.Or(strings.Join(flags[6:], " "), "default"))
		} else if fact.Name != cachesKey {
			add(fact.Name, fact.Value)
		}
	}
	return lines
}

// ReadReport reads what [Report.Write] wrote, as far as [Compare] needs it.
// Lines of other text are skipped. The samples of several runs are pooled if the runs are alike.
func ReadReport(r io.Reader) (*Report, error) {
	// Some shells save redirected output as UTF-16.
	text, err := io.ReadAll(io.LimitReader(transform.NewReader(r, unicode.BOMOverride(transform.Nop)), maxFileBytes+1))
	if err != nil {
		return nil, err
	}
	if len(text) > maxFileBytes {
		return nil, fmt.Errorf("it is over %d MiB, the limit for a bench file", maxFileBytes>>20)
	}
	text = bytes.ReplaceAll(bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n")), []byte("\r"), []byte("\n"))
	report := new(Report)
	answers, err := report.readFacts(string(text))
	if err != nil {
		return nil, err
	}
	if err := report.readTimes(text); err != nil {
		return nil, err
	}
	for _, m := range report.Measurements {
		m.work, m.Answer, _ = strings.Cut(answers[m.Name], " ")
		name, image, _ := strings.Cut(m.Name, imageKey)
		if image == "" {
			m.Name = safeName(name) // Format 1 may hold names such as "a-2".
		}
	}
	return report, nil
}

func (r *Report) readFacts(text string) (answers map[string]string, err error) {
	answers = map[string]string{}
	seen := map[string]string{}
	note := func(name, value string) error {
		earlier, again := seen[name]
		if again && earlier != value && name != cachesKey {
			return unlike(name, earlier, value)
		}
		seen[name] = value
		if benchmark, isAnswer := strings.CutPrefix(name, answerKey); isAnswer {
			answers[benchmark] = value
		} else if !again {
			r.Facts = append(r.Facts, Fact{name, value})
		}
		return nil
	}
	version := ""
	for line := range strings.Lines(text) {
		line, ours := strings.CutPrefix(strings.Trim(line, " \t\n\ufeff"), "# ")
		name, value, ok := strings.Cut(line, ": ")
		switch {
		case !ours || !ok:
		case name == formatKey && value == "1": // It knew one value.
			version, err = value, note(valueKey, "territory")
		case name == formatKey && value == formatVersion:
			version = value
		case name == formatKey:
			err = fmt.Errorf("its format is %s, and this version reads up to format %s; use a newer one", value, formatVersion)
		case name == signatureKey:
			if r.Signature, err = strconv.ParseUint(value, 10, 64); err != nil {
				err = fmt.Errorf("its signature %q is not a number", value)
			}
		case name == "cores": // Format 1 went on with the threads of a core.
			usable, _, _ := strings.Cut(value, ",")
			err = note(name, usable)
		default:
			err = note(name, value)
		}
		if err != nil {
			return nil, err
		}
	}
	if version == "" {
		return nil, fmt.Errorf("it is not the text output of tron bench, which starts with \"# %s: %s\"", formatKey, formatVersion)
	}
	return answers, nil
}

func unlike(what string, earlier, later any) error {
	return fmt.Errorf("it holds runs that differ in %s, first %#v and then %#v; give each a file of its own", what, earlier, later)
}

func (r *Report) readTimes(text []byte) error {
	byName := map[string]*Measurement{}
	repeatable := strings.Contains(r.Fact(settingsKey)+" ", "--threads 1 ")
	reader := benchfmt.NewReader(bytes.NewReader(text), "")
	for reader.Scan() {
		switch record := reader.Result().(type) {
		case *benchfmt.SyntaxError:
			return fmt.Errorf("line %d: %s", record.Line, record.Msg)
		case *benchfmt.Result:
			seconds, ok := record.Value("sec/op")
			if _, line := record.Pos(); !ok || !(seconds > 0 && seconds < 1e9) {
				return fmt.Errorf("line %d: it has no time in ns/op", line)
			}
			name := string(record.Name)
			nodes, _ := record.Value("nodes/op")
			m := byName[name]
			if m == nil {
				m = &Measurement{Name: name, Nodes: uint64(nodes)}
				byName[name] = m
				r.Measurements = append(r.Measurements, m)
			}
			if repeatable && m.Nodes != uint64(nodes) { // The runs are of two builds.
				return unlike("the nodes of "+name, int64(m.Nodes), int64(nodes))
			}
			m.Seconds = append(m.Seconds, seconds)
		}
	}
	if reader.Err() == nil && len(r.Measurements) == 0 {
		return errors.New("it holds no timings")
	}
	return reader.Err()
}
