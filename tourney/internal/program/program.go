// Package program plays outside programs as bots. It speaks the protocols of the
// three rules, from both ends, and names a program's faults.
package program

import (
	"context"
	"errors"
	"fmt"
	"syscall"
	"time"

	"github.com/tron/tron/bitboard"
	"github.com/tron/tron/internal/process"
)

// The faults by which a program loses its game. Stored games hold these words.
const (
	Blocked    = "blocked"
	Crashed    = "crashed"
	Late       = "late"
	Unreadable = "unreadable"
	Flooded    = "flooded"
)

const maxAnswerBytes = 4096

// Bot is an outside program in one game. Its process starts at its first turn,
// so that it never runs on another's clock, and ends at its first fault, so that
// nothing it says later can be taken for a move.
type Bot struct {
	Guard     *process.Guard
	Command   []string
	MoveTime  time.Duration
	StartTime time.Duration // added for the first move

	Fault  string // empty unless it has given up
	Detail string // a sentence on the fault
	Stderr string // the end of it, once the process has stopped

	process *process.Process
	turn    []byte
}

// Move asks the program. After a fault it returns [bitboard.Out].
func (b *Bot) Move(ctx context.Context, p *bitboard.Position) (m bitboard.Move, err error) {
	allowed, rules := b.MoveTime, p.Setup().Rules
	if b.process == nil {
		// CodinGame's bots in C never flush, and their output is flushed at each line only on a terminal.
		options := process.Options{MaxLine: maxAnswerBytes, Guard: b.Guard, Terminal: rules == bitboard.CodinGame}
		b.process, err = process.Start(b.Command, options)
		if err != nil {
			return 0, err
		}
		allowed += b.StartTime
	} else if stray := b.stray(rules); len(stray) > 0 {
		return b.fail(ctx, Flooded, "It wrote %.40q out of turn.", stray)
	}
	b.turn = appendTurn(b.turn[:0], p)
	line, err := b.process.Ask(ctx, b.turn, allowed)
	if errors.Is(err, process.ErrFlooded) {
		return b.fail(ctx, Flooded, "It %v.", err)
	} else if err != nil {
		return b.failSilent(ctx, err)
	}
	m, readable := parseAnswer(rules, string(line))
	switch stray := b.stray(rules); {
	case len(stray) > 0:
		return b.fail(ctx, Flooded, "It wrote %.40q after its answer.", stray)
	case !readable:
		return b.fail(ctx, Unreadable, "It answered %.40q.", line)
	case !p.Moves().Has(m):
		return b.fail(ctx, Blocked, "It answered %.40q, and had %v.", line, p.Moves())
	}
	return m, nil
}

// stray returns what the program has written without being asked. CodinGame's runner keeps that for later turns.
func (b *Bot) stray(rules bitboard.Rules) []byte {
	if rules == bitboard.CodinGame {
		return nil
	}
	return b.process.Unread()
}

// failSilent gives the game up for a program that has not answered.
func (b *Bot) failSilent(ctx context.Context, why error) (bitboard.Move, error) {
	noTerminal := b.process.NoTerminal
	exit := b.Stop(0)
	status, _ := exit.Sys().(syscall.WaitStatus)
	ending := status.Signal()
	if exit.Exited() { // A shell passes a child's signal on in its exit status.
		ending = syscall.Signal(exit.ExitCode() - 128)
	}
	if ending == syscall.SIGTERM || ending == syscall.SIGINT || ending == syscall.SIGHUP {
		awaitStop(ctx, time.Second)
	}
	switch {
	case exit.Exited() || ending != syscall.SIGKILL:
		return b.fail(ctx, Crashed, "It ended: %v.", exit.ProcessState)
	case !errors.Is(why, process.ErrLate):
		return b.fail(ctx, Crashed, "It closed its output, or was killed.")
	case noTerminal != nil:
		return b.fail(ctx, Late, "It %v. It has to flush, for it got no terminal: %v.", why, noTerminal)
	}
	return b.fail(ctx, Late, "It %v.", why)
}

// fail gives the game up, unless the cause is that the whole job is being stopped.
func (b *Bot) fail(ctx context.Context, fault, format string, args ...any) (bitboard.Move, error) {
	b.Stop(0)
	if fault != Blocked && fault != Late { // It may have caught a signal, said goodbye and ended.
		awaitStop(ctx, 200*time.Millisecond)
	}
	if ctx.Err() == nil {
		b.Fault, b.Detail = fault, fmt.Sprintf(format, args...)
	}
	return bitboard.Out, ctx.Err()
}

// awaitStop waits a moment for ctx to end. A scheduler that ends a job may signal the
// bots before the referee, and a bot that dies of that has done nothing wrong.
func awaitStop(ctx context.Context, moment time.Duration) {
	select {
	case <-ctx.Done():
	case <-time.After(moment):
	}
}

// Stop ends the process, if there is one, after some grace for it to end by itself.
func (b *Bot) Stop(grace time.Duration) (exit process.Exit) {
	if b.process != nil {
		exit = b.process.Stop(grace)
		b.process, b.Stderr = nil, exit.Stderr
	}
	return exit
}
