package main

import (
	"github.com/spf13/cobra"

	"github.com/tron/tron/bench"
	"github.com/tron/tron/bitboard"
	"github.com/tron/tron/cmd/internal/cli"
)

type perftFlags struct {
	setup  setupFlags
	depth  int
	format cli.Format
}

func perftCommand() *cobra.Command {
	var f perftFlags
	cmd := &cobra.Command{
		Use:   "perft",
		Short: "Count the leaves of the unpruned search tree",
		Long: `Count the leaves of the unpruned search tree, in all and below each move, to check another program's moves.
A line ends at the depth, or where the player to move is shut in.`,
		Example: `  tron perft --size 5 --locations "2,1 0,0" --depth 12`,
		Args:    cobra.NoArgs,
		RunE:    func(cmd *cobra.Command, _ []string) error { return f.run(cmd) },
	}
	f.setup.add(cmd)
	cli.Flag(cmd, &f.depth, "depth", "N", "single moves to look ahead (default 5 for coalition 0, else 3)", depthNumber)
	f.format.Add(cmd)
	return cmd
}

type perftJSON struct {
	Leaves     uint64            `json:"leaves"`
	MoveLeaves map[string]uint64 `json:"move_leaves"`
	Depth      int               `json:"depth"`
	Moves      string            `json:"moves"`
	setupJSON
}

func (f *perftFlags) run(cmd *cobra.Command) error {
	p, err := f.setup.position(cmd)
	if err != nil {
		return err
	}
	if err := classicOnly(cmd, p.Setup()); err != nil {
		return err
	}
	depth := depthOrDefault(bench.Case{Setup: p.Setup(), Moves: p.Line(), Depth: f.depth})
	leaves, err := bench.Perft(cmd.Context(), p, depth)
	if err != nil {
		return err
	}
	view := perftJSON{0, map[string]uint64{}, depth, p.Line().String(), newSetupJSON(p.Setup(), f.setup.seed.Given)}
	text, rows := cli.NewTable("move", "leaves"), cli.NewTable("move", "leaves")
	for m := range bitboard.Out + 1 {
		if n := leaves[m]; n > 0 {
			view.Leaves += n
			view.MoveLeaves[m.String()] = n
			text.Add(m, n)
			rows.Add(m, n)
		}
	}
	text.Add("all", view.Leaves)
	return f.format.Print(cmd, cli.Report{JSON: view, CSV: rows.CSV, Text: text.Text})
}
