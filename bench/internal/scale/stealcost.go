package scale

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"sync"
	"sync/atomic"
	"time"
)

// linesPerSteal is about how often a cache line changes cores for one move that other
// threads can see: to find it, to enter it, to leave it and to read its result.
const linesPerSteal = 6

// stealCost times a cache line that two cores pass back and forth. It takes the
// median of short rallies, few of which lose a core on the way.
func stealCost(ctx context.Context) (time.Duration, error) {
	const passes, wanted, patience = 200, 101, 3 * time.Second
	var ball struct {
		_ [128]byte
		atomic.Int64
		_ [128]byte
	}
	var partner sync.WaitGroup
	partner.Go(func() {
		for n := ball.Load(); n >= 0; n = ball.Load() {
			if n%2 == 1 {
				ball.CompareAndSwap(n, n+1)
			}
		}
	})
	defer partner.Wait()
	defer ball.Store(-1)

	var rallies []time.Duration
	for deadline := time.Now().Add(patience); len(rallies) < wanted; {
		start := time.Now()
		for range passes / 2 {
			served := ball.Add(1)
			for spins := 1; ball.Load() == served; spins++ {
				if spins%(1<<16) == 0 && (ctx.Err() != nil || time.Now().After(deadline)) {
					return 0, cmp.Or(ctx.Err(), errNoSecondCore)
				}
			}
		}
		rallies = append(rallies, time.Since(start))
	}
	slices.Sort(rallies)
	return max(rallies[wanted/2]*linesPerSteal/passes, 1), nil
}

var errNoSecondCore = errors.New("it takes two free cores to measure the cost of a steal; give it with --steal-cost, as in 400ns")
