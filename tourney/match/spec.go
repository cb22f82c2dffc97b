package match

import (
	"cmp"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/kballard/go-shellquote"

	"github.com/tron/tron/search"
	"github.com/tron/tron/search/strong"
)

// A spec describes a bot. See [Study.Bots].
type spec struct {
	name, kind string
	depth      int
	time       time.Duration
	nodes      uint64
	weights    strong.Weights
	tableBytes *int // of strong
	command    []string
}

func parseSpec(text string) (s spec, err error) {
	s.name = strings.TrimSpace(text)
	rest := s.name
	if label := regexp.MustCompile(`^[^:=]+=`).FindString(rest); label != "" {
		s.name, rest = label[:len(label)-1], rest[len(label):]
	}
	kind, options, _ := strings.Cut(rest, ":")
	switch s.kind = strings.ToLower(kind); s.kind {
	case "exec":
		if s.command, err = shellquote.Split(options); err != nil || len(s.command) == 0 {
			return s, fmt.Errorf("%q has no command that can be read; close its quotes, as in exec:python3 'my bot.py'", text)
		}
	case "random", "wall-hugger", "paranoid", "perfect", "strong":
		s.weights = strong.DefaultWeights()
		for option := range strings.FieldsFuncSeq(options, func(r rune) bool { return r == ',' || r == ':' }) {
			if err := s.set(strings.TrimSpace(option)); err != nil {
				return s, fmt.Errorf("%q: %w", text, err)
			}
		}
	default:
		return s, fmt.Errorf("%q is not a bot; give random, wall-hugger, paranoid, perfect, strong or exec:COMMAND", text)
	}
	return s, nil
}

func (s *spec) set(option string) (err error) {
	name, value, _ := strings.Cut(option, "=")
	number := func(least, most int) int {
		n, bad := strconv.Atoi(value)
		if bad != nil || n < least || n > most {
			err = fmt.Errorf("%q is not allowed; give a whole number from %d to %d", option, least, most)
		}
		return n
	}
	options := map[string]string{"paranoid": "depth, time", "perfect": "depth, time, nodes", "strong": "depth, time, nodes, hash"}[s.kind]
	switch known := slices.Contains(strings.Split(options, ", "), name); {
	case !known && s.kind == "strong":
		if err := s.weights.Set(name, value); err != nil {
			return fmt.Errorf("%w. Its other options are %s", err, options)
		}
	case !known || name == "":
		return fmt.Errorf("%q is not allowed; the options of %s are %s", option, s.kind, cmp.Or(options, "none"))
	case name == "depth":
		s.depth = number(1, search.MaxDepth)
	case name == "nodes":
		s.nodes = uint64(number(1, math.MaxInt))
	case name == "hash":
		s.tableBytes = new(number(0, search.MaxTableBytes>>20) << 20)
	default:
		if s.time, err = time.ParseDuration(value); err != nil || s.time <= 0 {
			return fmt.Errorf("%q is not allowed; give a time above zero with its unit, as in time=20ms", option)
		}
	}
	return err
}

func (s *spec) searches() bool {
	return s.kind == "paranoid" || s.kind == "perfect" || s.kind == "strong"
}

// limited reports whether the options say how long to search.
func (s *spec) limited() bool { return s.depth > 0 || s.time > 0 || s.nodes > 0 && s.kind == "strong" }
