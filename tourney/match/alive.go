package match

import (
	"context"
	"slices"

	"github.com/tron/tron/tourney/internal/program"

	"github.com/tron/tron/tourney/game"
)

// This file keeps a bot that never makes a legal move from being rated.

// trialRotations is how many rotations a bot has for its first legal move.
const trialRotations = 3

// hasMoved reports whether a player made a legal move. Every game begins with one
// turn of each player, in order.
func hasMoved(g game.Stored, player int) bool { return player < len(g.Moves) && g.Moves[player] != 'x' }

// checkAlive returns an error if a bot has only faults to show, in this rotation and
// on further starts. Those trial games are not kept, and after an error neither is
// the rotation, so that the folder holds no forfeit when the bot has been repaired.
func (r *referee) checkAlive(ctx context.Context, job uint64, games []game.Stored) error {
	for trial := 1; ; trial++ {
		faults := map[int]game.Seat{}
		for k, g := range games {
			for player, bot := range r.seating(job, k) {
				if hasMoved(g, player) {
					r.moved[bot].Store(true)
				} else if g.Seats[player].Detail != "" {
					faults[bot] = g.Seats[player]
				}
			}
		}
		pairing := r.botsOf(job)
		i := slices.IndexFunc(pairing, func(bot int) bool { return faults[bot].Detail != "" && !r.moved[bot].Load() })
		if i < 0 {
			return nil
		}
		if trial == trialRotations {
			return program.NeverMoved(faults[pairing[i]])
		}
		job += uint64(len(r.pairings))
		var err error
		games, err = r.playRotation(ctx, job)
		if err != nil {
			return err
		}
	}
}

// verdict returns the result, unless a bot has faults and no legal move in it.
func (t *tally) verdict() (Result, error) {
	for _, bot := range t.bots {
		if bot.faultGame > 0 && !bot.moved {
			return Result{}, program.NeverMoved(bot.fault)
		}
	}
	return t.result(), nil
}
