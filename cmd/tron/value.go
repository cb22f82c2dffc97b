package main

import (
	"cmp"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/tron/tron/bench"
	"github.com/tron/tron/cmd/internal/cli"
	"github.com/tron/tron/search"
)

func addValueFlag(cmd *cobra.Command, to *search.Valuation) {
	const usage = "what a position is worth: our territory, or our margin over the others, which knows who wins (default territory)"
	cli.Flag(cmd, to, "value", "territory|margin", usage, func(text string) (search.Valuation, error) {
		return search.ParseValuation(strings.TrimSpace(text))
	})
}

func addForFlag(cmd *cobra.Command, to **int) {
	cli.Flag(cmd, to, "for", "COALITION", "the coalition whose value it is (default: the mover's)", cli.Optional(playerNumber))
}

// checkFor refuses a coalition that has no player in a case.
func checkFor(c bench.Case, coalition *int) error {
	p, err := c.Position()
	if err != nil || coalition == nil {
		return err
	}
	name, order := cmp.Or(c.Name, "the position"), c.Setup.Order
	for player := range order {
		if order[player] == *coalition && p.Alive(player) {
			return nil
		}
	}
	if last := slices.Max(order); *coalition > last {
		return cli.Usagef("for", "there is no coalition %d in %s; its coalitions are 0 to %d", *coalition, name, last)
	}
	return cli.Usagef("for", "coalition %d has no player left in %s", *coalition, name)
}
