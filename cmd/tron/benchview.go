package main

import (
	"fmt"
	"io"
	"slices"

	"github.com/tron/tron/bench"
	"github.com/tron/tron/cmd/internal/cli"
)

// benchView is a benchmark run as it is printed.
type benchView struct {
	Machine    map[string]string `json:"machine"`
	Signature  uint64            `json:"signature"`
	Benchmarks []benchRow        `json:"benchmarks"`
}

type benchRow struct {
	Name           string    `json:"name"`
	Seconds        float64   `json:"seconds"`
	Samples        []float64 `json:"samples"`
	Depth          int       `json:"depth,omitzero"`
	Nodes          uint64    `json:"nodes,omitzero"`
	NodesPerSecond float64   `json:"nodes_per_second,omitzero"`
	Branching      float64   `json:"branching,omitzero"`
	TableHits      float64   `json:"table_hits,omitzero"`
	Speedup        float64   `json:"speedup,omitzero"`
	ReferenceDepth int       `json:"reference_depth,omitzero"`
	Luck           float64   `json:"luck,omitzero"`
	OldSeconds     float64   `json:"old_seconds,omitzero"`
	P              float64   `json:"p,omitzero"`
	Verdict        string    `json:"verdict,omitzero"`
	shared         float64   // the seconds on the mirror images that the old run has too
}

func newBenchView(r *bench.Report, changes []bench.Change) benchView {
	v := benchView{Machine: map[string]string{}, Signature: r.Signature}
	for _, fact := range r.Facts {
		v.Machine[fact.Name] = fact.Value
	}
	byName := map[string]bench.Change{}
	for _, c := range changes {
		byName[c.Name] = c
	}
	for _, m := range r.ByPosition() {
		c := byName[m.Name]
		v.Benchmarks = append(v.Benchmarks, benchRow{m.Name, m.Median(), m.Seconds, m.Depth, m.Nodes, float64(m.Nodes) / m.Median(),
			m.Branching, m.TableHits, m.Speedup, m.ReferenceDepth, m.Luck, c.Old, c.P, c.Verdict, c.New})
	}
	return v
}

func (v benchView) text(w io.Writer) {
	table := cli.NewTable("name", "time", "depth", "nodes", "nodes/s", "branching", "table hits", "against the reference")
	if slices.ContainsFunc(v.Benchmarks, func(b benchRow) bool { return b.Luck > 0 }) {
		table.Header = append(table.Header, "dearest image over cheapest")
	}
	for _, b := range v.Benchmarks {
		if b.Depth == 0 {
			table.Add(b.Name, cli.Seconds(b.Seconds), "", blank(b.Nodes))
			continue
		}
		table.Add(b.Name, cli.Seconds(b.Seconds), b.Depth, b.Nodes, cli.Figure(b.NodesPerSecond), fmt.Sprintf("%.2f", b.Branching),
			fmt.Sprintf("%.0f%%", 100*b.TableHits), fmt.Sprintf("%.0fx at depth %d", b.Speedup, b.ReferenceDepth),
			only(b.Luck > 0, cli.Figure(b.Luck)))
	}
	fmt.Fprintln(w)
	table.Text(w)
	fmt.Fprintf(w, "\nThe signature is %d nodes on one thread.\n", v.Signature)
}

func (v benchView) comparison(w io.Writer, oldSignature uint64) {
	fmt.Fprintf(w, "In the old run it was %d.\n\n", oldSignature)
	table := cli.NewTable("name", "old", "new", "change", "p", "verdict")
	for _, b := range v.Benchmarks {
		if b.Verdict != "" {
			table.Add(b.Name, cli.Seconds(b.OldSeconds), cli.Seconds(b.shared), fmt.Sprintf("%+.1f%%", 100*(b.shared/b.OldSeconds-1)),
				fmt.Sprintf("%.3f", b.P), b.Verdict)
		}
	}
	table.Text(w)
}

func (v benchView) csv(w io.Writer) {
	table := cli.NewTable("name", "seconds", "depth", "nodes", "nodes_per_second", "branching", "table_hits", "speedup", "reference_depth", "old_seconds", "p", "verdict")
	for _, b := range v.Benchmarks {
		table.Add(b.Name, b.Seconds, blank(b.Depth), blank(b.Nodes), blank(b.NodesPerSecond), blank(b.Branching), blank(b.TableHits),
			blank(b.Speedup), blank(b.ReferenceDepth), blank(b.OldSeconds), blank(b.P), b.Verdict)
	}
	table.CSV(w)
}

// blank leaves a cell empty for a figure that does not apply.
func blank[T comparable](v T) any {
	if v == *new(T) {
		return ""
	}
	return v
}

// only returns a text if it applies, and else nothing.
func only(applies bool, text string) string {
	if applies {
		return text
	}
	return ""
}
