package draw

import (
	"fmt"
	"io"
	"strings"

	"github.com/tron/tron/bitboard"
)

// labels name the players in one column each.
const labels = "0123456789ABCDEFGHIJKLMNOPQRSTUV"

// A mark is what a trail leaves in a cell.
type mark struct {
	player int
	links  bitboard.MoveSet // the sides that the trail passes through
}

// pipes holds the picture of each set of links: up 1, right 2, down 4, left 8.
var pipes = map[bitboard.MoveSet]string{3: "└", 5: "│", 6: "┌", 9: "┘", 10: "─", 12: "┐"}

// Terminal draws a position as text, two columns to a cell, and lists its players.
func Terminal(w io.Writer, p *bitboard.Position, colour bool) {
	tint := func(text string, player int) string {
		if !colour {
			return text
		}
		return tinted(text, p.Coalition(player))
	}
	s, free, marks := p.Setup(), p.Free(), trails(p)
	for y := s.Height - 1; y >= 0; y-- {
		var row strings.Builder
		for x := range s.Width {
			c := bitboard.Cell{X: x, Y: y}
			if m, onTrail := marks[c]; onTrail {
				row.WriteString(tint(m.picture(c == p.Head(m.player)), m.player))
			} else if free.Has(c) {
				row.WriteString("· ")
			} else {
				row.WriteString("# ")
			}
		}
		fmt.Fprintf(w, "%2d  %s\n", y, strings.TrimRight(row.String(), " "))
	}
	fmt.Fprint(w, "   ")
	for x := range s.Width {
		fmt.Fprint(w, " ", x%10)
	}
	fmt.Fprint(w, "\n\n")
	for player, start := range s.Starts {
		state := "at"
		if !p.Alive(player) {
			state = "out at"
		}
		fmt.Fprintf(w, "%s  player %d, coalition %d: from %v, %s %v\n",
			tint(labels[player:player+1], player), player, p.Coalition(player), start, state, p.Head(player))
	}
}

func (m mark) picture(head bool) string {
	glyph, through := pipes[m.links]
	if head {
		glyph = labels[m.player : m.player+1]
	} else if !through {
		glyph = "o" // the start
	}
	if m.links.Has(bitboard.Right) {
		return glyph + "─"
	}
	return glyph + " "
}

// onBoard reports whether a player's trail is still there.
func onBoard(p *bitboard.Position, player int) bool {
	return p.Alive(player) || p.Setup().Rules != bitboard.CodinGame
}

func trails(p *bitboard.Position) map[bitboard.Cell]mark {
	marks := map[bitboard.Cell]mark{}
	heads := append([]bitboard.Cell(nil), p.Setup().Starts...)
	for player, c := range heads {
		if onBoard(p, player) {
			marks[c] = mark{player: player}
		}
	}
	for i := range p.Turns() {
		if player, m := p.Turn(i); m != bitboard.Out && onBoard(p, player) {
			from := heads[player]
			heads[player] = from.Step(m)
			marks[from] = mark{player, marks[from].links | 1<<m}
			marks[heads[player]] = mark{player, 1 << m.Opposite()}
		}
	}
	return marks
}
