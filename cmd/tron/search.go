package main

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"math"
	"runtime/debug"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/tron/tron/bench"
	"github.com/tron/tron/bitboard"
	"github.com/tron/tron/cmd/internal/cli"
	"github.com/tron/tron/internal/draw"
	"github.com/tron/tron/search"
	"github.com/tron/tron/tourney/deep"
)

type searchFlags struct {
	cases    caseFlags
	query    search.Query
	bot      string
	dir      string
	stats    bool
	pictures mainLineFlags
	trace    traceFlags
	engine   engineFlags
	format   cli.Format
}

func searchCommand() *cobra.Command {
	var f searchFlags
	cmd := &cobra.Command{
		Use:   "search",
		Short: "Find the best move in a position",
		Long: `Find the best move, and the value that the mover's coalition can make sure of.
Each finished depth is shown on stderr. Ctrl-C gives the deepest finished one.`,
		Example: `  tron search --size 15 --members "1 1" --depth 25
  tron search --size 5 --locations "2,1 0,0" --depth 2 --all-moves
  tron search --size 9 --members "1 1" --value margin --depth 1..24 --html line.html
  tron search --size 30x20 --random --time 2s --stats
  tron search --size 15 --members "1 1" --bot strong --time 2s
  tron search --size 30x20 --members "1 1" --depth 44 --hash auto --out deep
  tron search --positions openings.csv --format csv`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error { return f.run(cmd) },
	}
	f.cases.setup.add(cmd)
	f.cases.addFile(cmd)
	cli.Flag(cmd, &f.cases.depth, "depth", "N|A..B",
		"single moves to look ahead, or each depth of a range (default 5 for coalition 0, else 3; no limit with --time or --nodes)",
		f.parseDepth)
	addValueFlag(cmd, &f.query.Valuation)
	addForFlag(cmd, &f.query.For)
	cli.Flag(cmd, &f.query.Nodes, "nodes", "N", "stop after so many nodes; it repeats exactly on one thread",
		cli.Number[uint64](1, math.MaxInt64))
	cli.Flag(cmd, &f.query.Time, "time", "DURATION", "stop after this long, as in 500ms or 2m", cli.Duration)
	cli.Flag(cmd, &f.bot, "bot", "strong", "search as the strong bot does, with any options, for a second unless a limit is given", cli.Text)
	cmd.Flags().BoolVar(&f.query.AllMoves, "all-moves", false, "find the exact value of every move")
	cmd.Flags().BoolVar(&f.stats, "stats", false, "show what each thread did (JSON always does)")
	addSharedFolderFlag(cmd, &f.dir)
	f.pictures.add(cmd)
	f.trace.add(cmd, "search")
	f.engine.add(cmd)
	f.engine.addTuning(cmd)
	cli.Flag(cmd, &f.engine.Simulation, "interleaving", "SEED", "simulate the threads in this seeded order, as verify does", parseInterleaving)
	f.format.Add(cmd)
	return cmd
}

// parseDepth returns the last depth, and keeps the first of a range.
func (f *searchFlags) parseDepth(text string) (int, error) {
	depths, err := parseDepthRange(text)
	if strings.Contains(text, "..") {
		f.query.From = depths.least
	}
	return depths.most, err
}

func parseInterleaving(text string) (*search.Simulation, error) {
	seed, err := cli.Number[uint64](0, math.MaxUint64)(text)
	return bench.Interleaving(seed), err
}

func (f *searchFlags) run(cmd *cobra.Command) error {
	for _, flag := range []string{"out", "svg", "html"} {
		if cli.Given(cmd, flag) && f.cases.file != "" {
			return cli.Usagef(flag, "it cannot go with --positions: it is for one position")
		}
	}
	cases, err := f.cases.read(cmd, true)
	if err != nil {
		return err
	}
	newSearcher := f.paranoidSearcher
	if f.bot != "" {
		newSearcher = f.strongSearcher
	}
	search, err := newSearcher(cmd)
	if err != nil {
		return err
	}
	if err := f.check(cases); err != nil {
		return err
	}
	kernel, _ := f.engine.Kernel.Resolve() // it was checked as it was read
	var all []finding
	var p *bitboard.Position
	wrong := 0
	for _, c := range cases {
		if len(all) > 0 && cmd.Context().Err() != nil {
			break
		}
		if f.byDepthAlone() && f.bot == "" {
			c.Depth = depthOrDefault(c)
		}
		if p, err = c.Position(); err != nil {
			return err
		}
		if f.cases.file != "" {
			f.trace.name = fmt.Sprint("position", len(all)+1) // the user's names need not suit a file
		}
		found, err := search(p, c.Depth)
		if err != nil {
			return err
		}
		found.Name, found.Kernel = c.Name, kernel.String()
		if f.differs(c, found) {
			wrong++
			cli.Noticef(cmd, "%s: %s: the search gives %s %d, where the file has %v", f.cases.file, c.Name, found.Best, found.Value, c.Want)
		}
		all = append(all, found)
	}
	if wrong > 0 {
		cli.FailAtEnd(cmd, fmt.Errorf("%d of the %d answers differ from those in %s", wrong, len(all), f.cases.file))
	}
	if len(all) < len(cases) {
		cli.Noticef(cmd, "stopped after %d of the %d positions", len(all), len(cases))
	}
	rows := findingRows(all, f.format == cli.Plain)
	if f.cases.file != "" {
		return f.format.Print(cmd, cli.Report{Text: rows.Text, JSON: all, CSV: rows.CSV})
	}
	err = f.pictures.write(p, all[0]) // The result of a long search is still printed if this fails.
	return cmp.Or(f.format.Print(cmd, cli.Report{JSON: all[0], CSV: rows.CSV, Text: func(w io.Writer) {
		draw.Terminal(w, p, cli.Colour(cmd.OutOrStdout()))
		all[0].text(w, f.stats)
	}}), err)
}

