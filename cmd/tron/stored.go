package main

import (
	"math"
	"slices"

	"github.com/tron/tron/tourney/game"

	"github.com/spf13/cobra"

	"github.com/tron/tron/bitboard"
	"github.com/tron/tron/cmd/internal/cli"
	"github.com/tron/tron/tourney/folder"
)

// storedGame is the flags that name one game of a study.
type storedGame struct {
	dir    string
	number uint64
}

func (g *storedGame) add(cmd *cobra.Command) {
	cli.Flag(cmd, &g.dir, "from", "DIR", "replay a game of the sweep or the match in this folder", cli.Text)
	cli.Flag(cmd, &g.number, "game", "N", "the number of that game", cli.Number[uint64](1, math.MaxInt64))
}

// check refuses the flags that a study has settled, and keeps any output off its files.
func (g *storedGame) check(cmd *cobra.Command) error {
	for _, flag := range slices.Concat(setupColumns, []string{"random", "seed", "depths", "rules"}) {
		if cli.Changes(cmd, flag) {
			return cli.Usagef(flag, "it cannot go with --from: the study has settled it")
		}
	}
	cli.Protect(folder.Files(g.dir)...)
	return nil
}

func (g *storedGame) read(cmd *cobra.Command) (stored *game.Stored, err error) {
	err = folder.Visit(cmd.Context(), g.dir, g.number, g.number, func(found *game.Stored) error {
		stored = found
		return nil
	})
	return stored, blameStudy(err)
}

// load returns a game of bots, which is stored whole. A game of searches
// is played again: for that it sets f.
func (g *storedGame) load(cmd *cobra.Command, f *playFlags) (*meeting, error) {
	switch {
	case g.dir == "" && g.number == 0:
		return nil, nil
	case g.dir == "" || g.number == 0:
		return nil, cli.Usagef("", "--from and --game go together, as in --from study --game 17")
	case len(given(f.bots)) > 0:
		return nil, cli.Usagef("bot", "it cannot go with --from: the study has settled it")
	}
	if err := g.check(cmd); err != nil {
		return nil, err
	}
	stored, err := g.read(cmd)
	if err != nil {
		return nil, err
	}
	if cli.Given(cmd, "value") && f.valuation != stored.Valuation {
		return nil, cli.Usagef("value", "the study in %s has the %v value, not %v; leave it out", g.dir, stored.Valuation, f.valuation)
	}
	if s := stored.Position.Setup(); stored.Moves == "" {
		f.valuation = stored.Valuation
		f.setup.size, f.depths = size{width: s.Width, height: s.Height}, stored.Depths
		f.setup.template = bitboard.Template{Walls: s.Walls, Order: s.Order, First: &s.First, Locations: s.Starts}
		return nil, nil
	}
	if f.trace.dir != "" {
		return nil, cli.Usagef("trace", "a game of bots is shown as it was stored, with no search to trace")
	}
	m := &meeting{position: stored.Position, seats: stored.Seats}
	for _, seat := range m.seats {
		m.names = append(m.names, seat.Bot)
	}
	return m, f.pictures.check()
}
