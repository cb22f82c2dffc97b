package main

import (
	"cmp"
	"context"
	"errors"
	"math"

	"github.com/tron/tron/tourney/game"

	"github.com/spf13/cobra"

	"github.com/tron/tron/bitboard"
	"github.com/tron/tron/cmd/internal/cli"
	"github.com/tron/tron/internal/printable"
	"github.com/tron/tron/tourney/analysis"
	"github.com/tron/tron/tourney/sweep"
)

type analyzeFlags struct {
	storedGame
	setup   setupFlags
	options analysis.Options
	page    cli.OutputFile
	engine  engineFlags
	format  cli.Format
}

func analyzeCommand() *cobra.Command {
	var f analyzeFlags
	cmd := &cobra.Command{
		Use:     "analyze",
		Aliases: []string{"analyse"},
		Short:   "Find the mistakes in a game, or in a whole match or sweep",
		Long: `Show how much less each move is worth than the best one, and which move threw away a proven win.
With --from and no --game, show each bot's mean loss and its worst moves.`,
		Example: `  tron analyze --size 5 --members "1 1" --moves RLUDLL
  tron analyze --from first
  tron analyze --from first --game 3 --html game.html`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error { return f.run(cmd) },
	}
	o := &f.options
	f.setup.add(cmd)
	cli.Flag(cmd, &f.dir, "from", "DIR", "take the games of the match or the sweep in this folder", cli.Text)
	cli.Flag(cmd, &f.number, "game", "N", "only this one, turn by turn", cli.Number[uint64](1, math.MaxInt64))
	cli.Flag(cmd, &o.Only, "range", "RANGE", "only these game numbers of a whole folder", sweep.ParseRange)
	cli.Flag(cmd, &o.Listed, "worst", "N", "moves to list for each bot of a whole folder (default 10)", cli.Number(1, 10_000))
	cli.Flag(cmd, &o.Depth, "depth", "N", "search depth, in single moves (default 12)", depthNumber)
	addValueFlag(cmd, &o.Valuation)
	cli.Flag(cmd, &o.SolveNodes, "solve-nodes", "N", "for the proofs of a game (default 100000)", cli.Number[uint64](1, math.MaxInt64))
	f.page.Add(cmd, "html", "also write a page: a replay with the losses, or a folder's worst moves")
	f.engine.add(cmd)
	restateDefault(cmd, "hash", "64, and the solver's table besides")
	f.engine.addTuning(cmd)
	f.format.Add(cmd)
	return cmd
}

func (f *analyzeFlags) run(cmd *cobra.Command) error {
	if err := f.checkFlags(cmd); err != nil {
		return err
	}
	f.options.Engine, f.options.AllTables = f.engine.Options, cli.Given(cmd, "hash")
	if f.dir != "" && f.number == 0 {
		return f.runFolder(cmd)
	}
	g, err := f.game(cmd)
	if err != nil {
		return err
	}
	progress := cli.NewProgress(cmd, "turns")
	f.options.Progress = progress.Update
	a, err := analysis.Analyze(cmd.Context(), g, f.options)
	progress.Done()
	if err != nil {
		return err
	}
	err = f.page.Write(a.WriteHTML) // The result of a long analysis is still printed if this fails.
	return cmp.Or(f.format.Print(cmd, cli.Report{Text: a.WriteText, JSON: a, CSV: a.WriteCSV}), err)
}

func (f *analyzeFlags) checkFlags(cmd *cobra.Command) error {
	if f.dir == "" && (f.number > 0 || len(f.setup.moves) == 0) {
		return cli.Usagef("", "give a game by --moves or by --from DIR --game N, or a whole folder by --from DIR")
	}
	for flag, given := range map[string]bool{"range": cli.Given(cmd, "range"), "worst": cmp.Or(f.options.Listed, 10) != 10} {
		if given && (f.dir == "" || f.number > 0) {
			return cli.Usagef(flag, "it is for a whole folder; give --from without --game")
		}
	}
	if f.dir != "" {
		if err := f.storedGame.check(cmd); err != nil {
			return err
		}
	}
	return f.page.Check()
}

func (f *analyzeFlags) game(cmd *cobra.Command) (*game.Stored, error) {
	if f.dir != "" {
		return f.read(cmd)
	}
	// Unlike a position to search, a game may be over.
	moves := f.setup.moves
	f.setup.moves = nil
	p, err := f.setup.position(cmd)
	if err != nil {
		return nil, err
	}
	if p.Setup().Rules == bitboard.Challenge2010 && len(moves)%2 == 1 {
		return nil, cli.Usagef("moves", "%v ends in half a round; under the 2010 rules give the moves in pairs", moves)
	}
	f.options.Seed = f.setup.seed.Given
	return &game.Stored{Position: p}, cli.Usage("moves", p.Play(moves...))
}

func (f *analyzeFlags) runFolder(cmd *cobra.Command) error {
	progress := cli.NewProgress(cmd, "games")
	f.options.Progress = progress.Update
	s, err := analysis.Folder(cmd.Context(), f.dir, f.options)
	progress.Done()
	if errors.Is(err, context.Canceled) && s != nil && s.Games > 0 {
		cli.Noticef(cmd, "stopped after %d games", s.Games)
	} else if err != nil {
		return blameStudy(err)
	}
	cli.Noticef(cmd, "to see one game, run: tron analyze --from %s --game N --html game.html", printable.Path(f.dir))
	err = f.page.Write(s.WriteHTML)
	return cmp.Or(f.format.Print(cmd, cli.Report{Text: s.WriteText, JSON: s, CSV: s.WriteCSV}), err)
}
