package match

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"sync/atomic"
	"time"
)

// A process is a running bot. It leads a process group of its own, which ends
// with it. Children that leave the group are found by a mark in their environment.
type process struct {
	cmd     *exec.Cmd
	mark    string
	in, out *os.File
	stderr  tail
	release func() bool // from the context
}

var processes atomic.Uint64

func start(ctx context.Context, command []string, mark string) (*process, error) {
	p := &process{cmd: exec.Command(command[0], command[1:]...), mark: fmt.Sprintf("%s%d.", mark, processes.Add(1))}
	p.cmd.Env = append(os.Environ(), p.mark)
	err := isolate(p.cmd)
	var pipes [3][2]*os.File // the reading and the writing end of each
	for i := 0; i < len(pipes) && err == nil; i++ {
		pipes[i][0], pipes[i][1], err = os.Pipe()
	}
	p.cmd.Stdin, p.cmd.Stdout, p.cmd.Stderr = pipes[0][0], pipes[1][1], pipes[2][1]
	p.in, p.out, p.stderr.pipe = pipes[0][1], pipes[1][0], pipes[2][0]
	if err == nil {
		err = p.cmd.Start()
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
		_ = f.Close() // pipes have nothing to lose, and may be closed already or nil
	}
}

var errLongLine = errors.New("the line is too long")

// A referee that notices a deadline this much too late was paused, as by Ctrl-Z.
// It cannot know when a waiting answer came, and gives the bot the benefit.
const oversleep = 100 * time.Millisecond

// ask sends a turn, and reads the first line that is not blank into buffer. Rest
// is what came with it.
func (p *process) ask(turn, buffer []byte, deadline time.Time) (line, rest []byte, err error) {
	p.stderr.bytes.Store(0)
	_, _ = p.in.SetWriteDeadline(deadline), p.out.SetReadDeadline(deadline)
	_, _ = p.in.Write(turn) // whatever is wrong, reading will tell
	for n := 0; n < len(buffer); {
		more, err := p.out.Read(buffer[n:])
		if errors.Is(err, os.ErrDeadlineExceeded) && time.Since(deadline) > oversleep {
			if more = len(p.pending(buffer[n:])); more > 0 {
				err = nil
			}
		}
		if n += more; err != nil {
			return nil, nil, err
		}
		if line, rest, whole := bytes.Cut(bytes.TrimLeft(buffer[:n], " \t\r\n"), []byte{'\n'}); whole {
			return bytes.TrimSpace(line), rest, nil
		}
	}
	return nil, nil, errLongLine
}

// stop closes the input, allows some grace, and then kills all that is left. The
// status is empty unless the process had ended by itself.
func (p *process) stop(grace time.Duration) (status, stderr string) {
	p.release()
	closeAll(p.in)
	if grace > 0 && p.out.SetReadDeadline(time.Now().Add(grace)) == nil {
		_, _ = io.CopyN(io.Discard, p.out, 1<<20)
	}
	killed := killGroup(p.cmd)
	killMarked(p.mark, p.cmd.Process.Pid)
	select {
	case <-p.stderr.done:
	case <-time.After(50 * time.Millisecond): // a child that could not be found holds the pipe
	}
	closeAll(p.out, p.stderr.pipe)
	if <-p.stderr.done; !killed {
		status = p.cmd.ProcessState.String()
	}
	return status, string(p.stderr.last)
}

// A tail drains a bot's stderr, and keeps the end of it.
type tail struct {
	pipe    *os.File
	last    []byte
	bytes   atomic.Int64 // since the bot's last turn began
	flooded atomic.Bool
	done    chan struct{}
}

const (
	keptStderrBytes = 4096
	maxStderrBytes  = 16 << 20
)

func (t *tail) read(onFlood func()) {
	defer close(t.done)
	buffer := make([]byte, 32<<10)
	for {
		n, err := t.pipe.Read(buffer)
		t.last = append(t.last, buffer[max(n-keptStderrBytes, 0):n]...)
		t.last = t.last[:copy(t.last, t.last[max(len(t.last)-keptStderrBytes, 0):])]
		if t.bytes.Add(int64(n)) > maxStderrBytes {
			t.flooded.Store(true)
			onFlood()
			return
		}
		if err != nil {
			return
		}
	}
}
