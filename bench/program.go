package bench

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"strings"
	"sync"
	"time"

	"github.com/kballard/go-shellquote"

	"github.com/tron/tron/bitboard"
	"github.com/tron/tron/internal/guard"
	"github.com/tron/tron/search"
)

// Program is an outside engine that speaks as "tron engine" does: it answers each
// line of JSON on its input with one on its output. It is started by its first
// search, and must be closed.
type Program struct {
	Command []string      // the program and its arguments
	Limit   time.Duration // for each answer, the start included; 0 for 10 s

	cmd    *exec.Cmd
	guard  *guard.Guard
	kill   func()
	input  io.WriteCloser
	output *bufio.Scanner
	stderr tail
}

const maxAnswerBytes = 4 << 20

// Search asks for the answer at q.Depth. After an error the program is stopped.
func (e *Program) Search(ctx context.Context, p *bitboard.Position, q search.Query) (search.Result, error) {
	c := caseOf(p, q.Depth)
	if e.cmd == nil {
		if err := e.start(); err != nil {
			return search.Result{}, fmt.Errorf("the engine could not be started: %w", err)
		}
	}
	line, err := e.ask(ctx, c.question())
	var r search.Result
	if err == nil {
		r, err = parseAnswer(line)
	}
	if err == nil {
		return r, nil
	}
	status := e.stop(0)
	if ctx.Err() != nil {
		return r, ctx.Err()
	}
	if errors.Is(err, io.EOF) {
		err = fmt.Errorf("died or closed its output without an answer (%s)", status)
	}
	return r, fmt.Errorf("the engine %w%s\n  %s", err, e.stderr.note(), e.repeat(c))
}

// commands returns the command for a case's true result, and the one for the program's.
func (e *Program) commands(c Case, o search.Options) string {
	return c.Command(o) + "\nTo ask the engine again:\n  " + e.repeat(c)
}

// repeat returns a shell command that asks the program about a case.
func (e *Program) repeat(c Case) string {
	return shellquote.Join("echo", string(c.question())) + " | " + shellquote.Join(e.Command...)
}

// Close ends the program's input, and soon afterwards the program and its children.
func (e *Program) Close() error {
	if e.cmd != nil {
		e.stop(200 * time.Millisecond)
	}
	return nil
}

func (e *Program) start() (err error) {
	if len(e.Command) == 0 {
		return errors.New("its command is empty")
	}
	cmd := exec.Command(e.Command[0], e.Command[1:]...)
	cmd.Stderr, cmd.WaitDelay = &e.stderr, time.Second
	e.guard, err = guard.New()
	if err != nil {
		return err
	}
	input, inputErr := cmd.StdinPipe()
	output, outputErr := cmd.StdoutPipe()
	err = cmp.Or(inputErr, outputErr)
	if err == nil {
		e.kill, err = e.guard.Start(cmd)
	}
	if err != nil {
		e.guard.Close()
		return err
	}
	e.cmd, e.input, e.output = cmd, input, bufio.NewScanner(output)
	e.output.Buffer(nil, maxAnswerBytes)
	return nil
}

// stop gives the program some time to end by itself, and returns how it ended.
func (e *Program) stop(grace time.Duration) (status string) {
	cmd, output := e.cmd, e.output
	e.cmd = nil
	_ = e.input.Close()
	if grace > 0 {
		closed := make(chan bool, 1)
		go func() { closed <- output.Scan() }()
		select {
		case <-closed:
		case <-time.After(grace):
		}
	}
	e.kill() // This closes the pipes, which ends any goroutine that waits on them.
	e.guard.Close()
	return cmd.ProcessState.String()
}

// ask sends a line, and returns the next one that is not blank.
func (e *Program) ask(ctx context.Context, question string) ([]byte, error) {
	input, output := e.input, e.output
	done := make(chan error, 1)
	go func() {
		_, _ = io.WriteString(input, question+"\n") // what a program that has gone printed tells more
		for output.Scan() {
			if len(bytes.TrimSpace(output.Bytes())) > 0 {
				done <- nil
				return
			}
		}
		done <- cmp.Or(output.Err(), io.EOF)
	}()
	limit := cmp.Or(e.Limit, 10*time.Second)
	select {
	case <-ctx.Done():
		return nil, ctx.Err()
	case <-time.After(limit):
		return nil, fmt.Errorf("gave no answer within %v; it hangs, is too slow, or does not flush its output", limit)
	case err := <-done:
		if errors.Is(err, bufio.ErrTooLong) {
			return nil, fmt.Errorf("printed a line of over %d MiB", maxAnswerBytes>>20)
		}
		if err != nil {
			time.Sleep(50 * time.Millisecond) // so that its own exit status is the one reported
			return nil, err
		}
		return output.Bytes(), nil
	}
}

// tail keeps the end of what a program writes to stderr.
type tail struct {
	mu   sync.Mutex
	text []byte
}

func (t *tail) Write(text []byte) (int, error) {
	const kept = 400
	t.mu.Lock()
	defer t.mu.Unlock()
	t.text = append(t.text, text...)
	t.text = t.text[max(len(t.text)-kept, 0):]
	return len(text), nil
}

func (t *tail) note() string {
	t.mu.Lock()
	defer t.mu.Unlock()
	text := strings.TrimSpace(string(t.text))
	if text == "" {
		return ""
	}
	return fmt.Sprintf("; its stderr ends with %q", text)
}
