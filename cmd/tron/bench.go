package main

import (
	"fmt"
	"io"
	"regexp"
	"slices"

	"github.com/spf13/cobra"

	"github.com/tron/tron/bench"
	"github.com/tron/tron/cmd/internal/cli"
)

type benchFlags struct {
	benchmark bench.Benchmark
	cases     caseFlags
	old       *bench.Report
	tolerance int
	engine    engineFlags
	format    cli.Format
}

func benchCommand() *cobra.Command {
	f := benchFlags{tolerance: 10}
	cmd := &cobra.Command{
		Use:   "bench",
		Short: "Time the engine, checking every result",
		Long: `Time searches, whole games, proofs and each kernel, and check every result.
The text output is in Go's benchmark format, with a summary at its end. Save it for --compare or benchstat.`,
		Example: `  tron bench > old.txt
  tron bench --compare old.txt
  tron bench --run Flood --count 10
  tron bench --positions openings.csv --threads 1`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error { return f.run(cmd) },
	}
	cli.Flag(cmd, &f.benchmark.Only, "run", "REGEXP", "run only the benchmarks whose names match", regexp.Compile)
	cli.Flag(cmd, &f.benchmark.Count, "count", "N", "samples of each benchmark (default 6)", cli.Number(1, 10_000))
	cli.Flag(cmd, &f.benchmark.Sample, "sample", "DURATION", "least length of a sample (default 20ms)", cli.Duration)
	cli.Flag(cmd, &f.old, "compare", "FILE", "compare with an earlier run, and fail on a regression", cli.File(bench.ReadReport))
	cli.Flag(cmd, &f.tolerance, "tolerance", "PERCENT", "changes up to this are not counted (default 10)", cli.Number(0, 10_000))
	f.cases.add(cmd, "in place of the file's")
	f.engine.add(cmd)
	f.engine.addTuning(cmd)
	f.format.Add(cmd)
	return cmd
}

func (f *benchFlags) run(cmd *cobra.Command) (err error) {
	if f.benchmark.Cases, err = f.cases.readWithDepths(cmd, depthOrDefault); err != nil {
		return err
	}
	if _, err := f.engine.engine(); err != nil {
		return err
	}
	names := f.benchmark.Names()
	if len(names) == 0 {
		return cli.Usagef("run", "%q matches no benchmark; names start with Search/, Game/, Solve/ or Flood/", f.benchmark.Only)
	}
	if f.old != nil && !slices.ContainsFunc(f.old.Measurements, func(m *bench.Measurement) bool { return slices.Contains(names, m.Name) }) {
		return cli.Usagef("compare", "the file has none of the benchmarks that are to run")
	}
	progress := cli.NewProgress(cmd, "samples")
	f.benchmark.Options = f.engine.Options
	f.benchmark.Progress = func(done, total int) { progress.Update(uint64(done), uint64(total)) }
	report, err := f.benchmark.Run(cmd.Context())
	progress.Done()
	if err != nil {
		return err
	}

	var changes []bench.Change
	if f.old != nil {
		var warnings []string
		changes, warnings = bench.Compare(f.old, report, float64(f.tolerance)/100)
		for _, w := range warnings {
			cli.Noticef(cmd, "warning: %s", w)
		}
	}
	view := newBenchView(report, changes)
	err = f.format.Print(cmd, cli.Report{JSON: view, CSV: view.csv, Text: func(w io.Writer) {
		_ = report.Write(w) // Print reports a failed write
		view.text(w)
		if f.old != nil {
			view.comparison(w, f.old.Signature)
		}
	}})
	if err != nil || f.old == nil {
		return err
	}
	return judge(changes)
}

func judge(changes []bench.Change) error {
	count := map[bench.Verdict]int{}
	for _, c := range changes {
		count[c.Verdict]++
	}
	switch {
	case len(changes) == 0:
		return cli.Usagef("compare", "the file's benchmarks have the same names, but other positions or depths")
	case count[bench.Wrong] > 0:
		return fmt.Errorf("%d of %d benchmarks have another answer than before", count[bench.Wrong], len(changes))
	case count[bench.Slower] > 0:
		return fmt.Errorf("%d of %d benchmarks are significantly slower", count[bench.Slower], len(changes))
	}
	return nil
}
