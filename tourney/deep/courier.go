package deep

import (
	"cmp"
	"context"
	"errors"
	"sync"
	"time"

	"github.com/tron/tron/tourney/internal/journal"
)

// A courier is the [search.Journal] of a folder. It carries notes both ways on a
// goroutine of its own, so that no thread of a search waits for the disk.
type courier struct {
	ctx      context.Context
	cancel   func() // ends the search
	notebook *journal.Notebook
	err      error // the first; nothing is written after it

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
	err := c.notebook.Enter(c.ctx)
	if err == nil {
		err = c.notebook.Read(c.ctx, hear)
	}
	if err != nil {
		c.fail(err)
		return func() {}
	}
	done := make(chan struct{})
	var running sync.WaitGroup
	running.Go(func() { c.fail(c.run(hear, done)) })
	return func() {
		close(done)
		running.Wait()
	}
}

func (c *courier) fail(err error) {
	if err != nil && !errors.Is(err, c.ctx.Err()) {
		c.err = err
		c.cancel()
	}
}

// The pause between two rounds of writing and reading.
const (
	shortestPause = 4 * time.Millisecond
	lonelyPause   = 40 * time.Millisecond // when no other process has lately been heard
	longestPause  = 2 * time.Second
)

func (c *courier) run(hear func(note []byte), done <-chan struct{}) error {
	start := time.Now()
	heard, lastCost := start, time.Duration(0)
	for pause := shortestPause; ; {
		select {
		case <-done:
			return cmp.Or(c.send(), c.notebook.Sync())
		case <-time.After(pause):
		}
		round := time.Now()
		if err := c.send(); err != nil {
			return err
		}
		err := c.notebook.Read(c.ctx, func(note []byte) {
			heard = round
			hear(note)
		})
		if err != nil && c.ctx.Err() == nil { // A search that is being stopped has yet to send its last notes.
			return err
		}
		// A long search has long jobs, and a slow file system must not be kept busy.
		cost := time.Since(round)
		pause = max(shortestPause, time.Since(start)/4000, 10*min(cost, lastCost))
		if time.Since(heard) > 250*pause {
			pause = max(pause, lonelyPause)
		}
		pause, lastCost = min(pause, longestPause), cost
	}
}

func (c *courier) send() error {
	c.mutex.Lock()
	notes := c.unsent
	c.unsent = nil
	c.mutex.Unlock()
	return c.notebook.Append(notes)
}
