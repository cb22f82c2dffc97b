package match

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"time"

	"github.com/tron/tron/bitboard"
)

// End is how a game ended for one bot.
type End string

// The ends. All from Blocked on are faults of an outside bot.
const (
	Survived   End = "survived"
	ShutIn     End = "shut_in"
	HeadOn     End = "head_on"    // both entered one cell
	Blocked    End = "blocked"    // it moved into a wall or a trail, though it had a way
	Crashed    End = "crashed"    // it ended, or closed its output
	Late       End = "late"       // it did not answer in time
	Unreadable End = "unreadable" // its answer was no move
	Flooded    End = "flooded"    // it wrote out of turn, or far too much
)

// Ends lists all ends.
func Ends() []End {
	return []End{Survived, ShutIn, HeadOn, Blocked, Crashed, Late, Unreadable, Flooded}
}

const maxAnswerBytes = 4096

// A program is an outside bot in one game. Its process starts at its first turn,
// so that it never runs on another's clock, and ends at its first fault, so that
// nothing it says later can be taken for a move.
type program struct {
	command             []string
	mark                string // of the match; see process
	moveTime, startTime time.Duration

	process *process
	turn    []byte
	answer  [maxAnswerBytes]byte
	fault   End
	detail  string
	stderr  string
}

func (b *program) Move(ctx context.Context, p *bitboard.Position) (m bitboard.Move, err error) {
	allowed := b.moveTime
	if b.process == nil {
		if b.process, err = start(ctx, b.command, b.mark); err != nil {
			return 0, err
		}
		allowed += b.startTime
	} else if stray := bytes.TrimSpace(b.process.pending(b.answer[:])); len(stray) > 0 {
		return b.fail(ctx, Flooded, "It wrote %.40q out of turn.", stray)
	}
	b.turn = appendTurn(b.turn[:0], p)
	line, rest, err := b.process.ask(b.turn, b.answer[:], time.Now().Add(allowed))
	m, readable := parseAnswer(p.Setup().Rules, string(line))
	switch {
	case b.process.stderr.flooded.Load():
		return b.fail(ctx, Flooded, "It wrote over %d MiB to stderr in one turn.", maxStderrBytes>>20)
	case err == errLongLine:
		return b.fail(ctx, Flooded, "It wrote a line of over %d bytes.", maxAnswerBytes)
	case err != nil:
		if status := b.stop(0); status != "" {
			return b.fail(ctx, Crashed, "It ended: %s.", status)
		} else if errors.Is(err, os.ErrDeadlineExceeded) {
			return b.fail(ctx, Late, "It gave no whole line within %v.", allowed)
		}
		return b.fail(ctx, Crashed, "It closed its output, or was killed.")
	case len(bytes.TrimSpace(rest)) > 0:
		return b.fail(ctx, Flooded, "It wrote %.40q after its answer.", rest)
	case !readable:
		return b.fail(ctx, Unreadable, "It answered %.40q.", line)
	case !p.Moves().Has(m):
		return b.fail(ctx, Blocked, "It answered %.40q, and had %v.", line, p.Moves())
	}
	return m, nil
}

// fail gives the game up, unless the cause is that the match is being stopped.
func (b *program) fail(ctx context.Context, fault End, format string, args ...any) (bitboard.Move, error) {
	b.fault, b.detail = fault, fmt.Sprintf(format, args...)
	b.stop(0)
	return bitboard.Out, ctx.Err()
}

// stop ends the process, if there is one, and says how it ended if that was by itself.
func (b *program) stop(grace time.Duration) (status string) {
	if b.process != nil {
		status, b.stderr = b.process.stop(grace)
		b.process = nil
	}
	return status
}
