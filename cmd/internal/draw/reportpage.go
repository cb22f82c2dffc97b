package draw

import (
	"fmt"
	"io"
	"strings"

	"github.com/tron/tron/cmd/internal/report"
)

// ReportPage writes a summary as one HTML page that needs no other file and no script.
func ReportPage(w io.Writer, s *report.Summary) {
	p := beginPage(w, "Tron report")
	p.element("p", "From "+shortList(s.Paths))
	p.element(`p class="lead"`, s.Headline())
	for _, note := range s.Notes {
		p.element(`p class="note"`, "Note: "+note)
	}
	if s.Solo.Games > 0 {
		p.depths(s)
		p.sizes(s)
		p.startCells(s.Starts)
		p.element("h2", "Game lengths")
		drawLengths(w, s.Lengths, s.Solo.Games)
		p.section(s.FirstMoveTable())
		p.section(s.PairedTable())
	}
	if len(s.Apart) > 0 {
		p.section(s.ApartTable())
	}
	for _, c := range s.Censuses {
		p.element("h2", "Census "+c.Path)
		p.element("p", c.Verdict())
		censusMap(c).draw(w)
	}
	p.end()
}

func shortList(paths []string) string {
	const most = 10
	if len(paths) > most {
		return fmt.Sprintf("%s and %d more", strings.Join(paths[:most], ", "), len(paths)-most)
	}
	return strings.Join(paths, ", ")
}

func (p page) section(t report.Table) {
	p.element("h2", t.Title)
	p.element("p", t.Remark)
	t.Title = "Figures"
	p.table(t, len(t.Rows) <= 40)
}

// table writes a table that folds away under its title.
func (p page) table(t report.Table, open bool) {
	if len(t.Rows) == 0 {
		return
	}
	fmt.Fprint(p.w, map[bool]string{true: "<details open>", false: "<details>"}[open])
	p.element("summary", t.Title)
	fmt.Fprint(p.w, "<table><thead>")
	p.row("th", t.Header)
	fmt.Fprint(p.w, "</thead><tbody>")
	for _, row := range t.Rows {
		p.row("td", row)
	}
	fmt.Fprint(p.w, "</tbody></table></details>\n")
}

func (p page) row(tag string, cells []string) {
	fmt.Fprint(p.w, "<tr>")
	for _, cell := range cells {
		fmt.Fprintf(p.w, "<%s>%s</%[1]s>", tag, escape(cell))
	}
	fmt.Fprint(p.w, "</tr>\n")
}

func (p page) depths(s *report.Summary) {
	p.element("h2", "Depth")
	p.element("p", "The percent of the games that the solo player won. Upright bars are 95% intervals. Point at a cell or a mark for its figures.")
	groups := splitRates(s.ByCoalitionSizeAndDepths, coalitionSizeOf)
	for _, rates := range groups {
		depthMap(rates).draw(p.w)
	}
	fmt.Fprint(p.w, "<br>\n")
	for _, rates := range groups {
		depthCurves(rates).draw(p.w)
	}
	p.table(report.RateTable("Figures by depth", s.ByDepths), false)
	p.table(report.RateTable("Figures by coalition size and depth", s.ByCoalitionSizeAndDepths), false)
}

func (p page) sizes(s *report.Summary) {
	p.element("h2", "Coalition size and grid size")
	coalitionCurve(s).draw(p.w)
	firstMoveCurves(s).draw(p.w)
	sizeCurves(s).draw(p.w)
	p.table(report.RateTable("Figures by coalition size", s.ByCoalitionSize), false)
	p.table(report.RateTable("Figures by grid size", s.ByCoalitionSizeAndSize), false)
}

func (p page) startCells(grids []report.Grid) {
	p.element("h2", "Start cell")
	p.element("p", "The percent of the games that the solo player won from each cell. A blank cell has no games, and each map has its own scale.")
	shown := busiestGrids(grids)
	if len(shown) < len(grids) {
		p.element("p", fmt.Sprintf("These are the %d of the %d grid sizes with the most games.", len(shown), len(grids)))
	}
	for _, g := range shown {
		startMap(g).draw(p.w)
	}
}
