package bench

import (
	"context"
	"fmt"
	"os/exec"
	"time"

	"github.com/kballard/go-shellquote"

	"github.com/tron/tron/bitboard"
	"github.com/tron/tron/internal/guard"
	"github.com/tron/tron/search"
)

// Build is a tron executable of any release. Each search is one run of its
// "search" command, so it starts with nothing learnt and needs no "tron engine".
type Build struct {
	Path    string
	Options search.Options
}

// Search searches to q.Depth. The time is the one that the build reports, which
// leaves out the start of the process. On one thread it is the CPU time of the whole
// process if that is less, as it is when the search had to share its core.
func (b Build) Search(ctx context.Context, p *bitboard.Position, q search.Query) (search.Result, error) {
	args, _ := shellquote.Split(caseOf(p, q.Depth).Command(b.Options)) // it holds no text of the user's
	cmd := exec.CommandContext(ctx, b.Path, append(args[1:], "--format", "json")...)
	var stderr tail
	cmd.Stderr, cmd.WaitDelay = &stderr, time.Second
	guard.Isolate(cmd)
	cmd.Cancel = func() error {
		guard.KillGroup(cmd)
		return nil
	}
	line, err := cmd.Output()
	if ctx.Err() != nil {
		return search.Result{}, ctx.Err()
	}
	if err != nil {
		return search.Result{}, fmt.Errorf("%s failed: %w%s", b.Path, err, stderr.note())
	}
	r, err := parseAnswer(line)
	if err != nil {
		return r, fmt.Errorf("%s %w", b.Path, err)
	}
	cpu := cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()
	if b.Options.Threads <= 1 && cpu > 0 {
		r.Time = min(r.Time, cpu)
	}
	return r, nil
}
