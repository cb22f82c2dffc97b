package draw

import (
	"fmt"
	"io"
	"math"
)

// A chart writes one SVG picture in a page. All its text is escaped here.
//
// No library draws these, because a page gives the figures behind each cell and mark in
// its SVG title, and neither gonum/plot nor go-analyze/charts writes one. They also add
// 1.2 and 0.5 ms to every start of the program.
type chart struct{ w io.Writer }

// Margins round the plot of a chart, in pixels.
const (
	chartLeft   = 58.0
	chartTop    = 12.0
	chartRight  = 16.0
	chartBottom = 42.0
	chartKeyRow = 20.0
)

func beginChart(w io.Writer, title string, width, height float64) chart {
	fmt.Fprintf(w, `<figure><figcaption>%s</figcaption><svg role="img" aria-label="%[1]s" width="%.0[2]f" height="%.0[3]f" `+
		`viewBox="0 0 %.0[2]f %.0[3]f">`,
		escape(title), width, height)
	return chart{w}
}

func (c chart) end() { fmt.Fprint(c.w, "</svg></figure>\n") }

// text writes a label. Anchor is start, middle or end, and y is its middle.
func (c chart) text(x, y float64, anchor, ink, text string) {
	fmt.Fprintf(c.w, `<text x="%.1f" y="%.1f" text-anchor="%s" fill="%s">%s</text>`, x, y+4, anchor, ink, escape(text))
}

// box draws a rectangle, which shows its tip, if any, under the pointer.
func (c chart) box(x, y, width, height float64, fill, tip string) {
	fmt.Fprintf(c.w, `<rect x="%.1f" y="%.1f" width="%.1f" height="%.1f" fill="%s">`, x, y, width, height, fill)
	if tip != "" {
		fmt.Fprintf(c.w, "<title>%s</title>", escape(tip))
	}
	fmt.Fprint(c.w, "</rect>")
}

func (c chart) line(x1, y1, x2, y2 float64, colour string, width float64) {
	fmt.Fprintf(c.w, `<path d="M%.1f %.1fL%.1f %.1f" stroke="%s" stroke-width="%g"/>`, x1, y1, x2, y2, colour, width)
}

// An Axis is a named row of evenly spaced labels.
type Axis struct {
	Name   string
	Labels []string
}

// stride returns how many labels to step over so that they do not touch, at a
// pitch in pixels.
func (a Axis) stride(pitch float64) int {
	longest := 1
	for _, label := range a.Labels {
		longest = max(longest, len(label))
	}
	return int(math.Ceil((7*float64(longest) + 6) / pitch))
}

// xAxis labels the middles of equal parts of a plot whose foot is at y.
func (c chart) xAxis(a Axis, width, y float64) {
	pitch := width / float64(len(a.Labels))
	for i, stride := 0, a.stride(pitch); i < len(a.Labels); i += stride {
		c.text(chartLeft+(float64(i)+0.5)*pitch, y+12, "middle", chartInk, a.Labels[i])
	}
	c.text(chartLeft+width/2, y+30, "middle", chartInk, a.Name)
}

func (c chart) yName(name string, height float64) {
	fmt.Fprint(c.w, `<g transform="rotate(-90)">`)
	c.text(-chartTop-height/2, 8, "middle", chartInk, name)
	fmt.Fprint(c.w, "</g>")
}

// yScale is yRange from 0.
func (c chart) yScale(name string, most, width, height float64, label func(float64) string) func(float64) float64 {
	return c.yRange(name, 0, most, width, height, label)
}

// yRange rules a plot between round numbers that hold least and most, and returns
// the function that places a number on it.
func (c chart) yRange(name string, least, most, width, height float64, label func(float64) string) func(float64) float64 {
	step := roundStep(max(most-least, 0.005) / 5)
	foot := math.Floor(least/step) * step
	steps := max(math.Ceil((most-foot)/step-1e-9), 1)
	place := func(n float64) float64 { return chartTop + height*(1-(n-foot)/(steps*step)) }
	for i := range int(steps) + 1 {
		n := foot + float64(i)*step
		c.line(chartLeft, place(n), chartLeft+width, place(n), chartRule, 1)
		c.text(chartLeft-6, place(n), "end", chartInk, label(n))
	}
	c.yName(name, height)
	return place
}

func cellsLabel(cells float64) string { return fmt.Sprint(cells) }

func percentLabel(share float64) string { return fmt.Sprintf("%.3g%%", 100*share) }

// roundStep returns the least of 1, 2 or 5 times a power of ten that reaches x.
func roundStep(x float64) float64 {
	power := math.Pow(10, math.Floor(math.Log10(x)))
	for _, factor := range []float64{1, 2, 5} {
		if factor*power >= x*(1-1e-9) {
			return factor * power
		}
	}
	return 10 * power
}
