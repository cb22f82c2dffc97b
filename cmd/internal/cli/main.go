// Package cli holds what the programs share: flags, errors, signals, exit statuses
// and output formats.
package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/tron/tron/internal/printable"
	"github.com/tron/tron/tourney"
)

// Exit statuses. A signal gives 128 plus its number.
const (
	exitFailed = 1
	exitUsage  = 2
	exitSignal = 128
)

// Run runs a command tree, reports any error, and returns the exit status.
//
// SIGINT, SIGTERM or SIGHUP ends the command's context, so that it can save its
// work. The process then dies of that signal, within a second, and Run does not return.
func Run(root *cobra.Command, args []string) int {
	ctx, cancel := context.WithCancelCause(context.Background())
	defer cancel(nil)
	var began atomic.Bool
	watchSignals(func(i interruption) time.Duration {
		cancel(i)
		if !began.Load() { // It may be stuck reading a flag's file, and has nothing to save.
			return 0
		}
		return cleanUpTime
	})
	var atEnd error
	ctx = context.WithValue(ctx, atEndKey{}, &atEnd)
	ctx = tourney.WithNotice(ctx, noticeOnce(root))

	err := execute(ctx, root, args, &began)
	err = cmp.Or(err, atEnd)
	stopped, interrupted := errors.AsType[interruption](context.Cause(ctx))
	closedPipe := errors.Is(err, syscall.EPIPE)
	if err != nil && !closedPipe && !(interrupted && errors.Is(err, context.Canceled)) {
		Noticef(root, "%s: %v", root.Name(), err)
	}
	if interrupted {
		stopped.die()
	}
	switch {
	case closedPipe:
		return exitSignal + int(syscall.SIGPIPE)
	case errors.As(err, new(*UsageError)):
		return exitUsage
	case err != nil:
		return exitFailed
	}
	return 0
}

type atEndKey struct{}

// FailAtEnd lets a command go on, and makes err its error unless it has another.
func FailAtEnd(cmd *cobra.Command, err error) { *cmd.Context().Value(atEndKey{}).(*error) = err }

// noticeOnce returns a notice that does not repeat itself when a folder is read twice.
func noticeOnce(cmd *cobra.Command) func(string) {
	var said sync.Map
	return func(text string) {
		if _, again := said.LoadOrStore(text, nil); !again {
			Noticef(cmd, "%s", printable.Text(text))
		}
	}
}

func execute(ctx context.Context, root *cobra.Command, args []string, began *atomic.Bool) error {
	var profiler profiler
	profiler.add(root)
	RefuseRepeats(root)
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
		if errors.Is(err, strconv.ErrSyntax) && bad.GetFlag().Value.Type() == "bool" {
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
	fmt.Fprintln(cmd.ErrOrStderr(), printable.Lines(fmt.Sprintf(format, args...)))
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
