package report

import (
	"fmt"
	"io"
	"strings"

	"github.com/tron/tron/internal/draw"
)

// WriteHTML writes a summary as one HTML page that needs no other file and no script.
func (s *Summary) WriteHTML(w io.Writer) {
	p := page{draw.BeginPage(w, "Tron report"), w}
	p.Element("p", "From "+shortList(s.Paths[:min(len(s.Paths), 10)], len(s.Paths)))
	for line := range strings.SplitSeq(s.headline(), "\n") {
		p.Element(`p class="lead"`, line)
	}
	for _, note := range s.Notes {
		p.Element(`p class="note"`, "Note: "+note)
	}
	for i, t := range s.answerTables() {
		p.section(t)
		if i == 0 && len(s.Groups) > 0 {
			groupsChart(p.letterBots(s.Groups)).Draw(w)
		}
	}
	if s.Solo.Games > 0 {
		p.depths(s)
		p.sizes(s)
		p.startCells(s.Starts)
		p.Element("h2", "Game lengths")
		draw.Lengths(w, s.Lengths, s.Solo.Games)
		p.section(s.firstMoveTable())
		p.section(s.pairedTable())
	}
	if len(s.Apart) > 0 {
		p.section(s.apartTable())
	}
	for _, c := range s.Censuses {
		p.Element("h2", "Census "+c.Path)
		p.Element("p", c.verdict())
		censusMap(c).Draw(w)
	}
	p.End()
}

type page struct {
	draw.Page
	w io.Writer
}

func (p page) section(t table) {
	p.Element("h2", t.Title)
	p.Element("p", t.Remark)
	t.Title = "Figures"
	p.Table(&t, len(t.Rows) <= 40)
}

func (p page) depths(s *Summary) {
	p.Element("h2", "Depth")
	p.Element("p", "The percent of the games that the solo player won. Upright bars are 95% intervals. "+
		"Point at a cell or a mark for its figures.")
	groups := splitRates(p.letterBots(s.ByCoalitionSizeAndDepths), coalitionSizeOf)
	for _, rates := range groups {
		depthMap(rates).Draw(p.w)
	}
	fmt.Fprint(p.w, "<br>\n")
	for _, rates := range groups {
		depthCurves(rates).Draw(p.w)
	}
	p.Table(new(rateTable("Figures by coalition size and depth", s.ByCoalitionSizeAndDepths)), false)
}

// letterBots returns rates with letters for their bots, and writes what those stand for.
func (p page) letterBots(rates []GroupRate) []GroupRate {
	lettered, bots := letterBots(rates)
	for i, name := range bots {
		p.Element("p", fmt.Sprintf("Bot %s is %s", botLetter(i), name))
	}
	return lettered
}

func (p page) sizes(s *Summary) {
	p.Element("h2", "Coalition size and grid size")
	coalitionCurve(s).Draw(p.w)
	firstMoveCurves(s).Draw(p.w)
	sizeCurves(s).Draw(p.w)
	p.Table(new(rateTable("Figures by coalition size", s.ByCoalitionSize)), false)
	p.Table(new(rateTable("Figures by grid size", s.ByCoalitionSizeAndSize)), false)
}

func (p page) startCells(grids []startGrid) {
	p.Element("h2", "Start cell")
	p.Element("p", "The percent of the games that the solo player won from each cell. "+
		"A blank cell has no games, and each map has its own scale.")
	shown := busiestGrids(grids)
	if len(shown) < len(grids) {
		p.Element("p", fmt.Sprintf("These are the %d of the %d grid sizes with the most games.", len(shown), len(grids)))
	}
	for _, g := range shown {
		startMap(g).Draw(p.w)
	}
}
