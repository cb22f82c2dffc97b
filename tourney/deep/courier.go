package deep

import (
	"context"
	"errors"
	"sync"
	"time"

	"github.com/tron/tron/tourney"
	"github.com/tron/tron/tourney/internal/journal"
)

// A courier is the [search.Journal] of a folder. It carries notes both ways on a
// goroutine of its own, so that no thread of a search waits for the disk.
type courier struct {
	ctx      context.Context
	cancel   func() // ends the search
	notebook *journal.Notebook
	refusal  error // why the folder could not be entered
	warned   bool

	mutex  sync.Mutex
	unsent [][]byte
}

func (c *courier) Add(note []byte) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	c.unsent = append(c.unsent, note)
}

// Follow enters the folder only now, when the query has passed its checks.
func (c *courier) Follow(hear func(note []byte)) (stop func()) {
	if c.refusal = c.notebook.Enter(c.ctx); c.refusal != nil {
		c.cancel()
		return func() {}
	}
	c.warn(c.notebook.Read(c.ctx, hear))
	done := make(chan struct{})
	var running sync.WaitGroup
	running.Go(func() { c.run(hear, done) })
	return func() {
		close(done)
		running.Wait()
	}
}

// warn tells of the first trouble with the folder. The work needs no folder to go on.
func (c *courier) warn(err error) {
	if err != nil && !errors.Is(err, c.ctx.Err()) && !c.warned {
		c.warned = true
		tourney.Noticef(c.ctx, "warning: %v; the work goes on, but the folder may not keep all of it", err)
	}
}

// The pause between two rounds of writing and reading.
const (
	shortestPause = 4 * time.Millisecond
	lonelyPause   = 40 * time.Millisecond // when no other process has lately been heard
	longestPause  = 2 * time.Second
)

func (c *courier) run(hear func(note []byte), done <-chan struct{}) {
	start := time.Now()
	heard, lastCost := start, time.Duration(0)
	for pause := shortestPause; ; {
		select {
		case <-done:
			c.send(true)
			return
		case <-time.After(pause):
		}
		round := time.Now()
		c.send(false)
		c.warn(c.notebook.Read(c.ctx, func(note []byte) {
			heard = round
			hear(note)
		}))
		// The pause grows with the time so far, since later notes are seldom urgent. It is also
		// ten times what a round takes, so that a slow file system is not kept busy.
		cost := time.Since(round)
		pause = max(shortestPause, time.Since(start)/4000, 10*min(cost, lastCost))
		if time.Since(heard) > 250*pause {
			pause = max(pause, lonelyPause)
		}
		pause, lastCost = min(pause, longestPause), cost
	}
}

func (c *courier) send(last bool) {
	c.mutex.Lock()
	notes := c.unsent
	c.unsent = nil
	c.mutex.Unlock()
	c.warn(c.notebook.Append(c.ctx, notes, last))
}
