package draw

import (
	"fmt"
	"io"
	"slices"

	"github.com/tron/tron/internal/sheet"
)

// Finding is the move and the value that a search found at one depth.
type Finding struct {
	Depth int    `json:"depth"`
	Best  string `json:"best"`
	Value int    `json:"value"`
}

// DepthTable lists the findings of rising depths, and marks where the move changes.
func DepthTable(findings []Finding) *sheet.Writer {
	t := sheet.NewWriter("depth", "best", "value", "")
	for i, f := range findings {
		remark := ""
		if i > 0 && f.Best != findings[i-1].Best {
			remark = "the move changes"
		}
		t.Add(f.Depth, f.Best, Worth(f.Value), remark)
	}
	return t
}

// depthChart plots the value by depth. Wins and losses have no place on the scale of cells, so they get a row above and below it.
func depthChart(w io.Writer, findings []Finding, coalition int) {
	const width, height, endRow = 680.0, 200.0, 26.0
	var cells []int
	for _, f := range findings {
		if EndsIn(f.Value) == 0 {
			cells = append(cells, f.Value)
		}
	}
	if cells == nil {
		cells = []int{0}
	}
	title := fmt.Sprintf("The value for coalition %d by depth. A letter marks each new best move", coalition)
	c := beginChart(w, title, chartLeft+width+chartRight, chartTop+height+2*endRow+chartBottom)
	fmt.Fprintf(w, `<g id="depths" transform="translate(0 %g)">`, endRow)
	least := float64(slices.Min(cells))
	y := c.yRange("cells", least, max(float64(slices.Max(cells)), least+5), width, height, cellsLabel)
	first, depths := findings[0].Depth, Axis{Name: "depth"}
	for depth := first; depth <= findings[len(findings)-1].Depth; depth++ {
		depths.Labels = append(depths.Labels, fmt.Sprint(depth))
	}
	c.xAxis(depths, width, chartTop+height+endRow)
	pitch := width / float64(len(depths.Labels))
	const winRow, lossRow = chartTop - endRow + 8, chartTop + height + endRow - 6
	place := func(f Finding) (float64, float64) {
		x := chartLeft + pitch*(float64(f.Depth-first)+0.5)
		switch endsIn := EndsIn(f.Value); {
		case endsIn > 0:
			return x, winRow
		case endsIn < 0:
			return x, lossRow
		}
		return x, y(float64(f.Value))
	}
	if last := findings[len(findings)-1]; EndsIn(last.Value) != 0 { // A decided value stays so at every greater depth.
		_, row := place(last)
		c.line(chartLeft, row, chartLeft+width, row, chartRule, 1)
		c.text(chartLeft-6, row, "end", chartInk, map[bool]string{true: "wins", false: "loses"}[last.Value > 0])
	}
	for i := range findings[1:] {
		x1, y1 := place(findings[i])
		x2, y2 := place(findings[i+1])
		c.line(x1, y1, x2, y2, shade(coalition, 0.6), 2)
	}
	for i, f := range findings {
		x, y := place(f)
		fmt.Fprintf(w, `<circle cx="%.1f" cy="%.1f" r="4" fill="%s"><title>depth %d: %s, %s</title></circle>`,
			x, y, shade(coalition, 1), f.Depth, escape(f.Best), Worth(f.Value))
		if i == 0 || f.Best != findings[i-1].Best {
			c.text(x, y-13, "middle", chartInk, f.Best)
		}
	}
	fmt.Fprint(w, "</g>")
	c.end()
}
