package bot

import (
	"cmp"
	"fmt"
	"maps"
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

	kind   Kind
	values map[string]int // of the options that are given
	named  bool
	faulty string // the text of a spec that cannot be played
}

// Parse reads a spec. Even with an error the result has its Name, its String and its good options.
// So a folder can be read whose bots are not registered here, or have options that are gone.
func Parse(text string) (s Spec, err error) {
	s = Spec{Name: strings.TrimSpace(text), values: map[string]int{}}
	rest := s.Name
	if i := strings.IndexAny(rest, ":="); i > 0 && rest[i] == '=' {
		s.Name, rest, s.named = rest[:i], rest[i+1:], true
	}
	name, options, _ := strings.Cut(rest, ":")
	name = strings.ToLower(strings.TrimSpace(name))
	kind, known := lookUp(name)
	switch {
	case name == execKind:
		s.Command, err = shellquote.Split(options)
		if err != nil || len(s.Command) == 0 {
			err = fmt.Errorf("%q has no command that can be read; close its quotes, as in exec:python3 'my bot.py'", text)
		}
	case known:
		s.kind = kind
		if err = s.setAll(options); err != nil {
			err = fmt.Errorf("%q: %w", text, err)
		}
	default:
		err = fmt.Errorf("%q is not a bot; give %s or exec:COMMAND", text, strings.Join(Names(), ", "))
	}
	if err != nil {
		s.faulty = rest
	}
	return s, err
}

func (s *Spec) setAll(options string) (first error) {
	seen := map[string]bool{}
	for option := range strings.FieldsFuncSeq(options, func(r rune) bool { return r == ',' || r == ':' }) {
		name, value, _ := strings.Cut(option, "=")
		name = strings.TrimSpace(name)
		first = cmp.Or(first, s.set(name, strings.TrimSpace(value)))
		if seen[name] {
			first = cmp.Or(first, fmt.Errorf("%s is given twice", name))
		}
		seen[name] = true
	}
	return first
}

// With returns the spec with an option set, whether or not it had that. Errors are as for [Parse].
func (s Spec) With(name, value string) (Spec, error) {
	s.values = maps.Clone(s.values)
	err := s.set(name, value)
	if err != nil || s.faulty != "" {
		separator := ":"
		if strings.Contains(s.String(), ":") {
			separator = ","
		}
		s.faulty = s.String() + separator + name + "=" + value
	}
	return s, err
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
	n, err := option.parse(value)
	if err != nil {
		return fmt.Errorf("%q is not allowed; %w", given, err)
	}
	s.values[name] = n
	return nil
}

func (o Option) parse(text string) (int, error) {
	if n := slices.Index(o.words, strings.ToLower(text)); n >= 0 {
		return n, nil
	}
	if o.words != nil {
		return 0, fmt.Errorf("give %s", strings.Join(o.words, " or "))
	}
	n, err := strconv.Atoi(text)
	if err != nil || n < o.Min || n > o.Max {
		return 0, fmt.Errorf("give a whole number from %d to %d", o.Min, o.Max)
	}
	return n, nil
}

func (o Option) text(n int) string {
	if o.words != nil {
		return o.words[n]
	}
	return strconv.Itoa(n)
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

// inForce is Value for a built-in bot, which has a usual value for some options that are not given.
func (s Spec) inForce(name string) int {
	option, _ := s.option(name)
	if _, given := s.values[name]; given || option.usual == 0 || option.Limit && s.limited() {
		return s.Value(name)
	}
	return option.usual
}

func (s Spec) limited() bool {
	return s.Time > 0 || slices.ContainsFunc(s.kind.Options, func(o Option) bool {
		_, given := s.values[o.Name]
		return given && o.Limit
	})
}

// WithMoveTime returns the spec with a time, if its bot takes one and has no limit yet.
func (s Spec) WithMoveTime(d time.Duration) Spec {
	if s.kind.Timed && !s.limited() {
		s.Time = d
	}
	return s
}

// Meaning returns a text that two specs share if they differ only in spelling, as by a default that is written out.
func (s Spec) Meaning() string {
	if s.kind.Name != "" {
		inForce := map[string]int{}
		for _, o := range s.kind.Options {
			inForce[o.Name] = s.inForce(o.Name)
		}
		s.values, s.faulty = inForce, ""
	}
	if s.named {
		return s.Name + "=" + s.String()
	}
	return s.String()
}

// Kind returns the spec's kind, which is empty for a program and for a bot that is not registered.
func (s Spec) Kind() Kind { return s.kind }

// Timed reports whether the bot's games depend on the clock, and so on free cores.
func (s Spec) Timed() bool { return s.Command != nil || s.Time > 0 }

// String returns a text that [Parse] reads as the same bot, without its Name.
func (s Spec) String() string {
	if s.faulty != "" {
		return s.faulty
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
			options = append(options, o.Name+"="+o.text(value))
		}
	}
	return strings.TrimSuffix(s.kind.Name+":"+strings.Join(options, ","), ":")
}
