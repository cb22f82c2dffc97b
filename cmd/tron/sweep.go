package main

import (
	"math"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/tron/tron/bitboard"
	"github.com/tron/tron/cmd/internal/cli"
	"github.com/tron/tron/tourney"
	"github.com/tron/tron/tourney/sweep"
)

type sweepFlags struct {
	study   sweep.Study
	size    sweepSize
	fixed   bitboard.Template
	seed    cli.Seed
	options sweep.Options
	storage storageFlags
	engine  engineFlags
	format  cli.Format
}

// sweepSize is the sides of square grids, or one grid that is not square.
type sweepSize struct {
	sides         sweep.Range
	width, height int
}

func oneSize(width, height int) sweepSize {
	if width == height {
		return sweepSize{sides: sweep.List(width)}
	}
	return sweepSize{width: width, height: height}
}

func parseSweepSize(text string) (sweepSize, error) {
	if strings.ContainsAny(strings.TrimSpace(text), "., \t") && !strings.ContainsAny(text, "xX×") {
		sides, err := sweep.ParseList(text)
		return sweepSize{sides: sides}, err
	}
	s, err := parseSize(text)
	return oneSize(s.width, s.height), err
}

func sweepCommand() *cobra.Command {
	var f sweepFlags
	cmd := &cobra.Command{
		Use:   "sweep",
		Short: "Study how often one player beats a coalition",
		Long: `Play many games of one player against a coalition, from random starts, for every
combination of the ranges. A range is A, A..B or a list such as 4,8,16.
With no flags it is a small study.`,
		Example: `  tron sweep
  tron sweep --size 7 --solo-depth 5 --coalition-depth 3 --coalition-size 2 --games 100000 --out study
  tron sweep --size 7 --solo-depth 4,8,16,24 --coalition-depth 4 --value margin --games 100
  tron sweep --size 7 --solo-bot strong:nodes=500 --coalition-bot 'exec:./mine'
  tron sweep --size 6..10 --seed 1 --shard 0/8 --out shared-study`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error { return f.run(cmd) },
	}
	s := &f.study
	cli.Flag(cmd, &s.SoloDepth, "solo-depth", "RANGE", "depths of the solo player (default 2..5)", sweep.ParseList)
	cli.Flag(cmd, &s.CoalitionDepth, "coalition-depth", "RANGE",
		"depths of the coalition; A.. runs up to the solo depth minus one (default 1..)", sweep.ParseList)
	addValueFlag(cmd, &s.Valuation)
	cli.Flag(cmd, &s.SoloBot, "solo-bot", "SPEC", "a bot for the solo player, in place of its depths", cli.Text)
	cli.Flag(cmd, &s.CoalitionBot, "coalition-bot", "SPEC", "a bot for each player of the coalition, in place of its depths", cli.Text)
	cli.Flag(cmd, &s.MoveTime, "move-time", "DURATION", "time for a bot's move (default 1s for an outside bot)", cli.Duration)
	cli.Flag(cmd, &s.StartTime, "start-time", "DURATION", "more time for an outside bot's first move (default 2s)", cli.Duration)
	cli.Flag(cmd, &s.CoalitionSize, "coalition-size", "RANGE", "players in the coalition (default 1..3)", sweep.ParseList)
	cli.Flag(cmd, &f.size, "size", "RANGE|WxH", "sizes of the grid (default: drawn for each game)", parseSweepSize)
	cli.Flag(cmd, &s.Games, "games", "N", "games for each combination (default 1000, or the folder's)",
		cli.Number[uint64](1, math.MaxInt64))
	f.seed.Add(cmd)
	addPlacementFlags(cmd, &f.fixed)
	cli.Flag(cmd, &f.options.Only, "range", "RANGE", "play only the games with these numbers", sweep.ParseRange)
	f.storage.add(cmd)
	addAllowChangedFlag(cmd, &f.options.AllowChanged)
	f.engine.add(cmd)
	restateDefault(cmd, "hash", "64, and the bots' own tables besides")
	f.engine.addTuning(cmd)
	f.format.Add(cmd)
	return cmd
}

func (f *sweepFlags) run(cmd *cobra.Command) error {
	study, err := f.resolve()
	if err != nil {
		return err
	}
	warnOfCrowding(cmd, f.engine.Threads, study.MoveTime, study.SoloBot, study.CoalitionBot)
	var outcomes []sweep.Outcome
	err = f.storage.run(cmd, "sweep", "games", f.engine.Threads, func(s tourney.Storage) (err error) {
		o := f.options
		o.Storage, o.Engine, o.AllTables = announcingSeed(cmd, s, study.Seed), f.engine.Options, cli.Given(cmd, "hash")
		outcomes, err = study.Run(cmd.Context(), o)
		return err
	})
	return printWith(cmd, f.format, sweepReport(study, outcomes), err)
}

// resolve puts the study together from the flags and from what the folder holds.
func (f *sweepFlags) resolve() (sweep.Study, error) {
	s, t := f.study, f.fixed
	s.Size, s.Width, s.Height = f.size.sides, f.size.width, f.size.height
	s.Walls, s.Order, s.First, s.Locations = t.Walls, t.Order, t.First, t.Locations
	if m := t.Map; m != nil {
		if f.size != (sweepSize{}) && f.size != oneSize(m.Width, m.Height) {
			return s, sizeAgainstMap(m)
		}
		s.Size, s.Width, s.Height, s.Walls = sweep.Range{}, m.Width, m.Height, slices.Concat(s.Walls, m.Walls)
		if s.Locations == nil {
			s.Locations = m.Starts
		}
	}
	err := f.storage.settle(f.seed, &s.Seed, &s.Games, func(dir string) (uint64, uint64, error) {
		stored, err := sweep.Open(dir)
		return stored.Seed, stored.Games, err
	})
	return s, err
}
