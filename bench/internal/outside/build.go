package outside

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"time"

	"github.com/kballard/go-shellquote"

	"github.com/tron/tron/bench/internal/trial"
	"github.com/tron/tron/bitboard"
	"github.com/tron/tron/internal/process"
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
	args, _ := shellquote.Split(trial.Command(caseOf(p, q), b.Options)) // it holds no text of the user's
	run, err := process.Start(slices.Concat([]string{b.Path}, args[1:], []string{"--format", "json"}), process.Options{MaxLine: maxAnswerBytes})
	if err != nil {
		return search.Result{}, err
	}
	var r search.Result
	line, err := run.Ask(ctx, nil, 0)
	exit := run.Stop(time.Second)
	if ctx.Err() != nil {
		return r, ctx.Err()
	}
	if err == nil {
		r, err = parseAnswer(line)
	}
	if err != nil {
		return r, fmt.Errorf("%s %w", b.Path, explain(err, exit))
	}
	r.Floods = floodsOf(line)
	cpu := exit.UserTime() + exit.SystemTime()
	if b.Options.Threads <= 1 && cpu > 0 {
		r.Time = min(r.Time, cpu)
	}
	return r, nil
}

// floodsOf adds up the floods of a build's threads.
func floodsOf(answer []byte) (floods uint64) {
	var a struct{ Threads []struct{ Floods uint64 } }
	_ = json.Unmarshal(answer, &a) // An answer is good without them.
	for _, thread := range a.Threads {
		floods += thread.Floods
	}
	return floods
}
