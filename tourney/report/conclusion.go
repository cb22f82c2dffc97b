package report

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/tron/tron/bitboard"
	"github.com/tron/tron/internal/draw"
	"github.com/tron/tron/search"
)

// This file answers the study's own question: whether more depth helps the solo player,
// and from which lead it wins more often than not.
//
// The games to compare are picked by what was played, and never by how it ended.
// The best of many comparisons would pass its 95% interval by chance.

// A conclusion is the answer against one size of coalition, at one of its depths.
type conclusion struct {
	Group           // with a size only if the games are all of one
	Sentence string `json:"sentence"`

	// Effect is the change in the rate from the least solo depth to the greatest. It is nil if there is only one.
	Effect *change `json:"effect"`
	Paired bool    `json:"paired"`

	// WinsFrom is the solo depth from which on every interval lies above a half. It is nil if there is none.
	WinsFrom *int        `json:"wins_from_depth"`
	Rates    []GroupRate `json:"rates"` // by solo depth
}

// conclusions returns one for each size of coalition. The duel comes last, since it has no coalition to beat.
func (t *tally) conclusions() []conclusion {
	all := []conclusion{}
	for _, k := range t.keys(byCoalitionSize) {
		all = append(all, t.conclude(k.coalitionSize))
	}
	if len(all) > 0 && all[0].CoalitionSize == 1 {
		all = append(all[1:], all[0])
	}
	return all
}

func (t *tally) conclude(coalitionSize uint8) conclusion {
	var c conclusion
	row := t.longestRow(coalitionSize, byCoalitionSize|byDepths)
	least, greatest := row[0], row[len(row)-1]
	leap := entry(t.leaps, step{least, solo, greatest.soloDepth})
	c.Paired = !slices.ContainsFunc(row, func(k key) bool { return t.rates[k].rate().Games != leap.pairs })
	if len(t.keys(bySize)) == 1 || len(row) > 1 && !c.Paired { // Otherwise a change of grid could pass for an effect of depth.
		row = t.longestRow(coalitionSize, byCoalitionSize|byDepths|bySize)
	}
	c.Group = t.group(row[0].only(byCoalitionSize | byCoalitionDepth | bySize))
	for _, k := range row {
		c.Rates = append(c.Rates, GroupRate{t.group(k), t.rates[k].rate()})
	}
	if c.Paired {
		c.Effect = new(leap.change())
	} else if len(row) > 1 {
		c.Effect = new(unpaired(c.Rates[len(row)-1].Rate, c.Rates[0].Rate))
	}
	// Testing from the greatest depth down, until one fails, keeps the 95% for all the tests together.
	for i := len(row) - 1; i >= 0 && c.Rates[i].Low > 0.5 && c.Rates[i].SoloBot == ""; i-- {
		c.WinsFrom = new(c.Rates[i].SoloDepth)
	}
	c.Sentence = c.sentence(t.valuation)
	return c
}

// longestRow returns groups that differ only in the solo depth, rising. It takes those with the
// most depths, then with the most games, and then the first. A solo bot is a row by itself.
func (t *tally) longestRow(coalitionSize uint8, by grouping) []key {
	var names []key
	rows, games := map[key][]key{}, map[key]uint64{}
	for _, k := range t.keys(by) {
		name := k
		if k.soloDepth < firstBot {
			name.soloDepth = 0
		}
		if k.coalitionSize == coalitionSize {
			names, rows[name] = append(names, name), append(rows[name], k)
			games[name] += t.rates[k].rate().Games
		}
	}
	return rows[slices.MaxFunc(names, func(a, b key) int {
		return cmp.Or(cmp.Compare(len(rows[a]), len(rows[b])), cmp.Compare(games[a], games[b]))
	})]
}

func (c conclusion) sentence(valuation *search.Valuation) string {
	setting := "Against " + draw.Counted(uint64(c.CoalitionSize), "player")
	if c.CoalitionBot != "" {
		setting += " with the bot " + c.CoalitionBot
	} else {
		setting += fmt.Sprint(" at depth ", c.CoalitionDepth)
	}
	if width, height, err := bitboard.ParseSize(c.Size); err == nil {
		setting += fmt.Sprintf(" on %dx%d", width, height)
	}
	only := c.Rates[0]
	if only.SoloBot == "" || c.CoalitionBot == "" {
		setting += fmt.Sprintf(" under the %v value", valuation)
	}
	switch {
	case only.SoloBot != "":
		return fmt.Sprintf("%s, the solo bot %s %s (%s).", setting, only.SoloBot, only.standing(), only.figure())
	case c.Effect == nil:
		return fmt.Sprintf("%s, one solo depth cannot show whether more helps, and at %s the solo player %s (%s).",
			setting, only.lead(), only.standing(), only.figure())
	}
	return fmt.Sprintf("%s, %s, and %s.", setting, c.effectOfDepth(), c.winningLead())
}

func (c conclusion) effectOfDepth() string {
	verdict := "more depth is not shown to help or hurt"
	if c.Effect.Low > 0 {
		verdict = "more depth helps"
	} else if c.Effect.High < 0 {
		verdict = "more depth hurts"
	}
	return fmt.Sprintf("%s the solo player (%s points from depth %d to %d, 95%% interval %s)",
		verdict, c.Effect.points(), c.Rates[0].SoloDepth, c.Rates[len(c.Rates)-1].SoloDepth, c.Effect.interval())
}

func (c conclusion) winningLead() string {
	shown, verdict := c.Rates[len(c.Rates)-1], "no lead is shown from which it wins more often than not"
	switch {
	case c.WinsFrom != nil:
		shown = c.Rates[slices.IndexFunc(c.Rates, func(r GroupRate) bool { return r.SoloDepth == *c.WinsFrom })]
		return fmt.Sprintf("it wins more often than not at %s (%s) and at any greater that was played", shown.lead(), shown.figure())
	case !slices.ContainsFunc(c.Rates, func(r GroupRate) bool { return r.High >= 0.5 }):
		verdict = "it loses more often than not at every depth that was played"
	}
	return fmt.Sprintf("%s (at %s: %s)", verdict, shown.lead(), shown.figure())
}

// lead says how much deeper the solo player searches, or against a bot, how deep.
func (g Group) lead() string {
	if g.CoalitionBot != "" {
		return fmt.Sprint("depth ", g.SoloDepth)
	}
	return fmt.Sprint("a lead of ", g.SoloDepth-g.CoalitionDepth)
}

func (r Rate) standing() string {
	switch {
	case r.Low > 0.5:
		return "wins more often than not"
	case r.High < 0.5:
		return "loses more often than not"
	}
	return "is not shown to win or lose more often"
}

func (r Rate) figure() string {
	return fmt.Sprintf("%s won, 95%% interval %s", percent(r.Rate), r.interval())
}
