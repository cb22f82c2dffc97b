package main

import (
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/tron/tron/cmd/internal/cli"
	"github.com/tron/tron/tourney/census"
	"github.com/tron/tron/tourney/folder"
	"github.com/tron/tron/tourney/match"
	"github.com/tron/tron/tourney/sweep"
)

func mergeCommand() *cobra.Command {
	var need sweep.Range
	var format cli.Format
	var options census.Options
	options.Solver.TableBytes = solverTableBytes
	cmd := &cobra.Command{
		Use:   "merge DIR",
		Short: "Join the shards of a sweep, a census or a match",
		Long: `Write the results file from the shards in a study's folder, and show the outcome.
If a shard is missing, unfinished or from another study, it is named and nothing is written.`,
		Example:           "  tron merge shared-study",
		Args:              cli.OneArgument("one folder"),
		ValidArgsFunction: cobra.FixedCompletions(nil, cobra.ShellCompDirectiveFilterDirs),
		RunE: func(cmd *cobra.Command, args []string) error {
			merged, file, err := merge(cmd, args[0], need, options)
			if err != nil {
				return blameStudy(err)
			}
			cli.Noticef(cmd, "the results are in %s", filepath.Join(args[0], file))
			return format.Print(cmd, merged)
		},
	}
	cli.Flag(cmd, &need, "range", "RANGE", "the game numbers that a sweep's shards were limited to", sweep.ParseRange)
	addCensusOptions(cmd, &options)
	format.Add(cmd)
	return cmd
}

func merge(cmd *cobra.Command, dir string, need sweep.Range, o census.Options) (_ cli.Report, file string, _ error) {
	// Where Open fails, Merge does too.
	switch kind := folder.Kind(dir); {
	case need != (sweep.Range{}) && (kind == "census" || kind == "match"):
		return cli.Report{}, "", cli.Usagef("range", "it is for sweeps, and %s holds a %s", dir, kind)
	case kind == "census":
		study, _ := census.Open(dir)
		r, err := census.Merge(cmd.Context(), dir, o)
		return censusReport(study, r, o.List), census.StartsFile, err
	case o.List || o.Recheck > 0:
		return cli.Report{}, "", cli.Usagef("", "--list and --recheck are for a census, and %s holds none", dir)
	case kind == "match":
		study, _ := match.Open(dir)
		r, err := match.Merge(cmd.Context(), dir)
		return matchReport(study, r, nil), match.GamesFile, err
	}
	study, _ := sweep.Open(dir)
	outcomes, err := sweep.Merge(cmd.Context(), dir, need)
	return sweepReport(study, outcomes), sweep.GamesFile, err
}
