package main

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/tron/tron/bitboard"
	"github.com/tron/tron/cmd/internal/cli"
	"github.com/tron/tron/cmd/internal/draw"
	"github.com/tron/tron/search/solve"
	"github.com/tron/tron/tourney/game"
	"github.com/tron/tron/tourney/match"
)

type playFlags struct {
	setup   setupFlags
	depths  []int
	perfect []bool // by coalition
	trace   traceFlags
	engine  engineFlags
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
			if played, err := stored.load(cmd, &f); err != nil {
				return err
			} else if played != nil && f.trace.dir != "" {
				return cli.Usagef("trace", "a match's game is shown as it was stored, with no search to trace")
			} else if played != nil {
				return format.Print(cmd, replayReport(played, cli.Colour(cmd)))
			}
			m, err := f.prepare(cmd)
			if err != nil {
				return err
			}
			if err := f.play(cmd, m, nil); err != nil {
				cli.Noticef(cmd, "stopped after %d turns; go on with --moves=%v", m.position.Turns(), m.position.Line())
				return err
			}
			return format.Print(cmd, gameReport(m.position, m.depths, f.setup.seed.Given, cli.Colour(cmd)))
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
	cli.Flag(cmd, &f.perfect, "bots", "LIST", "the bot of each coalition: paranoid, or perfect, which plays proven wins (default paranoid)", cli.List(parsePerfect))
	f.trace.add(cmd, "game")
	f.engine.add(cmd)
	f.engine.addTuning(cmd)
}

func parsePerfect(name string) (bool, error) {
	if name = strings.ToLower(name); name != "paranoid" && name != "perfect" {
		return false, fmt.Errorf("%q is not a bot; give paranoid or perfect", name)
	}
	return name == "perfect", nil
}

// A meeting is a game that is ready to be played.
type meeting struct {
	position *bitboard.Position
	bots     []game.Bot // by player
	depths   []int      // by coalition
}

func (f *playFlags) prepare(cmd *cobra.Command) (*meeting, error) {
	p, err := f.setup.position(cmd)
	if err != nil {
		return nil, err
	}
	coalitions, depths := p.Setup().Coalitions(), f.depths
	if depths == nil {
		for coalition := range coalitions {
			depths = append(depths, game.DefaultDepth(coalition))
		}
	}
	if len(depths) != coalitions {
		return nil, cli.Usagef("depths", "%v holds %d depths, but there are %d coalitions, of %v players; give one depth for each",
			depths, len(depths), coalitions, p.Setup().Members())
	}
	if f.perfect != nil && len(f.perfect) != coalitions {
		return nil, cli.Usagef("bots", "it names %d bots, but there are %d coalitions; give one for each", len(f.perfect), coalitions)
	}
	if err := f.trace.check(p.Setup()); err != nil {
		return nil, err
	}
	bots, err := f.bots(p.Setup().Order, depths)
	return &meeting{p, bots, depths}, err
}

// play plays a game to its end, writing any trees. Log, if not nil, sees each turn.
func (f *playFlags) play(cmd *cobra.Command, m *meeting, log func(*bitboard.Position) error) error {
	tree := func(p *bitboard.Position) error { return f.trace.write(cmd, p, m.depths[p.Coalition(p.Mover())]) }
	if err := tree(m.position); err != nil {
		return err
	}
	return game.Play(cmd.Context(), m.position, m.bots, func(p *bitboard.Position) error {
		if log != nil {
			if err := log(p); err != nil {
				return err
			}
		}
		return tree(p)
	})
}

func (f *playFlags) bots(order, depths []int) (bots []game.Bot, err error) {
	options, perfect := f.engine, new(game.Perfect)
	if slices.Contains(f.perfect, true) {
		options.TableBytes /= 2
		// One thread, so that the same command plays the same game.
		if perfect.Solver, err = solve.New(solve.Options{TableBytes: options.TableBytes}); err != nil {
			return nil, cli.Usage("hash", err)
		}
	}
	engine, err := options.engine()
	perfect.Otherwise = &game.Paranoid{Engine: engine, Depths: depths}
	for _, coalition := range order {
		if f.perfect != nil && f.perfect[coalition] {
			bots = append(bots, perfect)
		} else {
			bots = append(bots, perfect.Otherwise)
		}
	}
	return bots, err
}

// gameReport shows a finished game.
func gameReport(p *bitboard.Position, depths []int, seed *uint64, colour bool, seats ...match.Seat) cli.Report {
	var r game.Record
	r.Set(p, depths)
	winner, outcome := &r.Winner, fmt.Sprintf("Coalition %d won", r.Winner)
	if r.Winner == game.NoWinner {
		winner, outcome = nil, "Drawn"
	}
	return cli.Report{
		Text: func(w io.Writer) {
			draw.Terminal(w, p, colour)
			fmt.Fprintf(w, "\n%s in %d strokes.\nmoves:  %v\nresult: %s\n", outcome, r.Strokes, r.Moves, r.Row())
		},
		JSON: struct {
			Winner  *int   `json:"winner"`
			Strokes int    `json:"strokes"`
			Moves   string `json:"moves"`
			Depths  []int  `json:"depths"`
			setupJSON
			Seats []match.Seat `json:"seats,omitempty"`
		}{winner, r.Strokes, r.Moves.String(), r.Depths, newSetupJSON(r.Setup, seed), seats},
		CSV: func(w io.Writer) { fmt.Fprintf(w, "%s\n%s\n", game.RowHeader, r.Row()) },
	}
}
