package main

import (
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/tron/tron/cmd/internal/cli"
	"github.com/tron/tron/tourney/rgb"
	"github.com/tron/tron/tourney/stats"
)

// A view is a tournament's result as it is printed.
type view struct {
	tournament rgb.Tournament
	*rgb.Result
	games bool
}

func (v view) report() cli.Report { return cli.Report{Text: v.text, JSON: v.json(), CSV: v.csv} }

func (v view) repeated() bool { return v.tournament.Repeat > 1 }

// text keeps to Tourney's layout, down to its trailing blanks.
func (v view) text(w io.Writer) {
	fmt.Fprintf(w, "\nTournament start\n\nPairing every program... (%d games)\n\n", len(v.Pairings))
	if v.games {
		line := "%20s  vs.  %-20s   %3.0f - %-3.0f\n\n"
		if v.repeated() {
			line = "%20s  vs.  %-20s   %6.2f - %-6.2f\n\n"
		}
		for _, p := range v.Pairings {
			fmt.Fprintf(w, line, p.Names[0], p.Names[1], p.Scores[0].Value(), p.Scores[1].Value())
		}
	}
	if v.repeated() {
		v.means(w)
	} else {
		fmt.Fprintf(w, "%.0f rounds!\n\n", v.Rounds.Value())
		fmt.Fprintf(w, "%-3s %-32s %-11s %s\n%s\n", "no.", "program_name", "avg_score", "rel_win_ratio", strings.Repeat("-", 62))
		for i, s := range v.Standings {
			ratio := fmt.Sprintf("(%.2f%%)", 100*s.WinRatio.Value())
			fmt.Fprintf(w, "%-3s %-32s %-11.2f %-8s\n", fmt.Sprintf("%d.", i+1), s.Name, s.Score.Value(), ratio)
		}
	}
	fmt.Fprint(w, "\nTournament end\n\n")
}

func (v view) means(w io.Writer) {
	fmt.Fprintf(w, "%d tournaments, of %.1f rounds on average. Means with 95%% intervals:\n\n", v.tournament.Repeat, v.Rounds.Value())
	table := cli.NewTable("no.", "program_name", "avg_score", "rel_win_ratio")
	for i, s := range v.Standings {
		table.Add(fmt.Sprintf("%d.", i+1), s.Name, fmt.Sprintf("%.2f ± %.2f", s.Score.Value(), s.Score.Margin()),
			fmt.Sprintf("%.2f%% ± %.2f", 100*s.WinRatio.Value(), 100*s.WinRatio.Margin()))
	}
	table.Text(w)
}

// margin is nil for one tournament, which says nothing of its spread.
func (v view) margin(m stats.Mean) *float64 {
	if !v.repeated() {
		return nil
	}
	return new(m.Margin())
}

func (v view) json() any {
	type standing struct {
		Rank           int      `json:"rank"`
		Name           string   `json:"name"`
		Score          float64  `json:"score"`
		ScoreMargin    *float64 `json:"score_margin"`
		WinRatio       float64  `json:"win_ratio"`
		WinRatioMargin *float64 `json:"win_ratio_margin"`
	}
	type game struct {
		Programs [2]string  `json:"programs"`
		Scores   [2]float64 `json:"scores"`
	}
	out := struct {
		Seed      uint64     `json:"seed"`
		Repeat    int        `json:"repeat"`
		Rounds    float64    `json:"rounds"`
		Standings []standing `json:"standings"`
		Games     []game     `json:"games,omitempty"`
	}{Seed: v.tournament.Seed, Repeat: v.tournament.Repeat, Rounds: v.Rounds.Value()}
	for i, s := range v.Standings {
		out.Standings = append(out.Standings,
			standing{i + 1, s.Name, s.Score.Value(), v.margin(s.Score), s.WinRatio.Value(), v.margin(s.WinRatio)})
	}
	for _, p := range v.Pairings {
		if v.games {
			out.Games = append(out.Games, game{p.Names, [2]float64{p.Scores[0].Value(), p.Scores[1].Value()}})
		}
	}
	return out
}

// csv writes the standings, or with --games the games in their place.
func (v view) csv(w io.Writer) {
	number := func(x *float64) string {
		if x == nil {
			return ""
		}
		return strconv.FormatFloat(*x, 'f', -1, 64)
	}
	mean := func(m stats.Mean) string { return number(new(m.Value())) }
	if v.games {
		table := cli.NewTable("a", "b", "score_a", "score_a_margin", "score_b", "score_b_margin")
		for _, p := range v.Pairings {
			table.Add(p.Names[0], p.Names[1], mean(p.Scores[0]), number(v.margin(p.Scores[0])), mean(p.Scores[1]), number(v.margin(p.Scores[1])))
		}
		table.CSV(w)
		return
	}
	table := cli.NewTable("rank", "name", "score", "score_margin", "win_ratio", "win_ratio_margin")
	for i, s := range v.Standings {
		table.Add(i+1, s.Name, mean(s.Score), number(v.margin(s.Score)), mean(s.WinRatio), number(v.margin(s.WinRatio)))
	}
	table.CSV(w)
}

func listReport() cli.Report {
	table := cli.NewTable("number", "name")
	var names []string
	for i, p := range rgb.Programs() {
		table.Add(i+1, p.Name)
		names = append(names, p.Name)
	}
	return cli.Report{Text: table.Text, CSV: table.CSV, JSON: map[string]any{"programs": names}}
}
