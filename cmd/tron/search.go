package main

import (
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/tron/tron/bitboard"
	"github.com/tron/tron/cmd/internal/cli"
	"github.com/tron/tron/cmd/internal/draw"
	"github.com/tron/tron/search"
	"github.com/tron/tron/tourney/game"
)

type searchFlags struct {
	setup  setupFlags
	query  search.Query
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
  tron search --size 30x20 --random --time 2s --format json`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error { return f.run(cmd) },
	}
	f.setup.add(cmd)
	cli.Flag(cmd, &f.query.Depth, "depth", "N", "single moves to look ahead (default 5 for coalition 0, else 3; no limit with --time)", depthNumber)
	cli.Flag(cmd, &f.query.Time, "time", "DURATION", "stop after this long, as in 500ms or 2m", cli.Duration)
	cmd.Flags().BoolVar(&f.query.AllMoves, "all-moves", false, "find the exact value of every move")
	f.engine.add(cmd)
	f.format.Add(cmd)
	return cmd
}

func (f *searchFlags) run(cmd *cobra.Command) error {
	p, err := f.setup.position(cmd)
	if err != nil {
		return err
	}
	engine, err := f.engine.engine()
	if err != nil {
		return err
	}
	found, err := f.search(cmd, engine, p, f.query)
	if err != nil {
		return err
	}
	rows := cli.NewTable(searchColumns...)
	rows.Add(found.cells()...)
	return f.format.Print(cmd, cli.Report{
		Text: func(w io.Writer) {
			draw.Terminal(w, p, cli.Colour(cmd))
			found.text(w)
		},
		JSON: found,
		CSV:  rows.CSV,
	})
}

func (f *searchFlags) search(cmd *cobra.Command, engine *search.Engine, p *bitboard.Position, q search.Query) (finding, error) {
	if q.Depth == 0 && q.Time == 0 {
		q.Depth = game.DefaultDepth(p.Coalition(p.Mover()))
	}
	q.OnDepth = func(r search.Result) {
		if f.format == cli.Plain || r.Time > time.Second { // a script's quick searches stay quiet
			cli.Noticef(cmd, "depth %3d  best %v  value %4d  nodes %11d  time %8.3fs  pv %v", r.Depth, r.Best, r.Value, r.Nodes, r.Time.Seconds(), r.PV)
		}
	}
	r, err := engine.Search(cmd.Context(), p, q)
	found := finding{
		Best: r.Best.String(), Value: r.Value, Depth: r.Depth, PV: r.PV.String(), Territory: p.Territory(),
		Nodes: r.Nodes, Seconds: r.Time.Seconds(), Kernel: engine.Options().Kernel.String(),
		Mover: p.Mover(), Moves: p.Line().String(), setupJSON: newSetupJSON(p.Setup(), f.setup.seed.Given),
	}
	if q.AllMoves {
		found.MoveValues = map[string]int{}
		for m, value := range r.MoveValues {
			found.MoveValues[m.String()] = value
		}
	}
	return found, err
}

// A finding is what a search found, as JSON gives it.
type finding struct {
	Best       string         `json:"best"`
	Value      int            `json:"value"`
	Depth      int            `json:"depth"`
	Nodes      uint64         `json:"nodes"`
	PV         string         `json:"pv"`
	Territory  []int          `json:"territory"`
	MoveValues map[string]int `json:"move_values,omitzero"`
	Seconds    float64        `json:"seconds"`
	Kernel     string         `json:"kernel"`
	Mover      int            `json:"mover"`
	Moves      string         `json:"moves"`
	setupJSON
}

var searchColumns = []string{"best", "value", "depth", "nodes", "seconds", "pv", "territory", "move_values"}

func (f finding) cells() []any {
	return []any{f.Best, f.Value, f.Depth, f.Nodes, fmt.Sprintf("%.6f", f.Seconds), f.PV, list(f.Territory), f.moveValues()}
}

func (f finding) moveValues() string {
	var parts []string
	for m := bitboard.Up; m < bitboard.Out; m++ {
		if value, ok := f.MoveValues[m.String()]; ok {
			parts = append(parts, fmt.Sprintf("%v=%d", m, value))
		}
	}
	return strings.Join(parts, " ")
}

func (f finding) text(w io.Writer) {
	fmt.Fprintf(w, "\nbest:      %s for player %d\nvalue:     %d at depth %d\n", f.Best, f.Mover, f.Value, f.Depth)
	if f.MoveValues != nil {
		fmt.Fprintf(w, "moves:     %s\n", f.moveValues())
	}
	fmt.Fprintf(w, "pv:        %s\nterritory: %s\nnodes:     %d in %.3fs\n", f.PV, list(f.Territory), f.Nodes, f.Seconds)
}

// list writes a slice as the flags read it.
func list[T any](items []T) string { return strings.Trim(fmt.Sprint(items), "[]") }
