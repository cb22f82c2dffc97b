package main

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/tron/tron/bitboard"
	"github.com/tron/tron/cmd/internal/cli"
	"github.com/tron/tron/internal/draw"
	"github.com/tron/tron/internal/printable"
	"github.com/tron/tron/search"
)

// A finding is what a search found, as JSON gives it.
type finding struct {
	Name       string            `json:"name,omitempty"`
	Best       string            `json:"best"`
	Value      int               `json:"value"`
	EndsIn     int               `json:"ends_in,omitempty"`
	Method     string            `json:"method,omitempty"`
	Depth      int               `json:"depth"`
	Nodes      uint64            `json:"nodes"`
	PV         string            `json:"pv"`
	Territory  []int             `json:"territory"`
	MoveValues map[string]int    `json:"move_values,omitzero"`
	ByDepth    []draw.Finding    `json:"by_depth,omitzero"`
	Valuation  *search.Valuation `json:"valuation,omitempty"` // nil for the strong bot
	For        int               `json:"for"`
	Seconds    float64           `json:"seconds"`
	Simulated  bool              `json:"simulated,omitempty"`
	Kernel     string            `json:"kernel"`
	Mover      int               `json:"mover"`
	Moves      string            `json:"moves"`
	setupJSON
	Threads []threadJSON `json:"threads,omitempty"`

	line     bitboard.Line
	finished []draw.Finding // each depth that the search reported
	earlier  []finding      // those of a range, but for the last
}

type threadJSON struct {
	Nodes       uint64  `json:"nodes"`
	Floods      uint64  `json:"floods"`
	TableProbes uint64  `json:"table_probes"`
	TableHits   uint64  `json:"table_hits"`
	TableCuts   uint64  `json:"table_cuts"`
	PlanTries   uint64  `json:"plan_tries"`
	PlanCuts    uint64  `json:"plan_cuts"`
	RoamTries   uint64  `json:"roam_tries"`
	RoamCuts    uint64  `json:"roam_cuts"`
	GhostTries  uint64  `json:"ghost_tries"`
	GhostCuts   uint64  `json:"ghost_cuts"`
	Splits      uint64  `json:"splits"`
	Steals      uint64  `json:"steals"`
	IdleSeconds float64 `json:"idle_seconds"`
}

func newFinding(p *bitboard.Position, q search.Query, r search.Result, seed *uint64) finding {
	f := finding{
		Best: r.Best.String(), Value: r.Value, Depth: r.Depth, PV: r.PV.String(), Territory: p.Territory(),
		Valuation: &q.Valuation, For: *cmp.Or(q.For, new(p.Coalition(p.Mover()))), EndsIn: draw.EndsIn(r.Value), line: r.PV,
		Nodes: r.Nodes, Seconds: r.Time.Seconds(),
		Mover: p.Mover(), Moves: p.Line().String(), setupJSON: newSetupJSON(p.Setup(), seed),
	}
	if r.MoveValues != nil {
		f.MoveValues = map[string]int{}
	}
	for m, value := range r.MoveValues {
		f.MoveValues[m.String()] = value
	}
	for _, t := range r.Threads {
		f.Threads = append(f.Threads, threadJSON{t.Nodes, t.Floods, t.TableProbes, t.TableHits, t.TableCuts,
			t.PlanTries, t.PlanCuts, t.RoamTries, t.RoamCuts, t.GhostTries, t.GhostCuts, t.Splits, t.Steals, t.Idle.Seconds()})
	}
	return f
}

// addDepths adds what the search reported of each depth. A search that is stopped before its range has none of that.
func (f *finding) addDepths(p *bitboard.Position, q search.Query, finished []search.Result) {
	if q.From > 0 {
		f.ByDepth = []draw.Finding{}
	}
	for _, r := range finished {
		found := draw.Finding{Depth: r.Depth, Best: r.Best.String(), Value: r.Value}
		if r.Depth >= min(q.From, f.Depth) {
			f.finished = append(f.finished, found)
		}
		if q.From == 0 || r.Depth < q.From {
			continue
		}
		f.ByDepth = append(f.ByDepth, found)
		if r.Depth < f.Depth {
			f.earlier = append(f.earlier, newFinding(p, q, r, nil))
		}
	}
}

// findingRows has a row for each finding, or for each depth of its range. For people, a decided value is in words.
func findingRows(all []finding, forPeople bool) *cli.Table {
	rows := cli.NewTable("best", "value", "depth", "nodes", "seconds", "pv", "territory", "move_values", "method", "ends_in", "name")
	for _, last := range all {
		for _, f := range append(last.earlier, last) {
			f.Name = last.Name
			cells := f.cells()
			if forPeople {
				cells[1] = worth(f.Value, f.EndsIn)
			}
			rows.Add(cells...)
		}
	}
	return rows
}

func (f finding) cells() []any {
	endsIn := ""
	if f.EndsIn != 0 {
		endsIn = fmt.Sprint(f.EndsIn)
	}
	seconds := fmt.Sprintf("%.6f", f.Seconds)
	moveValues := strings.Join(f.moveValues(strconv.Itoa), " ")
	return []any{f.Best, f.Value, f.Depth, f.Nodes, seconds, f.PV, list(f.Territory), moveValues, f.Method, endsIn, printable.Cell(f.Name)}
}

func (f finding) moveValues(worth func(int) string) (parts []string) {
	for m := bitboard.Up; m < bitboard.Out; m++ {
		if value, ok := f.MoveValues[m.String()]; ok {
			parts = append(parts, fmt.Sprintf("%v=%s", m, worth(value)))
		}
	}
	return parts
}

func (f finding) text(w io.Writer, stats bool) {
	value := fmt.Sprintf("%s at depth %d", worth(f.Value, f.EndsIn), f.Depth)
	switch f.Method {
	case "proof":
		value = "a proven win"
	case "fill":
		value = fmt.Sprintf("%d, alone with a path of %d steps", f.Value, f.Depth)
	}
	if f.For != f.Order[f.Mover] {
		value += fmt.Sprint(", for coalition ", f.For)
	}
	if len(f.ByDepth) > 0 {
		fmt.Fprintln(w)
		draw.DepthTable(f.ByDepth).Text(w)
	}
	fmt.Fprintf(w, "\nbest:      %s for player %d\nvalue:     %s\n", f.Best, f.Mover, value)
	if f.MoveValues != nil {
		moves, separator := f.moveValues(draw.Worth), " "
		if slices.ContainsFunc(moves, func(words string) bool { return strings.Contains(words, " ") }) {
			separator = ", "
		}
		fmt.Fprintf(w, "moves:     %s\n", strings.Join(moves, separator))
	}
	fmt.Fprintf(w, "pv:        %s\nterritory: %s\nnodes:     %d in %.3fs\n", f.PV, list(f.Territory), f.Nodes, f.Seconds)
	if !stats {
		return
	}
	table := cli.NewTable("thread", "nodes", "floods", "table probes", "hits", "cuts", "plans", "cuts", "splits", "steals", "idle")
	for i, t := range f.Threads {
		table.Add(i, t.Nodes, t.Floods, t.TableProbes, t.TableHits, t.TableCuts, t.PlanTries, t.PlanCuts,
			t.Splits, t.Steals, fmt.Sprintf("%.1f%%", 100*t.IdleSeconds/max(f.Seconds, 1e-9)))
	}
	fmt.Fprintln(w)
	table.Text(w)
}

// list writes a slice as the flags read it.
func list[T any](items []T) string { return strings.Trim(fmt.Sprint(items), "[]") }
