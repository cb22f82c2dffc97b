//go:build unix

package main

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"
)

func TestSignalGivesTheDeepestDepthAndAWholeProfile(t *testing.T) {
	for _, signal := range []syscall.Signal{syscall.SIGINT, syscall.SIGTERM} {
		dir := t.TempDir()
		cmd := exec.Command("tron", "search", "--size=40", "--members=1,1", "--depth=400", "--plan-depth=off", "--profile=cpu", "--profile-dir="+dir)
		var out bytes.Buffer
		cmd.Stdout = &out
		progress, _ := cmd.StderrPipe()
		if err := cmd.Start(); err != nil {
			t.Fatal(err)
		}
		for lines := bufio.NewScanner(progress); lines.Scan(); {
			if strings.HasPrefix(lines.Text(), "depth  24") {
				_ = cmd.Process.Signal(signal)
			}
		}
		_ = cmd.Wait()
		if cmd.ProcessState.ExitCode() != 128+int(signal) || !regexp.MustCompile(`at depth [23]\d\n`).Match(out.Bytes()) {
			t.Errorf("%v: %v with output\n%s", signal, cmd.ProcessState, &out)
		}

		file, _ := os.ReadFile(filepath.Join(dir, "cpu.pprof"))
		unzipped, err := gzip.NewReader(bytes.NewReader(file))
		if err != nil {
			t.Fatal(err)
		}
		if profile, err := io.ReadAll(unzipped); err != nil || !regexp.MustCompile(`bitboard\.flood(AVX\w+Grid64x64|Words)`).Match(profile) {
			t.Errorf("%v: the profile names no kernel; error %v", signal, err)
		}
	}
}

func TestClosedPipeEndsQuietly(t *testing.T) {
	r, w, _ := os.Pipe()
	r.Close()
	defer w.Close()
	var errors bytes.Buffer
	cmd := exec.Command("tron", "play")
	cmd.Stdout, cmd.Stderr = w, &errors
	if _ = cmd.Run(); cmd.ProcessState.ExitCode() != 128+int(syscall.SIGPIPE) || errors.Len() > 0 {
		t.Errorf("%v with %q", cmd.ProcessState, &errors)
	}
}
