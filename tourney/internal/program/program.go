// Package program plays outside programs as bots: it starts and ends their
// processes, keeps their clocks, and speaks the protocols of the three rules.
package program

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/tron/tron/bitboard"
)

// Fault is why a program has lost its game. Stored games hold these words.
type Fault string

// The faults.
const (
	Blocked    Fault = "blocked"
	Crashed    Fault = "crashed"
	Late       Fault = "late"
	Unreadable Fault = "unreadable"
	Flooded    Fault = "flooded"
)

const maxAnswerBytes = 4096

// Bot is an outside program in one game. Its process starts at its first turn,
// so that it never runs on another's clock, and ends at its first fault, so that
// nothing it says later can be taken for a move.
type Bot struct {
	Guard     *Guard
	Command   []string
	MoveTime  time.Duration
	StartTime time.Duration // added for the first move

	Fault  Fault  // empty unless it has given up
	Detail string // a sentence on the fault
	Stderr string // the end of it, once the process has stopped

	process *process
	turn    []byte
	answer  [maxAnswerBytes]byte
}

// Move asks the program. After a fault it returns [bitboard.Out].
func (b *Bot) Move(ctx context.Context, p *bitboard.Position) (m bitboard.Move, err error) {
	allowed, rules := b.MoveTime, p.Setup().Rules
	if b.process == nil {
		// CodinGame's bots in C never flush, and their output is flushed at each line only on a terminal.
		b.process, err = start(ctx, b.Guard, b.Command, rules == bitboard.CodinGame)
		if err != nil {
			return 0, err
		}
		allowed += b.StartTime
	} else if stray := bytes.TrimSpace(b.process.pending(b.answer[:])); len(stray) > 0 {
		return b.fail(ctx, Flooded, "It wrote %.40q out of turn.", stray)
	}
	b.turn = appendTurn(b.turn[:0], p)
	line, rest, err := b.process.ask(b.turn, b.answer[:], allowed)
	m, readable := parseAnswer(rules, string(line))
	switch {
	case b.process.stderr.flooded.Load():
		return b.fail(ctx, Flooded, "It wrote over %d MiB to stderr in one turn.", maxStderrBytes>>20)
	case err == errLongLine:
		return b.fail(ctx, Flooded, "It wrote a line of over %d bytes.", maxAnswerBytes)
	case err != nil:
		return b.failSilent(ctx, errors.Is(err, errLate), allowed)
	case len(bytes.TrimSpace(rest)) > 0:
		return b.fail(ctx, Flooded, "It wrote %.40q after its answer.", rest)
	case !readable:
		return b.fail(ctx, Unreadable, "It answered %.40q.", line)
	case !p.Moves().Has(m):
		return b.fail(ctx, Blocked, "It answered %.40q, and had %v.", line, p.Moves())
	}
	return m, nil
}

// failSilent gives the game up for a program that has not answered.
func (b *Bot) failSilent(ctx context.Context, late bool, allowed time.Duration) (bitboard.Move, error) {
	noTerminal := b.process.noTerminal
	status := b.Stop(0)
	switch {
	case status != "":
		return b.fail(ctx, Crashed, "It ended: %s.", status)
	case !late:
		return b.fail(ctx, Crashed, "It closed its output, or was killed.")
	case noTerminal != nil:
		return b.fail(ctx, Late, "It gave no whole line within %v. It has to flush, for it got no terminal: %v.", allowed, noTerminal)
	}
	return b.fail(ctx, Late, "It gave no whole line within %v.", allowed)
}

// fail gives the game up, unless the cause is that the match is being stopped.
func (b *Bot) fail(ctx context.Context, fault Fault, format string, args ...any) (bitboard.Move, error) {
	b.Fault, b.Detail = fault, fmt.Sprintf(format, args...)
	b.Stop(0)
	return bitboard.Out, ctx.Err()
}

// Stop ends the process, if there is one, after some grace for it to end by itself.
// If it has, the status says how.
func (b *Bot) Stop(grace time.Duration) (status string) {
	if b.process != nil {
		status, b.Stderr = b.process.stop(grace)
		b.process = nil
	}
	return status
}

// Try returns why a command cannot be started, if it cannot.
func Try(ctx context.Context, guard *Guard, command []string) error {
	p, err := start(ctx, guard, command, false)
	if err == nil {
		p.stop(0)
	}
	return err
}
