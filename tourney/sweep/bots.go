package sweep

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"

	"github.com/tron/tron/tourney/internal/program"
	"github.com/tron/tron/tourney/internal/versions"

	"github.com/tron/tron/bitboard"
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
	return result[:end], versions.Unstamped(result[end:])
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

func (s Study) hasBots() bool { return s.SoloBot != "" || s.CoalitionBot != "" }

// botOf returns the bot of a side, or nil if it has none.
func (p *plan) botOf(side int) *bot.Spec {
	if [...]string{p.SoloBot, p.CoalitionBot}[side] == "" {
		return nil
	}
	return &p.specs[min(side, len(p.specs)-1)]
}

// botsOf returns the places of the bots that play in a game, which all do.
func (p *plan) botsOf(uint64) []int { return []int{0, 1}[:len(p.specs)] }

func (p *plan) host() *bot.Host { return &bot.Host{MoveTime: p.MoveTime, StartTime: p.StartTime} }

func (p *plan) readBots() error {
	if p.MoveTime < 0 || p.StartTime < 0 {
		return fault("move-time", "times cannot be negative")
	}
	usualMove, usualStart := new(bot.Host).Clock()
	if move, start := p.host().Clock(); !p.hasBots() && (move != usualMove || start != usualStart) {
		return fault("move-time", "times are for bots, and neither side has one")
	}
	depths := [...]Range{p.SoloDepth, p.CoalitionDepth}
	for side, text := range [...]string{p.SoloBot, p.CoalitionBot} {
		if text == "" {
			continue
		}
		if depths[side] != (Range{}) {
			return fault(sides[side]+"-depth", "that side has a bot, which has no range of depths; leave out one or the other")
		}
		spec, err := bot.Parse(text)
		if err != nil {
			p.unplayable = cmp.Or(p.unplayable, fault(sides[side]+"-bot", "%v", err))
		}
		p.specs = append(p.specs, spec.WithMoveTime(p.MoveTime))
	}
	if both := p.specs; len(both) == 2 && both[0].Name == both[1].Name && p.SoloBot != p.CoalitionBot {
		return fault("coalition-bot", "the solo player's bot is also called %q; give them different names", both[0].Name)
	}
	return nil
}

// playBots plays the game that the worker has set up.
func (w *worker) playBots(ctx context.Context, job uint64) (g game.Stored, err error) {
	bots := make([]game.Bot, len(w.setup.Order))
	for player, side := range w.setup.Order {
		bots[player] = &w.bot
		if spec := w.botOf(side); spec != nil {
			bots[player], err = w.seats[side].Bot(*spec, tourney.Seed(w.Seed, job, uint64(player)))
		}
		if err != nil {
			return g, err
		}
	}
	g, err = w.host.Play(ctx, &w.position, bots, nil)
	for turn := range w.position.Turns() {
		player, m := w.position.Turn(turn)
		if moved := &w.moved[w.setup.Order[player]]; m != bitboard.Out && !moved.Load() {
			moved.Store(true)
		}
	}
	return g, err
}

// botResult plays the game that the worker has set up, and appends both its lines and its stamp.
func (w *worker) botResult(ctx context.Context, job uint64, lines []byte) ([]byte, error) {
	g, err := w.playBots(ctx, job)
	// A program that is being replaced may fail in any way, so its change is the first thing to tell.
	stamp, changed := w.versions.Stamp(w.botsOf(job))
	if err = cmp.Or(changed, err); err != nil {
		return nil, err
	}
	lines = w.appendLine(lines, job)
	t := transcript{Moves: g.Moves}
	for player, seat := range g.Seats {
		if seat.Detail == "" {
			continue
		}
		side := w.record.Setup.Order[player]
		g.Seats[player].Bot = w.botOf(side).Name
		if err := w.checkAlive(ctx, job, side, g.Seats[player]); err != nil {
			return nil, err
		}
		t.Faults = append(t.Faults, programFault{player, seat.End, seat.Detail, seat.Stderr})
	}
	g.Number = job + 1
	w.host.TellFirstFaults(ctx, g)
	text, err := json.Marshal(t)
	return fmt.Appendf(lines, "%s\n%s", text, stamp), err
}

// checkAlive gives a side that has a fault and has not moved yet some games that are not kept.
// A broken program then stops the study, and leaves no forfeit in the folder.
func (w *worker) checkAlive(ctx context.Context, job uint64, side int, fault game.Seat) error {
	const trials = 8
	for i := 0; !w.moved[side].Load(); i++ {
		if i == trials {
			return program.NeverMoved(fault)
		}
		job += uint64(len(w.combinations))
		if err := w.setUp(job); err != nil {
			return err
		}
		if _, err := w.playBots(ctx, job); err != nil {
			return err
		}
	}
	return nil
}
