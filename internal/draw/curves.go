package draw

import (
	"fmt"
	"io"
	"math"
)

// A CurveChart shows rates with their intervals, as lines over one axis.
type CurveChart struct {
	Title  string
	X      Axis
	YName  string
	Curves []Curve
}

// A Curve is one line of a chart.
type Curve struct {
	Name   string // empty for a single curve, which needs no key
	Points []CurvePoint
}

// A CurvePoint is a rate and its interval. It shows its Tip under the pointer.
type CurvePoint struct {
	X               int // a place on the axis
	Rate, Low, High float64
	Tip             string
}

// curveMarks tell curves apart where colours do not: a square, a diamond, and
// triangles that point up and down.
var curveMarks = [...]string{"m-3.5 -3.5h7v7h-7z", "m0 -5l5 5l-5 5l-5 -5z", "m0 -5l5 9h-10z", "m0 5l5 -9h-10z"}

// Draw writes the chart as a figure of a page.
func (k CurveChart) Draw(w io.Writer) {
	const width, height, keyColumns = 250.0, 190.0, 2
	curves, most := k.shown(), 0.0
	if len(curves) < len(k.Curves) {
		k.Title += fmt.Sprintf(" (%d of %d curves)", len(curves), len(k.Curves))
	}
	for _, line := range curves {
		for _, p := range line.Points {
			most = max(most, p.High)
		}
	}
	keyTop := chartTop + height + chartBottom
	c := beginChart(w, k.Title, chartLeft+width+chartRight, keyTop+chartKeyRow*math.Ceil(float64(len(curves))/keyColumns))
	y, pitch := c.yScale(k.YName, most, width, height, percentLabel), width/float64(len(k.X.Labels))
	c.xAxis(k.X, width, chartTop+height)
	for i, line := range curves {
		// Curves stand a little apart, so that their intervals do not hide each other.
		shift := (float64(i) - float64(len(curves)-1)/2) * min(4, pitch/2/float64(len(curves)))
		c.curve(i, line, func(place int) float64 { return chartLeft + (float64(place)+0.5)*pitch + shift }, y)
		if line.Name != "" {
			keyX, keyY := chartLeft+width*float64(i%keyColumns)/keyColumns, keyTop+chartKeyRow*float64(i/keyColumns)+8
			c.mark(i, keyX+5, keyY, line.Name)
			c.text(keyX+15, keyY, "start", chartInk, line.Name)
		}
	}
	c.end()
}

// shown returns as many curves as there are colours, evenly picked.
func (k CurveChart) shown() []Curve {
	if len(k.Curves) <= len(palette) {
		return k.Curves
	}
	curves := make([]Curve, len(palette))
	for i := range curves {
		curves[i] = k.Curves[i*(len(k.Curves)-1)/(len(curves)-1)]
	}
	return curves
}

func (c chart) curve(number int, line Curve, x func(int) float64, y func(float64) float64) {
	colour := shade(number, 1)
	for i, p := range line.Points {
		if i > 0 {
			before := line.Points[i-1]
			c.line(x(before.X), y(before.Rate), x(p.X), y(p.Rate), colour, 2)
		}
		c.line(x(p.X), y(p.Low), x(p.X), y(p.High), colour, 1.5)
	}
	for _, p := range line.Points {
		c.mark(number, x(p.X), y(p.Rate), p.Tip)
	}
}

func (c chart) mark(number int, x, y float64, tip string) {
	fmt.Fprintf(c.w, `<path d="M%.1f %.1f%s" fill="%s" stroke="%s" stroke-width="0.5"><title>%s</title></path>`,
		x, y, curveMarks[number%len(curveMarks)], shade(number, 1), chartInk, escape(tip))
}
