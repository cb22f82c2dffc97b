package match

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/tron/tron/bitboard"
	"github.com/tron/tron/search"
	"github.com/tron/tron/search/solve"
	"github.com/tron/tron/search/strong"
	"github.com/tron/tron/tourney/game"
)

// engines are what the built-in bots in one seat use, game after game.
type engines struct {
	search *search.Engine
	solver *solve.Solver
	strong map[int]*strong.Engine // by the size of the table
}

func newEngines(o search.Options, specs ...spec) (e engines, err error) {
	has := func(kind string) bool { return slices.ContainsFunc(specs, func(s spec) bool { return s.kind == kind }) }
	if has("perfect") {
		o.TableBytes /= 2
		e.solver, err = solve.New(solve.Options{TableBytes: o.TableBytes})
	}
	if (has("paranoid") || has("perfect")) && err == nil {
		e.search, err = search.New(o)
	}
	e.strong = map[int]*strong.Engine{}
	for _, s := range specs {
		if o.TableBytes = s.strongTable(); s.kind == "strong" && e.strong[o.TableBytes] == nil && err == nil {
			e.strong[o.TableBytes], err = strong.New(o)
		}
	}
	return e, err
}

// strongTable is the size of a strong bot's table. That changes its moves, so in a
// match it cannot be a share that depends on the number of workers.
func (s spec) strongTable() int { return *cmp.Or(s.tableBytes, new(8<<20)) }

// builtIn returns a bot for one game.
func (e engines) builtIn(s spec, seed uint64) game.Bot {
	switch s.kind {
	case "random":
		return game.Random{Source: rand.New(rand.NewPCG(seed, 0))}
	case "wall-hugger":
		return game.WallHugger{}
	case "strong":
		engine := e.strong[s.strongTable()]
		engine.Clear() // or its moves would depend on the games before
		return &game.Strong{Engine: engine, Query: strong.Query{Depth: s.depth, Time: s.time, Nodes: s.nodes, Weights: &s.weights}}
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
	s.tableBytes = cmp.Or(s.tableBytes, &options.TableBytes)
	e, err := newEngines(options, s)
	if err != nil {
		return nil, err
	}
	return e.builtIn(s, seed), nil
}
