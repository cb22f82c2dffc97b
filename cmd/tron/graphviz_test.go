//go:build integration

package main

import (
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

func TestGraphvizTakesTheTrees(t *testing.T) {
	for flags, trees := range map[string]int{
		"play --size 3 --members 1,1 --depths 3,2":                                 8,
		"search --size 30x20 --members 1,1,1,1,1,1,1,1 --depth 9 --trace-nodes 12": 1,
		"search --size 3x1 --locations 0,0;2,0 --walls 1,0":                        1,
	} {
		dir := filepath.Join(t.TempDir(), `-a "b"`)
		out, err := exec.Command("tron", append(strings.Fields(flags), "--trace", dir, "--trace-svg")...).CombinedOutput()
		if pictures, _ := filepath.Glob(filepath.Join(dir, "*.svg")); err != nil || strings.Contains(string(out), "dot: ") || len(pictures) != trees {
			t.Errorf("%s: %d pictures, error %v\n%s", flags, len(pictures), err, out)
		}
	}
}
