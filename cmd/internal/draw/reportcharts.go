package draw

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"

	"github.com/tron/tron/cmd/internal/report"
)

// A groupField picks a number from the group of a rate.
type groupField func(report.GroupRate) int

func coalitionSizeOf(r report.GroupRate) int  { return r.CoalitionSize }
func soloDepthOf(r report.GroupRate) int      { return r.SoloDepth }
func coalitionDepthOf(r report.GroupRate) int { return r.CoalitionDepth }

// splitRates returns the rates for each value of a field, from the lowest up.
func splitRates(rates []report.GroupRate, field groupField) (parts [][]report.GroupRate) {
	byValue := map[int][]report.GroupRate{}
	for _, r := range rates {
		byValue[field(r)] = append(byValue[field(r)], r)
	}
	for _, value := range slices.Sorted(maps.Keys(byValue)) {
		parts = append(parts, byValue[value])
	}
	return parts
}

// fieldAxis returns an axis of the values that a field takes, and the place of a rate on it.
func fieldAxis(name string, rates []report.GroupRate, field groupField) (chartAxis, groupField) {
	axis, places := chartAxis{name: name}, map[int]int{}
	for i, part := range splitRates(rates, field) {
		axis.labels, places[field(part[0])] = append(axis.labels, strconv.Itoa(field(part[0]))), i
	}
	return axis, func(r report.GroupRate) int { return places[field(r)] }
}

func rateCurve(name string, rates []report.GroupRate, place groupField) curve {
	c := curve{name: name}
	for _, r := range rates {
		c.points = append(c.points, curvePoint{place(r), r.Rate})
	}
	return c
}

func against(r report.GroupRate) string {
	return "against " + report.Counted(uint64(r.CoalitionSize), "player")
}

func depthMap(rates []report.GroupRate) heatMap {
	x, column := fieldAxis("solo depth", rates, soloDepthOf)
	y, row := fieldAxis("their depth", rates, coalitionDepthOf)
	m := heatMap{title: "One " + against(rates[0]), x: x, y: y, most: 1}
	for _, r := range rates {
		m.cells = append(m.cells, heatCell{column(r), row(r), r.Wins, r.Games, fmt.Sprintf("depth %d against %d: %v", r.SoloDepth, r.CoalitionDepth, r.Rate)})
	}
	return m
}

func depthCurves(rates []report.GroupRate) curveChart {
	x, place := fieldAxis("solo depth", rates, soloDepthOf)
	k := curveChart{title: "One " + against(rates[0]), x: x}
	for _, part := range splitRates(rates, coalitionDepthOf) {
		k.curves = append(k.curves, rateCurve(fmt.Sprint("their depth ", part[0].CoalitionDepth), part, place))
	}
	return k
}

func coalitionCurve(s *report.Summary) curveChart {
	x, place := fieldAxis("players in the coalition", s.ByCoalitionSize, coalitionSizeOf)
	return curveChart{"By coalition size", x, []curve{rateCurve("", s.ByCoalitionSize, place)}}
}

func firstMoveCurves(s *report.Summary) curveChart {
	k := curveChart{"By who moves first", chartAxis{name: "players in the coalition"}, []curve{{name: "solo player"}, {name: "coalition"}}}
	for place, m := range s.FirstMove {
		k.x.labels = append(k.x.labels, strconv.Itoa(m.CoalitionSize))
		for i, rate := range []report.Rate{m.SoloFirst, m.CoalitionFirst} {
			if rate.Games > 0 {
				k.curves[i].points = append(k.curves[i].points, curvePoint{place, rate})
			}
		}
	}
	return k
}

func sizeCurves(s *report.Summary) curveChart {
	k := curveChart{title: "By grid size", x: chartAxis{name: "grid size"}}
	for _, r := range s.BySize {
		k.x.labels = append(k.x.labels, r.Size)
	}
	place := func(r report.GroupRate) int { return slices.Index(k.x.labels, r.Size) }
	for _, part := range splitRates(s.ByCoalitionSizeAndSize, coalitionSizeOf) {
		k.curves = append(k.curves, rateCurve(against(part[0]), part, place))
	}
	return k
}

// busiestGrids keeps a page of many sizes small enough to open. The order stays.
func busiestGrids(grids []report.Grid) []report.Grid {
	const most = 12
	places := make([]int, len(grids))
	for i := range places {
		places[i] = i
	}
	slices.SortStableFunc(places, func(a, b int) int { return cmp.Compare(grids[b].Games, grids[a].Games) })
	var busiest []report.Grid
	for _, i := range slices.Sorted(slices.Values(places[:min(most, len(places))])) {
		busiest = append(busiest, grids[i])
	}
	return busiest
}

func coordinateAxis(name string, length int) chartAxis {
	axis := chartAxis{name: name}
	for i := range length {
		axis.labels = append(axis.labels, strconv.Itoa(i))
	}
	return axis
}

func startMap(g report.Grid) heatMap {
	m := heatMap{title: fmt.Sprintf("%dx%d, %s", g.Width, g.Height, report.Counted(g.Games, "game")), x: coordinateAxis("x", g.Width), y: coordinateAxis("y", g.Height)}
	for _, c := range g.Cells {
		m.cells = append(m.cells, heatCell{c.X, c.Y, c.Wins, c.Games, fmt.Sprintf("%d,%d: %d of %s", c.X, c.Y, c.Wins, report.Counted(c.Games, "game"))})
	}
	return m
}

func censusMap(c report.Census) heatMap {
	m := heatMap{title: "Percent won, by the cell of player 0", x: coordinateAxis("x", c.Width), y: coordinateAxis("y", c.Height), walls: len(c.Cells) < c.Width*c.Height}
	for _, cell := range c.Cells {
		m.cells = append(m.cells, heatCell{cell.X, cell.Y, cell.Wins, cell.Starts, fmt.Sprintf("%d,%d: %d of %s", cell.X, cell.Y, cell.Wins, report.Counted(cell.Starts, "start"))})
	}
	return m
}
