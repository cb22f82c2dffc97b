package program

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"time"

	"github.com/tron/tron/internal/guard"
)

// A Guard sees to it that no process of a bot outlives the referee.
type Guard = guard.Guard

// A process is a running bot. It leads a process group of its own, which ends with it.
type process struct {
	cmd        *exec.Cmd
	kill       func()
	in, out    *os.File
	noTerminal error // why out is a pipe, if a terminal was wanted
	stderr     tail
	release    func() bool // from the context
}

func start(ctx context.Context, guard *Guard, command []string, terminal bool) (*process, error) {
	p := &process{cmd: exec.Command(command[0], command[1:]...)}
	var pipes [3][2]*os.File // the reading and the writing end of each
	if terminal {
		pipes[1][0], pipes[1][1], p.noTerminal = openTerminal()
		p.cmd.Env = append(os.Environ(), "TERM=dumb", "NO_COLOR=1") // Colours would spoil the answers.
	}
	var err error
	for i := range pipes {
		if pipes[i][0] == nil && err == nil {
			pipes[i][0], pipes[i][1], err = os.Pipe()
		}
	}
	p.cmd.Stdin, p.cmd.Stdout, p.cmd.Stderr = pipes[0][0], pipes[1][1], pipes[2][1]
	p.in, p.out, p.stderr.pipe = pipes[0][1], pipes[1][0], pipes[2][0]
	if err == nil {
		p.kill, err = guard.Start(p.cmd)
	}
	closeAll(pipes[0][0], pipes[1][1], pipes[2][1])
	if err != nil {
		closeAll(p.in, p.out, p.stderr.pipe)
		return nil, fmt.Errorf("cannot start %q: %w", command[0], err)
	}
	interrupt := func() { closeAll(p.in, p.out) }
	p.release, p.stderr.done = context.AfterFunc(ctx, interrupt), make(chan struct{})
	go p.stderr.read(interrupt)
	return p, nil
}

func closeAll(files ...*os.File) {
	for _, f := range files {
		_ = f.Close() // Pipes have nothing to lose, and may be closed already or nil.
	}
}

var (
	errLongLine = errors.New("the line is too long")
	errLate     = errors.New("the time is up")
)

// ask sends a turn, and reads the first line that is not blank into buffer. Rest
// is what came with it.
func (p *process) ask(turn, buffer []byte, allowed time.Duration) (line, rest []byte, err error) {
	p.stderr.bytes.Store(0)
	turn = p.offer(turn)
	clock := startClock(allowed, func() map[string]thread { return threadsOf(p.cmd.Process.Pid) })
	_ = p.out.SetReadDeadline(clock.nextTick())
	for n := 0; n < len(buffer); {
		more, err := p.out.Read(buffer[n:])
		if errors.Is(err, os.ErrDeadlineExceeded) {
			err = nil
			if !clock.tick(time.Now()) {
				err = errLate
			}
			// Nobody knows when an answer came that is waiting now, so it is not late.
			more = len(p.pending(buffer[n:]))
			turn = p.offer(turn)
			_ = p.out.SetReadDeadline(clock.nextTick())
		}
		n += more
		if line, rest, whole := bytes.Cut(bytes.TrimLeft(buffer[:n], " \t\r\n"), []byte{'\n'}); whole {
			return bytes.TrimSpace(line), rest, nil
		}
		if err != nil && n < len(buffer) {
			return nil, nil, err
		}
	}
	return nil, nil, errLongLine
}

// stop closes the input if there is any grace, and then kills all that is left. The
// status is empty unless the process had ended by itself.
func (p *process) stop(grace time.Duration) (status, stderr string) {
	p.release()
	if grace > 0 { // Without grace the input stays open, or a late bot could end on that and pass for crashed.
		closeAll(p.in)
		if p.out.SetReadDeadline(time.Now().Add(grace)) == nil {
			_, _ = io.CopyN(io.Discard, p.out, 1<<20)
		}
	}
	p.kill()
	select {
	case <-p.stderr.done:
	case <-time.After(50 * time.Millisecond): // A child that could not be found holds the pipe.
	}
	closeAll(p.in, p.out, p.stderr.pipe)
	<-p.stderr.done
	if !wasKilled(p.cmd.ProcessState) {
		status = p.cmd.ProcessState.String()
	}
	return status, string(p.stderr.last)
}
