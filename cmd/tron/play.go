package main

import (
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/tron/tron/bitboard"
	"github.com/tron/tron/cmd/internal/cli"
	"github.com/tron/tron/cmd/internal/draw"
	"github.com/tron/tron/tourney/game"
)

type playFlags struct {
	setup  setupFlags
	depths []int
	engine engineFlags
}

func playCommand() *cobra.Command {
	var f playFlags
	var stored storedGame
	var format cli.Format
	cmd := &cobra.Command{
		Use:   "play",
		Short: "Play a game between paranoid searches",
		Long: `Play a game in which every coalition searches to its own depth.
With no flags, one player at depth 5 meets two at depth 3 on 7x7.`,
		Example: `  tron play
  tron play --size 30x20 --members "1 1 1 1" --depths "12 8 8 8" --random
  tron play --size 5 --locations "0,1 2,2" --moves DD --format json
  tron play --from study --game 17`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if err := stored.load(cmd, &f); err != nil {
				return err
			}
			p, bot, err := f.prepare(cmd)
			if err != nil {
				return err
			}
			if err := bot.Play(cmd.Context(), p, nil); err != nil {
				cli.Noticef(cmd, "stopped after %d turns; go on with --moves=%v", p.Turns(), p.Line())
				return err
			}
			return format.Print(cmd, gameReport(p, bot.Depths, f.setup.seed.Given, cli.Colour(cmd)))
		},
	}
	f.add(cmd)
	stored.add(cmd)
	format.Add(cmd)
	return cmd
}

func (f *playFlags) add(cmd *cobra.Command) {
	f.setup.add(cmd)
	cli.Flag(cmd, &f.depths, "depths", "LIST", "search depth of each coalition (default 5, then 3 for the others)", cli.List(depthNumber))
	f.engine.add(cmd)
	f.engine.addTuning(cmd)
}

// prepare returns the position to play from, and the bot that plays it.
func (f *playFlags) prepare(cmd *cobra.Command) (*bitboard.Position, *game.Paranoid, error) {
	p, err := f.setup.position(cmd)
	if err != nil {
		return nil, nil, err
	}
	coalitions, depths := p.Setup().Coalitions(), f.depths
	if depths == nil {
		for coalition := range coalitions {
			depths = append(depths, game.DefaultDepth(coalition))
		}
	}
	if len(depths) != coalitions {
		return nil, nil, cli.Usagef("depths", "%v holds %d depths, but there are %d coalitions, of %v players; give one depth for each",
			depths, len(depths), coalitions, p.Setup().Members())
	}
	engine, err := f.engine.engine()
	return p, &game.Paranoid{Engine: engine, Depths: depths}, err
}

// gameReport shows a finished game.
func gameReport(p *bitboard.Position, depths []int, seed *uint64, colour bool) cli.Report {
	var r game.Record
	r.Set(p, depths)
	return cli.Report{
		Text: func(w io.Writer) {
			draw.Terminal(w, p, colour)
			fmt.Fprintf(w, "\nCoalition %d won in %d strokes.\nmoves:  %v\nresult: %s\n", r.Winner, r.Strokes, r.Moves, r.Row())
		},
		JSON: struct {
			Winner  int    `json:"winner"`
			Strokes int    `json:"strokes"`
			Moves   string `json:"moves"`
			Depths  []int  `json:"depths"`
			setupJSON
		}{r.Winner, r.Strokes, r.Moves.String(), r.Depths, newSetupJSON(r.Setup, seed)},
		CSV: func(w io.Writer) { fmt.Fprintf(w, "%s\n%s\n", game.RowHeader, r.Row()) },
	}
}
