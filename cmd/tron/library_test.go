//go:build integration

package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// TestLibraryExamples runs the programs of today's manual and of each release's,
// and looks for the output that the page prints below them.
func TestLibraryExamples(t *testing.T) {
	withOutput := regexp.MustCompile("(?s)```go\n(.*?)```\n\n```text\n(.*?)```")
	for name, path := range map[string]string{"today": "docs/library.md", "release 2": "testdata/release-2/library.md"} {
		page := readProjectFile(t, path)
		examples := withOutput.FindAllStringSubmatch(page, -1)
		if programs := strings.Count(page, "```go\n"); programs == 0 || len(examples) != programs {
			t.Fatalf("%s has %d programs, and the output of %d", path, programs, len(examples))
		}
		for i, example := range examples {
			t.Run(fmt.Sprint(name, "/", i+1), func(t *testing.T) {
				t.Parallel()
				code, output := example[1], example[2]
				if strings.HasPrefix(code, "package main") {
					checkProgram(t, code, output)
				} else {
					checkFaultySearch(t, code)
				}
			})
		}
	}
}

func checkProgram(t *testing.T, code, want string) {
	out, err := goInOwnModule(t, "main.go", code, "run", "-mod=mod", ".")
	if err != nil || !strings.HasSuffix(out, oneLine(want)) {
		t.Errorf("%s\nwant %s; error %v", out, want, err)
	}
}

// checkFaultySearch runs the example that is a test file, before and after its fault is mended.
// Its positions are drawn, so only the form of its output is known.
func checkFaultySearch(t *testing.T, code string) {
	args := []string{"test", "-mod=mod", "-bench=.", "-benchtime=1x"}
	shrunk := regexp.MustCompile(`wrong result: .* tron search --size [1-5](x[1-5])? --order "0 1" .* --depth 1 `)
	if out, err := goInOwnModule(t, "mine_test.go", code, args...); err == nil || !shrunk.MatchString(out) {
		t.Errorf("%s\nwant %s; error %v", out, shrunk, err)
	}
	mended := strings.Replace(code, "v >= value", "v > value", 1)
	if out, err := goInOwnModule(t, "mine_test.go", mended, args...); err != nil || strings.Count(out, "ns/op") != 3 {
		t.Errorf("mended: %s; error %v", out, err)
	}
}

// goInOwnModule runs the go command in a new module of one file, outside the project.
func goInOwnModule(t *testing.T, name, code string, args ...string) (string, error) {
	const module = "github.com/tron/tron"
	root, err := filepath.Abs("../..")
	if err != nil {
		t.Fatal(err)
	}
	cmd := exec.Command("go", args...)
	cmd.Dir = t.TempDir()
	goMod := fmt.Sprintf("module example\ngo 1.26.0\nrequire %s v0.0.0\nreplace %[1]s => %q\n", module, root)
	for name, text := range map[string]string{"go.mod": goMod, "go.sum": readProjectFile(t, "go.sum"), name: code} {
		if err := os.WriteFile(filepath.Join(cmd.Dir, name), []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	out, err := cmd.CombinedOutput()
	return oneLine(string(out)), err
}

func readProjectFile(t *testing.T, path string) string {
	text, err := os.ReadFile(filepath.Join("../..", path))
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }
