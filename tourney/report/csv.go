package report

import (
	"fmt"
	"io"
	"slices"

	"github.com/tron/tron/internal/printable"
	"github.com/tron/tron/internal/sheet"
)

var csvColumns = []string{"table", "size", "coalition_size", "solo_depth", "coalition_depth", "side",
	"games", "wins", "rate", "pairs", "gained", "lost", "difference", "low", "high", "members", "for", "starts", "total_starts", "text"}

// A record is a line of CSV by column. What it lacks is left empty.
type record map[string]any

func decimal(x float64) string { return fmt.Sprintf("%.6f", x) }

func (r record) withRate(rate Rate) record {
	r["games"], r["wins"], r["rate"], r["low"], r["high"] = rate.Games, rate.Wins, decimal(rate.Rate), decimal(rate.Low), decimal(rate.High)
	return r
}

func (r record) withChange(c change) record {
	r["difference"], r["low"], r["high"] = decimal(c.Difference), decimal(c.Low), decimal(c.High)
	return r
}

type csvTable struct {
	*sheet.Writer
	columns []string
}

func (t csvTable) add(table string, g Group, r record) {
	r["solo_bot"], r["coalition_bot"] = printable.Cell(g.SoloBot), printable.Cell(g.CoalitionBot)
	if g.First != "" {
		r["side"] = g.First
	}
	if g.Distance > 0 {
		r["distance"] = g.Distance
	}
	cells := []any{table}
	for _, cell := range g.cells() {
		cells = append(cells, cell)
	}
	for _, column := range t.columns[len(cells):] {
		cell, given := r[column]
		if !given {
			cell = ""
		}
		cells = append(cells, cell)
	}
	t.Add(cells...)
}

func (t csvTable) addRates(table string, rates []GroupRate) {
	for _, r := range rates {
		if r.Games > 0 {
			t.add(table, r.Group, record{}.withRate(r.Rate))
		}
	}
}

func (t csvTable) addFirstMove(m firstMove) {
	g := Group{CoalitionSize: m.CoalitionSize}
	for i, rate := range []Rate{m.SoloFirst, m.CoalitionFirst} {
		if rate.Games > 0 {
			t.add("first_move", g, record{"side": solo + side(i)}.withRate(rate))
		}
	}
	if m.Effect != nil {
		t.add("first_move_effect", g, record{}.withChange(*m.Effect))
	}
}

// WriteCSV writes all tables as one, whose first column says which a line is from.
func (s *Summary) WriteCSV(w io.Writer) {
	columns := csvColumns
	if slices.ContainsFunc(s.ByDepths, func(r GroupRate) bool { return r.SoloBot+r.CoalitionBot != "" }) {
		columns = slices.Concat(columns, []string{"solo_bot", "coalition_bot"})
	}
	if len(s.Groups) > 0 && s.Groups[0].Distance > 0 {
		columns = slices.Concat(columns, []string{"distance"})
	}
	if slices.ContainsFunc(s.Paired, func(p depthPair) bool { return p.To != p.from()+1 }) {
		columns = slices.Concat(columns, []string{"to"})
	}
	t := csvTable{sheet.NewWriter(columns...), columns}
	t.addRates("solo", []GroupRate{{Rate: s.Solo}})
	t.addRates("by_solo_depth", s.BySoloDepth)
	t.addRates("by_coalition_depth", s.ByCoalitionDepth)
	t.addRates("by_depths", s.ByDepths)
	t.addRates("by_coalition_size", s.ByCoalitionSize)
	t.addRates("by_size", s.BySize)
	t.addRates("by_coalition_size_and_depths", s.ByCoalitionSizeAndDepths)
	t.addRates("by_coalition_size_and_size", s.ByCoalitionSizeAndSize)
	t.addRates("combinations", s.Combinations)
	for _, m := range s.FirstMove {
		t.addFirstMove(m)
	}
	for _, p := range s.Paired {
		r := record{"side": p.Deeper, "to": p.To, "pairs": p.Pairs, "gained": p.Gained, "lost": p.Lost}
		t.add("paired", p.Group, r.withChange(p.change))
	}
	if s.Valuation != nil {
		t.add("valuation", Group{}, record{"text": s.Valuation.String()})
	}
	for _, c := range s.Conclusions {
		t.add("conclusion", c.Group, record{"text": c.Sentence})
	}
	t.addAnswers(s)
	for _, a := range s.Apart {
		t.add("apart", Group{}, record{"members": spaced(a.Members), "games": a.Games, "text": a.Reason})
	}
	for _, c := range s.Censuses {
		t.add("census", Group{Size: sizeName(c.Width, c.Height)},
			record{"members": spaced(c.Members), "for": c.For, "starts": c.Starts, "total_starts": c.Total, "wins": c.Wins,
				"text": printable.Cell(c.Path)})
	}
	for _, note := range s.Notes {
		t.add("note", Group{}, record{"text": printable.Cell(note)})
	}
	t.Writer.CSV(w)
}
