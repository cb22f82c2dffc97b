package main

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/tron/tron/bitboard"
	"github.com/tron/tron/cmd/internal/cli"
	"github.com/tron/tron/tourney"
	"github.com/tron/tron/tourney/match"
	"github.com/tron/tron/tourney/stats"
)

type matchFlags struct {
	study            match.Study
	maps             []string
	positions        string
	tune             []string
	size             size
	walls, locations []bitboard.Cell
	random           bool
	options          match.Options
	bounds           []float64
	model            string
	sprt             stats.SPRT
	seed             cli.Seed
	storage          storageFlags
	engine           engineFlags
	format           cli.Format
}

// sprtGames ends a test that would otherwise go on and on.
const sprtGames = 100_000

func matchCommand() *cobra.Command {
	var f matchFlags
	cmd := &cobra.Command{
		Use:   "match",
		Short: "Play a round robin between bots and rate them, or tune one",
		Long: `Play every pairing of the bots, with the seats rotated on each start.
A bot is random, wall-hugger, paranoid:depth=6, paranoid:time=20ms, perfect, strong or exec:COMMAND. Put NAME= in front to name it.`,
		Example: `  tron match --bot paranoid:depth=6 --bot wall-hugger --bot random
  tron match --rules codingame --bot new=exec:./new --bot old=exec:./old --sprt 0,10 --out test1
  tron match --rules codingame --seats 4 --bot exec:./mine --bot paranoid --sprt 0,20
  tron match --size 11 --bot strong:nodes=500 --tune margin=0..2000 --tune sealed=0..800 --out tuning`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error { return f.run(cmd) },
	}
	s := &f.study
	cmd.Flags().StringArrayVar(&s.Bots, "bot", nil, "enter a bot, by its `SPEC`; repeat it for each")
	cli.Complete(cmd, "bot", builtInBots+"|exec:")
	addRulesFlag(cmd, &s.Rules)
	cli.Flag(cmd, &s.Seats, "seats", "N", "bots in each game (default 2)", cli.Number(2, 4))
	cmd.Flags().BoolVar(&s.Gauntlet, "gauntlet", false, "play only the pairings of the first bot")
	cli.Flag(cmd, &s.Games, "games", "N",
		"games for each pairing (default 100, or the folder's; 2000 with --tune; at most 100000 with --sprt)",
		cli.Number[uint64](1, math.MaxInt64))
	cli.Flag(cmd, &s.MoveTime, "move-time", "DURATION",
		"time for a move: of a program (default 100ms under codingame, else 1s), and of a built-in bot without a limit", cli.Duration)
	cli.Flag(cmd, &s.StartTime, "start-time", "DURATION", "more time for an outside bot's first move (default 2s)", cli.Duration)
	cli.Flag(cmd, &f.size, "size", "N|WxH", "size of the grid (default: by the rules)", parseSize)
	cmd.Flags().StringArrayVar(&f.maps, "map", nil, "play on the map in this `FILE`; repeat it to take turns")
	cli.Flag(cmd, &f.positions, "positions", "FILE", "start from the positions in this CSV file, in turn", cli.Text)
	cli.Flag(cmd, &f.walls, "walls", "CELLS", "walls, besides any in the map", bitboard.ParseCells)
	cli.Flag(cmd, &f.locations, "locations", "CELLS", "start cells (default: the map's, or drawn)", bitboard.ParseCells)
	cmd.Flags().BoolVar(&f.random, "random", false, "draw the start cells even on a map that has them")
	f.seed.Add(cmd)
	cli.Flag(cmd, &f.bounds, "sprt", "ELO0,ELO1",
		"stop when the first bot is shown to be ELO1 stronger than the second, or only ELO0", parseBounds)
	cmd.Flags().Lookup("sprt").NoOptDefVal = "0,5"
	cli.Choice(cmd, &f.model, "sprt-model", "the kind of Elo in the bounds (default normalized)", "normalized", "logistic")
	cli.Flag(cmd, &f.sprt.Alpha, "alpha", "P", "chance that the test wrongly passes (default 0.05)", parseChance)
	cli.Flag(cmd, &f.sprt.Beta, "beta", "P", "chance that the test wrongly fails (default 0.05)", parseChance)
	cmd.Flags().StringArrayVar(&f.tune, "tune", nil,
		"tune an option of the one bot, or {NAME} in its command, over `NAME=LOW..HIGH[,start=VALUE]`; repeat it for each")
	f.storage.add(cmd)
	addAllowChangedFlag(cmd, &f.options.AllowChanged)
	f.engine.add(cmd)
	restateDefault(cmd, "hash", "64, and the bots' own tables besides")
	f.engine.addTuning(cmd)
	f.format.Add(cmd)
	return cmd
}

// joinBounds joins --sprt to any bounds that follow it. A flag whose value may be left out takes one only after =.
func joinBounds(args []string) []string {
	for i := 0; i+1 < len(args); i++ {
		if args[i] == "--sprt" && strings.IndexAny(strings.TrimLeft(args[i+1], "+- "), ".0123456789") == 0 {
			args = slices.Concat(args[:i], []string{"--sprt=" + args[i+1]}, args[i+2:])
		} else if args[i] == "--sprt" && args[i+1] == "" { // An empty value means not given.
			args = slices.Concat(args[:i], args[i+2:])
		}
	}
	return args
}

