package main

import (
	"errors"
	"strings"

	"github.com/spf13/cobra"

	"github.com/tron/tron/bitboard"
	"github.com/tron/tron/cmd/internal/cli"
	"github.com/tron/tron/tourney/game"
	"github.com/tron/tron/tourney/match"
)

const builtInBots = "random|wall-hugger|paranoid|perfect|strong"

func botCommand() *cobra.Command {
	var (
		rules  bitboard.Rules
		seed   cli.Seed
		engine engineFlags
	)
	cmd := &cobra.Command{
		Use:   "bot SPEC",
		Short: "Play a built-in bot for another referee",
		Long:  "Read a referee's turns from stdin, in the protocol of the rules, and write a built-in bot's answers to stdout.",
		Example: `  tron bot --rules codingame strong:time=100ms
  tron bot --rules 2010 wall-hugger`,
		Args:              cli.OneArgument("one bot"),
		ValidArgsFunction: cobra.FixedCompletions(strings.Split(builtInBots, "|"), cobra.ShellCompDirectiveNoFileComp),
		RunE: func(cmd *cobra.Command, args []string) error {
			if seed.Given == nil {
				seed.Given = new(cli.NewSeed())
			}
			bot, err := match.NewBot(args[0], engine.Options, *seed.Given)
			if err != nil {
				return cli.Usage("", err)
			}
			if _, draws := bot.(game.Random); draws {
				seed.Use(cmd)
			}
			_, err = cli.Interruptible(cmd.Context(), func() (any, error) {
				return nil, match.Serve(cmd.Context(), rules, bot, cmd.InOrStdin(), cmd.OutOrStdout())
			})
			if errors.Is(err, match.ErrProtocol) {
				return cli.Usage("", err)
			}
			return err
		},
	}
	addRulesFlag(cmd, &rules)
	seed.Add(cmd)
	engine.add(cmd)
	return cmd
}
