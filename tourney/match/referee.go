package match

import (
	"cmp"
	"context"
	"encoding/json"
	"time"

	"github.com/tron/tron/bitboard"
	"github.com/tron/tron/tourney"
	"github.com/tron/tron/tourney/game"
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

// A referee is one worker: it plays one game at a time.
type referee struct {
	*tally
	engines []engines // by seat
	onFault func(game uint64, s Seat)
	mark    string
	test    *sequence // nil without an SPRT
}

// Result plays a rotation, and appends a line for each of its games.
func (r *referee) Result(ctx context.Context, job uint64, lines []byte) ([]byte, error) {
	for k := range r.Seats {
		g, err := r.play(ctx, job, k)
		if err != nil {
			return nil, err
		}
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
	if r.test != nil {
		return lines, r.test.add(job, lines)
	}
	return lines, nil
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
		if outside, ok := bots[player].(*program); ok {
			outside.stop(grace)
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
	return &program{command: s.command, mark: r.mark, moveTime: cmp.Or(r.MoveTime, usual), startTime: cmp.Or(r.StartTime, 2*time.Second)}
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
		if outside, ok := bots[player].(*program); ok && outside.fault != "" {
			seat.End, seat.Detail, seat.Stderr = outside.fault, outside.detail, outside.stderr
		}
	}
}
