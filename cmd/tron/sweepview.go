package main

import (
	"cmp"
	"fmt"
	"io"
	"strings"

	"github.com/tron/tron/bitboard"
	"github.com/tron/tron/cmd/internal/cli"
	"github.com/tron/tron/tourney/stats"
	"github.com/tron/tron/tourney/sweep"
)

// sweepReport shows the solo player's win rate in each combination that has games, if there is a result.
func sweepReport(s sweep.Study, outcomes []sweep.Outcome) *cli.Report {
	if outcomes == nil {
		return nil
	}
	bots := s.Bots()
	players := [...]string{"solo depth", "their depth"}
	for side, name := range bots {
		if name != "" {
			players[side] = strings.Replace(players[side], "depth", "bot", 1)
		}
	}
	text := cli.NewTable("size", "against", players[0], players[1], "games", "solo wins", "95% interval")
	rows := cli.NewTable("size", "coalition_size", "solo_depth", "coalition_depth", "games", "wins", "rate", "low", "high")
	list := []map[string]any{}
	var total, distinct, faults uint64
	for _, o := range outcomes {
		if o.Games == 0 {
			continue
		}
		evidence, rate, size := s.Distinct(o), float64(o.Wins)/float64(o.Games), "random"
		low, high := stats.Wilson(float64(o.Wins)*float64(evidence)/float64(o.Games), float64(evidence))
		if o.Width > 0 {
			size = bitboard.Setup{Width: o.Width, Height: o.Height}.Size()
		}
		total, distinct, faults = total+o.Games, distinct+evidence, faults+o.Faults
		list = append(list, map[string]any{"size": size, "coalition_size": o.CoalitionSize, "solo_depth": o.SoloDepth,
			"coalition_depth": o.CoalitionDepth, "games": o.Games, "wins": o.Wins, "rate": rate, "low": low, "high": high})
		text.Add(size, o.CoalitionSize, cmp.Or(bots[0], fmt.Sprint(o.SoloDepth)), cmp.Or(bots[1], fmt.Sprint(o.CoalitionDepth)), o.Games,
			fmt.Sprintf("%5.1f%%", 100*rate), fmt.Sprintf("%.1f to %.1f", 100*low, 100*high))
		rows.Add(size, o.CoalitionSize, o.SoloDepth, o.CoalitionDepth, o.Games, o.Wins,
			fmt.Sprintf("%.6f", rate), fmt.Sprintf("%.6f", low), fmt.Sprintf("%.6f", high))
	}
	view := map[string]any{"seed": s.Seed, "games": total, "combinations": list}
	under := ""
	if bots[0] == "" || bots[1] == "" {
		view["valuation"], under = s.Valuation, fmt.Sprintf(", under the %v value", s.Valuation)
	}
	if bots != [2]string{} {
		view["solo_bot"], view["coalition_bot"], view["faults"] = bots[0], bots[1], faults
	}
	return &cli.Report{
		Text: func(w io.Writer) {
			text.Text(w)
			fmt.Fprintf(w, "\n%d games with seed %d%s.\n", total, s.Seed, under)
			if faults > 0 {
				fmt.Fprintf(w, "In %d of them a program was put out for a fault.\n", faults)
			}
			if distinct < total {
				fmt.Fprintf(w, "With fixed start cells at most %d of them are distinct, and the intervals go by those.\n", distinct)
			}
		},
		JSON: view,
		CSV:  rows.CSV,
	}
}
