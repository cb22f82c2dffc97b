// Tron plays and searches multiplayer Tron. Run it with --help for its commands.
package main

import (
	"os"
	"slices"

	"github.com/spf13/cobra"

	"github.com/tron/tron/cmd/internal/cli"
)

func main() {
	args := os.Args[1:]
	if slices.ContainsFunc(args, isProperty) {
		os.Exit(cli.Run(propertiesCommand(args)))
	}
	os.Exit(cli.Run(rootCommand(), joinBounds(args)))
}

func rootCommand() *cobra.Command {
	cobra.EnableCommandSorting = false
	root := &cobra.Command{
		Use:   "tron",
		Short: "A fast, exact engine for multiplayer Tron",
		Example: `  tron play
  tron search --size 15 --members "1 1" --depth 25
  tron -Dtron.coal="5 3" -Dtron.nbCoal="1 2" -Dtron.gridSize=7`,
		Version: cli.Version(),
	}
	addGroup(root, "Play and search:", playCommand(), searchCommand(), solveCommand())
	addGroup(root, "Study many games:", sweepCommand(), censusCommand(), mergeCommand(), reportCommand(), analyzeCommand())
	addGroup(root, "Rate and tune bots:", matchCommand(), startsCommand(), botCommand())
	addGroup(root, "Check a search:", verifyCommand(), perftCommand(), engineCommand())
	addGroup(root, "Time a search:", benchCommand(), tuneCommand(), scaleCommand())
	root.AddCommand(versionCommand())
	return root
}

// addGroup adds commands that --help lists together under a title.
func addGroup(root *cobra.Command, title string, commands ...*cobra.Command) {
	root.AddGroup(&cobra.Group{ID: title, Title: title})
	for _, cmd := range commands {
		cmd.GroupID = title
	}
	root.AddCommand(commands...)
}
