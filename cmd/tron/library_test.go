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

// TestLibraryExamples runs each example of the manual in a module outside the project,
// and looks for the output that the page prints below it.
func TestLibraryExamples(t *testing.T) {
	root, _ := filepath.Abs("../..")
	page, _ := os.ReadFile("../../docs/library.md")
	sums, _ := os.ReadFile("../../go.sum")
	examples := regexp.MustCompile("(?s)```go\n(.*?)```\n\n```text\n(.*?)```").FindAllStringSubmatch(string(page), -1)
	if len(examples) != 5 {
		t.Fatalf("%d examples, want 5", len(examples))
	}
	const module = "github.com/tron/tron"
	goMod := fmt.Sprintf("module example\ngo 1.26.0\nrequire %s v0.0.0\nreplace %[1]s => %q\n", module, root)
	run := func(name, code string, args ...string) (string, error) {
		cmd := exec.Command("go", args...)
		cmd.Dir = t.TempDir()
		for name, text := range map[string]string{"go.mod": goMod, "go.sum": string(sums), name: code} {
			if err := os.WriteFile(filepath.Join(cmd.Dir, name), []byte(text), 0o666); err != nil {
				t.Fatal(err)
			}
		}
		out, err := cmd.CombinedOutput()
		return strings.Join(strings.Fields(string(out)), " "), err
	}
	for _, example := range examples {
		code, want := example[1], strings.Join(strings.Fields(example[2]), " ")
		if strings.HasPrefix(code, "package main") {
			if out, err := run("main.go", code, "run", "-mod=mod", "."); err != nil || !strings.HasSuffix(out, want) {
				t.Errorf("%s\nwant %s; error %v", out, want, err)
			}
			continue
		}
		args := []string{"test", "-mod=mod", "-bench=.", "-benchtime=1x"}
		shrunk := regexp.MustCompile(`wrong result: .* tron search --size [1-5](x[1-5])? --order "0 1" .* --depth 1 `)
		if out, err := run("mine_test.go", code, args...); err == nil || !shrunk.MatchString(out) {
			t.Errorf("%s\nwant the like of %s; error %v", out, want, err)
		}
		mended := strings.Replace(code, "v >= value", "v > value", 1)
		if out, err := run("mine_test.go", mended, args...); err != nil || strings.Count(out, "ns/op") != 3 {
			t.Errorf("mended: %s; error %v", out, err)
		}
	}
}
