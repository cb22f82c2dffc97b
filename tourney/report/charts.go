package report

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"

	"github.com/tron/tron/internal/draw"
)

// A groupField picks a label from the group of a rate, with a number to sort it by.
type groupField func(GroupRate) label

type label struct {
	value int // 0 for a bot
	text  string
}

func coalitionSizeOf(r GroupRate) label  { return label{r.CoalitionSize, strconv.Itoa(r.CoalitionSize)} }
func soloDepthOf(r GroupRate) label      { return label{r.SoloDepth, r.soloPlayer()} }
func coalitionDepthOf(r GroupRate) label { return label{r.CoalitionDepth, r.coalitionPlayer()} }

// splitRates returns the rates for each value of a field, from the lowest up.
func splitRates(rates []GroupRate, field groupField) (parts [][]GroupRate) {
	byLabel := map[label][]GroupRate{}
	for _, r := range rates {
		byLabel[field(r)] = append(byLabel[field(r)], r)
	}
	inOrder := func(a, b label) int { return cmp.Or(cmp.Compare(a.value, b.value), cmp.Compare(a.text, b.text)) }
	for _, l := range slices.SortedFunc(maps.Keys(byLabel), inOrder) {
		parts = append(parts, byLabel[l])
	}
	return parts
}

// fieldAxis returns an axis of the values that a field takes, and the place of a rate on it.
func fieldAxis(name string, rates []GroupRate, field groupField) (draw.Axis, func(GroupRate) int) {
	axis := draw.Axis{Name: name}
	places := map[label]int{}
	for i, part := range splitRates(rates, field) {
		axis.Labels = append(axis.Labels, field(part[0]).text)
		places[field(part[0])] = i
	}
	return axis, func(r GroupRate) int { return places[field(r)] }
}

func rateChart(title string, x draw.Axis, curves ...draw.Curve) draw.CurveChart {
	return draw.CurveChart{Title: title, X: x, YName: "solo wins", Curves: curves}
}

func (r Rate) point(x int) draw.CurvePoint {
	return draw.CurvePoint{X: x, Rate: r.Rate, Low: r.Low, High: r.High, Tip: r.String()}
}

func rateCurve(name string, rates []GroupRate, place func(GroupRate) int) draw.Curve {
	c := draw.Curve{Name: name}
	for _, r := range rates {
		c.Points = append(c.Points, r.point(place(r)))
	}
	return c
}

func against(r GroupRate) string { return "against " + draw.Counted(uint64(r.CoalitionSize), "player") }

func depthMap(rates []GroupRate) draw.HeatMap {
	x, column := fieldAxis(soloAxis(rates), rates, soloDepthOf)
	y, row := fieldAxis(coalitionAxis(rates), rates, coalitionDepthOf)
	m := draw.HeatMap{Title: "One " + against(rates[0]), X: x, Y: y, Most: 1}
	for _, r := range rates {
		tip := fmt.Sprintf("%s against %s: %v", cmp.Or(r.SoloBot, "depth "+r.soloPlayer()), r.coalitionPlayer(), r.Rate)
		m.Cells = append(m.Cells, draw.HeatCell{X: column(r), Y: row(r), Wins: r.Wins, All: r.Games, Tip: tip})
	}
	return m
}

func depthCurves(rates []GroupRate) draw.CurveChart {
	x, place := fieldAxis(soloAxis(rates), rates, soloDepthOf)
	k := rateChart("One "+against(rates[0]), x)
	for _, part := range splitRates(rates, coalitionDepthOf) {
		k.Curves = append(k.Curves, rateCurve(cmp.Or(part[0].CoalitionBot, "their depth "+part[0].coalitionPlayer()), part, place))
	}
	return k
}

func coalitionCurve(s *Summary) draw.CurveChart {
	x, place := fieldAxis("players in the coalition", s.ByCoalitionSize, coalitionSizeOf)
	return rateChart("By coalition size", x, rateCurve("", s.ByCoalitionSize, place))
}

func firstMoveCurves(s *Summary) draw.CurveChart {
	x := draw.Axis{Name: "players in the coalition"}
	curves := []draw.Curve{{Name: "solo player"}, {Name: "coalition"}}
	for place, m := range s.FirstMove {
		x.Labels = append(x.Labels, strconv.Itoa(m.CoalitionSize))
		for i, rate := range []Rate{m.SoloFirst, m.CoalitionFirst} {
			if rate.Games > 0 {
				curves[i].Points = append(curves[i].Points, rate.point(place))
			}
		}
	}
	return rateChart("By who moves first", x, curves...)
}

func sizeCurves(s *Summary) draw.CurveChart {
	k := rateChart("By grid size", draw.Axis{Name: "grid size"})
	for _, r := range s.BySize {
		k.X.Labels = append(k.X.Labels, r.Size)
	}
	place := func(r GroupRate) int { return slices.Index(k.X.Labels, r.Size) }
	for _, part := range splitRates(s.ByCoalitionSizeAndSize, coalitionSizeOf) {
		k.Curves = append(k.Curves, rateCurve(against(part[0]), part, place))
	}
	return k
}

// busiestGrids keeps a page of many sizes small enough to open. The order stays.
func busiestGrids(grids []startGrid) []startGrid {
	const most = 12
	busiest := slices.SortedStableFunc(slices.Values(grids), func(a, b startGrid) int { return cmp.Compare(b.Games, a.Games) })
	busiest = busiest[:min(most, len(busiest))]
	slices.SortFunc(busiest, func(a, b startGrid) int { return cmp.Or(a.Width*a.Height-b.Width*b.Height, a.Width-b.Width) })
	return busiest
}

// gridMap returns an empty map of a grid.
func gridMap(title string, width, height int) draw.HeatMap {
	axis := func(name string, length int) draw.Axis {
		a := draw.Axis{Name: name}
		for i := range length {
			a.Labels = append(a.Labels, strconv.Itoa(i))
		}
		return a
	}
	return draw.HeatMap{Title: title, X: axis("x", width), Y: axis("y", height)}
}

func gridCell(x, y int, wins, all uint64, noun string) draw.HeatCell {
	return draw.HeatCell{X: x, Y: y, Wins: wins, All: all, Tip: fmt.Sprintf("%d,%d: %d of %s", x, y, wins, draw.Counted(all, noun))}
}

func startMap(g startGrid) draw.HeatMap {
	m := gridMap(fmt.Sprintf("%dx%d, %s", g.Width, g.Height, draw.Counted(g.Games, "game")), g.Width, g.Height)
	for _, c := range g.Cells {
		m.Cells = append(m.Cells, gridCell(c.X, c.Y, c.Wins, c.Games, "game"))
	}
	return m
}

func censusMap(c censusCounts) draw.HeatMap {
	m := gridMap("Percent won, by the cell of player 0", c.Width, c.Height)
	m.Walls = len(c.Cells) < c.Width*c.Height
	for _, cell := range c.Cells {
		m.Cells = append(m.Cells, gridCell(cell.X, cell.Y, cell.Wins, cell.Starts, "start"))
	}
	return m
}
