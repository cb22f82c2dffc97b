package main

import (
	"fmt"
	"io"
	"strings"

	"github.com/tron/tron/cmd/internal/cli"
	"github.com/tron/tron/internal/draw"
	"github.com/tron/tron/internal/printable"
	"github.com/tron/tron/search"
	"github.com/tron/tron/tourney/game"
)

// outcome returns the record of a finished game, and its result in words.
func (m *meeting) outcome() (r game.Record, text string) {
	r.Set(m.position, m.depths)
	if r.Winner == game.NoWinner {
		return r, fmt.Sprintf("Drawn in %d strokes", r.Strokes)
	}
	return r, fmt.Sprintf("Coalition %d won in %d strokes", r.Winner, r.Strokes)
}

// ends says how a match's game ended for each bot, in lines.
func (m *meeting) ends() (lines []string) {
	for player, seat := range m.seats {
		lines = append(lines, strings.TrimSpace(fmt.Sprintf("player %d, %s: %s. %s", player, seat.Bot, seat.End, seat.Detail)))
		for line := range strings.Lines(seat.Stderr) {
			lines = append(lines, "  stderr: "+strings.TrimRight(line, "\r\n"))
		}
	}
	return lines
}

func (m *meeting) replay() draw.Replay {
	_, title := m.outcome()
	return draw.Replay{Title: title, Game: m.position, Names: m.names, Values: m.values, Notes: m.ends()}
}

func (m *meeting) report(seed *uint64, colour bool) cli.Report {
	r, outcome := m.outcome()
	winner := &r.Winner
	if r.Winner == game.NoWinner {
		winner = nil
	}
	return cli.Report{
		Text: func(w io.Writer) {
			draw.Terminal(w, m.position, colour)
			fmt.Fprintf(w, "\n%s.\nmoves:  %v\nresult: %s\n", outcome, r.Moves, r.Row())
			for _, line := range m.ends() {
				fmt.Fprintln(w, printable.Text(line))
			}
		},
		JSON: struct {
			Winner    *int              `json:"winner"`
			Strokes   int               `json:"strokes"`
			Moves     string            `json:"moves"`
			Depths    []int             `json:"depths"`
			Valuation *search.Valuation `json:"valuation,omitempty"`
			setupJSON
			Seats []game.Seat `json:"seats,omitempty"`
		}{winner, r.Strokes, r.Moves.String(), r.Depths, m.valuation, newSetupJSON(r.Setup, seed), m.seats},
		CSV: func(w io.Writer) { fmt.Fprintf(w, "%s\n%s\n", game.RowHeader, r.Row()) },
	}
}
