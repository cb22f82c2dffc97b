package timing

import (
	"context"
	"time"

	"github.com/tron/tron/bench/internal/trial"
	"github.com/tron/tron/bitboard"
	"github.com/tron/tron/search"
)

// Fresh is a searcher that makes a new engine for each search, and drops it afterwards. So
// any number of them hold one table at a time.
type Fresh search.Options

// A search shorter than warmTime would mostly measure the page faults of a new engine, which
// those who make many such searches do not pay. It is repeated for that long, and the best counts.
const warmTime = 2 * time.Millisecond

// Search searches from nothing. On one thread its time is the CPU time if that is less.
func (f Fresh) Search(ctx context.Context, p *bitboard.Position, q search.Query) (search.Result, error) {
	engine, err := trial.NewEngine(search.Options(f))
	if err != nil {
		return search.Result{}, err
	}
	// An engine that sees a deadline does without huge pages, which would change its speed.
	timeless, cancel := context.WithCancel(context.WithoutCancel(ctx))
	defer cancel()
	defer context.AfterFunc(ctx, cancel)()
	var best search.Result
	for spent := time.Duration(0); spent < warmTime; engine.Clear() {
		before := cpuTime()
		r, err := engine.Search(timeless, p, q)
		if err != nil {
			return r, err
		}
		if cpu := cpuTime() - before; f.Threads <= 1 && cpu > warmTime {
			r.Time = min(r.Time, cpu)
		}
		if spent == 0 || r.Time < best.Time {
			best = r
		}
		spent += max(r.Time, warmTime/20)
	}
	return best, ctx.Err()
}
