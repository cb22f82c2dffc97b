package report

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/tron/tron/internal/sheet"

	"github.com/tron/tron/internal/draw"
)

// A table is figures worded for people, the same in a terminal and on a page.
type table = sheet.Writer

// headline answers the question, and sums up the games, if there are any.
func (s *Summary) headline() string {
	if s.Games == 0 {
		return ""
	}
	line := ""
	for _, c := range s.Conclusions {
		line += c.Sentence + "\n\n"
	}
	line += draw.Counted(s.Games, "game")
	if apart := s.Games - s.Solo.Games; apart > 0 {
		line += fmt.Sprintf(", of which %d kept apart", apart)
	}
	line += "."
	// A duel and a fight against a coalition are different questions, so no rate here pools them.
	for _, g := range s.ByCoalitionSize {
		line += fmt.Sprintf("\nAgainst %s, the solo player won %d of %d: %s (95%% interval %s).",
			draw.Counted(uint64(g.CoalitionSize), "player"), g.Wins, g.Games, percent(g.Rate.Rate), g.interval())
	}
	if len(s.Combinations) > len(s.ByCoalitionSize) {
		line += "\nThat is over all depths, bots and grid sizes together."
	}
	return line
}

// percent returns a share as in 12.5%.
func percent(share float64) string { return fmt.Sprintf("%.1f%%", 100*share) }

func (r Rate) interval() string { return fmt.Sprintf("%.1f to %.1f", 100*r.Low, 100*r.High) }

func (r Rate) String() string {
	if r.Games == 0 {
		return "no games"
	}
	return fmt.Sprintf("%s of %d (%s)", percent(r.Rate), r.Games, r.interval())
}

func (c change) points() string   { return fmt.Sprintf("%+.1f", 100*c.Difference) }
func (c change) interval() string { return fmt.Sprintf("%+.1f to %+.1f", 100*c.Low, 100*c.High) }

func spaced[T any](list []T) string { return strings.Trim(fmt.Sprint(list), "[]") }

// cells returns the fields of a group, empty where it pools.
func (g Group) cells() []string {
	number := func(n int) string { return strings.TrimPrefix(strconv.Itoa(n), "0") }
	return []string{g.Size, number(g.CoalitionSize), number(g.SoloDepth), number(g.CoalitionDepth)}
}

// rateTable shows rates that are all grouped alike.
func rateTable(title string, rates []GroupRate) table {
	t := table{Title: title}
	for _, r := range rates {
		header, row := r.labels(rates)
		t.Header = append(header, "games", "solo wins", "95% interval")
		t.Rows = append(t.Rows, append(row, fmt.Sprint(r.Games), percent(r.Rate.Rate), r.interval()))
	}
	return t
}

// firstMoveTable shows the effect of moving first.
func (s *Summary) firstMoveTable() table {
	t := table{Title: "Moving first", Remark: "The solo player's wins by who began, and the difference in percentage points.",
		Header: []string{"against", "solo player first", "coalition first", "difference", "95% interval"}}
	for _, m := range s.FirstMove {
		points, interval := "-", "-"
		if m.Effect != nil {
			points, interval = m.Effect.points(), m.Effect.interval()
		}
		t.Add(m.CoalitionSize, m.SoloFirst, m.CoalitionFirst, points, interval)
	}
	return t
}

// pairedTable shows the paired differences between depths.
func (s *Summary) pairedTable() table {
	t := table{Title: "Deeper, from the same starts",
		Remark: "The games that the solo player gained and lost by it, and the difference in percentage points.",
		Header: []string{"against", "solo depth", "their depth", "pairs", "gained", "lost", "difference", "95% interval"}}
	for _, p := range s.Paired {
		depth := func(of side, player string) string {
			if p.Deeper == of.String() {
				return fmt.Sprintf("%d to %d", p.from(), p.To)
			}
			return player
		}
		t.Add(p.CoalitionSize, depth(solo, p.soloPlayer()), depth(coalition, p.coalitionPlayer()),
			p.Pairs, p.Gained, p.Lost, p.points(), p.interval())
	}
	if len(t.Rows) == 0 {
		t.Remark = "No games are paired. That takes a sweep over several depths, in game order."
	}
	return t
}

// apartTable shows the games that are in no rate.
func (s *Summary) apartTable() table {
	t := table{Title: "Kept apart", Remark: "These games are in no rate.", Header: []string{"reason", "members", "games",
		"wins of each coalition"}}
	many := false
	for _, a := range s.Apart {
		t.Add(a.Reason, spaced(a.Members), a.Games, spaced(a.Wins))
		many = many || len(a.Members) > 2
	}
	if many {
		t.Remark += " With three coalitions or more, the original program's search is not paranoid," +
			" and a row does not say which program played it."
	}
	return t
}
