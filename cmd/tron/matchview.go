package main

import (
	"cmp"
	"fmt"
	"io"
	"slices"

	"github.com/tron/tron/cmd/internal/cli"
	"github.com/tron/tron/internal/draw"
	"github.com/tron/tron/internal/printable"
	"github.com/tron/tron/tourney/match"
)

// allEnds lists the ways in which a game can end for a bot, in the order of the columns.
var allEnds = []string{"survived", "shut_in", "head_on", "blocked", "crashed", "late", "unreadable", "flooded"}

// matchReport shows a result, if there is one.
func matchReport(s match.Study, r match.Result) *cli.Report {
	if r.Standings == nil {
		return nil
	}
	rows := cli.NewTable(append([]string{"name", "games", "score", "firsts", "elo", "elo_margin"}, allEnds...)...)
	for _, b := range r.Standings {
		elo, margin := fmt.Sprintf("%.2f", b.Elo), fmt.Sprintf("%.2f", b.EloMargin)
		cells := []any{printable.Cell(b.Name), b.Games, fmt.Sprintf("%.6f", b.Score), b.Firsts, elo, margin}
		for _, end := range allEnds {
			cells = append(cells, b.Ends[end])
		}
		rows.Add(cells...)
	}
	view := map[string]any{"seed": s.Seed, "rules": s.Rules, "games": r.Games, "distinct_games": r.DistinctGames, "standings": r.Standings}
	if r.Estimated {
		view["distinct_games_estimated"] = true
	}
	if t := r.Test; t != nil {
		view["sprt"] = testJSON(*t)
	}
	return &cli.Report{JSON: view, CSV: rows.CSV, Text: func(w io.Writer) {
		for _, table := range []*cli.Table{standingsTable(r), crossTable(r), endsTable(r)} {
			table.Text(w)
			fmt.Fprintln(w)
		}
		if first := r.Standings[0]; len(r.Standings) == 2 {
			fmt.Fprintf(w, "For %s: %s, normalized Elo %.1f ± %.1f, likelihood of superiority %.1f%%\n",
				printable.Text(first.Name), outcomesText(first.Rotations, "pairs worth 0 to 2 points"),
				first.Normalized, first.NormalizedMargin, 100*first.Superiority)
		}
		if r.Test != nil {
			fmt.Fprintln(w, testLine(*r.Test))
		}
		fmt.Fprintf(w, "%d games under the %v rules, with seed %d.\n", r.Games, s.Rules, s.Seed)
		if r.Estimated {
			fmt.Fprintf(w, "About %d of them are distinct, going by a sample.\n", r.DistinctGames)
		} else if r.DistinctGames < r.Games {
			fmt.Fprintf(w, "Only %d of them are distinct. Repeats narrow no margin and decide no test.\n", r.DistinctGames)
		}
		if r.Test != nil && r.Test.Exhausted {
			fmt.Fprintln(w, "The test was given up, for no new games came; give it more starts, with a larger grid or more maps.")
		}
	}}
}

func testLine(t match.Test) string {
	verdict := map[string]string{"H1": "passed (H1)", "H0": "failed (H0)", "": "undecided"}[t.Verdict()]
	return fmt.Sprintf("SPRT of the first bot: %s, LLR %.2f between %.2f and %.2f, %s",
		verdict, t.LLR, t.Lower, t.Upper, outcomesText(t.Pairs.Counts, "pairs"))
}

// outcomesText lists pairs under a name. Larger rotations have too many scores for a line.
func outcomesText(counts []uint64, pairs string) string {
	if len(counts) == 5 {
		return fmt.Sprint(pairs, " ", counts)
	}
	var rotations uint64
	for _, n := range counts {
		rotations += n
	}
	return draw.Counted(rotations, "rotation")
}

func testJSON(t match.Test) map[string]any {
	view := map[string]any{"llr": t.LLR, "lower": t.Lower, "upper": t.Upper, "rotations": t.Pairs.Counts}
	view["verdict"] = cmp.Or(t.Verdict(), "undecided")
	if t.Pairs.Games == 2 {
		view["pentanomial"] = t.Pairs.Counts
	}
	return view
}

func standingsTable(r match.Result) *cli.Table {
	table := cli.NewTable("", "bot", "games", "score", "firsts", "Elo")
	for i, b := range r.Standings {
		if b.Games == 0 {
			table.Add(i+1, b.Name, 0, "-", "-", "-")
			continue
		}
		elo := fmt.Sprintf("%+.0f ± %.0f", b.Elo, b.EloMargin)
		switch b.Score { // Such a score bounds the Elo on one side only.
		case 0:
			elo = fmt.Sprintf("%+.0f or less", b.Elo+b.EloMargin)
		case 1:
			elo = fmt.Sprintf("%+.0f or more", b.Elo-b.EloMargin)
		}
		table.Add(i+1, b.Name, b.Games, fmt.Sprintf("%.1f%%", 100*b.Score), b.Firsts, elo)
	}
	return table
}

func crossTable(r match.Result) *cli.Table {
	header := []string{"", "score against"}
	for i := range r.Standings {
		header = append(header, fmt.Sprint(i+1))
	}
	table := cli.NewTable(header...)
	for i, b := range r.Standings {
		cells := []any{i + 1, b.Name}
		for _, other := range r.Standings {
			cell := "-"
			if score, met := b.Against[other.Name]; met {
				cell = fmt.Sprintf("%.1f%%", 100*score)
			}
			cells = append(cells, cell)
		}
		table.Add(cells...)
	}
	return table
}

// endsTable has a column for each end that came up.
func endsTable(r match.Result) *cli.Table {
	ends := slices.DeleteFunc(slices.Clone(allEnds), func(end string) bool {
		return !slices.ContainsFunc(r.Standings, func(b match.Standing) bool { return b.Ends[end] > 0 })
	})
	table := cli.NewTable(append([]string{"", "how games ended"}, ends...)...)
	for i, b := range r.Standings {
		cells := []any{i + 1, b.Name}
		for _, end := range ends {
			cells = append(cells, b.Ends[end])
		}
		table.Add(cells...)
	}
	return table
}
