package match

import (
	"cmp"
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
	host    *bot.Host
}

// Result plays a rotation, and appends a line for each of its games.
func (r *referee) Result(ctx context.Context, job uint64, lines []byte) ([]byte, error) {
	if r.variants != nil {
		variants, err := r.variants.Of(ctx, job)
		if err != nil {
			return nil, err
		}
		r.playing = variants[:]
	}
	games, err := r.playRotation(ctx, job)
	// A program that is being replaced may fail in any way, so its change is the first thing to tell.
	stamp, changed := r.versions.Stamp(r.botsOf(job))
	if err = cmp.Or(changed, err); err == nil {
		err = r.checkAlive(ctx, job, games)
	}
	if err != nil {
		return nil, err
	}
	for _, g := range games {
		r.host.TellFirstFaults(ctx, g)
		line, err := json.Marshal(g)
		if err != nil {
			return nil, err
		}
		lines = append(append(lines, line...), '\n')
	}
	return append(lines, stamp...), nil
}

func (r *referee) playRotation(ctx context.Context, job uint64) (games []game.Stored, err error) {
	games = make([]game.Stored, r.Seats)
	for k := 0; k < r.Seats && err == nil; k++ {
		games[k], err = r.play(ctx, job, k)
	}
	return games, err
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
		bots, names = append(bots, b), append(names, r.specs[i].Name)
	}
	g, err = r.host.Play(ctx, p, bots, nil)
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
