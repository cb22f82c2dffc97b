// Package process hosts an outside program: a bot, an engine or another build. It starts the
// program, asks it for a line at a time within a limit, bounds what is read from it, keeps the
// end of its stderr, and stops it with all its children, even if this process is killed outright.
//
// On Windows only the program itself is stopped, and its time is the time on the wall.
package process

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"os/exec"
	"slices"
	"time"
)

// Options say how to start a program.
type Options struct {
	MaxLine int    // the most bytes of an answer
	Guard   *Guard // that many programs share; nil for one of its own

	// Terminal makes its output a terminal where there is one, on which C flushes every line.
	Terminal bool
}

// A Process is a running program, for one goroutine at a time. It must be stopped.
type Process struct {
	NoTerminal error // why its output is a pipe, if a terminal was wanted

	cmd    *exec.Cmd
	kill   func()
	in     *os.File
	out    output
	stderr tail

	maxLine        int
	unsent, unread []byte
}

type output interface {
	io.ReadCloser
	SetReadDeadline(time.Time) error
}

// Start starts a command, which is a program and its arguments.
func Start(command []string, o Options) (*Process, error) {
	if len(command) == 0 {
		return nil, errors.New("the command is empty")
	}
	p := &Process{cmd: exec.Command(command[0], command[1:]...), maxLine: o.MaxLine}
	var pipes [3][2]*os.File // the reading and the writing end of each
	if o.Terminal {
		pipes[1][0], pipes[1][1], p.NoTerminal = openTerminal()
		p.cmd.Env = append(os.Environ(), "TERM=dumb", "NO_COLOR=1") // Colours would spoil the answers.
	}
	var err error
	for i := range pipes {
		if pipes[i][0] == nil && err == nil {
			pipes[i][0], pipes[i][1], err = os.Pipe()
		}
	}
	p.cmd.Stdin, p.cmd.Stdout, p.cmd.Stderr = pipes[0][0], pipes[1][1], pipes[2][1]
	if err == nil {
		p.kill, err = o.Guard.start(p.cmd)
	}
	closeAll(pipes[0][0], pipes[1][1], pipes[2][1])
	if err != nil {
		closeAll(pipes[0][1], pipes[1][0], pipes[2][0])
		return nil, fmt.Errorf("cannot start %q: %w", command[0], err)
	}
	p.in, p.out = pipes[0][1], withDeadlines(pipes[1][0])
	p.stderr.pipe, p.stderr.done = pipes[2][0], make(chan struct{})
	go p.stderr.read(p.interrupt)
	return p, nil
}

// interrupt ends any wait for an answer.
func (p *Process) interrupt() { closeAll(p.out) }

func closeAll(files ...io.Closer) {
	for _, f := range files {
		_ = f.Close() // Pipes have nothing to lose, and may be closed already.
	}
}

// These say why a program gave no answer. Each reads as a sentence after "the program".
var (
	ErrEnded   = errors.New("ended, or closed its output")
	ErrLate    = errors.New("gave no whole line")
	ErrFlooded = errors.New("wrote too much")
)

// Ask sends a question, which may be empty, and returns the next line that is not blank, without
// the blanks around it. A line ends at LF, CR or both, and further lines are kept for later calls.
// A limit of 0 is none. After an error, which may be that of ctx, the program can only be stopped.
func (p *Process) Ask(ctx context.Context, question []byte, limit time.Duration) (line []byte, err error) {
	defer context.AfterFunc(ctx, p.interrupt)()
	p.stderr.bytes.Store(0)
	p.unsent = p.offer(append(p.unsent, question...))
	clock := startClock(cmp.Or(limit, math.MaxInt64), func() map[string]thread { return threadsOf(p.cmd.Process.Pid) })
	for {
		line, whole := p.nextLine()
		switch {
		case ctx.Err() != nil:
			return nil, ctx.Err()
		case p.stderr.flooded.Load():
			return nil, fmt.Errorf("%w: over %d MiB to stderr before one answer", ErrFlooded, maxStderrBytes>>20)
		case whole:
			return line, nil
		case len(p.unread) >= p.maxLine:
			return nil, fmt.Errorf("%w: a line of over %d bytes", ErrFlooded, p.maxLine)
		case err != nil:
			return nil, err
		}
		err = p.read(&clock)
	}
}

func (p *Process) nextLine() (line []byte, whole bool) {
	text := bytes.TrimLeft(p.unread, " \t\r\n")
	end := bytes.IndexAny(text, "\r\n")
	if end < 0 {
		return nil, false
	}
	p.unread = text[end+1:]
	return bytes.TrimSpace(text[:end]), true
}

// read waits for more output, until the clock's next tick at most.
func (p *Process) read(c *clock) error {
	wait := time.Until(c.nextTick())
	if len(p.unsent) > 0 { // The program waits for the rest of a question that did not fit its pipe.
		wait = min(wait, time.Millisecond)
	}
	_ = p.out.SetReadDeadline(time.Now().Add(wait))
	n, err := p.out.Read(p.room())
	p.unread = p.unread[:len(p.unread)+n]
	if err == nil {
		return nil
	}
	if !errors.Is(err, os.ErrDeadlineExceeded) {
		return ErrEnded
	}
	inTime := time.Now().Before(c.nextTick()) || c.tick(time.Now())
	p.Unread() // Nobody knows when an answer came that is waiting now, so it is not late.
	p.unsent = p.offer(p.unsent)
	if !inTime {
		return fmt.Errorf("%w within %v", ErrLate, c.allowed)
	}
	return nil
}

// room returns the free space behind what has been read.
func (p *Process) room() []byte {
	n := len(p.unread)
	p.unread = slices.Grow(p.unread, 256)
	return p.unread[n:min(cap(p.unread), p.maxLine)]
}

// Unread returns what the program has written since its last answer, without waiting.
func (p *Process) Unread() []byte {
	n := p.pending(p.room())
	p.unread = p.unread[:len(p.unread)+n]
	return bytes.TrimSpace(p.unread)
}

// Exit is how a program ended.
type Exit struct {
	*os.ProcessState
	Stderr string // the last 4 KiB
}

// Stop kills the program and its children. With any grace, it first closes the input, and waits
// so long for the program to end by itself.
func (p *Process) Stop(grace time.Duration) Exit {
	if grace > 0 { // Without grace the input stays open, or a late program could end on that and pass for crashed.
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
	return Exit{p.cmd.ProcessState, string(p.stderr.last)}
}
