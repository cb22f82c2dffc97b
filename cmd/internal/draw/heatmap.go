package draw

import (
	"fmt"
	"io"
	"math"
)

// A heatMap shows a share for cells of a grid, whose first row is at the bottom.
type heatMap struct {
	title string
	x, y  chartAxis
	cells []heatCell
	walls bool    // what is not in cells is a wall, not just unknown
	most  float64 // the share at the dark end; 0 to fit it to the cells
}

type heatCell struct {
	x, y      int
	wins, all uint64
	tip       string
}

func (c heatCell) share() float64 { return float64(c.wins) / float64(max(c.all, 1)) }

func (m heatMap) draw(w io.Writer) {
	const keyWidth, leastWithText = 130, 26
	columns, rows := float64(len(m.x.labels)), float64(len(m.y.labels))
	side := min(max(260/max(columns, rows), min(900/max(columns, rows), 30)), 48)
	width, height := side*columns, side*rows
	c := beginChart(w, m.title, chartLeft+max(width, keyWidth+30)+chartRight, chartTop+height+chartBottom+chartKeyRow)
	c.box(chartLeft, chartTop, width, height, map[bool]string{true: wallFill, false: "none"}[m.walls], "")
	most := m.darkest()
	for _, cell := range m.cells {
		x, y := chartLeft+side*float64(cell.x), chartTop+height-side*float64(cell.y+1)
		fill, ink := heatFill(cell.share() / most)
		if cell.all == 0 {
			fill = chartPaper
		}
		c.box(x, y, side*0.97, side*0.97, fill, cell.tip)
		if side >= leastWithText && cell.all > 0 {
			c.text(x+side/2, y+side/2, "middle", ink, heatLabel(cell.share(), most))
		}
	}
	c.xAxis(m.x, width, chartTop+height)
	for i := 0; i < len(m.y.labels); i += int(math.Ceil(14 / side)) {
		c.text(chartLeft-6, chartTop+height-side*(float64(i)+0.5), "end", chartInk, m.y.labels[i])
	}
	c.yName(m.y.name, height)
	c.heatKey(chartTop+height+chartBottom, keyWidth, most)
	c.end()
}

func (m heatMap) darkest() float64 {
	most := max(m.most, 0.01)
	for _, cell := range m.cells {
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
