package draw

import (
	"fmt"
	"io"
	"math"
)

// A HeatMap shows a share for cells of a grid, whose first row is at the bottom.
type HeatMap struct {
	Title string
	X, Y  Axis
	Cells []HeatCell
	Walls bool    // what is not in Cells is a wall, not just unknown
	Most  float64 // the share at the dark end; 0 to fit it to the cells
}

// A HeatCell shows the share of Wins in All, and its Tip under the pointer.
type HeatCell struct {
	X, Y      int
	Wins, All uint64
	Tip       string
}

func (c HeatCell) share() float64 { return float64(c.Wins) / float64(max(c.All, 1)) }

// Draw writes the map as a figure of a page.
func (m HeatMap) Draw(w io.Writer) {
	const keyWidth, leastWithText = 130, 26
	columns, rows := float64(len(m.X.Labels)), float64(len(m.Y.Labels))
	side := min(max(260/max(columns, rows), min(900/max(columns, rows), 30)), 48)
	width, height := side*columns, side*rows
	c := beginChart(w, m.Title, chartLeft+max(width, keyWidth+30)+chartRight, chartTop+height+chartBottom+chartKeyRow)
	c.box(chartLeft, chartTop, width, height, map[bool]string{true: wallFill, false: "none"}[m.Walls], "")
	most := m.darkest()
	for _, cell := range m.Cells {
		x, y := chartLeft+side*float64(cell.X), chartTop+height-side*float64(cell.Y+1)
		fill, ink := heatFill(cell.share() / most)
		if cell.All == 0 {
			fill = chartPaper
		}
		c.box(x, y, side*0.97, side*0.97, fill, cell.Tip)
		if side >= leastWithText && cell.All > 0 {
			c.text(x+side/2, y+side/2, "middle", ink, heatLabel(cell.share(), most))
		}
	}
	c.xAxis(m.X, width, chartTop+height)
	for i := 0; i < len(m.Y.Labels); i += int(math.Ceil(14 / side)) {
		c.text(chartLeft-6, chartTop+height-side*(float64(i)+0.5), "end", chartInk, m.Y.Labels[i])
	}
	c.yName(m.Y.Name, height)
	c.heatKey(chartTop+height+chartBottom, keyWidth, most)
	c.end()
}

func (m HeatMap) darkest() float64 {
	most := max(m.Most, 0.01)
	for _, cell := range m.Cells {
		most = max(most, cell.share())
	}
	step := roundStep(most / 10)
	return math.Ceil(most/step-1e-9) * step
}

// heatLabel gives a share in percent, with a decimal if all on the map are small.
func heatLabel(share, most float64) string {
	if most < 0.1 {
		return fmt.Sprintf("%.1f", 100*share)
	}
	return fmt.Sprintf("%.0f", 100*share)
}

func (c chart) heatKey(y, width, most float64) {
	const steps = 10
	for i := range steps {
		fill, _ := heatFill(float64(i) / (steps - 1))
		c.box(chartLeft+width*float64(i)/steps, y+3, width/steps, 10, fill, "")
	}
	c.text(chartLeft-6, y+8, "end", chartInk, "0%")
	c.text(chartLeft+width+6, y+8, "start", chartInk, percentLabel(most))
}
