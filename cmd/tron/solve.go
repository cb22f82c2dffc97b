package main

import (
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/tron/tron/bitboard"
	"github.com/tron/tron/cmd/internal/cli"
	"github.com/tron/tron/internal/draw"
	"github.com/tron/tron/search"
	"github.com/tron/tron/search/solve"
	"github.com/tron/tron/tourney/deep"
)

// solverFlags say how to prove. None of them changes a verdict.
type solverFlags struct{ solve.Options }

// Proofs gain far more from a large table than searches do.
const solverTableBytes = 1 << 30

func (f *solverFlags) add(cmd *cobra.Command) {
	f.Threads, f.TableBytes = search.DefaultOptions().Threads, solverTableBytes
	cli.Flag(cmd, &f.Threads, "threads", "N", "threads to use (default: all usable cores)", threadCount)
	cli.Flag(cmd, &f.TableBytes, "hash", "MIB|auto",
		"total size of the table: 0 for none, 25% of the memory, or auto for half of it (default 1024)", parseHash)
	addSettingsFlag(cmd)
	cmd.Flags().BoolVar(&f.NoSymmetry, "no-symmetry", false, "use no mirror image of a position, as a check")
	cmd.Flags().BoolVar(&f.NoBounds, "no-bounds", false, "use no bound on the length of a path, as a check")
}

type solveFlags struct {
	setup  setupFlags
	query  solve.Query
	dir    string
	solver solverFlags
	format cli.Format
}

func solveCommand() *cobra.Command {
	var f solveFlags
	cmd := &cobra.Command{
		Use:   "solve",
		Short: "Prove whether a coalition can force a win",
		Long: `Prove whether a coalition can force a win against all the others together, and show a line of play.
If the time runs out, or on Ctrl-C, the verdict is unknown.`,
		Example: `  tron solve
  tron solve --size 7 --locations "0,0 6,6"
  tron solve --size 9 --members "1 1" --random --for 1 --time 1m`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error { return f.run(cmd) },
	}
	f.setup.add(cmd)
	cli.Flag(cmd, &f.query.Coalition, "for", "COALITION", "the coalition to solve for (default 0)", playerNumber)
	cli.Flag(cmd, &f.query.Time, "time", "DURATION", "give up after this long, as in 30s or 2h", cli.Duration)
	addSharedFolderFlag(cmd, &f.dir)
	f.solver.add(cmd)
	f.format.AddWithoutCSV(cmd)
	return cmd
}

func (f *solveFlags) run(cmd *cobra.Command) error {
	p, err := f.setup.position(cmd)
	if err != nil {
		return err
	}
	if err := classicOnly(cmd, p.Setup()); err != nil {
		return err
	}
	solver, err := solve.New(f.solver.Options)
	if err != nil {
		return cli.Usage("hash", err)
	}
	progress := cli.NewProgress(cmd, "nodes")
	f.query.Progress = func(nodes uint64) { progress.Update(nodes, 0) }
	r, err := f.solve(cmd, solver, p)
	progress.Done()
	if err != nil {
		return err
	}
	return f.format.Print(cmd, f.report(p, r, cli.Colour(cmd.OutOrStdout())))
}

func (f *solveFlags) solve(cmd *cobra.Command, solver *solve.Solver, p *bitboard.Position) (solve.Result, error) {
	if f.dir == "" || f.query.Coalition >= p.Setup().Coalitions() {
		r, err := solver.Solve(cmd.Context(), p, f.query)
		return r, cli.Usage("for", err) // The rest has been checked.
	}
	if f.solver.TableBytes == 0 {
		return solve.Result{}, cli.Usagef("hash", "a proof that is kept or shared needs a table")
	}
	r, err := deep.Solve(cmd.Context(), f.dir, solver, p, f.query)
	return r, leaveSharedFolder(cmd, err)
}

func (f *solveFlags) report(p *bitboard.Position, r solve.Result, colour bool) cli.Report {
	view := struct {
		Wins    *bool   `json:"wins"`
		Best    *string `json:"best"`
		Line    string  `json:"line"`
		For     int     `json:"for"`
		Nodes   uint64  `json:"nodes"`
		Seconds float64 `json:"seconds"`
		Mover   int     `json:"mover"`
		Moves   string  `json:"moves"`
		setupJSON
	}{
		Line: r.Line.String(), For: f.query.Coalition, Nodes: r.Nodes, Seconds: r.Time.Seconds(),
		Mover: p.Mover(), Moves: p.Line().String(), setupJSON: newSetupJSON(p.Setup(), f.setup.seed.Given),
	}
	if r.Verdict != solve.Unknown {
		view.Wins = new(r.Verdict == solve.Wins)
	}
	if r.Verdict == solve.Wins && p.Coalition(p.Mover()) == view.For {
		view.Best = new(r.Line[0].String())
	}
	return cli.Report{JSON: view, Text: func(w io.Writer) {
		for _, m := range r.Line {
			p.Make(m)
		}
		draw.Terminal(w, p, colour)
		fmt.Fprintf(w, map[solve.Verdict]string{
			solve.Unknown: "\nverdict: unknown; the proof for coalition %d was stopped\n",
			solve.Wins:    "\nverdict: coalition %d can force a win\n",
			solve.Loses:   "\nverdict: coalition %d cannot force a win\n",
		}[r.Verdict], view.For)
		if view.Best != nil {
			fmt.Fprintf(w, "best:    %s for player %d\n", *view.Best, view.Mover)
		}
		if view.Line != "" {
			fmt.Fprintf(w, "line:    %s (drawn above)\n", view.Line)
		}
		fmt.Fprintf(w, "nodes:   %d in %.3fs\n", view.Nodes, view.Seconds)
	}}
}
