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
	"runtime"
	"strings"
	"syscall"
	"testing"
	"time"
)

func TestSignalGivesTheDeepestDepthAndAWholeProfile(t *testing.T) {
	for _, signal := range []syscall.Signal{syscall.SIGINT, syscall.SIGTERM} {
		dir := t.TempDir()
		cmd := exec.Command("tron", "search", "--size=40", "--members=1,1", "--depth=400", "--plan-depth=off", "--ghost-depth=off",
			"--profile=cpu", "--profile-dir="+dir)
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
		if !diedOf(cmd, signal) || !regexp.MustCompile(`at depth [23]\d\n`).Match(out.Bytes()) {
			t.Errorf("%v: %v with output\n%s", signal, cmd.ProcessState, &out)
		}

		file, _ := os.ReadFile(filepath.Join(dir, "cpu.pprof"))
		unzipped, err := gzip.NewReader(bytes.NewReader(file))
		if err != nil {
			t.Fatal(err)
		}
		profile, err := io.ReadAll(unzipped)
		if err != nil || !regexp.MustCompile(`bitboard\.flood((AVX|NEON)\w*Grid64x4[08]|Words)`).Match(profile) {
			t.Errorf("%v: the profile names no kernel; error %v", signal, err)
		}
	}
}

func diedOf(cmd *exec.Cmd, signal syscall.Signal) bool {
	status := cmd.ProcessState.Sys().(syscall.WaitStatus)
	return status.Signaled() && status.Signal() == signal
}

func TestSignalEndsAStalledRead(t *testing.T) {
	for _, line := range []string{"search --positions", "report", "play --map", "match --bot=random --bot=random --map"} {
		path := filepath.Join(t.TempDir(), "pipe")
		_ = syscall.Mkfifo(path, 0o666)
		cmd := exec.Command("tron", append(strings.Fields(line), path)...)
		if err := cmd.Start(); err != nil {
			t.Fatal(err)
		}
		pipe, _ := os.OpenFile(path, os.O_WRONLY, 0) // This waits until the command reads.
		_ = cmd.Process.Signal(syscall.SIGINT)
		_ = cmd.Wait()
		pipe.Close()
		if !diedOf(cmd, syscall.SIGINT) {
			t.Errorf("%s: %v", line, cmd.ProcessState)
		}
	}
}

func TestSignalEndsAStalledWrite(t *testing.T) {
	cmd := exec.Command("tron", "play", "--size=64", "--members=1,1", "--depths=1,1", "--watch")
	boards, _ := cmd.StderrPipe()
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	_, _ = boards.Read(make([]byte, 1))
	time.Sleep(200 * time.Millisecond) // The pipe fills meanwhile.
	_ = cmd.Process.Signal(syscall.SIGINT)
	_ = cmd.Wait()
	if !diedOf(cmd, syscall.SIGINT) {
		t.Error(cmd.ProcessState)
	}
}

func TestAStoppedMatchShowsItsStandings(t *testing.T) {
	cmd := exec.Command("tron", "match", "--bot=random", "--bot=wall-hugger", "--games=1000000000000")
	var out bytes.Buffer
	cmd.Stdout = &out
	notices, _ := cmd.StderrPipe()
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	_, _ = notices.Read(make([]byte, 1)) // The seed comes once games are being played.
	_ = cmd.Process.Signal(syscall.SIGINT)
	_ = cmd.Wait()
	if !diedOf(cmd, syscall.SIGINT) || !regexp.MustCompile(`wall-hugger +[1-9]`).Match(out.Bytes()) {
		t.Errorf("%v with output\n%s", cmd.ProcessState, &out)
	}
}

func TestNoBotOutlivesAKilledReferee(t *testing.T) {
	killWhileItRuns(t, "--bot=exec:", "match", "--bot=random", "--move-time=1m")
}

func TestNoEngineOutlivesAKilledVerify(t *testing.T) {
	killWhileItRuns(t, "--engine=", "verify", "--answer-time=1m")
}

// Every process of the program holds a pipe open, which ends when the last of them has.
func killWhileItRuns(t *testing.T, flag string, args ...string) {
	children := "sleep 60 & env -i sleep 60 &"
	if runtime.GOOS == "linux" {
		children += " setsid sleep 60 &"
	}
	dir := t.TempDir()
	_ = syscall.Mkfifo(filepath.Join(dir, "pipe"), 0o666)
	program := "sh -c 'read -r turn; exec 3>pipe; " + children + " echo >&3; wait'"
	cmd := exec.Command("tron", append(args, flag+program, "--threads=1")...)
	cmd.Dir = dir
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	pipe, _ := os.Open(filepath.Join(dir, "pipe"))
	defer pipe.Close()
	_, _ = pipe.Read(make([]byte, 1))
	_ = cmd.Process.Kill()
	_ = cmd.Wait()
	began := time.Now()
	if _, err := io.ReadAll(pipe); err != nil || time.Since(began) > 50*time.Second {
		t.Errorf("a child slept to its end; error %v", err)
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
