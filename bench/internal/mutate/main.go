// Mutate shows what the tests are worth. It plants each fault of
// testdata/mutants in a copy of its file, and reports the test that catches it.
// Run it from the module's root:
//
//	go run ./bench/internal/mutate [-by COMMAND] [REGEXP]
//
// With -by, such as -by "verify --time 30s", that command of tron must catch the mutants, in place of their checks.
// It exits with 1 unless every mutant whose name matches is caught. A mutant is written so:
//
//	mutant NAME FILE
//	- text that the file holds exactly once; repeat the line for text that spans lines
//	+ what replaces it
//	check PACKAGE [TESTS]     a pattern as for go test -run; the likeliest and cheapest first
//
// A node signature is never a check. It changes with any edit, right or wrong.
package main

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"
)

func main() {
	by := flag.String("by", "", "a command of tron that must catch the mutants, in place of their checks")
	flag.Parse()
	if err := run(strings.Join(flag.Args(), "|"), strings.Fields(*by)); err != nil {
		fmt.Fprintln(os.Stderr, "mutate:", err)
		os.Exit(1)
	}
}

func run(pattern string, by []string) error {
	only, patternErr := regexp.Compile(pattern)
	all, listErr := readMutants(".")
	if err := cmp.Or(patternErr, listErr); err != nil {
		return err
	}
	all = slices.DeleteFunc(all, func(m *mutant) bool { return !only.MatchString(m.name) })
	if len(all) == 0 {
		return fmt.Errorf("%q matches no mutant", pattern)
	}
	dir, err := os.MkdirTemp("", "mutate")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()

	caught := 0
	for _, m := range all {
		start := time.Now()
		catcher, err := m.hunt(ctx, dir, by)
		if ctx.Err() != nil {
			return ctx.Err()
		}
		verdict := "SURVIVED"
		if err != nil {
			verdict = "ERROR: " + err.Error()
		} else if catcher != "" {
			verdict = "caught by " + catcher
			caught++
		}
		fmt.Printf("%-32s %3.0fs  %s\n", m.name, time.Since(start).Seconds(), verdict)
	}
	fmt.Printf("%d of %d caught\n", caught, len(all))
	if caught < len(all) {
		return errors.New("not every mutant was caught")
	}
	return nil
}

// hunt tries the mutant's checks in turn, and returns the first test that fails.
func (m *mutant) hunt(ctx context.Context, dir string, by []string) (catcher string, err error) {
	text, err := m.apply(".")
	if err != nil {
		return "", err
	}
	mutated, overlay := filepath.Join(dir, filepath.Base(m.file)), filepath.Join(dir, "overlay.json")
	replacement, _ := json.Marshal(map[string]any{"Replace": map[string]string{m.file: mutated}}) // strings always encode
	if err := errors.Join(os.WriteFile(mutated, text, 0o666), os.WriteFile(overlay, replacement, 0o666)); err != nil {
		return "", err
	}
	if len(by) > 0 {
		return huntBy(ctx, dir, overlay, by)
	}
	for _, c := range m.checks {
		failure, err := c.run(ctx, "-overlay", overlay, "-count=1")
		if err != nil {
			return "", err
		}
		if failure == "" {
			continue
		}
		// A check that fails anyway catches nothing. Go remembers a pass, so this is paid once.
		anyway, err := c.run(ctx)
		if err != nil || anyway != "" {
			return "", cmp.Or(err, fmt.Errorf("%v fails without the mutant too: %s", c, anyway))
		}
		return c.pkg + " " + failure, nil
	}
	return "", nil
}

// huntBy runs a command of a mutated tron, and returns how that has caught the mutant, if it has.
func huntBy(ctx context.Context, dir, overlay string, command []string) (catcher string, err error) {
	tron := filepath.Join(dir, "tron")
	if out, err := exec.CommandContext(ctx, "go", "build", "-pgo=off", "-overlay", overlay, "-o", tron, "./cmd/tron").CombinedOutput(); err != nil {
		return "", fmt.Errorf("it does not build: %w\n%s", err, out)
	}
	out, err := exec.CommandContext(ctx, tron, command...).CombinedOutput()
	if sign := failedRun.Find(out); err == nil || sign != nil {
		return string(sign), nil
	}
	return "", fmt.Errorf("%w\n%s", err, out)
}

var (
	failedRun   = regexp.MustCompile(`(wrong result|panic|fatal error): .{0,90}`)
	failedTest  = regexp.MustCompile(`--- FAIL: (\S+)`)
	passedTests = regexp.MustCompile(`(?m)^ok [^[\n]*$`) // without "[no tests to run]"
)

// run returns the test that fails, or nothing if all pass.
func (c check) run(ctx context.Context, flags ...string) (failure string, err error) {
	args := []string{"test", c.pkg, "-run", c.tests, "-pgo=off", "-vet=off", "-failfast", "-timeout=2m", "-skip=TestSignature"}
	out, err := exec.CommandContext(ctx, "go", append(args, flags...)...).CombinedOutput()
	says := func(text string) bool { return bytes.Contains(out, []byte(text)) }
	name := failedTest.FindSubmatch(out)
	switch {
	case err == nil && !passedTests.Match(out):
		return "", fmt.Errorf("%v matches no test", c)
	case err == nil:
		return "", nil
	case says("[build failed]") || says("[setup failed]") || !says("FAIL"):
		return "", fmt.Errorf("%v does not build: %w\n%s", c, err, out)
	case name != nil:
		return string(name[1]), nil
	case says("test timed out"):
		return c.tests + " (it hangs)", nil
	}
	return c.tests + " (it crashes)", nil
}
