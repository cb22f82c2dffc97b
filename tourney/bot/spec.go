package bot

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/kballard/go-shellquote"
)

// Spec describes a bot. It is written KIND, KIND:OPTION=VALUE,… or exec:COMMAND,
// with NAME= in front to name it.
type Spec struct {
	Name    string        // as given, or else the whole text
	Command []string      // of an outside program
	Time    time.Duration // that a [Kind.Timed] bot takes for a move; 0 if not given

	kind    Kind
	values  map[string]int // of the options that are given
	unknown string         // the text of a bot that is not registered
}

// ErrUnknown is wrapped by the error for a kind of bot that is not registered.
var ErrUnknown = errors.New("is not a bot")

// Parse reads a spec. With [ErrUnknown] the result still has its Name and String, so that
// stored games can be read by a program that lacks their bots.
func Parse(text string) (Spec, error) {
	s := Spec{Name: strings.TrimSpace(text)}
	rest := s.Name
	if i := strings.IndexAny(rest, ":="); i > 0 && rest[i] == '=' {
		s.Name, rest = rest[:i], rest[i+1:]
	}
	name, options, _ := strings.Cut(rest, ":")
	name = strings.ToLower(strings.TrimSpace(name))
	if name == execKind {
		command, err := shellquote.Split(options)
		if err != nil || len(command) == 0 {
			return s, fmt.Errorf("%q has no command that can be read; close its quotes, as in exec:python3 'my bot.py'", text)
		}
		s.Command = command
		return s, nil
	}
	kind, known := lookUp(name)
	if !known {
		s.unknown = rest
		return s, fmt.Errorf("%q %w; give %s or exec:COMMAND", text, ErrUnknown, strings.Join(Names(), ", "))
	}
	s.kind = kind
	s.values = map[string]int{}
	for option := range strings.FieldsFuncSeq(options, func(r rune) bool { return r == ',' || r == ':' }) {
		name, value, _ := strings.Cut(option, "=")
		err := s.set(strings.TrimSpace(name), strings.TrimSpace(value))
		if err != nil {
			return s, fmt.Errorf("%q: %w", text, err)
		}
	}
	return s, nil
}

func (s *Spec) set(name, value string) error {
	given := name + "=" + value
	if name == "time" && s.kind.Timed {
		d, err := time.ParseDuration(value)
		if err != nil || d <= 0 {
			return fmt.Errorf("%q is not allowed; give a time above zero with its unit, as in time=20ms", given)
		}
		s.Time = d
		return nil
	}
	option, known := s.option(name)
	if !known {
		return fmt.Errorf("%q is not allowed; the options of %s are %s", given, s.kind.Name, s.optionNames())
	}
	n, err := strconv.Atoi(value)
	if err != nil || n < option.Min || n > option.Max {
		return fmt.Errorf("%q is not allowed; give a whole number from %d to %d", given, option.Min, option.Max)
	}
	s.values[name] = n
	return nil
}

func (s Spec) optionNames() string {
	var names []string
	if s.kind.Timed {
		names = append(names, "time")
	}
	for _, o := range s.kind.Options {
		names = append(names, o.Name)
	}
	return cmp.Or(strings.Join(names, ", "), "none")
}

func (s Spec) option(name string) (Option, bool) {
	for _, o := range s.kind.Options {
		if o.Name == name {
			return o, true
		}
	}
	return Option{}, false
}

// Value returns an option as it is given, or else its default.
func (s Spec) Value(name string) int {
	if value, given := s.values[name]; given {
		return value
	}
	option, _ := s.option(name)
	return option.Default
}

// WithMoveTime returns the spec with a time, if its bot takes one and has no limit yet.
func (s Spec) WithMoveTime(d time.Duration) Spec {
	limited := slices.ContainsFunc(s.kind.Options, func(o Option) bool {
		_, given := s.values[o.Name]
		return given && o.Limit
	})
	if s.kind.Timed && s.Time == 0 && !limited {
		s.Time = d
	}
	return s
}

// Timed reports whether the bot's games depend on the clock, and so on free cores.
func (s Spec) Timed() bool { return s.Command != nil || s.Time > 0 }

// Draws reports whether the bot's games depend on its seed.
func (s Spec) Draws() bool { return s.kind.Draws }

// String returns a text that [Parse] reads as the same bot, without its Name.
func (s Spec) String() string {
	if s.unknown != "" {
		return s.unknown
	}
	if s.Command != nil {
		return execKind + ":" + shellquote.Join(s.Command...)
	}
	var options []string
	if s.Time > 0 {
		options = append(options, "time="+s.Time.String())
	}
	for _, o := range s.kind.Options {
		if value, given := s.values[o.Name]; given {
			options = append(options, fmt.Sprintf("%s=%d", o.Name, value))
		}
	}
	return strings.TrimSuffix(s.kind.Name+":"+strings.Join(options, ","), ":")
}
