package main

import (
	"cmp"
	"slices"

	"github.com/spf13/cobra"

	"github.com/tron/tron/cmd/internal/cli"
	"github.com/tron/tron/tourney/report"
)

type reportFlags struct {
	page   cli.OutputFile
	format cli.Format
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
  tron report result/ old-results.csv --format csv`,
		RunE: f.run,
	}
	f.page.Add(cmd, "html", "also write a page with heat maps, curves and game lengths")
	f.format.Add(cmd)
	return cmd
}

func (f *reportFlags) run(cmd *cobra.Command, paths []string) error {
	if slices.ContainsFunc(paths, f.page.Is) {
		return cli.Usagef("html", "%q would overwrite results; give the name of the page, as in --html report.html", f.page.Path)
	}
	if len(paths) == 0 {
		return cli.Usagef("", "give a folder or a file of results, as in: tron report study")
	}
	if err := f.page.Check(); err != nil {
		return err
	}
	if slices.Contains(paths, report.Stdin) {
		cli.ProtectStdin()
	}
	progress := cli.NewProgress(cmd, "lines")
	s, err := report.Read(cmd.Context(), paths, report.Options{
		Progress: func(lines uint64) { progress.Update(lines, 0) },
		OnFile:   func(path string) { cli.Protect(path) },
	})
	progress.Done()
	if err != nil {
		return blameStudy(err)
	}
	for _, note := range s.Notes {
		cli.Noticef(cmd, "note: %s", note)
	}
	err = f.page.Write(s.WriteHTML) // The result of a long read is still printed if this fails.
	return cmp.Or(f.format.Print(cmd, cli.Report{Text: s.WriteText, JSON: s, CSV: s.WriteCSV}), err)
}
