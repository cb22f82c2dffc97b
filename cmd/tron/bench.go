package main

import (
	"cmp"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/tron/tron/bench"
	"github.com/tron/tron/cmd/internal/cli"
)

type benchFlags struct {
	benchmark bench.Benchmark
	cases     workloadFlags
	paired    pairedFlags
	old       *bench.Report
	tolerance int
	engine    engineFlags
	format    cli.Format
}

func benchCommand() *cobra.Command {
	f := benchFlags{tolerance: 10, benchmark: bench.Benchmark{Count: 6, Sample: 20 * time.Millisecond}}
	cmd := &cobra.Command{
		Use:   "bench",
		Short: "Time the engine, checking every result",
		Long: `Time searches, whole games, proofs and each kernel, and check every result.
The text output is in Go's benchmark format, with a summary at its end. Save it for --compare or benchstat.
--against, --against-flags, --ablate and --history run two searches in alternation, on one thread unless --threads is given.`,
		Example: `  tron bench --against main
  tron bench --against-flags "--roam-depth 4" --positions openings.csv
  tron bench --ablate
  tron bench --history HEAD~10..HEAD --svg speed.svg
  tron bench --suite deep --threads 1 > old.txt
  tron bench --suite deep --threads 1 --compare old.txt
  tron bench --run Flood --count 10`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error { return f.run(cmd) },
	}
	cli.Flag(cmd, &f.benchmark.Only, "run", "REGEXP", "run only the benchmarks whose names match", regexp.Compile)
	cli.Flag(cmd, &f.benchmark.Count, "count", "N", "samples of each benchmark (default 6; 4 for the deep suite)", cli.Number(1, 10_000))
	cli.Flag(cmd, &f.benchmark.Sample, "sample", "DURATION", "least length of a sample (default 20ms)", cli.Duration)
	cli.Flag(cmd, &f.benchmark.Images, "images", "N",
		"mirror images of each position (default 1; 8 for the deep suite, --ablate and --measure work)", cli.Number(1, 8))
	f.paired.add(cmd)
	cli.Flag(cmd, &f.old, "compare", "FILE", "compare with an earlier run, and fail on a regression", cli.File(bench.ReadReport))
	cli.Flag(cmd, &f.tolerance, "tolerance", "PERCENT",
		"changes up to this are not counted (default 10; 2 with --against or --against-flags, 5 with --history)", cli.Number(0, 10_000))
	f.cases.add(cmd, "quick", "in place of the file's")
	f.engine.add(cmd)
	restateDefault(cmd, "threads", "all usable cores, or one in alternation")
	f.engine.addTuning(cmd)
	f.format.Add(cmd)
	return cmd
}

func (f *benchFlags) run(cmd *cobra.Command) (err error) {
	b := &f.benchmark
	if b.Cases, err = f.cases.read(cmd, depthOrDefault); err != nil {
		return err
	}
	if f.cases.isDeep() || f.paired.ablate || f.paired.measure == "work" {
		b.Images = cmp.Or(b.Images, 8)
	}
	if _, err := f.engine.engine(); err != nil {
		return err
	}
	names := b.Names()
	if len(names) == 0 {
		return cli.Usagef("run", "%q matches no benchmark; names start with Search/, and in a plain run also with Game/, Flood/ or Solve/", b.Only)
	}
	mode, err := f.paired.mode(cmd)
	switch {
	case err != nil:
		return err
	case mode != "" && !strings.HasPrefix(names[0], "Search/"):
		return cli.Usagef("run", "%q matches no search, and --%s times only those", b.Only, mode)
	case mode != "":
		return f.runPaired(cmd, mode)
	case f.old != nil && f.old.Fact("value") != f.cases.valuation.String():
		return cli.Usagef("compare", "the file's searches are of --value %s, and these would be of %v", f.old.Fact("value"), f.cases.valuation)
	case f.old != nil && !slices.ContainsFunc(names, f.old.Has):
		return cli.Usagef("compare", "the file has none of the benchmarks that are to run")
	}
	return f.runAlone(cmd)
}

func (f *benchFlags) runAlone(cmd *cobra.Command) error {
	if f.cases.isDeep() && !cli.Given(cmd, "count") {
		f.benchmark.Count = 4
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
		cli.Noticef(cmd, "note: --compare cannot know how busy the machine was in either run; use --against to be sure")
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
	count := map[string]int{}
	for _, c := range changes {
		count[c.Verdict]++
	}
	switch {
	case len(changes) == 0:
		return cli.Usagef("compare", "the file's benchmarks have the same names, but other positions or depths")
	case count["wrong"] > 0:
		return fmt.Errorf("%d of %d benchmarks have another answer than before", count["wrong"], len(changes))
	case count["slower"] > 0:
		return fmt.Errorf("%d of %d benchmarks are significantly slower", count["slower"], len(changes))
	}
	return nil
}
