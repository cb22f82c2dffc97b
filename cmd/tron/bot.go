package main

import (
	"fmt"
	"strings"

	"github.com/tron/tron/tourney/game"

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
			player, err := builtInBot(cmd, args[0], rules, engine, &seed)
			if err != nil {
				return cli.Usage("", err)
			}
			_, err = cli.Interruptible(cmd.Context(), func() (any, error) {
				return nil, match.Serve(cmd.Context(), rules, player, cmd.InOrStdin(), cmd.OutOrStdout())
			})
			return blameStudy(err)
		},
	}
	addRulesFlag(cmd, &rules)
	seed.Add(cmd)
	engine.add(cmd)
	engine.addTuning(cmd)
	return cmd
}

// builtInBot returns a bot that has the engine's flags to itself.
func builtInBot(cmd *cobra.Command, text string, rules bitboard.Rules, engine engineFlags, seed *cli.Seed) (game.Bot, error) {
	spec, err := bot.Parse(text)
	if err != nil {
		return nil, err
	}
	if spec.Command != nil {
		return nil, fmt.Errorf("%q is a program already, not a built-in bot", spec.Name)
	}
	host := bot.Host{Rules: rules, Engine: engine.Options, AllTables: cli.Given(cmd, "hash")}
	_ = host.Open() // Only programs can fail to start, and only they need it closed.
	return host.OneGame(spec, 1, seedOf(cmd, seed, spec))
}

// seedOf returns the seed for a bot, and says which it is if the bot draws by it.
func seedOf(cmd *cobra.Command, seed *cli.Seed, spec bot.Spec) uint64 {
	if seed.Given != nil {
		return *seed.Given
	}
	if spec.Kind().Draws {
		return seed.Use(cmd)
	}
	return 0
}
