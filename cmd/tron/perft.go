package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/tron/tron/bench"
	"github.com/tron/tron/bitboard"
	"github.com/tron/tron/cmd/internal/cli"
	"github.com/tron/tron/internal/printable"
)

type perftFlags struct {
	cases   caseFlags
	program programFlags
	format  cli.Format
}

func perftCommand() *cobra.Command {
	var f perftFlags
	cmd := &cobra.Command{
		Use:   "perft",
		Short: "Count the leaves of the unpruned search tree",
		Long: `Count the leaves of the unpruned search tree, in all and below each move, to check another program's moves.
A line ends at the depth, or where the player to move is shut in.
With --engine that program must count the same. A difference is followed down to the first move that differs.`,
		Example: `  tron perft --size 5 --locations "2,1 0,0" --depth 12
  tron perft --positions openings.csv --depth 8 --engine "python3 mine.py"`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error { return f.run(cmd) },
	}
	f.cases.setup.add(cmd)
	f.cases.add(cmd, "default 5 for coalition 0, else 3")
	f.program.add(cmd)
	f.format.Add(cmd)
	return cmd
}

type perftJSON struct {
	Name       string            `json:"name,omitempty"`
	Leaves     uint64            `json:"leaves"`
	MoveLeaves map[string]uint64 `json:"move_leaves"`
	Depth      int               `json:"depth"`
	Moves      string            `json:"moves"`
	Engine     string            `json:"engine,omitempty"` // "agrees" or "skips"
	setupJSON
}

func (f *perftFlags) run(cmd *cobra.Command) error {
	cases, err := f.cases.read(cmd, true)
	if err != nil {
		return err
	}
	if err := cmp.Or(classicOnly(cmd, cases[0].Setup), f.program.check()); err != nil {
		return err
	}
	defer f.program.Close()
	var all []perftJSON
	agreed := 0
	for _, c := range cases {
		c.Depth = depthOrDefault(c)
		verdict, err := f.askProgram(cmd, c)
		if err != nil {
			return err
		}
		if verdict == "agrees" {
			agreed++
		}
		count, err := countLeaves(cmd, c, f.cases.setup.seed.Given)
		if err != nil {
			return err
		}
		count.Engine = verdict
		all = append(all, count)
	}
	if f.program.Command != nil && agreed == 0 {
		cli.FailAtEnd(cmd, errors.New("the engine skipped every position, so nothing was checked"))
	}
	report := perftReport(all, f.cases.file != "")
	if table := report.Text; agreed > 0 {
		report.Text = func(w io.Writer) {
			table(w)
			fmt.Fprintf(w, "\nThe engine agrees on %d of %d, and skips %d.\n", agreed, len(all), len(all)-agreed)
		}
	}
	return f.format.Print(cmd, report)
}

func (f *perftFlags) askProgram(cmd *cobra.Command, c bench.Case) (verdict string, err error) {
	if f.program.Command == nil {
		return "", nil
	}
	err = bench.CheckPerft(cmd.Context(), &f.program.Program, c)
	if errors.Is(err, bench.ErrSkip) {
		return "skips", nil
	}
	if err != nil && c.Name != "" {
		err = fmt.Errorf("%s: %w", c.Name, err)
	}
	return "agrees", err
}

// countLeaves counts those of a case whose position has been checked.
func countLeaves(cmd *cobra.Command, c bench.Case, seed *uint64) (perftJSON, error) {
	p, _ := c.Position()
	leaves, err := bench.Perft(cmd.Context(), p, c.Depth)
	count := perftJSON{Name: c.Name, MoveLeaves: map[string]uint64{}, Depth: c.Depth, Moves: c.Moves.String()}
	count.setupJSON = newSetupJSON(c.Setup, seed)
	for m, n := range leaves {
		count.Leaves += n
		count.MoveLeaves[m.String()] = n
	}
	return count, err
}

// perftReport has a row for each position of a file, or else for each move of the one position.
func perftReport(all []perftJSON, ofFile bool) cli.Report {
	if ofFile {
		rows := cli.NewTable("name", "depth", "leaves")
		for _, count := range all {
			rows.Add(printable.Cell(count.Name), count.Depth, count.Leaves)
		}
		return cli.Report{JSON: all, CSV: rows.CSV, Text: rows.Text}
	}
	text, rows := cli.NewTable("move", "leaves"), cli.NewTable("move", "leaves")
	for m := range bitboard.Out + 1 {
		if n := all[0].MoveLeaves[m.String()]; n > 0 {
			text.Add(m, n)
			rows.Add(m, n)
		}
	}
	text.Add("all", all[0].Leaves)
	return cli.Report{JSON: all[0], CSV: rows.CSV, Text: text.Text}
}
