package cli

import (
	"fmt"
	"io"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
	"golang.org/x/exp/constraints"

	"github.com/tron/tron/internal/parse"
)

// value is a flag that is checked as it is read. An empty value means that the
// flag was not given, so that scripts can pass the cells of a table as they are.
type value[T any] struct {
	to         *T
	initial    T
	parse      func(string) (T, error)
	kind, text string
}

func (v *value[T]) String() string { return v.text }
func (v *value[T]) Type() string   { return v.kind }

func (v *value[T]) isDefault() bool { return reflect.DeepEqual(*v.to, v.initial) }

func (v *value[T]) Set(text string) error {
	if strings.TrimSpace(text) == "" {
		return nil
	}
	parsed, err := v.parse(text)
	if err == nil {
		*v.to, v.text = parsed, text
	}
	return err
}

// Flag adds a flag that parse reads into to. Kind names its value in the help.
// The default is what to holds; usage should say what that is.
func Flag[T any](cmd *cobra.Command, to *T, name, kind, usage string, parse func(string) (T, error)) {
	cmd.Flags().SortFlags = false
	cmd.Flags().Var(&value[T]{to: to, initial: *to, parse: parse, kind: kind}, name, usage)
	Complete(cmd, name, kind)
}

// Complete tells shells what a flag takes, from the name of its value: files for
// FILE, folders for DIR, and otherwise any lower-case words between bars.
func Complete(cmd *cobra.Command, name, kind string) {
	words := slices.DeleteFunc(strings.Split(kind, "|"), func(word string) bool { return word != strings.ToLower(word) })
	directive := cobra.ShellCompDirectiveNoFileComp
	switch kind {
	case "FILE":
		directive = cobra.ShellCompDirectiveDefault
	case "DIR":
		directive = cobra.ShellCompDirectiveFilterDirs
	}
	_ = cmd.RegisterFlagCompletionFunc(name, cobra.FixedCompletions(words, directive)) // fails only for an unknown flag
}

// Given reports whether a flag has a value that is not empty.
func Given(cmd *cobra.Command, name string) bool {
	f := cmd.Flags().Lookup(name)
	return f != nil && f.Changed && f.Value.String() != ""
}

// Changes reports whether a flag has another value than its default. Only such a flag may be
// refused for being out of place.
func Changes(cmd *cobra.Command, name string) bool {
	if !Given(cmd, name) {
		return false
	}
	f := cmd.Flag(name)
	inner := f.Value
	if wrapped, ok := inner.(*once); ok {
		inner = wrapped.Value
	}
	if typed, ok := inner.(interface{ isDefault() bool }); ok {
		return !typed.isDefault()
	}
	return inner.String() != f.DefValue
}

// once is a flag that refuses a second value, which would replace the first.
type once struct {
	pflag.Value
	first string
}

func (o *once) Set(text string) error {
	if err := o.Value.Set(text); err != nil {
		return err
	}
	if o.first != "" && o.first != o.String() {
		return fmt.Errorf("it is given twice, as %q and as %q", o.first, o.String())
	}
	o.first = o.String()
	return nil
}

// RefuseRepeats makes it an error to give a flag of a command, or of those below it, with two
// values. A flag whose help says "repeat it" stays as it is.
func RefuseRepeats(cmd *cobra.Command) {
	wrap := func(f *pflag.Flag) {
		if !strings.Contains(f.Usage, "repeat it") {
			f.Value = &once{Value: f.Value}
		}
	}
	cmd.Flags().VisitAll(wrap)
	cmd.PersistentFlags().VisitAll(wrap)
	for _, below := range cmd.Commands() {
		RefuseRepeats(below)
	}
}

// Text reads any text.
func Text(text string) (string, error) { return text, nil }

// Number reads a whole number from least to most.
func Number[T constraints.Integer](least, most T) func(string) (T, error) {
	return parse.Number(least, most)
}

// List reads values with blanks or commas between them.
func List[T any](item func(string) (T, error)) func(string) ([]T, error) { return parse.List(item) }

// Optional reads a value whose absence, nil, differs from every value.
func Optional[T any](parse func(string) (T, error)) func(string) (*T, error) {
	return func(text string) (*T, error) {
		v, err := parse(text)
		return &v, err
	}
}

// Duration reads a time longer than zero.
func Duration(text string) (time.Duration, error) {
	d, err := time.ParseDuration(strings.TrimSpace(text))
	if err != nil || d <= 0 {
		return 0, fmt.Errorf("%q is not allowed; give a time above zero with its unit, as in 500ms, 10s or 1h30m", text)
	}
	return d, nil
}

// File turns a reader of a format into a reader of a flag that names a file.
func File[T any](read func(io.Reader) (T, error)) func(string) (T, error) {
	return func(path string) (value T, err error) {
		file, err := Open(path)
		if err != nil {
			return value, err
		}
		defer file.Close()
		value, err = read(file)
		if err != nil {
			err = fmt.Errorf("%s: %w", path, err)
		}
		return value, err
	}
}

// Choice adds a flag that takes one of a few words.
func Choice[T ~string](cmd *cobra.Command, to *T, name, usage string, choices ...T) {
	var words []string
	for _, choice := range choices {
		words = append(words, string(choice))
	}
	Flag(cmd, to, name, strings.Join(words, "|"), usage, func(text string) (T, error) {
		choice := T(strings.ToLower(strings.TrimSpace(text)))
		if !slices.Contains(choices, choice) {
			return "", fmt.Errorf("%q is not allowed; give one of %s", text, strings.Join(words, ", "))
		}
		return choice, nil
	})
}

// Seed is the --seed flag.
type Seed struct{ Given *uint64 }

// Add adds the flag to a command.
func (s *Seed) Add(cmd *cobra.Command) {
	Flag(cmd, &s.Given, "seed", "N", "seed of whatever is random (default: a new one)", Optional(Number[uint64](0, 1<<64-1)))
}

// Use returns the seed, drawing one if none was given, and says which it is.
func (s *Seed) Use(cmd *cobra.Command) uint64 {
	if s.Given == nil {
		s.Given = new(NewSeed())
	}
	Noticef(cmd, "seed: %d", *s.Given)
	return *s.Given
}

// NewSeed draws a seed small enough to survive JSON readers and spreadsheets.
func NewSeed() uint64 { return rand.Uint64N(1e15) }
