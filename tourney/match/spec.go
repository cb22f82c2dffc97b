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
	"github.com/tron/tron/search/strong"
	"github.com/tron/tron/tourney/game"
)

// A spec describes a bot. See [Study.Bots].
type spec struct {
	name, kind string
	depth      int
	time       time.Duration
	nodes      uint64
	weights    strong.Weights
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
	ok := false
	switch name, value, _ := strings.Cut(option, "="); name {
	case "depth":
		s.depth, err = strconv.Atoi(value)
		ok = 1 <= s.depth && s.depth <= search.MaxDepth
	case "time":
		s.time, err = time.ParseDuration(value)
		ok = s.time > 0
	case "nodes":
		s.nodes, err = strconv.ParseUint(value, 10, 64)
		ok = s.nodes > 0 && s.kind != "paranoid"
	default:
		if s.kind == "strong" {
			return s.weights.Set(name, value)
		}
	}
	if !ok || err != nil || !s.searches() {
		return fmt.Errorf("%q is not allowed; paranoid takes depth=1 to %d and time=20ms, and perfect and strong also nodes=N", option, search.MaxDepth)
	}
	return nil
}

func (s *spec) searches() bool {
	return s.kind == "paranoid" || s.kind == "perfect" || s.kind == "strong"
}

// limited reports whether the options say how long to search.
func (s *spec) limited() bool { return s.depth > 0 || s.time > 0 || s.nodes > 0 && s.kind == "strong" }

// engines are what the built-in bots in one seat use, game after game.
type engines struct {
	search *search.Engine
	solver *solve.Solver
	strong *strong.Engine
}

func newEngines(o search.Options, specs ...spec) (e engines, err error) {
	has := func(kind string) bool { return slices.ContainsFunc(specs, func(s spec) bool { return s.kind == kind }) }
	tables := 0
	for _, used := range []bool{has("paranoid") || has("perfect"), has("perfect"), has("strong")} {
		if used {
			tables++
		}
	}
	o.TableBytes /= max(tables, 1)
	if has("paranoid") || has("perfect") {
		e.search, err = search.New(o)
	}
	if has("perfect") && err == nil {
		e.solver, err = solve.New(solve.Options{TableBytes: o.TableBytes})
	}
	if has("strong") && err == nil {
		e.strong, err = strong.New(o)
	}
	return e, err
}

// builtIn returns a bot for one game.
func (e engines) builtIn(s spec, seed uint64) game.Bot {
	switch s.kind {
	case "random":
		return game.Random{Source: rand.New(rand.NewPCG(seed, 0))}
	case "wall-hugger":
		return game.WallHugger{}
	case "strong":
		e.strong.Clear() // or its moves would depend on the games before
		return &game.Strong{Engine: e.strong, Query: strong.Query{Depth: s.depth, Time: s.time, Nodes: s.nodes, Weights: &s.weights}}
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
