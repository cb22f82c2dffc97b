package main

import (
	"fmt"
	"io"
	"strings"

	"github.com/tron/tron/bitboard"
	"github.com/tron/tron/cmd/internal/cli"
	"github.com/tron/tron/cmd/internal/draw"
	"github.com/tron/tron/cmd/internal/report"
)

func printSummary(w io.Writer, s *report.Summary) {
	var parts []string
	if s.Games > 0 {
		parts = append(parts, s.Headline()+"\n")
	}
	for _, t := range summaryTables(s) {
		parts = append(parts, summaryTableText(t))
	}
	for _, c := range s.Censuses {
		parts = append(parts, censusText(c))
	}
	fmt.Fprint(w, strings.Join(parts, "\n"))
}

func summaryTables(s *report.Summary) (tables []report.Table) {
	if s.Solo.Games > 0 {
		tables = []report.Table{
			report.RateTable("By depth", s.ByDepths),
			report.RateTable("By coalition size", s.ByCoalitionSize),
			report.RateTable("By grid size", s.ByCoalitionSizeAndSize),
			s.FirstMoveTable(),
			s.PairedTable(),
		}
	}
	if len(s.Apart) > 0 {
		tables = append(tables, s.ApartTable())
	}
	return tables
}

func summaryTableText(t report.Table) string {
	var text strings.Builder
	fmt.Fprintln(&text, strings.TrimSpace(t.Title+"\n"+t.Remark))
	columns := cli.NewTable(t.Header...)
	for _, row := range t.Rows {
		cells := make([]any, len(row))
		for i, cell := range row {
			cells[i] = cell
		}
		columns.Add(cells...)
	}
	if len(t.Rows) > 0 {
		columns.Text(&text)
	}
	return text.String()
}

func censusText(c report.Census) string {
	var text strings.Builder
	fmt.Fprintf(&text, "Census %s\n%s\n", c.Path, c.Verdict())
	if c.Starts == c.Total { // else a cell with nothing solved would pass for a wall
		shares := map[bitboard.Cell]float64{}
		for _, cell := range c.Cells {
			shares[bitboard.Cell{X: cell.X, Y: cell.Y}] = float64(cell.Wins) / float64(cell.Starts)
		}
		fmt.Fprintln(&text, "In percent, by the cell of player 0:")
		draw.Shares(&text, c.Width, c.Height, shares)
	}
	return text.String()
}
