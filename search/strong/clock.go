package strong

import (
	"math"
	"sync/atomic"
	"time"
)

// limits are what the threads of a search share.
type limits struct {
	done     <-chan struct{}
	deadline time.Time // zero for none
	nodes    uint64    // for the one thread that such a search has
	stop     atomic.Bool
}

func (l *limits) timeLeft() time.Duration {
	if l.deadline.IsZero() {
		return math.MaxInt64
	}
	return max(time.Until(l.deadline), 0)
}

// A clock counts one thread's nodes, and halts it at the limits.
type clock struct {
	limits *limits
	nodes  uint64
	halted bool
}

// pollEvery is few enough nodes that even the slowest take under a millisecond.
const pollEvery = 16

// tick counts a node, and reports whether to stop.
func (c *clock) tick() bool {
	if c.nodes++; c.nodes%pollEvery == 0 {
		c.poll()
	}
	return c.halted
}

func (c *clock) poll() {
	select {
	case <-c.limits.done:
		c.halted = true
	default:
		l := c.limits
		c.halted = c.nodes >= l.nodes || l.stop.Load() || l.timeLeft() == 0
	}
}

// thinkingTime returns how much of the time for a move to use. The rest is for
// the answer to get out, and for a busy machine.
func thinkingTime(allowed time.Duration) time.Duration {
	return allowed - min(allowed/8, 100*time.Millisecond)
}
