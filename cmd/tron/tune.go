package main

import (
	"cmp"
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
	cases  caseFlags
	suite  suiteFlag
	engine engineFlags
	format cli.Format
}

func tuneCommand() *cobra.Command {
	var f tuneFlags
	cmd := &cobra.Command{
		Use:   "tune",
		Short: "Find the fastest kernel, table size and thread count for this machine",
		Long: `Time each kernel, table size and thread count on your position, your file of
positions or the built-in suite, and print the best flags.
--hash and --threads are the most to try. A given --kernel is kept.`,
		Example: `  tron tune
  tron tune --suite deep
  tron tune --size 30x20 --members "1 1" --depth 34 --hash 1024`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error { return f.run(cmd) },
	}
	f.cases.setup.add(cmd)
	f.cases.add(cmd, "default: as far as one thread gets in 200ms")
	cli.Flag(cmd, &f.tuner.Count, "count", "N", "samples of each trial (default 5; 2 for the deep suite)", cli.Number(2, 10_000))
	f.suite.add(cmd)
	f.engine.add(cmd)
	f.engine.addTuning(cmd)
	f.format.Add(cmd)
	return cmd
}

func (f *tuneFlags) prepare(cmd *cobra.Command) (err error) {
	if f.tuner.Cases, err = f.cases.readWithDepths(cmd, depthWithin(cmd, 200*time.Millisecond)); err != nil {
		return err
	}
	if f.tuner.Cases, err = f.suite.cases(f.tuner.Cases); err != nil {
		return err
	}
	if f.suite.isDeep() {
		f.tuner.Count = cmp.Or(f.tuner.Count, 2)
	}
	f.tuner.Most = f.engine.Options
	_, err = f.engine.engine()
	return err
}

// depthWithin picks depths whose searches last long enough to time.
func depthWithin(cmd *cobra.Command, limit time.Duration) func(bench.Case) int {
	return func(c bench.Case) int {
		engine, _ := search.New(search.Options{}) // cannot fail
		p, _ := c.Position()                      // checked as it was read
		r, _ := engine.Search(cmd.Context(), p, search.Query{Time: limit})
		cli.Noticef(cmd, "%s: depth %d", c.Name, r.Depth)
		return r.Depth
	}
}

type trialJSON struct {
	Knob    string  `json:"knob"`
	Kernel  string  `json:"kernel"`
	Hash    int     `json:"hash"`
	Threads int     `json:"threads"`
	Seconds float64 `json:"seconds"`
	StdDev  float64 `json:"stddev"`
	Speedup float64 `json:"speedup"`
	Chosen  bool    `json:"chosen"`
}

func (f *tuneFlags) run(cmd *cobra.Command) error {
	if err := f.prepare(cmd); err != nil {
		return err
	}
	progress := cli.NewProgress(cmd, "samples")
	f.tuner.Progress = func(done, total int) { progress.Update(uint64(done), uint64(total)) }
	r, err := f.tuner.Run(cmd.Context())
	progress.Done()
	if err != nil {
		return err
	}
	text := cli.NewTable("knob", "kernel", "hash", "threads", "time", "noise", "speed-up")
	rows := cli.NewTable("knob", "kernel", "hash", "threads", "seconds", "stddev", "speedup", "chosen")
	var list []trialJSON
	first := r.Trials[0] // of the knob
	for _, t := range r.Trials {
		if t.Knob != first.Knob {
			first = t
		}
		o := t.Options
		j := trialJSON{t.Knob, o.Kernel.String(), o.TableBytes >> 20, o.Threads, t.Mean, t.StdDev, first.Mean / t.Mean, t.Chosen}
		list = append(list, j)
		rows.Add(j.Knob, j.Kernel, j.Hash, j.Threads, j.Seconds, j.StdDev, j.Speedup, j.Chosen)
		speedup := fmt.Sprintf("%.2fx", j.Speedup)
		if j.Chosen {
			speedup += "  chosen"
		}
		text.Add(j.Knob, j.Kernel, j.Hash, j.Threads, cli.Seconds(j.Seconds), fmt.Sprintf("±%.1f%%", 100*j.StdDev/j.Seconds), speedup)
	}
	wanted := (r.TableWanted + 1<<20 - 1) >> 20
	return f.format.Print(cmd, cli.Report{
		Text: func(w io.Writer) {
			text.Text(w)
			fmt.Fprintf(w, "\nbest flags: %s\n", bench.Flags(r.Best))
			if wanted > 0 {
				fmt.Fprintf(w, "The largest table was too small to hold a search; try --hash %d.\n", wanted)
			}
		},
		JSON: map[string]any{"flags": bench.Flags(r.Best), "trials": list, "table_too_small": wanted > 0, "hash_wanted": wanted},
		CSV:  rows.CSV,
	})
}
