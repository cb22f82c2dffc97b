package game

import (
	"github.com/tron/tron/bitboard"
	"github.com/tron/tron/search"
)

// Stored is one game of a match or a sweep. In JSON it is a line of a match's games.jsonl.
type Stored struct {
	Number uint64 `json:"game"` // from 1
	Seats  []Seat `json:"seats"`
	Moves  string `json:"moves"`

	// Position is at the end of the game. A sweep without bots stores no moves, and then it
	// is at the start: [Paranoid] at the Depths plays the same game again.
	Position  *bitboard.Position `json:"-"`
	Depths    []int              `json:"-"` // of each coalition of a sweep; 0 for one that has a bot
	Valuation search.Valuation   `json:"-"` // of the searches to those depths
}

// Seat is one player's part in a game.
type Seat struct {
	Bot   string        `json:"bot"`
	Spec  string        `json:"spec,omitempty"` // in a tuning, with the values that it played with
	Start bitboard.Cell `json:"start"`
	Place int           `json:"place"` // 1, and one more for each player that outlasted it

	// End is survived, shut_in or head_on, or the fault of a program: blocked, crashed, late,
	// unreadable or flooded. Only a fault has a Detail, and the end of the program's stderr.
	End    string `json:"end"`
	Detail string `json:"detail,omitempty"`
	Stderr string `json:"stderr,omitempty"`
}

// Replay sets the position to the end of the moves. Unlike [bitboard.Position.Play], it
// lets a player give up though it has moves.
func (g *Stored) Replay(setup bitboard.Setup) (err error) {
	g.Position, err = bitboard.NewPosition(setup)
	if err != nil {
		return err
	}
	line, err := bitboard.ParseLine(g.Moves)
	for i := 0; i < len(line) && err == nil; i++ {
		if line[i] == bitboard.Out && !g.Position.Over() {
			g.Position.Make(bitboard.Out)
		} else {
			err = g.Position.Play(line[i])
		}
	}
	return err
}

// Judge sets the moves and the seats from the position. It knows of no names and no faults.
func (g *Stored) Judge() {
	p := g.Position
	g.Moves, g.Seats = p.Line().String(), nil
	for player, start := range p.Setup().Starts {
		g.Seats = append(g.Seats, Seat{Start: start, Place: 1, End: "survived"})
		if !p.Alive(player) {
			g.Seats[player].End = "head_on" // unless one of its turns put it out
		}
	}
	left := len(g.Seats)
	for turn := range p.Turns() {
		player, m := p.Turn(turn)
		if m != bitboard.Out {
			continue
		}
		g.Seats[player].End = "shut_in"
		if p.Living() > 0 { // In a draw, both keep the first place.
			g.Seats[player].Place = left
			left--
		}
	}
}
