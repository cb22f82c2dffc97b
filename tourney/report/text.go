package report

import (
	"fmt"
	"io"
	"strings"

	"github.com/tron/tron/bitboard"
	"github.com/tron/tron/internal/draw"
)

// WriteText writes the main tables in aligned columns.
func (s *Summary) WriteText(w io.Writer) {
	var parts []string
	if s.Games > 0 {
		parts = append(parts, s.headline()+"\n")
	}
	for _, t := range summaryTables(s) {
		var text strings.Builder
		t.Text(&text)
		parts = append(parts, text.String())
	}
	for _, c := range s.Censuses {
		parts = append(parts, censusText(c))
	}
	fmt.Fprint(w, strings.Join(parts, "\n"))
}

func summaryTables(s *Summary) (tables []table) {
	// A question of the user's own takes the place of the usual tables.
	asked := len(s.Groups) > 0 || len(s.Comparisons) > 0 && s.Comparisons[0].Census == nil
	if s.Solo.Games > 0 && !asked {
		tables = []table{
			rateTable("By depth", s.ByCoalitionSizeAndDepths),
			rateTable("By grid size", s.ByCoalitionSizeAndSize),
			s.firstMoveTable(),
			s.pairedTable(),
		}
	}
	tables = append(tables, s.answerTables()...)
	if len(s.Apart) > 0 {
		tables = append(tables, s.apartTable())
	}
	return tables
}

func censusText(c Census) string {
	var text strings.Builder
	fmt.Fprintf(&text, "Census %s\n%s\n", c.Path, c.verdict())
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
