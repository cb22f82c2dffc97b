package main

import (
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/tron/tron/bench"
	"github.com/tron/tron/cmd/internal/cli"
	"github.com/tron/tron/internal/draw"
	"github.com/tron/tron/internal/printable"
)

type commitJSON struct {
	Commit  string `json:"commit"`
	Subject string `json:"subject"`
	ratioJSON
	Change string    `json:"change,omitzero"`
	Step   ratioJSON `json:"step,omitzero"`
}

func (p *pairedFlags) runHistory(cmd *cobra.Command, h bench.History) (cli.Report, error) {
	err := h.Repository.Open(cmd.Context())
	if err == nil {
		h.Commits, err = h.Repository.Range(cmd.Context(), p.history)
	}
	if err != nil {
		return cli.Report{}, cli.Usage("history", err)
	}
	points, skipped, err := h.Run(cmd.Context())
	if err != nil {
		return cli.Report{}, err
	}
	text := cli.NewTable("commit", "ratio", "99% interval", "change", "subject")
	rows := cli.NewTable("commit", "ratio", "low", "high", "change", "step", "subject")
	chart := draw.SpeedChart{Title: fmt.Sprintf("Speed beside %s, by %s", points[0].Short(), p.measure)}
	commits, left, summary := []commitJSON{}, []map[string]string{}, ""
	for _, c := range points {
		r := c.Ratio
		commits = append(commits, commitJSON{c.Hash, c.Subject, ratioOf(r), c.Change, ratioOf(c.Step)})
		text.Add(c.Short(), fmt.Sprintf("%.3f", r.Mean), r.Interval(), c.Change, c.Subject)
		rows.Add(c.Hash, r.Mean, blank(r.Low), blank(r.High), c.Change, blank(c.Step.Mean), printable.Cell(c.Subject))
		point := draw.SpeedPoint{Name: c.Short(), Tip: c.Subject, Ratio: r.Mean, Low: r.Low, High: r.High}
		step := fmt.Sprintf("%.3f (99%% interval: %s)", c.Step.Mean, c.Step.Interval())
		switch c.Change {
		case "faster", "slower":
			point.Step = c.Step.Mean
			summary += fmt.Sprintf("%s is %s than the commit before: %s.\n", c.Short(), c.Change, step)
		case "too noisy to tell":
			summary += fmt.Sprintf("%s is too noisy to tell from the commit before: %s. Give it more --time.\n", c.Short(), step)
		}
		chart.Points = append(chart.Points, point)
	}
	summary += only(summary == "", fmt.Sprintf("No commit is seen to change the speed by more than %.0f%%.\n", 100*h.Comparison.Tolerance))
	for _, c := range skipped {
		left = append(left, map[string]string{"commit": c.Hash, "subject": c.Subject, "reason": c.Reason.Error()})
		summary += printable.Text(fmt.Sprintf("%s is skipped: %v", c.Short(), c.Reason)) + "\n"
		if c.Failed {
			cli.FailAtEnd(cmd, fmt.Errorf("%s could not be measured: %w", c.Short(), c.Reason))
		}
	}
	if err := p.svg.Write(chart.Draw); err != nil {
		cli.FailAtEnd(cmd, err)
	}
	view := map[string]any{"commits": commits, "skipped": left, "measure": p.measure, "settings": bench.Flags(h.Options)}
	return cli.Report{JSON: view, CSV: rows.CSV, Text: func(w io.Writer) {
		text.Text(w)
		fmt.Fprintf(w, "\nA ratio is the first commit's %s over a commit's own: above 1 is faster.\n%s", p.measure, summary)
	}}, nil
}
