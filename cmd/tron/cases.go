package main

import (
	"cmp"
	"slices"

	"github.com/spf13/cobra"

	"github.com/tron/tron/bench"
	"github.com/tron/tron/bitboard"
	"github.com/tron/tron/cmd/internal/cli"
	"github.com/tron/tron/tourney/game"
	"github.com/tron/tron/tourney/positions"
)

// caseFlags say which positions to search: a file of them, or the setup flags' one.
type caseFlags struct {
	setup setupFlags // added only by commands that take one position
	file  string
	depth int
}

func (f *caseFlags) addFile(cmd *cobra.Command) {
	cli.Flag(cmd, &f.file, "positions", "FILE", "a CSV file of positions, with a column for each setup flag", cli.Text)
}

func (f *caseFlags) add(cmd *cobra.Command, depthDefault string) {
	f.addFile(cmd)
	cli.Flag(cmd, &f.depth, "depth", "N", "single moves to look ahead ("+depthDefault+")", depthNumber)
}

// setupColumns are the setup flags that a file of positions can hold.
var setupColumns = []string{"size", "map", "walls", "members", "order", "first", "shift", "locations", "moves"}

// read returns the cases, with depth 0 where none was given. If the flags name
// no position, there are none, or with always the default one.
func (f *caseFlags) read(cmd *cobra.Command, always bool) ([]bench.Case, error) {
	given := slices.IndexFunc(setupColumns, func(flag string) bool { return cli.Changes(cmd, flag) })
	switch {
	case f.file != "" && given >= 0:
		return nil, cli.Usagef(setupColumns[given], "it cannot go with --positions; make it a column of the file")
	case f.file != "" && f.setup.template.Random:
		return nil, cli.Usagef("random", "it cannot go with --positions")
	case f.file != "" && f.setup.template.Rules != bitboard.Classic:
		return nil, cli.Usagef("rules", "a file of positions is for the classic rules")
	case f.file != "":
		entries, err := readPositions(cmd, f.file, f.depth)
		return entries, err
	case always || given >= 0 || f.setup.template.Random || f.setup.template.Rules != bitboard.Classic:
		p, err := f.setup.position(cmd)
		if err != nil {
			return nil, err
		}
		return []bench.Case{{Setup: p.Setup(), Moves: p.Line(), Depth: f.depth}}, nil
	}
	return nil, nil
}

func loadPositions(cmd *cobra.Command, path string, depth int) (positions.File, error) {
	file, err := cli.Interruptible(cmd.Context(), func() (positions.File, error) { return positions.ReadFile(path, depth) })
	cli.Protect(file.Paths...)
	for _, notice := range file.Notices {
		cli.Noticef(cmd, "%s: %s", path, notice)
	}
	return file, cli.Usage("positions", err)
}

// readPositions returns the entries of a file of positions. A bad row is named and
// left out, and the command fails once it has dealt with the others.
func readPositions(cmd *cobra.Command, path string, depth int) ([]positions.Entry, error) {
	file, err := loadPositions(cmd, path, depth)
	if len(file.Entries) == 0 {
		return nil, err
	}
	for _, fault := range file.Faults {
		cli.Noticef(cmd, "%v", fault)
	}
	if bad := len(file.Faults); bad > 0 {
		cli.FailAtEnd(cmd, cli.Usagef("positions", "%s: %d of its %d rows were left out, as said above", path, bad, bad+len(file.Entries)))
	}
	return file.Entries, nil
}

// readWithDepths is read for commands that have cases of their own, and need a
// depth for each of the user's. Pick gives those that are missing.
func (f *caseFlags) readWithDepths(cmd *cobra.Command, pick func(bench.Case) int) ([]bench.Case, error) {
	cases, err := f.read(cmd, false)
	if err == nil && cases == nil && f.depth != 0 {
		return nil, cli.Usagef("depth", "it is for your own positions; give those too, or leave it out")
	}
	for i := range cases {
		c := &cases[i]
		c.Name = cmp.Or(c.Name, "position")
		if c.Depth == 0 {
			c.Depth = pick(*c)
		}
	}
	return cases, err
}

func depthOrDefault(c bench.Case) int {
	if p, err := c.Position(); err == nil && c.Depth == 0 {
		return game.DefaultDepth(p.Coalition(p.Mover()))
	}
	return c.Depth
}
