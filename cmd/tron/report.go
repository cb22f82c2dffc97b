package main

import (
	"bufio"
	"cmp"
	"slices"

	"github.com/spf13/cobra"

	"github.com/tron/tron/cmd/internal/cli"
	"github.com/tron/tron/tourney/report"
)

type reportFlags struct {
	options report.Options
	tidy    bool
	page    cli.OutputFile
	format  cli.Format
}

func reportCommand() *cobra.Command {
	var f reportFlags
	cmd := &cobra.Command{
		Use:   "report PATH...",
		Short: "Sum up sweeps, censuses and result files",
		Long: `Show the solo player's win rates by depth, coalition size and grid size, the effect of moving first,
and paired differences between depths, each with its 95% interval.
A PATH is the folder of a sweep or a census, a file of result rows, a folder of such files, or - for the standard input.`,
		Example: `  tron report study --html study.html
  tron report result/ old-results.csv --format csv
  tron report study --by distance,first --where size=7..9
  tron report strong-study --against study
  tron report study --tidy > games.csv`,
		RunE: f.run,
	}
	o, flags := &f.options, cmd.Flags()
	cli.Flag(cmd, &o.By, "by", "size|depths|solo-depth|coalition-depth|members|first|distance",
		"group by these; put commas between, or repeat it", func(text string) ([]string, error) {
			fields, err := cli.List(cli.Text)(text)
			return append(o.By, fields...), err // Like --where, it may be repeated.
		})
	flags.StringArrayVar(&o.Where, "where", nil, "count only games with `FIELD=VALUES`, as in size=7..9 or first=solo; repeat it for each")
	flags.StringArrayVar(&o.Against, "against", nil, "compare with the study or the census at this `PATH`, start by start")
	flags.StringArrayVar(&o.AgainstWhere, "against-where", nil, "pick the games of --against by `FIELD=VALUES`; repeat it for each")
	flags.BoolVar(&f.tidy, "tidy", false, "print a CSV table of numbers with a row for each game, for pandas or R")
	f.page.Add(cmd, "html", "also write a page with heat maps, curves and game lengths")
	f.format.Add(cmd)
	return cmd
}

func (f *reportFlags) run(cmd *cobra.Command, paths []string) error {
	o := f.options
	o.Where, o.Against, o.AgainstWhere = given(o.Where), given(o.Against), given(o.AgainstWhere)
	if f.tidy && (f.format == cli.JSON || len(o.By)+len(o.Against) > 0) {
		return cli.Usagef("tidy", "it prints a row for each game, and cannot go with --by, --against or --format json")
	}
	inputs := slices.Concat(paths, o.Against)
	if slices.ContainsFunc(inputs, f.page.Is) {
		return cli.Usagef("html", "%q would overwrite results; give the name of the page, as in --html report.html", f.page.Path)
	}
	if len(paths) == 0 {
		return cli.Usagef("", "give a folder or a file of results, as in: tron report study")
	}
	if err := f.page.Check(); err != nil {
		return err
	}
	if slices.Contains(inputs, "-") {
		cli.ProtectStdin()
	}
	progress := cli.NewProgress(cmd, "lines")
	o.Progress = func(lines uint64) { progress.Update(lines, 0) }
	o.OnFile = func(path string) { cli.Protect(path) }
	rows := bufio.NewWriter(cmd.OutOrStdout())
	if f.tidy {
		o.Tidy = rows
	}
	s, err := report.Read(cmd.Context(), paths, o)
	progress.Done()
	if err != nil {
		return blameStudy(err)
	}
	for _, note := range s.Notes {
		cli.Noticef(cmd, "note: %s", note)
	}
	err = f.page.Write(s.WriteHTML) // The result of a long read is still printed if this fails.
	if f.tidy {
		return cmp.Or(rows.Flush(), err)
	}
	return cmp.Or(f.format.Print(cmd, cli.Report{Text: s.WriteText, JSON: s, CSV: s.WriteCSV}), err)
}
