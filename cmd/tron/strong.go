package main

import (
	"cmp"
	"fmt"
	"time"

	"github.com/tron/tron/tourney/bot"

	"github.com/spf13/cobra"

	"github.com/tron/tron/bitboard"
	"github.com/tron/tron/cmd/internal/cli"
	"github.com/tron/tron/internal/draw"
	"github.com/tron/tron/search"
	"github.com/tron/tron/search/strong"
)

// strongSearcher is tron search with --bot.
func (f *searchFlags) strongSearcher(cmd *cobra.Command) (searcher, error) {
	for _, flag := range []string{"all-moves", "stats", "trace", "interleaving", "out", "value", "for", "svg", "html"} {
		if cli.Changes(cmd, flag) {
			return nil, cli.Usagef(flag, "it cannot go with --bot: it is for the paranoid search")
		}
	}
	if f.query.From != 0 {
		return nil, cli.Usagef("depth", "a range cannot go with --bot; give one depth")
	}
	if changedKnob(cmd) != "" {
		return nil, cli.Usagef("bot", "it cannot go with the knobs of the paranoid search; give its weights as options")
	}
	made, err := builtInBot(cmd, f.bot, f.cases.setup.template.Rules, f.engine, &cli.Seed{Given: new(uint64)})
	player, isStrong := made.(*bot.Strong)
	if err == nil && !isStrong {
		err = fmt.Errorf("%q is not allowed; give strong with any options, or leave it out for the paranoid search", f.bot)
	}
	if err != nil {
		return nil, cli.Usage("bot", err)
	}
	return func(p *bitboard.Position, depth int) (finding, error) {
		player.Engine.Clear() // Otherwise one position of a file would change the next.
		q := player.Query
		q.Depth, q.Time = cmp.Or(depth, q.Depth), cmp.Or(f.query.Time, q.Time)
		q.Nodes = cmp.Or(f.query.Nodes, q.Nodes)
		if q.Depth == 0 && q.Nodes == 0 {
			q.Time = cmp.Or(q.Time, time.Second)
		}
		q.OnDepth = func(r strong.Result) { f.showDepth(cmd, asSearch(r), worth(r.Value, r.EndsIn)) }
		r, err := player.Engine.Search(cmd.Context(), p, q)
		found := newFinding(p, search.Query{}, asSearch(r), f.cases.setup.seed.Given)
		found.Method, found.EndsIn, found.Valuation = r.Method, r.EndsIn, nil
		return found, err
	}, nil
}

func asSearch(r strong.Result) search.Result {
	return search.Result{Best: r.Best, Value: r.Value, Depth: r.Depth, PV: r.PV, Stats: search.Stats{Nodes: r.Nodes}, Time: r.Time}
}

// worth returns a value in words, or the end that the search has seen.
func worth(value, endsIn int) string {
	if endsIn != 0 {
		return draw.Ending(endsIn)
	}
	return fmt.Sprint(value)
}
