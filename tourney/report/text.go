package report

import (
	"fmt"
	"io"
	"strings"

	"github.com/tron/tron/internal/draw"
	"github.com/tron/tron/tourney/census"
)

// WriteText writes the main tables in aligned columns.
func (s *Summary) WriteText(w io.Writer) {
	var parts []string
	if s.Games > 0 {
		parts = append(parts, s.headline()+"\n")
	}
	for _, t := range s.textTables() {
		var text strings.Builder
		t.Text(&text)
		parts = append(parts, text.String())
	}
	for _, c := range s.Censuses {
		parts = append(parts, censusText(c))
	}
	fmt.Fprint(w, strings.Join(parts, "\n"))
}

func (s *Summary) textTables() (tables []table) {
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

func censusText(c censusCounts) string {
	var text strings.Builder
	fmt.Fprintf(&text, "Census %s\n%s\n", c.Path, c.verdict())
	if c.Starts == c.Total { // else a cell with nothing solved would pass for a wall
		fmt.Fprintln(&text, "In percent, by the cell of player 0:")
		draw.Shares(&text, c.Width, c.Height, census.Result{Cells: c.Cells}.Shares())
	}
	return text.String()
}