func (f *searchFlags) byDepthAlone() bool { return f.query.Time == 0 && f.query.Nodes == 0 }

// check finds what would stop a search or its pictures, before anything is written.
func (f *searchFlags) check(cases []bench.Case) error {
	for _, c := range cases {
		if err := checkFor(c, f.query.For); err != nil {
			return err
		}
	}
	if err := checkPictures(f.pictures.svg, f.pictures.html); err != nil {
		return err
	}
	return f.trace.check(cases[0].Setup)
}

// differs reports whether a search has contradicted a case's expected answer, which
// is that of the paranoid search at the case's full depth.
func (f *searchFlags) differs(c bench.Case, found finding) bool {
	if c.Want == nil || f.bot != "" || found.Depth != c.Depth {
		return false
	}
	return found.Best != c.Want.Best.String() || found.Value != c.Want.Value
}

// A searcher searches one position to a depth, which is 0 if none is given.
type searcher func(p *bitboard.Position, depth int) (finding, error)

func (f *searchFlags) paranoidSearcher(cmd *cobra.Command) (searcher, error) {
	// The threads' own memory lives as long as the search, and by default as much garbage again would pile up.
	debug.SetGCPercent(10)
	engine, err := f.engine.engine()
	if f.engine.Simulation != nil {
		cli.Noticef(cmd, "the threads are simulated, and so are all times")
	}
	return func(p *bitboard.Position, depth int) (finding, error) { return f.findAndTrace(cmd, engine, p, depth) }, err
}

func (f *searchFlags) findAndTrace(cmd *cobra.Command, engine *search.Engine, p *bitboard.Position, depth int) (finding, error) {
	ctx, q := cmd.Context(), f.query
	q.Depth = depth
	if f.trace.dir != "" && q.Time > 0 { // The time is for the search and its tree together.
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, q.Time)
		defer cancel()
		q.Time -= q.Time / 2
	}
	found, err := f.find(cmd, engine, p, q)
	if err != nil {
		return found, err
	}
	q.Depth = found.Depth
	return found, f.trace.write(ctx, cmd, p, q)
}

// find searches, and shows its progress.
func (f *searchFlags) find(cmd *cobra.Command, engine *search.Engine, p *bitboard.Position, q search.Query) (finding, error) {
	var finished []search.Result
	progress := cli.NewProgress(cmd, "nodes")
	q.OnDepth = func(r search.Result) {
		finished = append(finished, r)
		progress.Above(func() { f.showDepth(cmd, r, draw.Worth(r.Value)) })
	}
	if f.pictures.html.Path != "" && f.byDepthAlone() { // Under another limit, more depths could change the answer.
		q.From = max(q.From, 1)
	}
	stop := progress.Watch(func() string { return searchStatus(engine.Progress()) })
	r, err := f.search(cmd, engine, p, q)
	stop()
	if err != nil {
		return finding{}, err
	}
	found := newFinding(p, q, r, f.cases.setup.seed.Given)
	found.addDepths(p, f.query, finished)
	found.Simulated = f.engine.Simulation != nil
	return found, nil
}

func (f *searchFlags) search(cmd *cobra.Command, engine *search.Engine, p *bitboard.Position, q search.Query) (search.Result, error) {
	if f.dir == "" {
		return engine.Search(cmd.Context(), p, q)
	}
	r, err := deep.Search(cmd.Context(), f.dir, engine, p, q)
	return r, leaveSharedFolder(cmd, err)
}

func leaveSharedFolder(cmd *cobra.Command, err error) error {
	if err == nil && cmd.Context().Err() != nil {
		cli.Noticef(cmd, "stopped; the same command goes on from here")
	}
	return blameStudy(err)
}

func addSharedFolderFlag(cmd *cobra.Command, dir *string) {
	cli.Flag(cmd, dir, "out", "DIR", "keep finished parts in this folder; the same command resumes, or helps from another process", cli.Text)
}

func searchStatus(p search.Progress) string {
	if p.Depth == 0 {
		return "reading the folder"
	}
	line := fmt.Sprintf("at depth %d: value %d to %d, best so far %v, %s nodes a second",
		p.Depth, p.Low, p.High, p.Best, cli.Figure(float64(p.Nodes)/p.Time.Seconds()))
	if p.Left > 0 {
		line += fmt.Sprintf(", about %v left", p.Left.Truncate(time.Second)+time.Second)
	}
	line += fmt.Sprintf("; %s nodes in %v", cli.Figure(float64(p.Nodes)), p.Time.Round(time.Second))
	if p.AllNodes > p.Nodes {
		line += fmt.Sprintf(", %s in the folder", cli.Figure(float64(p.AllNodes)))
	}
	return line
}

func (f *searchFlags) showDepth(cmd *cobra.Command, r search.Result, value string) {
	if f.format == cli.Plain && f.cases.file == "" || r.Time > time.Second { // a script's quick searches stay quiet
		cli.Noticef(cmd, "depth %3d  best %v  value %4s  nodes %11d  time %8.3fs  pv %v",
			r.Depth, r.Best, value, r.Nodes, r.Time.Seconds(), r.PV)
	}
}
