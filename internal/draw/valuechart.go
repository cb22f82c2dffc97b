package draw

import (
	"fmt"
	"io"
	"math"
)

// A point is a number of cells after so many turns.
type point struct{ turn, cells int }

// valueChart draws each coalition's territory over a game, and the values that
// its searches found. A replay moves the cursor, which runs along the turns.
func valueChart(w io.Writer, coalitions int, territory, searched [][]point) {
	const width, height, keyColumns = 680.0, 200.0, 6
	turns, least, most, title := len(territory[0])-1, 0, 5, "Territory of each coalition"
	for coalition := range coalitions {
		for _, points := range [][]point{territory[coalition], searched[coalition]} {
			for _, p := range points {
				least, most = min(least, p.cells), max(most, p.cells)
			}
		}
		if len(searched[coalition]) > 0 {
			title = "Territory of each coalition, and dotted, the value that its search found"
		}
	}
	keyTop := chartTop + height + chartBottom
	c := beginChart(w, title, chartLeft+width+chartRight, keyTop+chartKeyRow*math.Ceil(float64(coalitions)/keyColumns))
	y := c.yRange("cells", float64(least), float64(most), width, height, cellsLabel)
	x := func(turn int) float64 { return chartLeft + width*float64(turn)/float64(max(turns, 1)) }
	for turn := 0; turn <= turns; turn += int(roundStep(max(float64(turns)/10, 1))) {
		c.text(x(turn), chartTop+height+12, "middle", chartInk, fmt.Sprint(turn))
	}
	c.text(chartLeft+width/2, chartTop+height+30, "middle", chartInk, "turn")
	for coalition := range coalitions {
		for i, points := range [][]point{territory[coalition], searched[coalition]} {
			fmt.Fprintf(w, `<polyline fill="none" stroke="%s" stroke-width="2" stroke-dasharray="%s" points="`, shade(coalition, 1),
				[...]string{"none", "2 3"}[i])
			for _, p := range points {
				fmt.Fprintf(w, "%.1f,%.1f ", x(p.turn), y(float64(p.cells)))
			}
			fmt.Fprint(w, `"/>`)
		}
		keyX, keyY := chartLeft+width*float64(coalition%keyColumns)/keyColumns, keyTop+chartKeyRow*float64(coalition/keyColumns)+8
		c.box(keyX, keyY-5, 10, 10, shade(coalition, 1), "")
		c.text(keyX+15, keyY, "start", chartInk, fmt.Sprint("coalition ", coalition))
	}
	fmt.Fprintf(w, `<svg x="%g" y="%g" width="%g" height="%g" viewBox="0 0 %d 1" preserveAspectRatio="none" overflow="visible">`+
		`<path id="cursor" d="M0 0v1" stroke="%s" vector-effect="non-scaling-stroke"/></svg>`, chartLeft, chartTop, width, height,
		max(turns, 1), chartInk)
	c.end()
}
