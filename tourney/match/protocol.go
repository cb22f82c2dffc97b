package match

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
		b = appendGrid(fmt.Appendln(b, s.Width, s.Height), p, ' ')
		for i, player := range []int{p.Mover(), 1 - p.Mover()} {
			b[len(b)-(p.Head(player).Y+1)*(s.Width+1)+p.Head(player).X] = "12"[i]
		}
		return b
	}
	b = fmt.Appendln(b, s.Width, s.Height, len(s.Order), p.Mover())
	for player, coalition := range s.Order {
		if p.Alive(player) {
			b = fmt.Appendln(b, coalition, p.Head(player).X, p.Head(player).Y)
		} else {
			b = fmt.Appendln(b, coalition, -1, -1)
		}
	}
	return appendGrid(b, p, '.')
}

// appendGrid appends the rows, the top one first, with # for what is blocked.
func appendGrid(b []byte, p *bitboard.Position, open byte) []byte {
	free, s, marks := p.Free(), p.Setup(), [2]byte{'#', open}
	for y := s.Height - 1; y >= 0; y-- {
		for x, row := 0, free[y]; x < s.Width; x, row = x+1, row>>1 {
			b = append(b, marks[row&1])
		}
		b = append(b, '\n')
	}
	return b
}
