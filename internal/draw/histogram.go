package draw

import (
	"fmt"
	"io"
	"strconv"
)

// A Length counts the games of one length, and the solo player's wins in them.
type Length struct {
	Strokes int    `json:"strokes"`
	Games   uint64 `json:"games"`
	Wins    uint64 `json:"wins"`
}

// lengthBins gathers lengths, which are in order, into bins of a round width.
func lengthBins(lengths []Length) (bins []Length, width int) {
	const mostBins = 80
	shortest, longest := lengths[0].Strokes, lengths[len(lengths)-1].Strokes
	width = int(roundStep(max(float64(longest-shortest+1)/mostBins, 1)))
	for i := shortest / width; i <= longest/width; i++ {
		bins = append(bins, Length{Strokes: i * width})
	}
	for _, l := range lengths {
		bin := &bins[l.Strokes/width-shortest/width]
		bin.Games, bin.Wins = bin.Games+l.Games, bin.Wins+l.Wins
	}
	return bins, width
}

// Lengths draws how the lengths of so many games are spread, by who won.
func Lengths(w io.Writer, lengths []Length, games uint64) {
	const width, height = 900.0, 200.0
	bins, binWidth := lengthBins(lengths)
	share := func(n uint64) float64 { return float64(n) / float64(games) }
	axis, most := Axis{Name: "strokes"}, 0.0
	for _, bin := range bins {
		axis.Labels, most = append(axis.Labels, strconv.Itoa(bin.Strokes)), max(most, share(bin.Games))
	}
	if binWidth > 1 {
		axis.Name = fmt.Sprintf("strokes, in steps of %d", binWidth)
	}
	keyTop := chartTop + height + chartBottom
	c := beginChart(w, "Games by length and winner", chartLeft+width+chartRight, keyTop+chartKeyRow)
	y, pitch := c.yScale("share of the games", most, width, height, percentLabel), width/float64(len(bins))
	c.xAxis(axis, width, chartTop+height)
	for i, bin := range bins {
		tip := fmt.Sprintf("from %d strokes: %s, %d won by the solo player", bin.Strokes, Counted(bin.Games, "game"), bin.Wins)
		bar := min(pitch*0.9, 60)
		x, wins, all := chartLeft+pitch*(float64(i)+0.5)-bar/2, y(share(bin.Wins)), y(share(bin.Games))
		c.box(x, wins, bar, y(0)-wins, shade(0, 1), tip)
		c.box(x, all, bar, wins-all, shade(1, 1), tip)
	}
	for coalition, name := range []string{"the solo player won (below)", "the coalition won (above)"} {
		x := chartLeft + 220*float64(coalition)
		c.box(x, keyTop+3, 10, 10, shade(coalition, 1), "")
		c.text(x+15, keyTop+8, "start", chartInk, name)
	}
	c.end()
}
