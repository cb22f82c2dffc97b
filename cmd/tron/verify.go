package main

import (
	"cmp"
	"fmt"
	"io"
	"math"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/tron/tron/bench"
	"github.com/tron/tron/bitboard"
	"github.com/tron/tron/cmd/internal/cli"
)

type verifyFlags struct {
	verification bench.Verification
	seed         cli.Seed
	cases        caseFlags
	engine       engineFlags
	format       cli.Format
}

func verifyCommand() *cobra.Command {
	var f verifyFlags
	cmd := &cobra.Command{
		Use:   "verify",
		Short: "Check the engine against the simple implementation",
		Long: `Check the engine against the simple implementation, on random positions, whole games and proofs.
Each position is searched on every kernel, with drawn table sizes, thread counts and tunings.
--kernel and --hash narrow the choice. --threads counts positions checked side by side.
A mismatch is shrunk, and printed as a command that repeats it.`,
		Example: `  tron verify
  tron verify --count 1000000 --seed 1
  tron verify --time 1m --search-threads 64
  tron verify --positions openings.csv`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error { return f.run(cmd) },
	}
	v := &f.verification
	cli.Flag(cmd, &v.Count, "count", "N", "random positions to check", cli.Number[uint64](1, math.MaxInt64))
	cli.Flag(cmd, &v.Time, "time", "DURATION", "stop after this long (default 5s, without --count or --positions)", cli.Duration)
	f.seed.Add(cmd)
	cli.Flag(cmd, &v.Threads, "search-threads", "LIST", `thread counts to search with (default "1 2 7")`, cli.List(threadCount))
	f.cases.add(cmd, "in place of the file's")
	f.engine.add(cmd)
	f.engine.addTuning(cmd)
	f.format.AddWithoutCSV(cmd)
	return cmd
}

func (f *verifyFlags) run(cmd *cobra.Command) (err error) {
	v := f.verification
	if v.Cases, err = f.cases.readWithDepths(cmd, depthOrDefault); err != nil {
		return err
	}
	if v.Cases != nil && v.Count > 0 {
		return cli.Usagef("count", "it counts random positions, and cannot go with --positions")
	}
	if _, err := f.engine.engine(); err != nil {
		return err
	}
	if v.Count == 0 && v.Time == 0 && v.Cases == nil {
		v.Time = 5 * time.Second
	}
	if f.engine.Kernel != bitboard.Auto {
		v.Kernels = []bitboard.Kernel{f.engine.Kernel}
	}
	if cli.Given(cmd, "hash") {
		// Each worker has an engine for every kernel, thread count and tuning.
		engines := f.engine.Threads * len(bitboard.Kernels()) * cmp.Or(len(v.Threads), 3) * 4
		v.TableBytes = []int{(f.engine.TableBytes + engines - 1) / engines}
	}
	progress := cli.NewProgress(cmd, "positions")
	v.Seed, v.Workers, v.Tuning = f.seed.Use(cmd), f.engine.Threads, f.engine.Tuning
	v.Progress = func(done uint64) { progress.Update(done, max(v.Count, uint64(len(v.Cases)))) }
	covered, failure := v.Run(cmd.Context())
	progress.Done()
	return cmp.Or(failure, f.format.Print(cmd, coverageReport(covered, v.Seed, failure == nil)))
}

func coverageReport(c bench.Coverage, seed uint64, ok bool) cli.Report {
	table := cli.NewTable("checked", "count")
	view := map[string]any{"ok": ok, "seed": seed}
	for _, row := range []struct {
		name  string
		count uint64
	}{
		{"positions", c.Positions}, {"games", c.Games}, {"proofs", c.Proofs}, {"nodes", c.Nodes}, {"table_cuts", c.TableCuts},
		{"reach_cuts", c.ReachCuts}, {"plan_cuts", c.PlanCuts}, {"splits", c.Splits}, {"steals", c.Steals},
	} {
		view[row.name] = row.count
		table.Add(strings.ReplaceAll(row.name, "_", " "), row.count)
	}
	kernels := map[string]uint64{}
	for _, k := range bitboard.Kernels() {
		kernels[k.String()] = c.Searches[k]
		table.Add(fmt.Sprintf("%v searches", k), c.Searches[k])
	}
	view["kernels"] = kernels
	return cli.Report{JSON: view, Text: func(w io.Writer) {
		if table.Text(w); ok {
			fmt.Fprintln(w, "\nNo mismatch.")
		}
	}}
}
