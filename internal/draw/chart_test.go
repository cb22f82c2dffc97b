package draw

import (
	"strings"
	"testing"
)

func TestChartTextIsEscaped(t *testing.T) {
	const name = `"><b>`
	var picture strings.Builder
	axis := Axis{name, []string{name}}
	HeatMap{Title: name, X: axis, Y: axis, Cells: []HeatCell{{Tip: name}}}.Draw(&picture)
	if strings.Contains(picture.String(), "<b>") || !strings.Contains(picture.String(), "&#34;&gt;&lt;b&gt;") {
		t.Errorf("the picture is %s", &picture)
	}
}

func TestLengthBins(t *testing.T) {
	bins, width := lengthBins([]Length{{Strokes: 11, Games: 1, Wins: 1}, {Strokes: 14, Games: 2}, {Strokes: 300, Games: 4, Wins: 3}})
	first, last := Length{Strokes: 10, Games: 3, Wins: 1}, Length{Strokes: 300, Games: 4, Wins: 3}
	if width != 5 || len(bins) != 59 || bins[0] != first || bins[58] != last {
		t.Errorf("bins of %d: %v", width, bins)
	}
}
