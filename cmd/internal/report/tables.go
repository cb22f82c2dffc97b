package report

import (
	"fmt"
	"strconv"
	"strings"
)

// Table is figures worded for people, the same in a terminal and on a page.
type Table struct {
	Title  string
	Remark string // may be empty
	Header []string
	Rows   [][]string
}

func (t *Table) add(cells ...any) {
	row := make([]string, len(cells))
	for i, cell := range cells {
		row[i] = fmt.Sprint(cell)
	}
	t.Rows = append(t.Rows, row)
}

// Headline sums up the games, if there are any.
func (s *Summary) Headline() string {
	if s.Games == 0 {
		return ""
	}
	line := Counted(s.Games, "game")
	if apart := s.Games - s.Solo.Games; apart > 0 {
		line += fmt.Sprintf(", of which %d kept apart", apart)
	}
	if r := s.Solo; r.Games > 0 {
		line += fmt.Sprintf(". The solo player won %d of %d: %s (95%% interval %s)", r.Wins, r.Games, Percent(r.Rate), r.interval())
	}
	return line + "."
}

// Counted returns a number with its noun, as in 1 game or 2 games.
func Counted(n uint64, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprintf("%d %s", n, noun)
}

// Percent returns a share as in 12.5%.
func Percent(share float64) string { return fmt.Sprintf("%.1f%%", 100*share) }

func (r Rate) interval() string { return fmt.Sprintf("%.1f to %.1f", 100*r.Low, 100*r.High) }

func (r Rate) String() string {
	if r.Games == 0 {
		return "no games"
	}
	return fmt.Sprintf("%s of %d (%s)", Percent(r.Rate), r.Games, r.interval())
}

func (c Change) points() string   { return fmt.Sprintf("%+.1f", 100*c.Difference) }
func (c Change) interval() string { return fmt.Sprintf("%+.1f to %+.1f", 100*c.Low, 100*c.High) }

func spaced[T any](list []T) string { return strings.Trim(fmt.Sprint(list), "[]") }

// cells returns the fields of a group, empty where it pools.
func (g Group) cells() []string {
	number := func(n int) string { return strings.TrimPrefix(strconv.Itoa(n), "0") }
	return []string{g.Size, number(g.CoalitionSize), number(g.SoloDepth), number(g.CoalitionDepth)}
}

// RateTable shows rates that are all grouped alike.
func RateTable(title string, rates []GroupRate) Table {
	t := Table{Title: title}
	for _, r := range rates {
		var header, row []string
		for i, cell := range r.cells() {
			if cell != "" {
				header, row = append(header, [...]string{"size", "against", "solo depth", "their depth"}[i]), append(row, cell)
			}
		}
		t.Header = append(header, "games", "solo wins", "95% interval")
		t.Rows = append(t.Rows, append(row, fmt.Sprint(r.Games), Percent(r.Rate.Rate), r.interval()))
	}
	return t
}

// FirstMoveTable shows the effect of moving first.
func (s *Summary) FirstMoveTable() Table {
	t := Table{Title: "Moving first", Remark: "The solo player's wins by who began, and the difference in percentage points.",
		Header: []string{"against", "solo player first", "coalition first", "difference", "95% interval"}}
	for _, m := range s.FirstMove {
		points, interval := "-", "-"
		if m.Effect != nil {
			points, interval = m.Effect.points(), m.Effect.interval()
		}
		t.add(m.CoalitionSize, m.SoloFirst, m.CoalitionFirst, points, interval)
	}
	return t
}

// PairedTable shows the paired differences between depths.
func (s *Summary) PairedTable() Table {
	t := Table{Title: "One move deeper, from the same starts", Remark: "The games that the solo player gained and lost by it, and the difference in percentage points.",
		Header: []string{"against", "solo depth", "their depth", "pairs", "gained", "lost", "difference", "95% interval"}}
	for _, p := range s.Paired {
		depth := func(of side, from int) string {
			if p.Deeper == of.String() {
				return fmt.Sprintf("%d to %d", from, from+1)
			}
			return strconv.Itoa(from)
		}
		t.add(p.CoalitionSize, depth(solo, p.SoloDepth), depth(coalition, p.CoalitionDepth), p.Pairs, p.Gained, p.Lost, p.points(), p.interval())
	}
	if len(t.Rows) == 0 {
		t.Remark = "No games are paired. That takes a sweep over several depths, in game order."
	}
	return t
}

// ApartTable shows the games that are in no rate.
func (s *Summary) ApartTable() Table {
	t := Table{Title: "Kept apart", Remark: "These games are in no rate.", Header: []string{"reason", "members", "games", "wins of each coalition"}}
	many := false
	for _, a := range s.Apart {
		t.add(a.Reason, spaced(a.Members), a.Games, spaced(a.Wins))
		many = many || len(a.Members) > 2
	}
	if many {
		t.Remark += " With three coalitions or more, the original program's search is not paranoid, and a row does not say which program played it."
	}
	return t
}
