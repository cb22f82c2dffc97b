package main

import (
	"cmp"
	"fmt"
	"io"
	"slices"

	"github.com/spf13/cobra"

	"github.com/tron/tron/bitboard"
	"github.com/tron/tron/cmd/internal/cli"
	"github.com/tron/tron/internal/draw"
	"github.com/tron/tron/tourney"
	"github.com/tron/tron/tourney/census"
	"github.com/tron/tron/tourney/stats"
)

type censusFlags struct {
	study   census.Study
	size    size
	seed    cli.Seed
	grid    *bitboard.Map
	options census.Options
	storage storageFlags
	solver  solverFlags
	format  cli.Format
}

func censusCommand() *cobra.Command {
	var f censusFlags
	cmd := &cobra.Command{
		Use:   "census",
		Short: "Solve every start of a grid",
		Long: `Solve every way to put the players on a grid, in the default order and with player 0 first.
It counts the starts that a coalition wins, in all and by the cell of player 0.`,
		Example: `  tron census --size 5
  tron census --size 6 --members "1 1" --list --format csv
  tron census --size 8 --out census8 --shard 0/4`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error { return f.run(cmd) },
	}
	cli.Flag(cmd, &f.size, "size", "N|WxH", "size of the grid (default 7)", parseSize)
	cli.Flag(cmd, &f.study.Members, "members", "LIST", `players in each coalition (default "1 2")`, cli.List(playerCount))
	cli.Flag(cmd, &f.study.For, "for", "COALITION", "the coalition whose wins are counted (default 0)", playerNumber)
	cli.Flag(cmd, &f.grid, "map", "FILE", "take the size and the walls from a map", cli.File(bitboard.ReadMap))
	cli.Flag(cmd, &f.study.Walls, "walls", "CELLS", "walls, besides any in the map", bitboard.ParseCells)
	cli.Flag(cmd, &f.study.Sample, "sample", "N", "solve only so many starts, drawn at random", cli.Number[uint64](1, 1<<53))
	f.seed.Add(cmd)
	addCensusOptions(cmd, &f.options)
	f.storage.add(cmd)
	f.solver.add(cmd)
	f.format.Add(cmd)
	return cmd
}

func addCensusOptions(cmd *cobra.Command, o *census.Options) {
	cmd.Flags().BoolVar(&o.List, "list", false, "list the census's winning starts")
	cli.Flag(cmd, &o.Recheck, "recheck", "N", "solve N of the census's starts again without symmetry and bounds", cli.Number(0, 1_000_000))
}

func (f *censusFlags) run(cmd *cobra.Command) error {
	s, o := f.study, f.options
	s.Width, s.Height = f.size.width, f.size.height
	if f.grid != nil {
		if f.size != (size{}) && f.size != (size{width: f.grid.Width, height: f.grid.Height}) {
			return sizeAgainstMap(f.grid)
		}
		s.Width, s.Height, s.Walls = f.grid.Width, f.grid.Height, slices.Concat(s.Walls, f.grid.Walls)
	} else if !f.size.drawn {
		s.Width, s.Height = cmp.Or(s.Width, 7), cmp.Or(s.Height, 7)
	}
	if s.Members == nil {
		s.Members = []int{1, 2}
	}
	starts, err := s.Starts()
	if err != nil {
		return blameStudy(err)
	}
	if err := f.settleSample(&s); err != nil {
		return err
	}
	if starts > 100_000 && s.Sample == 0 {
		cli.Noticef(cmd, "the census has %d starts", starts)
	}
	var r census.Result
	err = f.storage.run(cmd, "census", "starts", f.solver.Threads, func(storage tourney.Storage) (err error) {
		o.Storage, o.Solver = storage, f.solver.Options
		if s.Sample > 0 {
			o.Storage = announcingSeed(cmd, storage, s.Seed)
		}
		r, err = s.Run(cmd.Context(), o)
		return err
	})
	return printWith(cmd, f.format, censusReport(s, r, o.List), err)
}

func (f *censusFlags) settleSample(s *census.Study) error {
	if s.Sample == 0 && f.seed.Given != nil {
		return cli.Usagef("seed", "it is for --sample")
	}
	if s.Sample == 0 {
		return nil
	}
	return f.storage.settle(f.seed, &s.Seed, &s.Sample, func(dir string) (seed, sample uint64, err error) {
		stored, err := census.Open(dir)
		return stored.Seed, stored.Sample, err
	})
}

func sizeAgainstMap(m *bitboard.Map) error {
	return cli.Usagef("size", "it differs from the map's %dx%d; leave it out", m.Width, m.Height)
}

// censusReport shows a result, if there is one.
func censusReport(s census.Study, r census.Result, listed bool) *cli.Report {
	if r.Cells == nil {
		return nil
	}
	view := map[string]any{"starts": r.Starts, "total_starts": r.Total, "wins": r.Wins, "trivial": r.Trivial, "classes": r.Classes,
		"rechecked": r.Rechecked, "width": s.Width, "height": s.Height, "members": s.Members, "for": s.For, "cells": r.Cells}
	low, high := stats.Wilson(float64(r.Wins), float64(r.Starts))
	if s.Sample > 0 {
		view["sampled"], view["seed"], view["low"], view["high"] = true, s.Seed, low, high
	}
	rows := cli.NewTable("x", "y", "starts", "wins", "rate")
	for _, c := range r.Cells {
		rows.Add(c.X, c.Y, c.Starts, c.Wins, fmt.Sprintf("%.6f", c.Rate))
	}
	if listed {
		rows = cli.NewTable("size", "members", "locations", "walls") // a file of positions
		rows.Header = rows.Header[:3+min(len(s.Walls), 1)]
		for _, start := range r.Winning {
			cells := []any{bitboard.Setup{Width: s.Width, Height: s.Height}.Size(), list(s.Members), list(start), list(s.Walls)}
			rows.Add(cells[:len(rows.Header)]...)
		}
		view["winning"] = append([][]bitboard.Cell{}, r.Winning...) // never null
	}
	return &cli.Report{JSON: view, CSV: rows.CSV, Text: func(w io.Writer) {
		for _, start := range r.Winning {
			fmt.Fprintln(w, list(start))
		}
		fmt.Fprintf(w, "Percent of the starts that coalition %d wins, by the cell of player 0:\n\n", s.For)
		draw.Shares(w, s.Width, s.Height, r.Shares())
		fmt.Fprintf(w, "\nstarts:  %d, solved as %d classes\nwins:    %d (%.2f%%)\ntrivial: %d, with the others shut in from the start\n",
			r.Starts, r.Classes, r.Wins, 100*float64(r.Wins)/float64(max(r.Starts, 1)), r.Trivial)
		if s.Sample > 0 {
			fmt.Fprintf(w, "These starts were drawn at random. Of all, it wins %.2f%% to %.2f%%, at 95%%.\n", 100*low, 100*high)
		}
		if r.Starts < r.Total {
			fmt.Fprintf(w, "This is one shard only: the whole census has %d starts.\n", r.Total)
		}
		if r.Rechecked > 0 {
			fmt.Fprintf(w, "checked: %d starts have the same verdict without symmetry and bounds\n", r.Rechecked)
		}
	}}
}
