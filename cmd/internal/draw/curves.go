package draw

import (
	"fmt"
	"io"
	"math"

	"github.com/tron/tron/cmd/internal/report"
)

// A curveChart shows rates with their intervals, as lines over one axis.
type curveChart struct {
	title  string
	x      chartAxis
	curves []curve
}

type curve struct {
	name   string // empty for a single curve, which needs no key
	points []curvePoint
}

type curvePoint struct {
	x int // a place on the axis
	report.Rate
}

// curveMarks tell curves apart where colours do not: a square, a diamond, and
// triangles that point up and down.
var curveMarks = [...]string{"m-3.5 -3.5h7v7h-7z", "m0 -5l5 5l-5 5l-5 -5z", "m0 -5l5 9h-10z", "m0 5l5 -9h-10z"}

func (k curveChart) draw(w io.Writer) {
	const width, height, keyColumns = 250.0, 190.0, 2
	curves, most := k.shown(), 0.0
	if len(curves) < len(k.curves) {
		k.title += fmt.Sprintf(" (%d of %d curves)", len(curves), len(k.curves))
	}
	for _, line := range curves {
		for _, p := range line.points {
			most = max(most, p.High)
		}
	}
	keyTop := chartTop + height + chartBottom
	c := beginChart(w, k.title, chartLeft+width+chartRight, keyTop+chartKeyRow*math.Ceil(float64(len(curves))/keyColumns))
	y, pitch := c.yScale("solo wins", most, width, height, percentLabel), width/float64(len(k.x.labels))
	c.xAxis(k.x, width, chartTop+height)
	for i, line := range curves {
		// Curves stand a little apart, so that their intervals do not hide each other.
		shift := (float64(i) - float64(len(curves)-1)/2) * min(4, pitch/2/float64(len(curves)))
		c.curve(i, line, func(place int) float64 { return chartLeft + (float64(place)+0.5)*pitch + shift }, y)
		if line.name != "" {
			keyX, keyY := chartLeft+width*float64(i%keyColumns)/keyColumns, keyTop+chartKeyRow*float64(i/keyColumns)+8
			c.mark(i, keyX+5, keyY, line.name)
			c.text(keyX+15, keyY, "start", chartInk, line.name)
		}
	}
	c.end()
}

// shown returns as many curves as there are colours, evenly picked.
func (k curveChart) shown() []curve {
	if len(k.curves) <= len(palette) {
		return k.curves
	}
	curves := make([]curve, len(palette))
	for i := range curves {
		curves[i] = k.curves[i*(len(k.curves)-1)/(len(curves)-1)]
	}
	return curves
}

func (c chart) curve(number int, line curve, x func(int) float64, y func(float64) float64) {
	colour := shade(number, 1)
	for i, p := range line.points {
		if i > 0 {
			before := line.points[i-1]
			c.line(x(before.x), y(before.Rate.Rate), x(p.x), y(p.Rate.Rate), colour, 2)
		}
		c.line(x(p.x), y(p.Low), x(p.x), y(p.High), colour, 1.5)
	}
	for _, p := range line.points {
		c.mark(number, x(p.x), y(p.Rate.Rate), p.Rate.String())
	}
}

func (c chart) mark(number int, x, y float64, tip string) {
	fmt.Fprintf(c.w, `<path d="M%.1f %.1f%s" fill="%s" stroke="%s" stroke-width="0.5"><title>%s</title></path>`,
		x, y, curveMarks[number%len(curveMarks)], shade(number, 1), chartInk, escape(tip))
}
