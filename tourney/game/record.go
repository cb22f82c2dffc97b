package game

import (
	"strconv"

	"github.com/tron/tron/bitboard"
)

// NoWinner is the winner of a game that nobody has won.
const NoWinner = -1

// Record is a game as it is stored and shown.
type Record struct {
	Setup   bitboard.Setup
	Moves   bitboard.Line
	Depths  []int // that the coalitions searched to, if they did; 0, written "bot", for one that had a bot
	Winner  int   // a coalition, or NoWinner
	Strokes int   // the turns, plus one if a single player is left
}

// Set makes r the record of the game in p, reusing the memory that r holds.
func (r *Record) Set(p *bitboard.Position, depths []int) {
	s := p.Setup()
	s.Walls = append(r.Setup.Walls[:0], s.Walls...)
	s.Order = append(r.Setup.Order[:0], s.Order...)
	s.Starts = append(r.Setup.Starts[:0], s.Starts...)
	r.Setup, r.Depths, r.Moves = s, append(r.Depths[:0], depths...), r.Moves[:0]
	for i := range p.Turns() {
		_, m := p.Turn(i)
		r.Moves = append(r.Moves, m)
	}
	r.Winner, r.Strokes = NoWinner, p.Turns()
	if winner, ok := p.Winner(); ok {
		r.Winner = winner
	}
	if p.Living() == 1 {
		r.Strokes++
	}
}

// RowHeader names the columns of a result row.
const RowHeader = "size,winner,strokes,first,players,coalitions,locations,members,depths"

// Row returns the result row, as in 7,1,37,0,3,2,[0;0] [6;2] [2;6],1 2,5 3.
func (r *Record) Row() string { return string(r.AppendRow(nil)) }

// AppendRow appends the result row to b, without a newline.
func (r *Record) AppendRow(b []byte) []byte {
	s := &r.Setup
	b = appendInt(b, s.Width)
	if s.Height != s.Width {
		b = appendInt(append(b, 'x'), s.Height)
	}
	b = append(b, ',')
	if r.Winner != NoWinner {
		b = appendInt(b, r.Winner)
	}
	for _, n := range [...]int{r.Strokes, s.First, len(s.Order), s.Coalitions()} {
		b = appendInt(append(b, ','), n)
	}
	b = append(b, ',')
	var members [bitboard.MaxPlayers]int
	for player, c := range s.Starts {
		if player > 0 {
			b = append(b, ' ')
		}
		b = appendInt(append(b, '['), c.X)
		b = append(appendInt(append(b, ';'), c.Y), ']')
		members[s.Order[player]]++
	}
	b = appendList(append(b, ','), members[:s.Coalitions()])
	return appendList(append(b, ','), r.Depths)
}

func appendInt(b []byte, n int) []byte { return strconv.AppendInt(b, int64(n), 10) }

func appendList(b []byte, list []int) []byte {
	for i, n := range list {
		if i > 0 {
			b = append(b, ' ')
		}
		if n == 0 { // Only a depth can be 0.
			b = append(b, "bot"...)
		} else {
			b = appendInt(b, n)
		}
	}
	return b
}
