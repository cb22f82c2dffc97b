// Package outside makes searchers of other programs.
package outside

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/kballard/go-shellquote"

	"github.com/tron/tron/bench/internal/trial"
	"github.com/tron/tron/bitboard"
	"github.com/tron/tron/internal/process"
	"github.com/tron/tron/search"
)

// Program is an outside engine that speaks as "tron engine" does: it answers each
// line of JSON on its input with one on its output. It is started by its first
// search, and must be closed.
type Program struct {
	Command []string      // the program and its arguments
	Limit   time.Duration // for each answer, the start included; 0 for 10 s

	process *process.Process
}

const maxAnswerBytes = 4 << 20

// Search asks for the answer at q.Depth. After an error other than [trial.ErrSkip] the program is stopped.
func (e *Program) Search(ctx context.Context, p *bitboard.Position, q search.Query) (search.Result, error) {
	return ask(ctx, e, question(caseOf(p, q)), parseAnswer)
}

// Leaves asks for the leaves of a case's unpruned tree, and fails as [Program.Search] does.
func (e *Program) Leaves(ctx context.Context, c trial.Case) (uint64, error) {
	return ask(ctx, e, perftQuestion(c), parseLeaves)
}

func ask[T any](ctx context.Context, e *Program, question string, parse func([]byte) (T, error)) (reply T, err error) {
	if e.process == nil {
		e.process, err = process.Start(e.Command, process.Options{MaxLine: maxAnswerBytes})
		if err != nil {
			return reply, fmt.Errorf("the engine could not be started: %w", err)
		}
	}
	line, err := e.process.Ask(ctx, []byte(question+"\n"), cmp.Or(e.Limit, 10*time.Second))
	if err == nil {
		reply, err = parse(line)
	}
	if err == nil || errors.Is(err, trial.ErrSkip) {
		return reply, err
	}
	exit := e.process.Stop(0)
	e.process = nil
	if ctx.Err() != nil {
		return reply, ctx.Err()
	}
	return reply, fmt.Errorf("the engine %w\n  %s", explain(err, exit), e.repeat(question))
}

// explain adds to the fault of a program how it ended, and the end of its stderr.
func explain(err error, exit process.Exit) error {
	if errors.Is(err, process.ErrEnded) {
		err = fmt.Errorf("%w without an answer (%v)", err, exit.ProcessState)
	}
	if text := strings.TrimSpace(exit.Stderr); text != "" {
		return fmt.Errorf("%w; its stderr ends with %q", err, text[max(len(text)-400, 0):])
	}
	return err
}

// Commands returns the command for a case's true result, and the one for the program's.
func (e *Program) Commands(c trial.Case, o search.Options) string {
	return trial.Command(c, o) + askAgain + e.repeat(question(c))
}

// PerftCommands is [Program.Commands] for the leaves.
func (e *Program) PerftCommands(c trial.Case, _ search.Options) string {
	return "tron perft " + trial.CaseFlags(c) + askAgain + e.repeat(perftQuestion(c))
}

const askAgain = "\nTo ask the engine again:\n  "

// repeat returns a shell command that asks the program a question.
func (e *Program) repeat(question string) string {
	return shellquote.Join("echo", question) + " | " + shellquote.Join(e.Command...)
}

// Close ends the program's input, and soon afterwards the program and its children.
func (e *Program) Close() error {
	if e.process != nil {
		e.process.Stop(200 * time.Millisecond)
		e.process = nil
	}
	return nil
}
