package sweep

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"slices"

	"github.com/tron/tron/tourney/internal/roster"

	"github.com/tron/tron/search"
	"github.com/tron/tron/tourney"
	"github.com/tron/tron/tourney/bot"
	"github.com/tron/tron/tourney/game"
)

// This file is for sweeps in which a side has a bot, in place of the search at a depth.
// Such a game may depend on the clock, and reading a folder must never run a bot. So
// the journal holds a second line for each game, with its moves and faults.

// sides name the two coalitions, as their flags do.
var sides = [2]string{"solo", "coalition"}

// A transcript is the second line of a game's result.
type transcript struct {
	Moves  string         `json:"moves"`
	Faults []programFault `json:"faults,omitempty"`
}

type programFault struct {
	Player int    `json:"player"`
	End    string `json:"end"`
	Detail string `json:"detail"`
	Stderr string `json:"stderr,omitempty"`
}

// cutTranscript splits a result into its line of the games file and its transcript, if it has one.
func cutTranscript(result []byte) (line, transcript []byte) {
	end := bytes.IndexByte(result, '\n') + 1
	return result[:end], roster.Unstamped(result[end:])
}

// Bots returns the names of the solo player's bot and of the coalition's. A name is
// empty for a side that searches to the depths of the study.
func (s Study) Bots() (names [2]string) {
	for side, text := range [...]string{s.SoloBot, s.CoalitionBot} {
		spec, _ := bot.Parse(text) // Even a faulty spec has its name.
		names[side] = spec.Name
	}
	return names
}

func (p *plan) hasBots() bool { return p.SoloBot != "" || p.CoalitionBot != "" }

// botOf returns the bot of a side, or nil if it has none.
func (p *plan) botOf(side int) *bot.Spec {
	if [...]string{p.SoloBot, p.CoalitionBot}[side] == "" {
		return nil
	}
	return &p.bots.Specs[min(side, len(p.bots.Specs)-1)]
}

func (p *plan) readBots() error {
	if p.MoveTime < 0 || p.StartTime < 0 {
		return fault("move-time", "times cannot be negative")
	}
	usualMove, usualStart := new(bot.Host).Clock()
	if move, start := p.bots.Clock(); !p.hasBots() && (move != usualMove || start != usualStart) {
		return fault("move-time", "times are for bots, and neither side has one")
	}
	if p.SoloBot != "" && p.CoalitionBot != "" && p.Valuation != search.Territory {
		return fault("value", "it is for sides that search to a depth, and both have a bot; write paranoid:value=%v", p.Valuation)
	}
	depths := [...]Range{p.SoloDepth, p.CoalitionDepth}
	for side, text := range [...]string{p.SoloBot, p.CoalitionBot} {
		if text == "" {
			continue
		}
		if depths[side] != (Range{}) {
			return fault(sides[side]+"-depth", "that side has a bot, which has no range of depths; leave out one or the other")
		}
		p.bots.Add(sides[side]+"-bot", text)
	}
	if names := p.Bots(); names[0] == names[1] && p.SoloBot != p.CoalitionBot {
		return fault("coalition-bot", "the solo player's bot is also called %q; give them different names", names[0])
	} else if names[0] == names[1] && p.hasBots() {
		p.bots.Specs[1].Name = names[0] // One bot plays on both sides.
	}
	return nil
}

// name fills in the number and the players of a game.
func (p *plan) name(g *game.Stored, job uint64, depths []int) {
	g.Number = job + 1
	for player := range g.Seats {
		side := g.Position.Coalition(player)
		if spec := p.botOf(side); spec != nil {
			g.Seats[player].Bot = spec.Name
		} else {
			g.Seats[player].Bot = fmt.Sprint("paranoid:depth=", depths[side])
			if p.Valuation != search.Territory {
				g.Seats[player].Bot += fmt.Sprint(",value=", p.Valuation)
			}
		}
	}
}

// playBots plays the game of a job.
func (w *worker) playBots(ctx context.Context, job uint64) (g game.Stored, err error) {
	err = w.setUp(job)
	bots := slices.Repeat([]game.Bot{&w.bot}, len(w.setup.Order))
	for player, side := range w.setup.Order {
		if spec := w.botOf(side); spec != nil && err == nil {
			bots[player], err = w.seats[side].Bot(*spec, tourney.Seed(w.Seed, job, uint64(player)))
		}
	}
	if err == nil {
		g, err = w.bots.Play(ctx, &w.position, bots, nil)
		w.name(&g, job, w.depths[:])
	}
	return g, err
}

// trialGames is how many games a program has for its first legal move.
const trialGames = 9

// botResult plays a game, and appends both its lines and its stamp.
func (w *worker) botResult(ctx context.Context, job uint64, lines []byte) ([]byte, error) {
	games, stamp, err := w.bots.Referee(job, trialGames, func(trial int) ([]game.Stored, error) {
		g, err := w.playBots(ctx, job+uint64(trial*len(w.combinations)))
		if trial == 0 && err == nil {
			lines = w.appendLine(lines, job)
		}
		return []game.Stored{g}, err
	})
	if err != nil {
		return nil, err
	}
	t := transcript{Moves: games[0].Moves}
	for player, seat := range games[0].Seats {
		if seat.Detail != "" {
			t.Faults = append(t.Faults, programFault{player, seat.End, seat.Detail, seat.Stderr})
		}
	}
	text, err := json.Marshal(t)
	return fmt.Appendf(lines, "%s\n%s", text, stamp), err
}
