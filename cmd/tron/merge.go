package main

import (
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/tron/tron/cmd/internal/cli"
	"github.com/tron/tron/tourney/sweep"
)

func mergeCommand() *cobra.Command {
	var need sweep.Range
	var format cli.Format
	cmd := &cobra.Command{
		Use:   "merge DIR",
		Short: "Join the shards of a study",
		Long: `Write games.csv from the shards in a study's folder, and show the outcome.
If a shard is missing, unfinished or from another study, it is named and nothing is written.`,
		Example: "  tron merge shared-study",
		Args:    cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			study, err := sweep.Open(args[0])
			if err != nil {
				return blameStudy(err)
			}
			outcomes, err := sweep.Merge(cmd.Context(), args[0], need)
			if err != nil {
				return blameStudy(err)
			}
			cli.Noticef(cmd, "the games are in %s", filepath.Join(args[0], sweep.GamesFile))
			return format.Print(cmd, sweepReport(outcomes, study.Seed))
		},
	}
	cli.Flag(cmd, &need, "range", "RANGE", "the game numbers that the shards were limited to", sweep.ParseRange)
	format.Add(cmd)
	return cmd
}
