package cli

import (
	"fmt"
	"io"
	"sync"
	"time"

	"github.com/spf13/cobra"
)

// Progress shows how far a long job is, with its rate and the time left. On a
// terminal it rewrites one line. In a log it adds one now and then, ever more
// seldom, so that a week's run stays readable.
//
// The libraries that were tried lose that log or the rate. schollz/progressbar fills a
// log with carriage returns, and adds 1.9 ms to every start. mpb writes no log.
// cheggaaa/pb adds 0.4 ms, and gives the rate of a slow match as 0.
type Progress struct {
	out         io.Writer
	unit        string
	terminal    bool
	start, next time.Time
	shown       bool
	mutex       sync.Mutex // between Watch and Above
}

// NewProgress starts the clock for a job that is counted in the given unit.
func NewProgress(cmd *cobra.Command, unit string) *Progress {
	p := &Progress{out: cmd.ErrOrStderr(), unit: unit, terminal: IsTerminal(cmd.ErrOrStderr()), start: time.Now()}
	p.schedule(p.start)
	return p
}

func (p *Progress) schedule(now time.Time) {
	if p.terminal {
		p.next = now.Add(150 * time.Millisecond)
	} else {
		p.next = now.Add(min(max(now.Sub(p.start)/4, 2*time.Second), 10*time.Minute))
	}
}

// Update reports done of total, which is 0 if it is not known.
func (p *Progress) Update(done, total uint64) {
	now := time.Now()
	if now.Before(p.next) {
		return
	}
	p.schedule(now)
	rate := float64(done) / now.Sub(p.start).Seconds()
	line := fmt.Sprintf("%d %s, %s a second", done, p.unit, Figure(rate))
	if total > 0 {
		line = fmt.Sprintf("%3.0f%%  %d of %d %s, %s a second", 100*float64(done)/float64(total), done, total, p.unit, Figure(rate))
	}
	if left := float64(total-done) / rate; total > done && left < 1e9 {
		line += fmt.Sprintf(", %v left", time.Duration(left+1)*time.Second)
	}
	p.show(line)
}

func (p *Progress) show(line string) {
	p.shown = true
	if !p.terminal {
		fmt.Fprintln(p.out, line)
		return
	}
	columns, _ := TerminalSize(p.out)
	if columns > 1 && len(line) >= columns { // A line that wraps cannot be rewritten.
		line = line[:columns-1]
	}
	fmt.Fprintf(p.out, "\r%s\x1b[K", line)
}

// Watch shows what status returns, in place of updates, until stop is called.
func (p *Progress) Watch(status func() string) (stop func()) {
	done := make(chan struct{})
	var watcher sync.WaitGroup
	watcher.Go(func() {
		for {
			select {
			case <-done:
				return
			case now := <-time.After(time.Until(p.next)):
				p.schedule(now)
				line := status()
				p.mutex.Lock()
				p.show(line)
				p.mutex.Unlock()
			}
		}
	})
	return func() {
		close(done)
		watcher.Wait()
		p.Done()
	}
}

// Above makes room for lines that are to stay, and calls write for them.
func (p *Progress) Above(write func()) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	p.Done()
	write()
}

// Done clears the line from a terminal.
func (p *Progress) Done() {
	if p.terminal && p.shown {
		fmt.Fprint(p.out, "\r\x1b[K")
	}
}

// Figure returns a number to three digits or so, as in 0.52, 148 or 12.3M.
func Figure(x float64) string {
	switch {
	case x >= 999.5e3:
		return Figure(x/1e6) + "M"
	case x >= 999.5:
		return Figure(x/1e3) + "k"
	case x >= 99.95:
		return fmt.Sprintf("%.0f", x)
	case x >= 9.995:
		return fmt.Sprintf("%.1f", x)
	}
	return fmt.Sprintf("%.2f", x)
}

// Seconds returns a time to three digits or so, as in 48.1ns or 1.20s.
func Seconds(s float64) string {
	for _, unit := range []string{"s", "ms", "µs"} {
		if s >= 0.9995 {
			return Figure(s) + unit
		}
		s *= 1000
	}
	return Figure(s) + "ns"
}
