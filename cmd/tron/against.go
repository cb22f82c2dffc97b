package main

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"time"

	"github.com/spf13/cobra"

	"github.com/tron/tron/bench"
	"github.com/tron/tron/cmd/internal/cli"
)

// runAgainst is tron bench --against.
func (f *benchFlags) runAgainst(cmd *cobra.Command) error {
	for _, flag := range []string{"compare", "count", "sample"} {
		if cli.Given(cmd, flag) {
			return cli.Usagef(flag, "it cannot go with --against, which takes samples until it can tell or --time is up")
		}
	}
	self, err := os.Executable()
	if err != nil {
		return err
	}
	options := f.engine.Options
	if !cli.Given(cmd, "threads") {
		options.Threads = 1 // on more, the same search does different work each time
	}
	c := bench.Comparison{
		Ours: bench.Build{Path: self, Options: options}, Theirs: bench.Build{Path: f.against, Options: options},
		Cases: f.benchmark.Cases, Only: f.benchmark.Only, Time: cmp.Or(f.time, 50*time.Second), Tolerance: 0.02,
	}
	if f.suite.isDeep() {
		c.Time = cmp.Or(f.time, 5*time.Minute)
	}
	if cli.Given(cmd, "tolerance") {
		c.Tolerance = float64(f.tolerance) / 100
	}
	progress := cli.NewProgress(cmd, "pairs")
	c.Progress = func(pairs int) { progress.Update(uint64(pairs), 0) }
	outcome, err := c.Run(cmd.Context())
	progress.Done()
	if err != nil {
		return err
	}
	if err := f.format.Print(cmd, againstReport(outcome, bench.Flags(options))); err != nil {
		return err
	}
	if outcome.Verdict == "slower" {
		return fmt.Errorf("this program takes %.1f%% longer than %s", 100/outcome.Geomean.Mean-100, f.against)
	}
	return nil
}

type againstJSON struct {
	Geomean    float64       `json:"geomean"`
	Low        float64       `json:"low,omitzero"`
	High       float64       `json:"high,omitzero"`
	Verdict    string        `json:"verdict"`
	Rounds     int           `json:"rounds"`
	Settings   string        `json:"settings"`
	Benchmarks []pairingJSON `json:"benchmarks"`
}

type pairingJSON struct {
	Name         string  `json:"name"`
	Ratio        float64 `json:"ratio"`
	Low          float64 `json:"low,omitzero"`
	High         float64 `json:"high,omitzero"`
	Seconds      float64 `json:"seconds"`
	OtherSeconds float64 `json:"other_seconds"`
	Nodes        uint64  `json:"nodes"`
	OtherNodes   uint64  `json:"other_nodes"`
}

func againstReport(o *bench.Outcome, settings string) cli.Report {
	view := againstJSON{o.Geomean.Mean, o.Geomean.Low, o.Geomean.High, o.Verdict, o.Rounds, settings, nil}
	text := cli.NewTable("name", "this", "other", "this nodes", "other nodes", "ratio", "99% interval")
	rows := cli.NewTable("name", "ratio", "low", "high", "seconds", "other_seconds", "nodes", "other_nodes")
	for _, p := range o.Pairings {
		ours, theirs := p.Medians()
		r := p.Ratio
		view.Benchmarks = append(view.Benchmarks, pairingJSON{p.Name, r.Mean, r.Low, r.High, ours, theirs, p.OurNodes, p.TheirNodes})
		text.Add(p.Name, cli.Seconds(ours), cli.Seconds(theirs), p.OurNodes, p.TheirNodes, fmt.Sprintf("%.3f", r.Mean), r.Interval())
		rows.Add(p.Name, r.Mean, blank(r.Low), blank(r.High), ours, theirs, p.OurNodes, p.TheirNodes)
	}
	text.Add("geometric mean", "", "", "", "", fmt.Sprintf("%.3f", o.Geomean.Mean), o.Geomean.Interval())
	verdicts := map[string]string{
		"same":              "The two are level.",
		"faster":            "This program is faster.",
		"slower":            "This program is slower.",
		"too noisy to tell": "Too noisy to tell: give it more --time, or a quieter machine.",
	}
	return cli.Report{JSON: view, CSV: rows.CSV, Text: func(w io.Writer) {
		text.Text(w)
		fmt.Fprintf(w, "\nThe answers agree in %d rounds with %s. Above 1, this program is faster.\n", o.Rounds, settings)
		fmt.Fprintln(w, verdicts[o.Verdict])
	}}
}