func parseBounds(text string) ([]float64, error) {
	bounds, err := cli.List(func(s string) (float64, error) { return strconv.ParseFloat(s, 64) })(text)
	if err != nil || len(bounds) != 2 {
		return nil, fmt.Errorf("%q is not allowed; give two numbers of Elo, as in 0,5", text)
	}
	return bounds, nil
}

func parseChance(text string) (float64, error) {
	p, err := strconv.ParseFloat(text, 64)
	if err != nil || !(p > 0 && p < 0.5) {
		return 0, fmt.Errorf("%q is not allowed; give a number above 0 and below 0.5", text)
	}
	return p, nil
}

func (f *matchFlags) run(cmd *cobra.Command) (err error) {
	s, o := f.study, f.options
	o.Engine, o.AllTables = f.engine.Options, cli.Given(cmd, "hash")
	if f.positions != "" {
		s.Maps, err = f.readStarts(cmd)
	} else {
		s.Maps, err = cli.Interruptible(cmd.Context(), f.readMaps)
	}
	if err != nil {
		return err
	}
	if err := f.storage.settle(f.seed, &s.Seed, &s.Games, func(dir string) (uint64, uint64, error) {
		stored, err := match.Open(dir)
		return stored.Seed, stored.Games, err
	}); err != nil {
		return err
	}
	usual := f.model != "logistic" && cmp.Or(f.sprt.Alpha, 0.05) == 0.05 && cmp.Or(f.sprt.Beta, 0.05) == 0.05
	if f.bounds != nil {
		f.sprt.Elo0, f.sprt.Elo1, f.sprt.Logistic = f.bounds[0], f.bounds[1], f.model == "logistic"
		s.Games, s.SPRT = cmp.Or(s.Games, sprtGames), &f.sprt
		o.OnPair = nowAndThen(cmd, testLine)
	} else if !usual {
		return cli.Usagef("sprt", "it is missing; --sprt-model, --alpha and --beta go with it")
	}
	warnOfCrowding(cmd, f.engine.Threads, s.MoveTime, s.Bots...)
	var report *cli.Report // A match that is stopped or fails may still have one.
	err = f.storage.run(cmd, "match", "games", f.engine.Threads, func(storage tourney.Storage) (err error) {
		o.Storage = announcingSeed(cmd, storage, s.Seed)
		if parameters := given(f.tune); len(parameters) > 0 {
			report, err = f.runTuning(cmd, s, parameters, o)
			return err
		}
		r, err := s.Run(cmd.Context(), o)
		report = matchReport(s, r)
		return err
	})
	return printWith(cmd, f.format, report, err)
}

// readStarts reads --positions. A row that is bad, or does not suit the match, is named and left out.
func (f *matchFlags) readStarts(cmd *cobra.Command) (maps []bitboard.Map, err error) {
	if len(given(f.maps)) > 0 || f.size != (size{}) || f.walls != nil || f.locations != nil || f.random {
		return nil, cli.Usagef("positions", "it cannot go with --size, --map, --walls, --locations or --random")
	}
	entries, err := readPositions(cmd, f.positions, 0)
	var unsuited []error
	for _, e := range entries {
		if m, err := e.Start(f.study.Rules, cmp.Or(f.study.Seats, 2)); err == nil {
			maps = append(maps, m)
		} else {
			unsuited = append(unsuited, fmt.Errorf("%s: %s: %w", f.positions, e.Name, err))
		}
	}
	if unsuited == nil {
		return maps, err
	} else if maps == nil {
		return nil, cli.Usage("positions", unsuited[0])
	}
	cli.Noticef(cmd, "%v", errors.Join(unsuited...))
	cli.FailAtEnd(cmd, cli.Usagef("positions", "%s: not all its rows were played, as said above", f.positions))
	return maps, nil
}

// readMaps puts the flags that describe the grid together. None gives no map.
func (f *matchFlags) readMaps() (maps []bitboard.Map, err error) {
	if f.size.drawn {
		return nil, cli.Usagef("size", "a match needs a fixed size")
	}
	for _, path := range given(f.maps) {
		m, err := cli.File(bitboard.ReadMap)(path)
		if err != nil {
			return nil, cli.Usage("map", err)
		}
		if f.size != (size{}) && f.size != (size{width: m.Width, height: m.Height}) {
			return nil, sizeAgainstMap(m)
		}
		maps = append(maps, *m)
	}
	if maps == nil && (f.size != size{} || f.walls != nil || f.locations != nil) {
		if f.study.Rules == bitboard.Challenge2010 && f.size == (size{}) {
			return nil, cli.Usagef("size", "it is missing; walls and start cells cannot go with the built-in maps, so give a size or a map")
		}
		usual, _ := (&bitboard.Template{Rules: f.study.Rules}).Setup(0) // the default setups are all valid
		maps = []bitboard.Map{{Width: cmp.Or(f.size.width, usual.Width), Height: cmp.Or(f.size.height, usual.Height)}}
	}
	for i := range maps {
		maps[i].Walls = append(maps[i].Walls, f.walls...)
		if f.random || f.locations != nil {
			maps[i].Starts = f.locations
		}
	}
	return maps, nil
}

// nowAndThen returns a function that says how a run stands, at most every ten seconds.
func nowAndThen[T any](cmd *cobra.Command, line func(T) string) func(T) {
	last := time.Now()
	return func(standing T) {
		if time.Since(last) > 10*time.Second {
			last = time.Now()
			cli.Noticef(cmd, "%s", line(standing))
		}
	}
}
