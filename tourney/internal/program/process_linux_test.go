package program

import (
	"syscall"
	"testing"
	"time"
)

func TestAWaitingAnswerIsNotLate(t *testing.T) {
	guard, err := NewGuard()
	if err != nil {
		t.Fatal(err)
	}
	defer guard.Close()
	for _, terminal := range []bool{false, true} {
		p, err := start(t.Context(), guard, []string{"sh", "-c", "echo UP; kill -STOP $$"}, terminal)
		if err != nil {
			t.Fatal(err)
		}
		_, _ = syscall.Wait4(p.cmd.Process.Pid, nil, syscall.WUNTRACED, nil) // It has answered once it has stopped.
		if line, _, err := p.ask([]byte("turn\n"), make([]byte, 99), time.Nanosecond); string(line) != "UP" {
			t.Errorf("terminal %v: %q; error %v", terminal, line, err)
		}
		if threads := threadsOf(p.cmd.Process.Pid); len(threads) != 1 {
			t.Errorf("its threads are %v", threads)
		}
		p.stop(0)
	}
}
