package cli

import (
	"context"
	"os"
	"os/signal"
	"syscall"
	"time"
)

// cleanUpTime is how long a command has after a signal. It is for one that is stuck
// in a call that no context ends: journals and bots are safe from a sudden end too.
const cleanUpTime = 800 * time.Millisecond

// interruption is the cause of a context that a signal ended.
type interruption struct{ signal syscall.Signal }

func (i interruption) Error() string { return "stopped by a signal: " + i.signal.String() }

// watchSignals calls stop on the first SIGINT, SIGTERM or SIGHUP, and ends the
// process when the time that stop returns is up.
func watchSignals(stop func(interruption) time.Duration) {
	signals := make(chan os.Signal, 1)
	for _, s := range []os.Signal{os.Interrupt, syscall.SIGTERM, syscall.SIGHUP} {
		if s != syscall.SIGHUP || !signal.Ignored(s) { // nohup must keep working.
			signal.Notify(signals, s)
		}
	}
	go func() {
		first := interruption{(<-signals).(syscall.Signal)}
		time.Sleep(stop(first))
		first.die()
	}()
	// With this a closed pipe is an error from Write, and clean-up still runs.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)
}

// die ends the process by the signal itself: a shell goes on with its loop after any
// exit status. Only where that cannot be done is the status 128 plus the signal.
func (i interruption) die() {
	signal.Reset(i.signal)
	self, err := os.FindProcess(os.Getpid())
	if err == nil && self.Signal(i.signal) == nil {
		time.Sleep(100 * time.Millisecond) // Another thread may be the one to get it.
	}
	os.Exit(exitSignal + int(i.signal))
}

// Interruptible returns what read does, or the error of ctx as soon as that ends.
// It is for reading a file that may be a pipe or a terminal.
func Interruptible[T any](ctx context.Context, read func() (T, error)) (T, error) {
	var value, nothing T
	done := make(chan error, 1)
	go func() {
		var err error
		value, err = read()
		done <- err
	}()
	select {
	case <-ctx.Done():
		return nothing, ctx.Err()
	case err := <-done:
		return value, err
	}
}
