package main

import (
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/tron/tron/bench"
	"github.com/tron/tron/bitboard"
	"github.com/tron/tron/cmd/internal/cli"
	"github.com/tron/tron/search"
)

// coverageReport shows what a verification checked. The text leaves out the
// engine's counts if another program was checked.
func coverageReport(c bench.Coverage, seed uint64, ours, ok bool) cli.Report {
	view := map[string]any{
		"ok": ok, "seed": seed, "depths": c.Depths, "full_depths": c.FullDepths,
		"players": c.Players, "judges": c.Judges, "searches_without": c.Without, "simulated": c.Simulated,
	}
	checked := cli.NewTable("checked", "count")
	count := func(name string, n uint64) {
		view[strings.ReplaceAll(name, " ", "_")] = n
		if ours || name == "positions" {
			checked.Add(name, n)
		}
	}
	count("positions", c.Positions)
	for _, judge := range slices.Sorted(maps.Keys(c.Judges)) {
		checked.Add("  held to the "+judge, c.Judges[judge])
	}
	for _, kind := range []struct {
		name string
		n    uint64
	}{{"eliminations", c.Eliminations}, {"ties", c.Ties}, {"walls", c.Walls}} {
		view[kind.name] = kind.n
		checked.Add("  with "+kind.name, kind.n)
	}
	view["skipped"], view["named"], view["questions"] = c.Skipped, c.Named, c.Questions
	if ours {
		checked.Add("  for a coalition that is not to move", c.Named)
		checked.Add("  with other questions in turn", c.Questions)
	} else {
		checked.Add("skipped", c.Skipped)
	}
	count("crowded positions", c.Crowds)
	count("games", c.Games)
	count("proofs", c.Proofs)
	count("given up", c.GivenUp)
	count("nodes", c.Nodes)
	techniques := cli.NewTable("technique", "searches without it")
	for _, t := range search.Techniques {
		techniques.Add(t.Name, c.Without[t.Name])
		if t.Fired != nil {
			count(t.Counter, t.Fired(c.Stats))
		}
	}
	count("steals", c.Steals)
	for _, threads := range slices.Sorted(maps.Keys(c.Simulated)) {
		checked.Add(fmt.Sprintf("searches on %d simulated threads", threads), c.Simulated[threads])
	}
	view["through_journal"] = c.Journal
	if ours {
		checked.Add("searches through a journal", c.Journal.Searches)
		checked.Add("  stopped", c.Journal.Stopped)
		checked.Add("  resumed", c.Journal.Resumed)
		checked.Add("  shared", c.Journal.Shared)
	}
	kernels := map[string]uint64{}
	for _, k := range bitboard.Kernels() {
		kernels[k.String()] = c.Searches[k]
		if ours {
			checked.Add(fmt.Sprintf("%v searches", k), c.Searches[k])
		}
	}
	view["kernels"] = kernels

	depths := cli.NewTable("depth", "positions", "with lines that long")
	for _, depth := range slices.Sorted(maps.Keys(c.Depths)) {
		depths.Add(depth, c.Depths[depth], c.FullDepths[depth])
	}
	return cli.Report{JSON: view, Text: func(w io.Writer) {
		depths.Text(w)
		if ours {
			fmt.Fprintln(w)
			techniques.Text(w)
		}
		fmt.Fprintln(w)
		checked.Text(w)
		if ok {
			fmt.Fprintln(w, "\nNo mismatch.")
		}
	}}
}
