package main

import (
	"math"
	"slices"

	"github.com/spf13/cobra"

	"github.com/tron/tron/bitboard"
	"github.com/tron/tron/cmd/internal/cli"
	"github.com/tron/tron/tourney/sweep"
)

// storedGame is the flags that name one game of a study.
type storedGame struct {
	dir    string
	number uint64
}

func (g *storedGame) add(cmd *cobra.Command) {
	cli.Flag(cmd, &g.dir, "from", "DIR", "replay a game of the sweep in this folder", cli.Text)
	cli.Flag(cmd, &g.number, "game", "N", "the number of that game", cli.Number[uint64](1, math.MaxInt64))
}

// load sets f to the stored game, if one is named.
func (g *storedGame) load(cmd *cobra.Command, f *playFlags) error {
	if g.dir == "" && g.number == 0 {
		return nil
	}
	if g.dir == "" || g.number == 0 {
		return cli.Usagef("", "--from and --game go together, as in --from study --game 17")
	}
	for _, flag := range slices.Concat(setupColumns, []string{"random", "seed", "depths", "bots"}) {
		if cli.Given(cmd, flag) {
			return cli.Usagef(flag, "it cannot go with --from: the study has settled it")
		}
	}
	study, err := sweep.Open(g.dir)
	if err != nil {
		return cli.Usage("from", err)
	}
	s, depths, err := study.Game(g.number)
	if err != nil {
		return cli.Usage("game", err)
	}
	f.setup.size, f.depths = size{width: s.Width, height: s.Height}, depths
	f.setup.template = bitboard.Template{Walls: s.Walls, Order: s.Order, First: &s.First, Locations: s.Starts}
	return nil
}
