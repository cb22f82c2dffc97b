package main

import (
	"fmt"
	"io"
	"time"

	"github.com/spf13/cobra"

	"github.com/tron/tron/bitboard"
	"github.com/tron/tron/cmd/internal/cli"
	"github.com/tron/tron/cmd/internal/draw"
	"github.com/tron/tron/search"
)

type searchFlags struct {
	cases  caseFlags
	query  search.Query
	stats  bool
	trace  traceFlags
	engine engineFlags
	format cli.Format
}

func searchCommand() *cobra.Command {
	var f searchFlags
	cmd := &cobra.Command{
		Use:   "search",
		Short: "Find the best move in a position",
		Long: `Find the best move, and the territory that the mover's coalition can make sure of.
Each finished depth is shown on stderr. Ctrl-C gives the deepest finished one.`,
		Example: `  tron search --size 15 --members "1 1" --depth 25
  tron search --size 5 --locations "2,1 0,0" --depth 2 --all-moves
  tron search --size 30x20 --random --time 2s --stats
  tron search --positions openings.csv --format csv`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error { return f.run(cmd) },
	}
	f.cases.setup.add(cmd)
	f.cases.add(cmd, "default 5 for coalition 0, else 3; no limit with --time")
	cli.Flag(cmd, &f.query.Time, "time", "DURATION", "stop after this long, as in 500ms or 2m", cli.Duration)
	cmd.Flags().BoolVar(&f.query.AllMoves, "all-moves", false, "find the exact value of every move")
	cmd.Flags().BoolVar(&f.stats, "stats", false, "show what each thread did (JSON always does)")
	f.trace.add(cmd, "search")
	f.engine.add(cmd)
	f.engine.addTuning(cmd)
	f.format.Add(cmd)
	return cmd
}

func (f *searchFlags) run(cmd *cobra.Command) error {
	cases, err := f.cases.read(cmd, true)
	if err != nil {
		return err
	}
	if err := f.trace.check(cases[0].Setup); err != nil {
		return err
	}
	engine, err := f.engine.engine()
	if err != nil {
		return err
	}
	var all []finding
	var p *bitboard.Position
	rows := cli.NewTable(searchColumns...)
	for _, c := range cases {
		if len(all) > 0 && cmd.Context().Err() != nil {
			break
		}
		q := f.query
		if q.Depth = c.Depth; q.Time == 0 {
			q.Depth = depthOrDefault(c)
		}
		if p, err = c.Position(); err != nil {
			return err
		}
		found, err := f.search(cmd, engine, p, q)
		if err != nil {
			return err
		}
		if found.Name = c.Name; f.cases.file != "" {
			f.trace.name = fmt.Sprint("position", len(all)+1) // the user's names need not suit a file
		}
		if err := f.trace.write(cmd, p, found.Depth); err != nil {
			return err
		}
		all = append(all, found)
		rows.Add(found.cells()...)
	}
	if f.cases.file != "" {
		return f.format.Print(cmd, cli.Report{Text: rows.Text, JSON: all, CSV: rows.CSV})
	}
	return f.format.Print(cmd, cli.Report{JSON: all[0], CSV: rows.CSV, Text: func(w io.Writer) {
		draw.Terminal(w, p, cli.Colour(cmd))
		all[0].text(w, f.stats)
	}})
}

func (f *searchFlags) search(cmd *cobra.Command, engine *search.Engine, p *bitboard.Position, q search.Query) (finding, error) {
	q.OnDepth = func(r search.Result) {
		if f.format == cli.Plain && f.cases.file == "" || r.Time > time.Second { // a script's quick searches stay quiet
			cli.Noticef(cmd, "depth %3d  best %v  value %4d  nodes %11d  time %8.3fs  pv %v", r.Depth, r.Best, r.Value, r.Nodes, r.Time.Seconds(), r.PV)
		}
	}
	r, err := engine.Search(cmd.Context(), p, q)
	found := newFinding(p, r, f.cases.setup.seed.Given)
	found.Kernel = engine.Options().Kernel.String()
	return found, err
}
