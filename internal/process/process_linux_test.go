package process

import (
	"context"
	"errors"
	"strings"
	"syscall"
	"testing"
	"time"
)

func shell(t *testing.T, script string, terminal bool) *Process {
	p, err := Start([]string{"sh", "-c", script}, Options{MaxLine: 1 << 20, Terminal: terminal})
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func TestAWaitingAnswerIsNotLate(t *testing.T) {
	for _, terminal := range []bool{false, true} {
		p := shell(t, "echo UP; kill -STOP $$", terminal)
		_, _ = syscall.Wait4(p.cmd.Process.Pid, nil, syscall.WUNTRACED, nil) // It has answered once it has stopped.
		if line, err := p.Ask(t.Context(), []byte("turn\n"), time.Nanosecond); string(line) != "UP" {
			t.Errorf("terminal %v: %q; error %v", terminal, line, err)
		}
		if threads := threadsOf(p.cmd.Process.Pid); len(threads) != 1 {
			t.Errorf("its threads are %v", threads)
		}
		p.Stop(0)
	}
}

func TestLinesEndInAnyWayAndAreKept(t *testing.T) {
	p := shell(t, `printf 'a\r b \r\n\n'; head -n 1; echo oops >&2; exit 3`, false)
	long := strings.Repeat("c", 200_000) // It is more than a pipe holds.
	for i, want := range []string{"a", "b", long} {
		question := []string{long, "", "\n"}[i]
		if line, err := p.Ask(t.Context(), []byte(question), time.Minute); string(line) != want {
			t.Errorf("%.20q, want %.20q; error %v", line, want, err)
		}
	}
	if exit := p.Stop(time.Minute); exit.ExitCode() != 3 || exit.Stderr != "oops\n" {
		t.Errorf("%v, with %q", exit.ProcessState, exit.Stderr)
	}
}

func TestNothingIsReadWithoutBounds(t *testing.T) {
	for script, want := range map[string]error{
		"cat /dev/zero": ErrFlooded, "yes ''": ErrFlooded, "cat /dev/zero 3>&1 >&2": ErrFlooded, "printf half": ErrEnded,
	} {
		p := shell(t, script, false)
		if _, err := p.Ask(t.Context(), nil, 0); !errors.Is(err, want) || len(p.Stop(0).Stderr) > keptStderrBytes {
			t.Errorf("%s: error %v, want %v", script, err, want)
		}
	}
}

func TestWaitingEndsWithTheLimitOrTheContext(t *testing.T) {
	ctx, cancel := context.WithTimeout(t.Context(), 500*time.Millisecond)
	defer cancel()
	p := shell(t, "sleep 100", false)
	defer p.Stop(0)
	_, late := p.Ask(t.Context(), nil, time.Millisecond)
	if _, stopped := p.Ask(ctx, nil, 0); !errors.Is(late, ErrLate) || !errors.Is(stopped, context.DeadlineExceeded) {
		t.Errorf("errors %v and %v", late, stopped)
	}
}
