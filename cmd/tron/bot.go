package main

import (
	"errors"
	"strings"

	"github.com/spf13/cobra"

	"github.com/tron/tron/bitboard"
	"github.com/tron/tron/cmd/internal/cli"
	"github.com/tron/tron/tourney/bot"
	"github.com/tron/tron/tourney/match"
)

var builtInBots = strings.Join(bot.Names(), "|")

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
		ValidArgsFunction: cobra.FixedCompletions(bot.Names(), cobra.ShellCompDirectiveNoFileComp),
		RunE: func(cmd *cobra.Command, args []string) error {
			spec, err := bot.Parse(args[0])
			if err != nil {
				return cli.Usage("", err)
			}
			player, err := bot.New(spec, engine.Options, seedOf(cmd, &seed, spec))
			if err != nil {
				return cli.Usage("", err)
			}
			_, err = cli.Interruptible(cmd.Context(), func() (any, error) {
				return nil, match.Serve(cmd.Context(), rules, player, cmd.InOrStdin(), cmd.OutOrStdout())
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

// seedOf returns the seed for a bot, and says which it is if the bot draws by it.
func seedOf(cmd *cobra.Command, seed *cli.Seed, spec bot.Spec) uint64 {
	if seed.Given != nil {
		return *seed.Given
	}
	if spec.Draws() {
		return seed.Use(cmd)
	}
	return 0
}
