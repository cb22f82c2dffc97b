package match

import (
	"context"
	"encoding/json"
	"fmt"

	"github.com/tron/tron/bitboard"
	"github.com/tron/tron/tourney"
	"github.com/tron/tron/tourney/bot"
	"github.com/tron/tron/tourney/game"
)

// A referee is one worker: it plays one game at a time.
type referee struct {
	*tally  // of the whole match
	seats   []*bot.Seat
	playing []bot.Spec // the bots of the match, as they are in the current rotation
}

// trialRotations is how many rotations a bot has for its first legal move.
const trialRotations = 3

// Result plays a rotation, and appends a line for each of its games.
func (r *referee) Result(ctx context.Context, job uint64, lines []byte) (_ []byte, err error) {
	if r.variants != nil {
		if r.playing, err = r.variants.Of(ctx, job); err != nil {
			return nil, err
		}
	}
	games, stamp, err := r.bots.Referee(job, trialRotations, func(trial int) (games []game.Stored, err error) {
		games = make([]game.Stored, r.Seats)
		for k := 0; k < r.Seats && err == nil; k++ {
			games[k], err = r.play(ctx, job+uint64(trial*len(r.pairings)), k)
		}
		return games, err
	})
	for _, g := range games {
		line, _ := json.Marshal(g) // It holds only text and whole numbers.
		lines = append(append(lines, line...), '\n')
	}
	return append(lines, stamp...), err
}

func (r *referee) play(ctx context.Context, job uint64, k int) (g game.Stored, err error) {
	setup, err := r.start(job)
	if err != nil {
		return g, err
	}
	p, _ := bitboard.NewPosition(setup) // start has checked it.
	number, seating := job*uint64(r.Seats)+uint64(k)+1, r.seating(job, k)
	var bots []game.Bot
	var names []string
	for player, i := range seating {
		b, err := r.seats[player].Bot(r.playing[i], tourney.Seed(r.Seed, number, 2, uint64(player)))
		if err != nil {
			return g, err
		}
		bots, names = append(bots, b), append(names, r.bots.Specs[i].Name)
	}
	g, err = r.bots.Play(ctx, p, bots, nil)
	if err != nil && ctx.Err() == nil {
		return g, fmt.Errorf("with the players %q: %w", names, err)
	}
	g.Number = number
	for player, i := range seating {
		g.Seats[player].Bot = names[player]
		if r.variants != nil {
			g.Seats[player].Spec = r.playing[i].String()
		}
	}
	return g, err
}
