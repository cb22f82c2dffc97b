package main

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"time"

	"github.com/spf13/cobra"

	"github.com/tron/tron/bench"
	"github.com/tron/tron/cmd/internal/cli"
	"github.com/tron/tron/search"
)

type tuneFlags struct {
	tuner  bench.Tuner
	cases  workloadFlags
	save   cli.OutputFile
	engine engineFlags
	format cli.Format
}

func tuneCommand() *cobra.Command {
	var f tuneFlags
	cmd := &cobra.Command{
		Use:   "tune",
		Short: "Find the fastest settings for your positions on this machine",
		Long: `Try each kernel, thread count, table size and knob on your position, your file of positions or the
built-in suite. A gain counts only if it is confirmed on mirror images that were not tuned on.
--hash and --threads are the most to try. A given --kernel is kept. Given knobs are tried first.`,
		Example: `  tron tune --positions openings.csv --time 5m --save tuned.txt
  tron tune --size 30x20 --members "1 1" --depth 34 --hash 1024`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error { return f.run(cmd) },
	}
	f.cases.setup.add(cmd)
	f.cases.add(cmd, "quick", "default: as far as one thread gets in 200ms")
	cli.Flag(cmd, &f.tuner.Time, "time", "DURATION", "the longest that it may take (default 50s; 10m for the deep suite)", cli.Duration)
	cli.Flag(cmd, &f.tuner.Count, "count", "N", "the most rounds for one setting (default 8)", cli.Number(2, 10_000))
	f.save.Add(cmd, "save", "write the best settings to this file, for --settings")
	f.engine.add(cmd)
	f.engine.addTuning(cmd)
	f.format.Add(cmd)
	return cmd
}

func (f *tuneFlags) prepare(cmd *cobra.Command) (err error) {
	t := &f.tuner
	if f.cases.isDeep() {
		t.Time = cmp.Or(t.Time, 10*time.Minute)
	}
	end := time.Now().Add(cmp.Or(t.Time, 50*time.Second))
	ctx, cancel := context.WithDeadline(cmd.Context(), end) // Finding the depths counts too.
	defer cancel()
	if t.Cases, err = f.cases.read(cmd, depthWithin(ctx, cmd, 200*time.Millisecond)); err != nil {
		return err
	}
	t.Time = max(time.Until(end), 1)
	t.Most = f.engine.Options
	if _, err := f.engine.engine(); err != nil {
		return err
	}
	return f.save.CheckAnyName()
}

// depthWithin picks depths whose searches last long enough to time.
func depthWithin(ctx context.Context, cmd *cobra.Command, limit time.Duration) func(bench.Case) int {
	return func(c bench.Case) int {
		engine, _ := search.New(search.Options{}) // cannot fail
		p, _ := c.Position()                      // checked as it was read
		r, _ := engine.Search(ctx, p, search.Query{Time: limit, Valuation: c.Valuation})
		cli.Noticef(cmd, "%s: depth %d", c.Name, r.Depth)
		return r.Depth
	}
}

type trialJSON struct {
	Knob    string  `json:"knob"`
	Flags   string  `json:"flags"`
	Speedup float64 `json:"speedup"`
	intervalJSON
	Capped bool `json:"capped"`
	Chosen bool `json:"chosen"`
}

func (f *tuneFlags) run(cmd *cobra.Command) error {
	if err := f.prepare(cmd); err != nil {
		return err
	}
	progress := cli.NewProgress(cmd, "pairs")
	f.tuner.Progress = countPairs(progress)
	r, err := f.tuner.Run(cmd.Context())
	progress.Done()
	if err != nil {
		return err
	}
	text := cli.NewTable("knob", "change", "speed-up", "99% interval", "")
	rows := cli.NewTable("knob", "flags", "speedup", "low", "high", "capped", "chosen")
	trials := []trialJSON{}
	for _, t := range r.Trials {
		trials = append(trials, trialJSON{t.Knob, t.Flags, t.Speedup.Mean, intervalOf(t.Speedup), t.Capped, t.Chosen})
		rows.Add(t.Knob, t.Flags, t.Speedup.Mean, blank(t.Speedup.Low), blank(t.Speedup.High), t.Capped, t.Chosen)
		speedup := fmt.Sprintf("%.2f%s", t.Speedup.Mean, only(t.Capped, " or less"))
		text.Add(t.Knob, t.Flags, speedup, t.Speedup.Interval(), only(t.Chosen, "chosen"))
	}
	wanted := (r.TableWanted + 1<<20 - 1) >> 20
	view := map[string]any{
		"flags": bench.Flags(r.Best), "confirmed": r.Confirmed, "unfinished": r.Unfinished, "trials": trials,
		"table_too_small": wanted > 0, "hash_wanted": wanted,
	}
	if r.Gain.Mean > 0 {
		view["gain"] = ratioOf(r.Gain)
	}
	printErr := f.format.Print(cmd, cli.Report{JSON: view, CSV: rows.CSV, Text: func(w io.Writer) {
		text.Text(w)
		fmt.Fprintln(w)
		if r.Gain.Mean > 0 {
			fmt.Fprintf(w, "On other mirror images, the chosen changes give %.3f times the speed of the defaults (99%% interval %s).\n",
				r.Gain.Mean, r.Gain.Interval())
		}
		fmt.Fprint(w, only(!r.Confirmed, "No gain is confirmed: the defaults are as good.\n"))
		fmt.Fprint(w, only(r.Unfinished, "The time ran out, and more --time may find more.\n"))
		fmt.Fprint(w, only(wanted > 0, fmt.Sprintf("The largest table was too small to hold a search; try --hash %d.\n", wanted)))
		fmt.Fprintf(w, "best flags: %s\n", bench.Flags(r.Best))
	}})
	return cmp.Or(f.save.Write(func(w io.Writer) { writeSettings(w, r.Best) }), printErr)
}
