package match

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/kballard/go-shellquote"

	"github.com/tron/tron/bitboard"
	"github.com/tron/tron/search"
	"github.com/tron/tron/search/solve"
	"github.com/tron/tron/tourney/game"
)

// A spec describes a bot. See [Study.Bots].
type spec struct {
	name, kind string
	depth      int
	time       time.Duration
	nodes      uint64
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
	case "random", "wall-hugger", "paranoid", "perfect":
		for option := range strings.FieldsFuncSeq(options, func(r rune) bool { return r == ',' || r == ':' }) {
			if !s.set(option) {
				return s, fmt.Errorf("%q: %q is not allowed; paranoid takes depth=1 to %d and time=20ms, and perfect also nodes=N", text, option, search.MaxDepth)
			}
		}
	default:
		return s, fmt.Errorf("%q is not a bot; give random, wall-hugger, paranoid, perfect or exec:COMMAND", text)
	}
	return s, nil
}

func (s *spec) set(option string) (ok bool) {
	var err error
	switch name, value, _ := strings.Cut(strings.TrimSpace(option), "="); name {
	case "depth":
		s.depth, err = strconv.Atoi(value)
		ok = 1 <= s.depth && s.depth <= search.MaxDepth
	case "time":
		s.time, err = time.ParseDuration(value)
		ok = s.time > 0
	case "nodes":
		s.nodes, err = strconv.ParseUint(value, 10, 64)
		ok = s.nodes > 0 && s.kind == "perfect"
	}
	return ok && err == nil && s.searches()
}

func (s *spec) searches() bool { return s.kind == "paranoid" || s.kind == "perfect" }

// engines are what the built-in bots in one seat use, game after game.
type engines struct {
	search *search.Engine
	solver *solve.Solver
}

func newEngines(o search.Options, specs ...spec) (e engines, err error) {
	if slices.ContainsFunc(specs, func(s spec) bool { return s.kind == "perfect" }) {
		o.TableBytes /= 2
		if e.solver, err = solve.New(solve.Options{TableBytes: o.TableBytes}); err != nil {
			return e, err
		}
	}
	e.search, err = search.New(o)
	return e, err
}

// builtIn returns a bot for one game.
func (e engines) builtIn(s spec, seed uint64) game.Bot {
	switch s.kind {
	case "random":
		return game.Random{Source: rand.New(rand.NewPCG(seed, 0))}
	case "wall-hugger":
		return game.WallHugger{}
	}
	paranoid := &game.Paranoid{Engine: e.search, Time: s.time}
	if s.depth > 0 || s.time == 0 { // the same depth in every seat
		paranoid.Depths = slices.Repeat([]int{cmp.Or(s.depth, game.DefaultDepth(0))}, bitboard.MaxPlayers)
	}
	if s.kind == "paranoid" {
		return paranoid
	}
	e.solver.Clear() // or what it can prove would depend on the games before
	return &game.Perfect{Solver: e.solver, Nodes: s.nodes, Otherwise: paranoid}
}

// NewBot returns the built-in bot that a text describes, as in [Study.Bots].
func NewBot(text string, options search.Options, seed uint64) (game.Bot, error) {
	s, err := parseSpec(text)
	if err != nil {
		return nil, err
	}
	if s.command != nil {
		return nil, fmt.Errorf("%q is a program already, not a built-in bot", text)
	}
	e, err := newEngines(options, s)
	if err != nil {
		return nil, err
	}
	return e.builtIn(s, seed), nil
}
