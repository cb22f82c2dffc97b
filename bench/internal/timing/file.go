package timing

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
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
	formatVersion = "1"
	signatureKey  = "signature"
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
	fmt.Fprintf(out, "# %s: %d\ngoos: %s\ngoarch: %s\n", signatureKey, r.Signature, runtime.GOOS, runtime.GOARCH)
	for _, fact := range r.configuration() {
		fmt.Fprintf(out, "%s: %s\n", fact.Name, fact.Value)
	}
	for _, m := range r.Measurements {
		if m.Answer != "" {
			fmt.Fprintf(out, "# %s%s: %s %s\n", answerKey, m.Name, m.work, m.Answer)
		}
		for _, seconds := range m.Seconds {
			fmt.Fprintf(out, "Benchmark%s\t%d\t%.1f ns/op", m.Name, m.steps, seconds*1e9)
			if m.Answer != "" {
				fmt.Fprintf(out, "\t%d nodes/op", m.Nodes)
			}
			fmt.Fprintln(out)
		}
	}
	return out.Flush()
}

// configuration returns the facts with a key for each setting, so that benchstat can
// make columns of any one.
func (r *Report) configuration() (facts []Fact) {
	for _, fact := range r.Facts {
		flags := strings.Fields(fact.Value)
		if fact.Name != "settings" || len(flags) < 6 {
			facts = append(facts, fact)
			continue
		}
		tuning := cmp.Or(strings.Join(flags[6:], " "), "default")
		facts = append(facts, Fact{"kernel", flags[1]}, Fact{"hash", flags[3]}, Fact{"threads", flags[5]}, Fact{"tuning", tuning})
	}
	return facts
}

// ReadReport reads what [Report.Write] wrote, as far as [Compare] needs it.
// Lines of other text are skipped.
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
		m.Name = safeName(m.Name) // release 1 wrote names such as "a-2" as they were
	}
	return report, nil
}

func (r *Report) readFacts(text string) (answers map[string]string, err error) {
	answers, version := map[string]string{}, ""
	for line := range strings.Lines(text) {
		line, ours := strings.CutPrefix(strings.TrimSpace(line), "# ")
		name, value, ok := strings.Cut(line, ": ")
		switch {
		case !ours || !ok:
		case name == formatKey:
			version = value
		case name == signatureKey:
			if r.Signature, err = strconv.ParseUint(value, 10, 64); err != nil {
				return nil, fmt.Errorf("its signature %q is not a number", value)
			}
		case strings.HasPrefix(name, answerKey):
			answers[name[len(answerKey):]] = value
		default:
			r.Facts = append(r.Facts, Fact{name, value})
		}
	}
	if version == "" {
		return nil, fmt.Errorf("it is not the text output of tron bench, which starts with \"# %s: %s\"", formatKey, formatVersion)
	}
	if version != formatVersion {
		return nil, fmt.Errorf("its format is %s, and this version reads format %s; use a newer one", version, formatVersion)
	}
	return answers, nil
}

func (r *Report) readTimes(text []byte) error {
	byName := map[string]*Measurement{}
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
			if byName[name] == nil {
				byName[name] = &Measurement{Name: name}
				r.Measurements = append(r.Measurements, byName[name])
			}
			byName[name].Seconds = append(byName[name].Seconds, seconds)
		}
	}
	if reader.Err() == nil && len(r.Measurements) == 0 {
		return errors.New("it holds no timings")
	}
	return reader.Err()
}
