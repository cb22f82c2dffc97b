package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/tron/tron/bitboard"
	"github.com/tron/tron/cmd/internal/cli"
	"github.com/tron/tron/tourney/match"
	"github.com/tron/tron/tourney/positions"
)

type startsFlags struct {
	balance match.Balance
	grid    matchFlags // for those that describe the grid
	seed    cli.Seed
	format  cli.Format
}

func startsCommand() *cobra.Command {
	f := startsFlags{balance: match.Balance{Count: 500, Trials: match.DefaultTrials}}
	cmd := &cobra.Command{
		Use:   "starts",
		Short: "Draw starts for a match, and keep the even ones",
		Long: `Print a file of positions for tron match --positions. In each start the territories are nearly equal,
and no seat dominates in trial games. A test from such starts needs fewer games.`,
		Example: `  tron starts --rules codingame --count 200 > starts.csv
  tron match --rules codingame --positions starts.csv --bot exec:./new --bot exec:./old --sprt 0,20`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error { return f.run(cmd) },
	}
	b := &f.balance
	cli.Flag(cmd, &b.Count, "count", "N", "starts to keep (default 500)", cli.Number(1, match.MaxStarts))
	addRulesFlag(cmd, &f.grid.study.Rules)
	cli.Flag(cmd, &b.Seats, "seats", "N", "players in each (default 2)", cli.Number(2, 4))
	cli.Flag(cmd, &f.grid.size, "size", "N|WxH", "size of the grid (default: by the rules)", parseSize)
	cmd.Flags().StringArrayVar(&f.grid.maps, "map", nil, "draw on the map in this `FILE`; repeat it to take turns")
	cli.Flag(cmd, &f.grid.walls, "walls", "CELLS", "walls, besides any in the map", bitboard.ParseCells)
	cli.Flag(cmd, &b.Trials, "trials", "N", "trial games on a start; 0 to go by territory alone (default 8)", cli.Number(0, 1000))
	cli.Flag(cmd, &b.Nodes, "nodes", "N", "the strong bot's nodes for a move in those (default 100)", cli.Number[uint64](1, 1e9))
	f.seed.Add(cmd)
	cli.Flag(cmd, &b.Workers, "threads", "N", "games side by side (default: all usable cores)", threadCount)
	f.format.Add(cmd)
	return cmd
}

func (f *startsFlags) run(cmd *cobra.Command) (err error) {
	b := f.balance
	b.Rules = f.grid.study.Rules
	b.Maps, err = cli.Interruptible(cmd.Context(), f.grid.readMaps)
	if err != nil {
		return err
	}
	b.Seed = *cmp.Or(f.seed.Given, new(cli.NewSeed()))
	progress := cli.NewProgress(cmd, "starts")
	b.Progress = progress.Update
	found, err := b.Run(cmd.Context())
	progress.Done()
	stopped := errors.Is(err, context.Canceled) && len(found.Starts) > 0
	switch {
	case err != nil && !stopped:
		return blameStudy(err)
	case len(found.Starts) == 0:
		return fmt.Errorf("none of %d starts was even in its trial games; give a larger grid, or --trials 0", found.Tried)
	case len(found.Starts) < b.Count && !stopped:
		cli.Noticef(cmd, "warning: no more than %d even starts were found; a larger grid has more", len(found.Starts))
	}
	cli.Noticef(cmd, "seed: %d", b.Seed)
	cli.Noticef(cmd, "of %d drawn starts, %d were new and even in territory, and %d are kept", found.Drawn, found.Tried, len(found.Starts))
	var entries []positions.Entry
	var list []setupJSON
	for i, setup := range found.Starts {
		entries = append(entries, positions.Entry{Name: fmt.Sprint("start ", i+1), Setup: setup})
		list = append(list, newSetupJSON(setup, nil))
	}
	file := func(w io.Writer) { _ = positions.Write(w, entries) } // The error stays with w.
	view := map[string]any{"seed": b.Seed, "drawn": found.Drawn, "tried": found.Tried, "starts": list}
	return f.format.Print(cmd, cli.Report{Text: file, CSV: file, JSON: view})
}
