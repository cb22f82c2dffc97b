package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"time"

	"github.com/kballard/go-shellquote"
	"github.com/spf13/cobra"

	"github.com/tron/tron/bench"
	"github.com/tron/tron/cmd/internal/cli"
	"github.com/tron/tron/search"
)

// pairedFlags are those of tron bench that make it run two searches in alternation.
type pairedFlags struct {
	against, history string
	flags            []string
	ablate           bool
	measure          string
	time             time.Duration
	svg              cli.OutputFile
}

func (p *pairedFlags) add(cmd *cobra.Command) {
	p.measure, p.time = "time", 50*time.Second
	cli.Flag(cmd, &p.against, "against", "FILE",
		"compare with another tron, or with a revision of this repository, and fail on a regression", cli.Text)
	cli.Flag(cmd, &p.flags, "against-flags", "FLAGS",
		"give the other side these flags as well, or compare with this tron under them", shellquote.Split)
	cmd.Flags().BoolVar(&p.ablate, "ablate", false, "show what each technique of the search is worth")
	cli.Flag(cmd, &p.history, "history", "A..B", "compare each commit with the first, and name those that changed the speed", cli.Text)
	p.svg.Add(cmd, "svg", "draw the chart of --history")
	cli.Choice(cmd, &p.measure, "measure", "judge by time, or by nodes and floods on one thread (default time)", "time", "work")
	cli.Flag(cmd, &p.time, "time", "DURATION",
		"the longest that one comparison may take (default 50s; 10m for the deep suite and --measure work)", cli.Duration)
}

// mode returns the flag that asks for alternation, or "", and refuses the flags that do not go with that.
func (p *pairedFlags) mode(cmd *cobra.Command) (mode string, err error) {
	for _, flag := range []string{"against", "against-flags", "ablate", "history"} {
		switch {
		case !cli.Changes(cmd, flag):
		case mode == "":
			mode = flag
		case flag != "against-flags":
			return "", cli.Usagef(flag, "it cannot go with --%s", mode)
		}
	}
	for _, flag := range []string{"compare", "count", "sample"} {
		if mode != "" && cli.Changes(cmd, flag) {
			return "", cli.Usagef(flag, "it cannot go with --%s, which takes samples until it can tell or --time is up", mode)
		}
	}
	for _, flag := range []string{"time", "measure"} {
		if mode == "" && cli.Changes(cmd, flag) {
			return "", cli.Usagef(flag, "it is for --against, --against-flags, --ablate and --history")
		}
	}
	if mode != "history" && p.svg.Path != "" {
		return "", cli.Usagef("svg", "it is for --history")
	}
	return mode, p.svg.Check()
}

func countPairs(progress *cli.Progress) func(int) {
	var pairs uint64
	return func(int) {
		pairs++
		progress.Update(pairs, 0)
	}
}

func (f *benchFlags) runPaired(cmd *cobra.Command, mode string) error {
	options := f.engine.Options
	if !cli.Given(cmd, "threads") {
		options.Threads = 1 // on more, the same search does different work each time
	}
	other, err := otherOptions(cmd, options, f.paired.flags)
	if err != nil {
		return cli.Usage("against-flags", err)
	}
	c := f.comparison(cmd, mode)
	if c.Work && max(options.Threads, other.Threads) > 1 {
		return cli.Usagef("measure", "work repeats only on one thread; leave out --threads")
	}
	os.Unsetenv(settingsVariable) // Other builds get their settings as flags.
	progress := cli.NewProgress(cmd, "pairs")
	c.Progress = countPairs(progress)
	repository := &bench.Repository{Notice: func(text string) { progress.Above(func() { cli.Noticef(cmd, "%s", text) }) }}
	var report cli.Report
	switch mode {
	case "ablate":
		report, err = runAblation(cmd, bench.Ablation{Comparison: c, Options: options}, f.paired.measure)
	case "history":
		report, err = f.paired.runHistory(cmd, bench.History{Repository: repository, Comparison: c, Options: options})
	default:
		report, err = f.paired.runAgainst(cmd, c, repository, options, other)
	}
	progress.Done()
	if err != nil {
		return err
	}
	return f.format.Print(cmd, report)
}

func (f *benchFlags) comparison(cmd *cobra.Command, mode string) bench.Comparison {
	c := bench.Comparison{Cases: f.benchmark.Cases, Only: f.benchmark.Only, Time: f.paired.time, Tolerance: 0.02}
	c.Work = f.paired.measure == "work"
	for image := range f.benchmark.Images {
		c.Images = append(c.Images, image)
	}
	if !cli.Given(cmd, "time") && (f.cases.isDeep() || c.Work) {
		c.Time = 10 * time.Minute
	}
	if cli.Given(cmd, "tolerance") {
		c.Tolerance = float64(f.tolerance) / 100
	} else if mode == "history" { // Where the code lies in memory moves a build's speed by a few percent.
		c.Tolerance = 0.05
	}
	return c
}

// otherOptions returns the options with those of --against-flags laid over them.
func otherOptions(cmd *cobra.Command, o search.Options, words []string) (search.Options, error) {
	other := engineFlags{o}
	holder := other.bareCommand()
	path := holder.Flags().String("settings", "", "")
	holder.Flags().SetOutput(io.Discard)
	cli.RefuseRepeats(holder)
	if err := holder.Flags().Parse(words); err != nil {
		return o, fmt.Errorf("%w; it takes --kernel, --hash, --threads, --settings and the knobs", err)
	}
	if holder.Flags().NArg() > 0 {
		return o, fmt.Errorf("%q is not a flag", holder.Flags().Arg(0))
	}
	err := useSettings(cmd, *path, holder, func(key string) bool { return key != "threads" })
	return other.Options, err
}

func (p *pairedFlags) runAgainst(cmd *cobra.Command, c bench.Comparison, r *bench.Repository, ours, theirs search.Options) (cli.Report, error) {
	c.Ours, c.Theirs = bench.Fresh(ours), bench.Fresh(theirs)
	if p.against != "" { // Then this program must run as a process too, or the two would not be alike.
		self, err := os.Executable()
		if err != nil {
			return cli.Report{}, err
		}
		path, err := findBuild(cmd, r, p.against)
		if err != nil {
			return cli.Report{}, cli.Usage("against", err)
		}
		c.Ours, c.Theirs = bench.Build{Path: self, Options: ours}, bench.Build{Path: path, Options: theirs}
	}
	outcome, err := c.Run(cmd.Context())
	if err != nil {
		return cli.Report{}, err
	}
	if outcome.Verdict == "slower" {
		cli.FailAtEnd(cmd, fmt.Errorf("this program takes %.1f%% more %s than %s",
			100/outcome.Geomean.Mean-100, p.measure, cmp.Or(p.against, "with "+shellquote.Join(p.flags...))))
	}
	return againstReport(outcome, p.measure, bench.Flags(ours), bench.Flags(theirs)), nil
}

// findBuild looks for a file of that name, then for a revision, and then along PATH.
func findBuild(cmd *cobra.Command, r *bench.Repository, name string) (string, error) {
	if path, err := exec.LookPath("./" + name); err == nil && !filepath.IsAbs(name) {
		return path, nil
	}
	noRevision := r.Open(cmd.Context())
	if noRevision == nil {
		commit, err := r.Commit(cmd.Context(), name)
		if err == nil {
			return r.Build(cmd.Context(), commit)
		}
		noRevision = err
	}
	path, err := exec.LookPath(name)
	if err != nil {
		return "", fmt.Errorf("%q is neither a program (%v) nor a revision (%w)", name, errors.Unwrap(err), noRevision)
	}
	return path, nil
}
