// Package cli is the manner that the programs share: flags, errors, signals,
// exit statuses and output formats.
package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"strings"
	"sync/atomic"
	"syscall"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

// Exit statuses. A signal gives 128 plus its number.
const (
	exitFailed = 1
	exitUsage  = 2
	exitSignal = 128
)

// interruption is the cause of a context that a signal ended.
type interruption struct{ signal syscall.Signal }

func (i interruption) Error() string { return "stopped by a signal: " + i.signal.String() }

// Run runs a command tree, reports any error, and returns the exit status.
//
// The first SIGINT, SIGTERM or SIGHUP ends the command's context, so that it can
// save its work. Another, a second or more later, ends the process at once.
func Run(root *cobra.Command, args []string) int {
	ctx, cancel := context.WithCancelCause(context.Background())
	defer cancel(nil)
	var began atomic.Bool
	signals := make(chan os.Signal, 1)
	for _, s := range []os.Signal{os.Interrupt, syscall.SIGTERM, syscall.SIGHUP} {
		if s != syscall.SIGHUP || !signal.Ignored(s) { // nohup must keep working
			signal.Notify(signals, s)
		}
	}
	go func() {
		first := (<-signals).(syscall.Signal)
		if cancel(interruption{first}); !began.Load() { // it may be stuck reading a flag's file
			os.Exit(exitSignal + int(first))
		}
		time.Sleep(time.Second) // timeout(1), for one, sends its signal twice
		signal.Reset(os.Interrupt, syscall.SIGTERM)
	}()
	// With this a closed pipe is an error from Write, and clean-up still runs.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)

	err := execute(ctx, root, args, &began)
	var stopped interruption
	interrupted := errors.As(context.Cause(ctx), &stopped)
	if errors.Is(err, syscall.EPIPE) {
		return exitSignal + int(syscall.SIGPIPE)
	}
	if err != nil && !(interrupted && errors.Is(err, context.Canceled)) {
		fmt.Fprintf(root.ErrOrStderr(), "%s: %v\n", root.Name(), err)
	}
	switch {
	case interrupted:
		return exitSignal + int(stopped.signal)
	case errors.As(err, new(*UsageError)):
		return exitUsage
	case err != nil:
		return exitFailed
	}
	return 0
}

func execute(ctx context.Context, root *cobra.Command, args []string, began *atomic.Bool) error {
	var profiler profiler
	profiler.add(root)
	root.PersistentPreRunE = func(*cobra.Command, []string) error {
		began.Store(true)
		return profiler.start()
	}
	root.SilenceErrors, root.SilenceUsage = true, true
	own := root.FlagErrorFunc()
	root.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error { return own(cmd, flagError(cmd, err)) })
	root.SetArgs(args)
	err := root.ExecuteContext(ctx)
	if err != nil && !began.Load() && !errors.As(err, new(*UsageError)) {
		return &UsageError{Err: err} // an unknown command, or stray arguments
	}
	if failure := profiler.stop(root); failure != nil {
		Noticef(root, "%s: %v", root.Name(), failure)
		return cmp.Or(err, errors.New("the profile was not saved"))
	}
	return err
}

func flagError(cmd *cobra.Command, err error) error {
	if bad, ok := errors.AsType[*pflag.InvalidValueError](err); ok {
		if bad.GetFlag().Value.Type() == "bool" {
			return Usagef(bad.GetFlag().Name, "%q is not true or false", bad.GetValue())
		}
		return Usage(bad.GetFlag().Name, bad.Unwrap())
	}
	return Usagef("", "%w; see %s --help", err, cmd.CommandPath())
}

// UsageError is a fault in the user's flags or input.
type UsageError struct {
	Flag string // without its dashes; may be empty
	Err  error
}

func (e *UsageError) Error() string {
	if e.Flag == "" {
		return e.Err.Error()
	}
	return "--" + e.Flag + ": " + e.Err.Error()
}

func (e *UsageError) Unwrap() error { return e.Err }

// Usage blames an error, unless it is nil, on a flag.
func Usage(flag string, err error) error {
	if err == nil {
		return nil
	}
	return &UsageError{flag, err}
}

// Usagef is Usage with a formatted message.
func Usagef(flag, format string, args ...any) error {
	return Usage(flag, fmt.Errorf(format, args...))
}

// Noticef writes a line that is not a result.
func Noticef(cmd *cobra.Command, format string, args ...any) {
	fmt.Fprintf(cmd.ErrOrStderr(), format+"\n", args...)
}

// OneArgument is for commands that take exactly one, and says what that is.
func OneArgument(what string) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		if len(args) == 1 {
			return nil
		}
		example, _, _ := strings.Cut(strings.TrimSpace(cmd.Example), "\n")
		return Usagef("", "give %s, as in: %s", what, example)
	}
}
