//go:build !unix

package process

import (
	"errors"
	"io"
	"net"
	"os"
	"os/exec"
)

// A Guard has nothing to do where there are no process groups.
type Guard struct{}

func NewGuard() (*Guard, error) { return new(Guard), nil }
func (*Guard) Close()           {}

func (*Guard) start(cmd *exec.Cmd) (kill func(), err error) {
	return func() {
		_ = cmd.Process.Kill()
		_ = cmd.Wait() // The caller reads cmd.ProcessState.
	}, cmd.Start()
}

// withDeadlines passes a pipe through one in memory, because the system's own have no deadlines.
func withDeadlines(pipe *os.File) output {
	ours, theirs := net.Pipe()
	go func() {
		_, _ = io.Copy(theirs, pipe) // Any end of it is the end of the output.
		closeAll(theirs, pipe)
	}()
	return ours
}

// offer writes in the background, so that a program that never reads holds nobody up.
func (p *Process) offer(text []byte) []byte {
	if len(text) > 0 {
		go p.in.Write(text)
	}
	return nil
}

func (*Process) pending([]byte) int                    { return 0 }
func openTerminal() (ours, theirs *os.File, err error) { return nil, nil, errors.ErrUnsupported }
