package program

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tron/tron/bitboard"
)

// This file is the referee's half of the three protocols; serve.go is the bot's.

// answers holds the words for U, R, D and L. Under the classic rules the letters
// will do too.
var answers = map[bitboard.Rules][]string{
	bitboard.Classic:       {"UP", "RIGHT", "DOWN", "LEFT", "U", "R", "D", "L"},
	bitboard.CodinGame:     {"UP", "RIGHT", "DOWN", "LEFT"},
	bitboard.Challenge2010: {"1", "2", "3", "4"},
}

// parseAnswer reads the first word of a line, in either case.
func parseAnswer(rules bitboard.Rules, line string) (bitboard.Move, bool) {
	word, _, _ := strings.Cut(strings.Join(strings.Fields(line), " "), " ")
	i := slices.Index(answers[rules], strings.ToUpper(word))
	return bitboard.Move(i % 4), i >= 0
}

// appendTurn appends what the mover is told.
func appendTurn(b []byte, p *bitboard.Position) []byte {
	s := p.Setup()
	switch s.Rules {
	case bitboard.CodinGame:
		b = fmt.Appendln(b, len(s.Order), p.Mover())
		for player, start := range s.Starts {
			if head := p.Head(player); p.Alive(player) {
				b = fmt.Appendln(b, start.X, s.Height-1-start.Y, head.X, s.Height-1-head.Y)
			} else {
				b = append(b, "-1 -1 -1 -1\n"...)
			}
		}
		return b
	case bitboard.Challenge2010:
		return appendMap(b, p)
	}
	b = fmt.Appendln(b, s.Width, s.Height, len(s.Order), p.Mover())
	for player, coalition := range s.Order {
		if p.Alive(player) {
			b = fmt.Appendln(b, coalition, p.Head(player).X, p.Head(player).Y)
		} else {
			b = fmt.Appendln(b, coalition, -1, -1)
		}
	}
	return appendGrid(b, p, '.', 0)
}

// appendMap appends a map of the 2010 contest. Its bots look at every neighbour of a
// cell unchecked, so a grid without an outer wall is given one.
func appendMap(b []byte, p *bitboard.Position) []byte {
	s, border := p.Setup(), 1
	if hasOuterWall(s) {
		border = 0
	}
	width := s.Width + 2*border
	b = fmt.Appendln(b, width, s.Height+2*border)
	b = appendGrid(b, p, ' ', border)
	for i, player := range []int{p.Mover(), 1 - p.Mover()} {
		head := p.Head(player)
		b[len(b)-(head.Y+border+1)*(width+1)+head.X+border] = "12"[i]
	}
	return b
}

func hasOuterWall(s bitboard.Setup) bool {
	var onEdge bitboard.Set
	for _, c := range s.Walls {
		if c.X == 0 || c.Y == 0 || c.X == s.Width-1 || c.Y == s.Height-1 {
			onEdge[c.Y] |= 1 << c.X
		}
	}
	return onEdge.Count() == s.Width*s.Height-max(s.Width-2, 0)*max(s.Height-2, 0)
}

// appendGrid appends the rows, the top one first, with # for what is blocked and for a border.
func appendGrid(b []byte, p *bitboard.Position, open byte, border int) []byte {
	free, s, marks := p.Free(), p.Setup(), [2]byte{'#', open}
	for y := s.Height - 1 + border; y >= -border; y-- {
		var row uint64
		if 0 <= y && y < s.Height {
			row = free[y]
		}
		b = append(b, "#"[:border]...)
		for x := range s.Width {
			b = append(b, marks[row>>x&1])
		}
		b = append(b, "#"[:border]...)
		b = append(b, '\n')
	}
	return b
}
