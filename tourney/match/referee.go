package match

import (
	"context"
	"encoding/json"
	"fmt"

	"github.com/tron/tron/bitboard"
	"github.com/tron/tron/tourney"
	"github.com/tron/tron/tourney/bot"
	"github.com/tron/tron/tourney/game"
	"github.com/tron/tron/tourney/internal/program"
)

// Game is one game of a match. In JSON it is a line of the [GamesFile].
type Game struct {
	Number   uint64             `json:"game"` // from 1
	Seats    []Seat             `json:"seats"`
	Moves    string             `json:"moves"`
	Position *bitboard.Position `json:"-"` // at the end; only from [Load]
}

// Seat is one bot's part in a game.
type Seat struct {
	Bot    string        `json:"bot"`
	Spec   string        `json:"spec,omitempty"` // in a tuning, with the values that it played with
	Start  bitboard.Cell `json:"start"`
	Place  int           `json:"place"` // 1, and one more for each bot that outlasted it
	End    End           `json:"end"`
	Detail string        `json:"detail,omitempty"` // of a fault
	Stderr string        `json:"stderr,omitempty"` // the end of it, after a fault
}

// End is how a game ended for one bot.
type End string

// The ends. All from Blocked on are faults of an outside bot.
const (
	Survived   End = "survived"
	ShutIn     End = "shut_in"
	HeadOn     End = "head_on"               // both entered one cell
	Blocked        = End(program.Blocked)    // it moved into a wall or a trail, though it had a way
	Crashed        = End(program.Crashed)    // it ended, or closed its output
	Late           = End(program.Late)       // it did not answer in time
	Unreadable     = End(program.Unreadable) // its answer was no move
	Flooded        = End(program.Flooded)    // it wrote out of turn, or far too much
)

// Ends lists all ends.
func Ends() []End {
	return []End{Survived, ShutIn, HeadOn, Blocked, Crashed, Late, Unreadable, Flooded}
}

// A referee is one worker: it plays one game at a time.
type referee struct {
	*tally  // of the whole match
	seats   []*bot.Seat
	playing []bot.Spec // the bots of the match, as they are in the current rotation
	onFault func(game uint64, s Seat)
}

// Result plays a rotation, and appends a line for each of its games.
func (r *referee) Result(ctx context.Context, job uint64, lines []byte) ([]byte, error) {
	var err error
	r.playing, err = r.specsOf(ctx, job)
	if err != nil {
		return nil, err
	}
	games, err := r.playRotation(ctx, job)
	if err == nil {
		err = r.checkAlive(ctx, job, games)
	}
	if err != nil {
		return nil, err
	}
	for _, g := range games {
		for _, seat := range g.Seats {
			if seat.Detail != "" {
				r.onFault(g.Number, seat)
			}
		}
		line, err := json.Marshal(g)
		if err != nil {
			return nil, err
		}
		lines = append(append(lines, line...), '\n')
	}
	return lines, nil
}

func (r *referee) playRotation(ctx context.Context, job uint64) (games []Game, err error) {
	games = make([]Game, r.Seats)
	for k := 0; k < r.Seats && err == nil; k++ {
		games[k], err = r.play(ctx, job, k)
	}
	return games, err
}

func (r *referee) play(ctx context.Context, job uint64, k int) (Game, error) {
	g := Game{Number: job*uint64(r.Seats) + uint64(k) + 1}
	setup, err := r.start(job)
	if err != nil {
		return g, err
	}
	p, _ := bitboard.NewPosition(setup) // start has checked it
	var bots []game.Bot
	for player, i := range r.seating(job, k) {
		b, err := r.seats[player].Bot(r.playing[i], tourney.Seed(r.Seed, g.Number, 2, uint64(player)))
		if err != nil {
			return g, err
		}
		bots = append(bots, b)
		g.Seats = append(g.Seats, Seat{Bot: r.specs[i].Name, Start: setup.Starts[player]})
		if r.Tuning != nil {
			g.Seats[player].Spec = r.playing[i].String()
		}
	}
	err = bot.Play(ctx, p, bots, nil)
	if err != nil && ctx.Err() == nil {
		var names []string
		for _, seat := range g.Seats {
			names = append(names, seat.Bot)
		}
		return g, fmt.Errorf("with the players %q: %w", names, err)
	}
	g.Moves = p.Line().String()
	judge(g.Seats, p, bots)
	return g, err
}

// judge fills in the places and the ends of a finished game.
func judge(seats []Seat, p *bitboard.Position, bots []game.Bot) {
	for player := range seats {
		if seats[player].Place, seats[player].End = 1, Survived; !p.Alive(player) {
			seats[player].End = HeadOn // unless it has a turn that put it out
		}
	}
	left := len(seats)
	for i := range p.Turns() {
		player, m := p.Turn(i)
		if m != bitboard.Out {
			continue
		}
		seat := &seats[player]
		if seat.End = ShutIn; p.Living() > 0 { // in a draw, both keep the first place
			seat.Place, left = left, left-1
		}
		if fault, ok := bot.FaultOf(bots[player]); ok {
			seat.End, seat.Detail, seat.Stderr = End(fault.End), fault.Detail, fault.Stderr
		}
	}
}
