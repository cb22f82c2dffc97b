package process

import (
	"testing"
	"time"
)

func TestClockChargesOnlyTheBotsOwnTime(t *testing.T) {
	const limit = 80 * time.Millisecond
	for name, c := range map[string]struct {
		overslept   time.Duration              // at each tick
		thread      func(time.Duration) thread // after so long
		least, most time.Duration              // until the time is up
	}{
		"asleep":         {0, func(time.Duration) thread { return thread{} }, limit, limit},
		"thinking":       {0, func(d time.Duration) thread { return thread{true, d, 0} }, limit, limit},
		"quarter of CPU": {0, func(d time.Duration) thread { return thread{true, d / 4, d - d/4} }, 3 * limit, 4 * limit},
		"never run":      {0, func(time.Duration) thread { return thread{ready: true} }, 99 * limit, 101 * limit},
		"referee paused": {time.Minute, func(time.Duration) thread { return thread{} }, 7 * time.Minute, 9 * time.Minute},
	} {
		var passed time.Duration
		clock := startClock(limit, func() map[string]thread { return map[string]thread{"1": c.thread(passed)} })
		began := clock.last
		for left := true; left; left = clock.tick(began.Add(passed)) {
			passed = clock.nextTick().Sub(began) + c.overslept
		}
		if passed < c.least || passed > c.most {
			t.Errorf("%s: the time was up after %v, want %v to %v", name, passed, c.least, c.most)
		}
	}
}
