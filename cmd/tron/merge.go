package main

import (
	"github.com/tron/tron/tourney/tuning"

	"github.com/spf13/cobra"

	"github.com/tron/tron/cmd/internal/cli"
	"github.com/tron/tron/tourney/census"
	"github.com/tron/tron/tourney/folder"
	"github.com/tron/tron/tourney/match"
	"github.com/tron/tron/tourney/sweep"
)

func mergeCommand() *cobra.Command {
	var sweeps sweep.Options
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
			merged, err := merge(cmd, args[0], sweeps, options)
			if err == nil {
				cli.Noticef(cmd, "the results are in %s", folder.Results(args[0], folder.Kind(args[0])))
			}
			return printWith(cmd, format, merged, blameStudy(err))
		},
	}
	cli.Flag(cmd, &sweeps.Only, "range", "RANGE", "the game numbers that a sweep's shards were limited to", sweep.ParseRange)
	addAllowChangedFlag(cmd, &sweeps.AllowChanged)
	addCensusOptions(cmd, &options)
	format.Add(cmd)
	return cmd
}

func merge(cmd *cobra.Command, dir string, sweeps sweep.Options, o census.Options) (*cli.Report, error) {
	// Where Open fails, Merge does too.
	switch kind := folder.Kind(dir); {
	case sweeps.Only != (sweep.Range{}) && (kind == "census" || kind == "match"):
		return nil, cli.Usagef("range", "it is for sweeps, and %s holds a %s", dir, kind)
	case kind == "census":
		study, _ := census.Open(dir)
		r, err := census.Merge(cmd.Context(), dir, o)
		return censusReport(study, r, o.List), err
	case o.List || o.Recheck > 0:
		return nil, cli.Usagef("", "--list and --recheck are for a census, and %s holds none", dir)
	case kind == "match":
		return mergeMatch(cmd, dir, match.Options{AllowChanged: sweeps.AllowChanged})
	}
	study, _ := sweep.Open(dir)
	outcomes, err := sweep.Merge(cmd.Context(), dir, sweeps)
	return sweepReport(study, outcomes), err
}

func mergeMatch(cmd *cobra.Command, dir string, o match.Options) (*cli.Report, error) {
	study, _ := match.Open(dir)
	if study.Tuning != nil {
		r, err := tuning.Merge(cmd.Context(), dir, o)
		return tuningReport(study, r, nil), err
	}
	r, err := match.Merge(cmd.Context(), dir, o)
	return matchReport(study, r), err
}
