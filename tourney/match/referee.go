package match

import (
	"cmp"
	"context"
	"encoding/json"
	"time"

	"github.com/tron/tron/bitboard"
	"github.com/tron/tron/tourney"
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
	*tally            // of the whole match
	engines []engines // by seat
	onFault func(game uint64, s Seat)
	guard   *program.Guard
}

// Result plays a rotation, and appends a line for each of its games.
func (r *referee) Result(ctx context.Context, job uint64, lines []byte) ([]byte, error) {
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
	for player, bot := range r.seating(job, k) {
		g.Seats = append(g.Seats, Seat{Bot: r.specs[bot].name, Start: setup.Starts[player]})
		bots = append(bots, r.bot(r.specs[bot], player, tourney.Seed(r.Seed, g.Number, 2, uint64(player))))
	}
	// CodinGame's bots never stop by themselves. The others may want to.
	grace := 50 * time.Millisecond
	if r.Rules == bitboard.CodinGame {
		grace = 0
	}
	dismiss := func(player int) {
		if outside, ok := bots[player].(*program.Bot); ok {
			outside.Stop(grace)
		}
	}
	defer func() {
		for player := range bots {
			dismiss(player)
		}
	}()
	err = game.Play(ctx, p, bots, func(p *bitboard.Position) error {
		if player, m := p.Turn(p.Turns() - 1); m == bitboard.Out {
			dismiss(player)
		}
		return nil
	})
	g.Moves = p.Line().String()
	judge(g.Seats, p, bots)
	return g, err
}

func (r *referee) bot(s spec, player int, seed uint64) game.Bot {
	if s.command == nil {
		return r.engines[player].builtIn(s, seed)
	}
	usual := time.Second
	if r.Rules == bitboard.CodinGame {
		usual = 100 * time.Millisecond
	}
	moveTime, startTime := cmp.Or(r.MoveTime, usual), cmp.Or(r.StartTime, 2*time.Second)
	return &program.Bot{Guard: r.guard, Command: s.command, MoveTime: moveTime, StartTime: startTime}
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
		if outside, ok := bots[player].(*program.Bot); ok && outside.Fault != "" {
			seat.End, seat.Detail, seat.Stderr = End(outside.Fault), outside.Detail, outside.Stderr
		}
	}
}
