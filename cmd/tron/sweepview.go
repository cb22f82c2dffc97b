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

type outcomeJSON struct {
	Size           string  `json:"size"`
	CoalitionSize  int     `json:"coalition_size"`
	SoloDepth      int     `json:"solo_depth"`
	CoalitionDepth int     `json:"coalition_depth"`
	Games          uint64  `json:"games"`
	Wins           uint64  `json:"wins"`
	Rate           float64 `json:"rate"`
	Low            float64 `json:"low"`
	High           float64 `json:"high"`
}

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
	list, total := []outcomeJSON{}, uint64(0)
	var distinct, faults uint64
	for _, o := range outcomes {
		if o.Games == 0 {
			continue
		}
		j := outcomeJSON{Size: "random", CoalitionSize: o.CoalitionSize, SoloDepth: o.SoloDepth, CoalitionDepth: o.CoalitionDepth,
			Games: o.Games, Wins: o.Wins, Rate: float64(o.Wins) / float64(o.Games)}
		evidence := s.Distinct(o)
		distinct += evidence
		faults += o.Faults
		j.Low, j.High = stats.Wilson(float64(o.Wins)*float64(evidence)/float64(o.Games), float64(evidence))
		if o.Width > 0 {
			j.Size = bitboard.Setup{Width: o.Width, Height: o.Height}.Size()
		}
		list, total = append(list, j), total+o.Games
		text.Add(j.Size, j.CoalitionSize, cmp.Or(bots[0], fmt.Sprint(j.SoloDepth)), cmp.Or(bots[1], fmt.Sprint(j.CoalitionDepth)), j.Games,
			fmt.Sprintf("%5.1f%%", 100*j.Rate), fmt.Sprintf("%.1f to %.1f", 100*j.Low, 100*j.High))
		rows.Add(j.Size, j.CoalitionSize, j.SoloDepth, j.CoalitionDepth, j.Games, j.Wins, fmt.Sprintf("%.6f", j.Rate),
			fmt.Sprintf("%.6f", j.Low), fmt.Sprintf("%.6f", j.High))
	}
	view := map[string]any{"seed": s.Seed, "games": total, "combinations": list}
	if bots != [2]string{} {
		view["solo_bot"], view["coalition_bot"], view["faults"] = bots[0], bots[1], faults
	}
	return &cli.Report{
		Text: func(w io.Writer) {
			text.Text(w)
			fmt.Fprintf(w, "\n%d games with seed %d.\n", total, s.Seed)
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
