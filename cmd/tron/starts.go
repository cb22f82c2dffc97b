package main

import (
	"cmp"
	"fmt"
	"io"
	"math"

	"github.com/spf13/cobra"

	"github.com/tron/tron/bitboard"
	"github.com/tron/tron/cmd/internal/cli"
	"github.com/tron/tron/tourney/positions"
	"github.com/tron/tron/tourney/tuning"
)

type startsFlags struct {
	count  int
	grid   matchFlags // for those that describe the grid
	seed   cli.Seed
	format cli.Format
}

func startsCommand() *cobra.Command {
	f := startsFlags{count: 1000}
	cmd := &cobra.Command{
		Use:   "starts",
		Short: "Draw starts for a match, and keep the even ones",
		Long: `Print a file of positions for tron match --positions. In each start the territories are nearly equal,
and nobody is near the edge. Under CodinGame's rules a test of two bots needs fewer games from such starts.`,
		Example: `  tron starts --rules codingame > starts.csv
  tron match --rules codingame --positions starts.csv --bot exec:./new --bot exec:./old --sprt 0,20`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error { return f.run(cmd) },
	}
	cli.Flag(cmd, &f.count, "count", "N", "starts to keep (default 1000; at most 50000)", cli.Number(1, math.MaxInt32))
	addRulesFlag(cmd, &f.grid.study.Rules)
	cli.Flag(cmd, &f.grid.study.Seats, "seats", "N", "players in each (default 2)", cli.Number(2, 4))
	cli.Flag(cmd, &f.grid.size, "size", "N|WxH", "size of the grid (default: by the rules)", parseSize)
	cmd.Flags().StringArrayVar(&f.grid.maps, "map", nil, "draw on the map in this `FILE`; repeat it to take turns")
	cli.Flag(cmd, &f.grid.walls, "walls", "CELLS", "walls, besides any in the map", bitboard.ParseCells)
	f.seed.Add(cmd)
	f.format.Add(cmd)
	return cmd
}

func (f *startsFlags) run(cmd *cobra.Command) (err error) {
	s := f.grid.study
	s.Maps, err = cli.Interruptible(cmd.Context(), f.grid.readMaps)
	if err != nil {
		return err
	}
	s.Seed = *cmp.Or(f.seed.Given, new(cli.NewSeed()))
	starts, err := tuning.Starts(cmd.Context(), s, f.count)
	if err != nil {
		return blameStudy(err)
	}
	cli.Noticef(cmd, "seed: %d", s.Seed)
	if len(starts) < f.count {
		cli.Noticef(cmd, "warning: only %d even starts were found; a larger grid has more", len(starts))
	}
	var entries []positions.Entry
	var list []setupJSON
	for i, setup := range starts {
		entries = append(entries, positions.Entry{Name: fmt.Sprint("start ", i+1), Setup: setup})
		list = append(list, newSetupJSON(setup, nil))
	}
	file := func(w io.Writer) { _ = positions.Write(w, entries) } // The error stays with w.
	view := map[string]any{"seed": s.Seed, "starts": list}
	return f.format.Print(cmd, cli.Report{Text: file, CSV: file, JSON: view})
}
