package process

import "time"

// A clock measures the time that a program takes for one answer, less the time in which
// it or this process was ready to run and had no core.
//
// It ticks a few times within the allowed time, so a quick answer costs nothing. No
// tick charges more than was planned for it, however late this process wakes up.
// Where the system shows the program's threads, their waits for a core are taken off.
type clock struct {
	allowed time.Duration
	sample  func() map[string]thread

	charged time.Duration
	passed  time.Duration // with the program's waits, but without ours
	last    time.Time     // of the last tick
	threads map[string]thread
}

// A thread is what the scheduler says of one thread of a program.
type thread struct {
	ready       bool          // it is running, or waits for a core or the disk
	ran, waited time.Duration // in all its life; a wait is added when it is over
}

const (
	ticksPerMove = 8
	maxStretch   = 100 // A program that never gets a core is late after so many times its limit.
)

func startClock(allowed time.Duration, sample func() map[string]thread) clock {
	return clock{allowed: allowed, sample: sample, last: time.Now()}
}

func (c *clock) planned() time.Duration {
	return max(min(c.allowed/ticksPerMove, c.allowed-c.charged), min(c.allowed, time.Millisecond))
}

func (c *clock) nextTick() time.Time { return c.last.Add(c.planned()) }

// tick charges the time since the last one, and reports whether the program has any left.
func (c *clock) tick(now time.Time) bool {
	elapsed, threads := now.Sub(c.last), c.sample()
	var ran, waited time.Duration
	for id, t := range threads {
		before, known := c.threads[id]
		if !known {
			continue
		}
		ran += t.ran - before.ran
		waited += t.waited - before.waited
		if t.ready && t.ran == before.ran {
			waited += elapsed
		}
	}
	// A sleeping Go timer wakes up to a millisecond late, which is no pause of ours.
	most := min(elapsed, c.planned()+time.Millisecond)
	c.charged += min(max(ran, elapsed-waited), most)
	c.passed += most
	c.last, c.threads = now, threads
	return c.charged < c.allowed && c.passed/maxStretch < c.allowed
}
