package report

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/tron/tron/internal/draw"
	"github.com/tron/tron/internal/printable"
)

// This file words the answers to the user's own questions: groups and comparisons.

// labels returns the fields of a group that do not pool, with their names for people.
// The rates that it stands among decide what the players are called.
func (g Group) labels(among []GroupRate) (names, values []string) {
	allNames := []string{"size", "against", soloAxis(among), coalitionAxis(among), "first", "distance"}
	cells := g.cells()
	cells[2] = cmp.Or(g.SoloBot, cells[2])
	cells[3] = cmp.Or(g.CoalitionBot, cells[3])
	for i, cell := range append(cells, g.First, strings.TrimPrefix(strconv.Itoa(g.Distance), "0")) {
		if cell != "" {
			names = append(names, allNames[i])
			values = append(values, cell)
		}
	}
	return names, values
}

// groupsChart has the last field of the groups along its axis, and a curve for each value of the others.
func groupsChart(groups []GroupRate) draw.CurveChart {
	names, _ := groups[0].labels(groups)
	last := len(names) - 1
	x, place := fieldAxis(names[last], groups, func(r GroupRate) label {
		_, values := r.labels(nil)
		number, _ := strconv.Atoi(values[last])
		return label{number, values[last]}
	})
	k := rateChart("By "+strings.Join(names, ", "), x)
	curves := map[string]int{}
	for _, r := range groups {
		_, values := r.labels(nil)
		name := strings.Join(values[:last], ", ")
		if _, begun := curves[name]; !begun {
			curves[name] = len(k.Curves)
			k.Curves = append(k.Curves, draw.Curve{Name: name})
		}
		curve := &k.Curves[curves[name]]
		curve.Points = append(curve.Points, r.point(place(r)))
	}
	return k
}

func (c comparison) table() table {
	t := table{Title: "Beside " + c.Path + ", from the same starts"}
	t.Remark = "The solo player's wins here and there, the games that it gained and lost here, and the difference in percentage points."
	if c.Valuation != nil {
		t.Remark += fmt.Sprintf("\nThe searches there had the %v value.", c.Valuation)
	}
	other := "there"
	if c.Census != nil {
		t.Title = "Beside perfect play, from the same starts"
		t.Remark = fmt.Sprintf("From %s. %s\nGained games were lost with perfect play, and lost ones were won.", c.Path, c.Census.verdict())
		other = "perfect play"
	}
	var among []GroupRate
	for _, d := range c.Groups {
		among = append(among, GroupRate{Group: d.Group})
	}
	names, _ := c.Groups[0].labels(among)
	t.Header = append(names, "pairs", "solo wins", other, "gained", "lost", "difference", "95% interval")
	for _, d := range c.Groups {
		_, values := d.labels(nil)
		t.Rows = append(t.Rows, append(values, d.figures()...))
	}
	if len(c.Groups) > 1 {
		t.Rows = append(t.Rows, append(slices.Repeat([]string{"all"}, len(names)), c.Total.figures()...))
	}
	return t
}

func (d difference) figures() []string {
	share := func(wins uint64) string { return percent(float64(wins) / float64(d.Pairs)) }
	counts := []string{fmt.Sprint(d.Pairs), share(d.Wins), share(d.OtherWins), fmt.Sprint(d.Gained), fmt.Sprint(d.Lost)}
	return append(counts, d.points(), d.interval())
}

// answerTables returns the groups, if any were asked for, and the comparisons.
func (s *Summary) answerTables() (tables []table) {
	if len(s.Groups) > 0 {
		tables = append(tables, rateTable("By group", s.Groups))
	}
	if len(s.Groups) > 0 && s.Groups[0].Distance > 0 {
		tables[0].Remark = "The distance is from the solo player's start to the nearest other, in steps."
	}
	for _, c := range s.Comparisons {
		tables = append(tables, c.table())
	}
	return tables
}

func (t csvTable) addAnswers(s *Summary) {
	t.addRates("groups", s.Groups)
	for _, c := range s.Comparisons {
		name := "against"
		if c.Census != nil {
			name = "against_census"
		}
		t.add(name+"_total", Group{}, c.record(c.Total))
		for _, d := range c.Groups {
			t.add(name, d.Group, c.record(d))
		}
	}
}

func (c comparison) record(d difference) record {
	r := record{"pairs": d.Pairs, "wins": d.Wins, "gained": d.Gained, "lost": d.Lost, "text": printable.Cell(c.Path)}
	return r.withChange(d.change)
}
