package main

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"github.com/tron/tron/bench"
	"github.com/tron/tron/cmd/internal/cli"
	"github.com/tron/tron/internal/printable"
	"github.com/tron/tron/search"
)

type scaleFlags struct {
	scaling        bench.Scaling
	simulate, each bool
	simulation     search.Simulation
	cases          workloadFlags
	engine         engineFlags
	format         cli.Format
}

func scaleCommand() *cobra.Command {
	var f scaleFlags
	cmd := &cobra.Command{
		Use:   "scale",
		Short: "Measure or predict what more threads gain on one search",
		Long: `Search your position, your file of positions or a suite at each count of threads, and compare with one thread.
Each position counts with the mean of its eight mirror images, since the gain on one is partly luck.
--simulate predicts counts that this machine lacks: the real threads take turns on one core, under a virtual clock.
It leaves out memory bandwidth, shared caches and lower clock rates, so a real machine gains less.`,
		Example: `  tron scale
  tron scale --size 30x20 --members "1 1" --depth 40 --counts 8,16,64 --simulate`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error { return f.run(cmd) },
	}
	f.cases.setup.add(cmd)
	f.cases.add(cmd, "deep", "default: as far as one thread gets in 2s")
	cli.Flag(cmd, &f.scaling.Counts, "counts", "LIST", "threads (default: the powers of two up to --threads)",
		cli.List(threadCount))
	cli.Flag(cmd, &f.scaling.Samples, "samples", "N",
		"searches at each count, each of the next mirror image (default 8)", cli.Number(1, 10_000))
	cmd.Flags().BoolVar(&f.each, "each", false, "show each position too (JSON always does)")
	cmd.Flags().BoolVar(&f.simulate, "simulate", false, "predict every count, on one core")
	cli.Flag(cmd, &f.simulation.Seed, "interleaving", "SEED", "seed of the simulation (default 0)", cli.Number[uint64](0, 1<<64-1))
	cli.Flag(cmd, &f.simulation.Node, "node-cost", "DURATION", "simulated time of a node, as in 90ns (default: measured)", shortTime)
	cli.Flag(cmd, &f.simulation.Steal, "steal-cost", "DURATION", "simulated time of a steal (default: measured)", shortTime)
	f.engine.add(cmd)
	restateDefault(cmd, "threads", "all usable cores, or 64 with --simulate")
	f.engine.addTuning(cmd)
	f.format.Add(cmd)
	return cmd
}

// shortTime reads a cost, of which a virtual clock must be able to hold billions.
func shortTime(text string) (time.Duration, error) {
	d, err := cli.Duration(text)
	if d > time.Millisecond {
		return 0, fmt.Errorf("%q is not allowed; the limit is 1ms", text)
	}
	return d, err
}

func (f *scaleFlags) prepare(cmd *cobra.Command) (err error) {
	s := &f.scaling
	for _, flag := range []string{"interleaving", "node-cost", "steal-cost"} {
		if cli.Changes(cmd, flag) && !f.simulate {
			return cli.Usagef(flag, "it is for --simulate")
		}
	}
	if _, err := f.engine.engine(); err != nil {
		return err
	}
	s.Cases, err = f.cases.read(cmd, depthWithin(cmd.Context(), cmd, 2*time.Second))
	if err != nil {
		return err
	}
	if s.Cases == nil {
		s.Cases = bench.Suite()
	}
	s.Options = f.engine.Options
	if !cli.Given(cmd, "threads") {
		s.Options.Threads = 0
	}
	if f.simulate {
		s.Simulation = &f.simulation
	}
	cores := search.DefaultOptions().Threads
	if !f.simulate && slices.Max(append(s.Counts, s.Options.Threads)) > cores {
		cli.Noticef(cmd, "there are only %d usable cores; --simulate predicts what more would give", cores)
	}
	return nil
}

func (f *scaleFlags) run(cmd *cobra.Command) error {
	if err := f.prepare(cmd); err != nil {
		return err
	}
	progress := cli.NewProgress(cmd, "samples")
	f.scaling.Progress = func(done, total int) { progress.Update(uint64(done), uint64(total)) }
	rows, err := f.scaling.Run(cmd.Context())
	progress.Done()
	if err != nil {
		return err
	}
	text := cli.NewTable("threads", "position", "speed-up", "least", "nodes", "of one thread's", "idle", "time", "")
	csv := cli.NewTable("threads", "position", "speedup", "least_speedup", "nodes", "node_ratio", "idle", "seconds", "simulated")
	for _, r := range rows {
		mark := only(r.Simulated, "simulated")
		for _, g := range r.Lines(f.each) {
			csv.Add(r.Threads, printable.Cell(g.Name), g.Speedup, g.LeastSpeedup, g.Nodes, g.NodeRatio, g.Idle, g.Seconds, r.Simulated)
			text.Add(r.Threads, cmp.Or(g.Name, "all"), cli.Figure(g.Speedup), cli.Figure(g.LeastSpeedup), g.Nodes, cli.Figure(g.NodeRatio),
				fmt.Sprintf("%.1f%%", 100*g.Idle), cli.Seconds(g.Seconds), mark)
		}
	}
	return f.format.Print(cmd, cli.Report{JSON: map[string]any{"rows": rows}, CSV: csv.CSV, Text: func(w io.Writer) {
		text.Text(w)
		if f.simulate {
			fmt.Fprintf(w, "\nSimulated with %v a steal. It leaves out memory bandwidth, shared caches and lower clock rates.\n",
				rows[0].Positions[0].StealCost)
		}
	}})
}
