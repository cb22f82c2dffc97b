//go:build unix

package main

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"syscall"
	"testing"
	"time"
)

// sweepInto returns a sweep of a third of a second or so, after some shell commands.
func sweepInto(dir, before string) *exec.Cmd {
	return exec.Command("sh", "-c", before+` exec tron sweep --seed 3 --size 6 --games 1000 --out "$0"`, dir)
}

func finish(t *testing.T, dir string) []byte {
	t.Helper()
	if out, err := sweepInto(dir, "").CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	games, _ := os.ReadFile(filepath.Join(dir, "games.csv"))
	return games
}

func TestSweepResumesAfterAnything(t *testing.T) {
	want := finish(t, t.TempDir())
	if bytes.Count(want, []byte("\n")) != 30_001 {
		t.Fatal("the sweep has not 30,000 games")
	}

	t.Run("signals", func(t *testing.T) {
		dir := t.TempDir()
		for i := range 30 { // from before the manifest is written to well into the games
			cmd := sweepInto(dir, "")
			if err := cmd.Start(); err != nil {
				t.Fatal(err)
			}
			time.Sleep(time.Duration(i) * time.Millisecond)
			_ = cmd.Process.Signal([]syscall.Signal{syscall.SIGKILL, syscall.SIGKILL, syscall.SIGTERM}[i%3])
			_ = cmd.Wait()
		}
		if !bytes.Equal(finish(t, dir), want) {
			t.Error("the games differ")
		}
	})

	// A limit on the size of files fails a write half way, as a full disk does.
	t.Run("no room", func(t *testing.T) {
		dir := t.TempDir()
		cmd := sweepInto(dir, "trap '' XFSZ; ulimit -f 100;")
		whole := regexp.MustCompile(`(?s)30000 games with seed 3.*the same command goes on`)
		if out, _ := cmd.CombinedOutput(); cmd.ProcessState.ExitCode() != 1 || !whole.Match(out) {
			t.Errorf("%v: %s", cmd.ProcessState, out)
		}
		if !bytes.Equal(finish(t, dir), want) {
			t.Error("the games differ")
		}
	})
}
