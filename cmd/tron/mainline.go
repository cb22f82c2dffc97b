package main

import (
	"cmp"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/tron/tron/bitboard"
	"github.com/tron/tron/cmd/internal/cli"
	"github.com/tron/tron/internal/draw"
)

// mainLineFlags say where to draw the main line of a search.
type mainLineFlags struct{ svg, html cli.OutputFile }

func (f *mainLineFlags) add(cmd *cobra.Command) {
	f.svg.Add(cmd, "svg", "draw the main line, with the territories at its end")
	f.html.Add(cmd, "html", "write a page that steps through the main line, and plots the value by depth")
}

func (f *mainLineFlags) write(p *bitboard.Position, found finding) error {
	if f.svg.Path == "" && f.html.Path == "" {
		return nil
	}
	end := p.Clone()
	for _, m := range found.line {
		end.Make(m)
	}
	r := draw.Replay{
		Title: fmt.Sprintf("Best move %s for player %d", found.Best, found.Mover), Game: end, Start: p.Turns(),
		Caption: fmt.Sprintf("Depth %d, %v for coalition %d: %s", found.Depth, found.Valuation, found.For, draw.Worth(found.Value)),
		Depths:  found.finished, For: found.For,
		Notes: []string{"Main line: " + cmp.Or(found.PV, "none, for the mover is shut in")},
	}
	return cmp.Or(f.html.Write(r.Page), f.svg.Write(r.SVG))
}
