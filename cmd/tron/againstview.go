package main

import (
	"cmp"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/tron/tron/bench"
	"github.com/tron/tron/cmd/internal/cli"
)

type intervalJSON struct {
	Low  float64 `json:"low,omitzero"`
	High float64 `json:"high,omitzero"`
}

func intervalOf(r bench.Ratio) intervalJSON { return intervalJSON{r.Low, r.High} }

type ratioJSON struct {
	Ratio float64 `json:"ratio"`
	intervalJSON
}

func ratioOf(r bench.Ratio) ratioJSON { return ratioJSON{r.Mean, intervalOf(r)} }

type againstJSON struct {
	Geomean float64 `json:"geomean"`
	intervalJSON
	Verdict       string        `json:"verdict"`
	Measure       string        `json:"measure"`
	Rounds        int           `json:"rounds"`
	Settings      string        `json:"settings"`
	OtherSettings string        `json:"other_settings"`
	Benchmarks    []pairingJSON `json:"benchmarks"`
}

type pairingJSON struct {
	Name string `json:"name"`
	ratioJSON
	Seconds      float64 `json:"seconds,omitzero"`
	OtherSeconds float64 `json:"other_seconds,omitzero"`
	Work         float64 `json:"work,omitzero"`
	OtherWork    float64 `json:"other_work,omitzero"`
	Nodes        uint64  `json:"nodes"`
	OtherNodes   uint64  `json:"other_nodes"`
}

var verdicts = map[string]string{
	"time same":              "The two are level.",
	"time faster":            "This program is faster.",
	"time slower":            "This program is slower.",
	"time too noisy to tell": "Too noisy to tell: give it more --time, or a quieter machine.",
	"work same":              "The two do the same work, within the tolerance.",
	"work faster":            "This program does less work.",
	"work slower":            "This program does more work.",
}

const workIsBlind = "Work counts nodes and floods. It cannot see what one costs, as with a slower kernel, nor what threads gain."

func againstReport(o *bench.Outcome, measure, settings, otherSettings string) cli.Report {
	view := againstJSON{o.Geomean.Mean, intervalOf(o.Geomean), o.Verdict, measure, o.Rounds, settings, otherSettings, nil}
	unit, show := "seconds", cli.Seconds
	if measure == "work" {
		unit, show = "work", cli.Figure
	}
	text := cli.NewTable("name", "this", "other", "this nodes", "other nodes", "ratio", "99% interval")
	rows := cli.NewTable("name", "ratio", "low", "high", unit, "other_"+unit, "nodes", "other_nodes")
	for _, p := range o.Pairings {
		ours, theirs := p.Medians()
		r := p.Ratio
		row := pairingJSON{Name: p.Name, ratioJSON: ratioOf(r), Nodes: p.OurNodes, OtherNodes: p.TheirNodes}
		if measure == "work" {
			row.Work, row.OtherWork = ours, theirs
		} else {
			row.Seconds, row.OtherSeconds = ours, theirs
		}
		view.Benchmarks = append(view.Benchmarks, row)
		text.Add(p.Name, show(ours), show(theirs), p.OurNodes, p.TheirNodes, fmt.Sprintf("%.3f", r.Mean), r.Interval())
		rows.Add(p.Name, r.Mean, blank(r.Low), blank(r.High), ours, theirs, p.OurNodes, p.TheirNodes)
	}
	text.Add("geometric mean", "", "", "", "", fmt.Sprintf("%.3f", o.Geomean.Mean), o.Geomean.Interval())
	return cli.Report{JSON: view, CSV: rows.CSV, Text: func(w io.Writer) {
		text.Text(w)
		fmt.Fprintf(w, "\nThe answers agree up to round %d, with %s%s.\n", o.Rounds, settings, only(otherSettings != settings, ", beside "+otherSettings))
		fmt.Fprintf(w, "A ratio is the other's %s over this program's.\n", measure)
		fmt.Fprint(w, only(measure == "work", workIsBlind+"\n"))
		fmt.Fprintln(w, verdicts[measure+" "+o.Verdict])
	}}
}

type worthJSON struct {
	Name string `json:"name"`
	ratioJSON
	Capped bool `json:"capped"`
}

func runAblation(cmd *cobra.Command, a bench.Ablation, measure string) (cli.Report, error) {
	worths, err := a.Run(cmd.Context())
	text := cli.NewTable("technique", "ratio", "99% interval")
	rows := cli.NewTable("name", "ratio", "low", "high", "capped")
	list := []worthJSON{}
	for _, w := range worths {
		r := w.Geomean
		list = append(list, worthJSON{w.Technique, ratioOf(r), w.Capped})
		text.Add(w.Technique, fmt.Sprintf("%.3f%s", r.Mean, only(w.Capped, " or more")), cmp.Or(only(w.Capped, "unknown"), r.Interval()))
		rows.Add(w.Technique, r.Mean, blank(r.Low), blank(r.High), w.Capped)
	}
	view := map[string]any{"techniques": list, "measure": measure, "settings": bench.Flags(a.Options)}
	return cli.Report{JSON: view, CSV: rows.CSV, Text: func(w io.Writer) {
		text.Text(w)
		fmt.Fprintf(w, "\nA ratio is the %s without a technique over that with it, with %s.\n", measure, bench.Flags(a.Options))
		fmt.Fprint(w, only(a.Options.Threads == 1, "On one thread, split has nothing to do.\n"))
		fmt.Fprint(w, only(a.Comparison.Work, workIsBlind+"\n"))
	}}, err
}
