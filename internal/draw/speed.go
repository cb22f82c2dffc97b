package draw

import (
	"fmt"
	"io"
	"math"
)

// A SpeedChart shows the speed of each of some commits beside the first, on a logarithmic scale.
type SpeedChart struct {
	Title  string
	Points []SpeedPoint
}

// A SpeedPoint is one commit. Low and High are 0 if it has no interval. Step is its speed
// beside the point before, if that is a real change, and else 0.
type SpeedPoint struct {
	Name, Tip              string
	Ratio, Low, High, Step float64
}

// Draw writes the chart as an SVG file.
func (k SpeedChart) Draw(w io.Writer) {
	const height, titleRow = 260.0, 28.0
	const plain, faster, slower = 4, 2, 5 // in the palette
	width := min(max(60*float64(len(k.Points)), 400), 1200)
	fmt.Fprintf(w, `<svg xmlns="http://www.w3.org/2000/svg" role="img" aria-label="%s" width="%.0f" height="%.0f" `+
		`font-family="sans-serif" font-size="12"><rect width="100%%" height="100%%" fill="%s"/><g transform="translate(4 %g)">`,
		escape(k.Title), chartLeft+width+chartRight, titleRow+chartTop+height+chartBottom, chartPaper, titleRow)
	c, pitch := chart{w}, width/float64(len(k.Points))
	c.text(chartLeft, -10, "start", chartInk, k.Title)
	y := k.scale(c, width, height)
	x := func(i int) float64 { return chartLeft + (float64(i)+0.5)*pitch }
	axis := Axis{Name: "commit"}
	for i, p := range k.Points {
		axis.Labels = append(axis.Labels, p.Name)
		if i > 0 {
			c.line(x(i-1), y(k.Points[i-1].Ratio), x(i), y(p.Ratio), shade(plain, 0.5), 2)
		}
		if p.High > 0 {
			c.line(x(i), y(p.Low), x(i), y(p.High), shade(plain, 1), 1.5)
		}
	}
	for i, p := range k.Points {
		colour, label := plain, fmt.Sprintf("%s %+.0f%%", p.Name, 100*(p.Step-1))
		anchor := "middle"
		if x(i)+50 > chartLeft+width {
			anchor = "end"
		}
		if p.Step > 1 {
			colour = faster
			c.text(x(i), y(max(p.Ratio, p.High))-14, anchor, chartInk, label)
		} else if p.Step > 0 {
			colour = slower
			c.text(x(i), y(p.lowest())+14, anchor, chartInk, label)
		}
		c.mark(colour, x(i), y(p.Ratio), fmt.Sprintf("%s %s: %.3f", p.Name, p.Tip, p.Ratio))
	}
	c.xAxis(axis, width, chartTop+height)
	fmt.Fprint(w, "</g></svg>\n")
}

func (p SpeedPoint) lowest() float64 {
	if p.High == 0 {
		return p.Ratio
	}
	return p.Low
}

// scale rules the plot, and returns the function that places a ratio on it.
func (k SpeedChart) scale(c chart, width, height float64) func(float64) float64 {
	least, most := 0.95, 1.05
	for _, p := range k.Points {
		least, most = min(least, p.lowest()), max(most, p.Ratio, p.High)
	}
	room := math.Pow(most/least, 0.12) // for the labels of changes
	least, most = least/room, most*room
	place := func(ratio float64) float64 { return chartTop + height*math.Log(most/ratio)/math.Log(most/least) }
	rule := func(ratio float64) {
		c.line(chartLeft, place(ratio), chartLeft+width, place(ratio), chartRule, 1)
		c.text(chartLeft-6, place(ratio), "end", chartInk, fmt.Sprintf("%.4g", ratio))
	}
	if most/least > 5 {
		for ratio := roundStep(least); ratio <= most; ratio = roundStep(ratio * 1.5) {
			rule(ratio)
		}
	} else {
		step := roundStep((most - least) / 8)
		for n := math.Ceil(least / step); n*step <= most; n++ {
			rule(n * step)
		}
	}
	c.line(chartLeft, place(1), chartLeft+width, place(1), wallFill, 1)
	c.yName("speed: above 1 is faster", height)
	return place
}
