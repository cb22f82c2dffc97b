package sweep

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"sync/atomic"

	"github.com/tron/tron/bitboard"
	"github.com/tron/tron/search"
	"github.com/tron/tron/tourney"
	"github.com/tron/tron/tourney/bot"
	"github.com/tron/tron/tourney/game"
	"github.com/tron/tron/tourney/internal/journal"
)

// This file is for sweeps in which a side has a bot, in place of the search at a depth.
// Such a game may depend on the clock, and reading a folder must never run a bot. So
// the journal holds a second line for each game, with its moves and faults.

// sides name the two coalitions, as their flags do.
var sides = [2]string{"solo", "coalition"}

// Fault is why a program was put out of a game.
type Fault struct {
	Player int `json:"player"`
	bot.Fault
}

// A transcript is the second line of a game's result.
type transcript struct {
	Moves  string  `json:"moves"`
	Faults []Fault `json:"faults,omitempty"`
}

// cutTranscript splits a result into its line of the games file and its transcript, if it has one.
func cutTranscript(result []byte) (line, transcript []byte) {
	end := bytes.IndexByte(result, '\n') + 1
	return result[:end], result[end:]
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

// Timed reports whether the games depend on the clock, and so on free cores.
func (s Study) Timed() bool {
	p, err := s.plan()
	return err == nil && slices.ContainsFunc(p.bots(), bot.Spec.Timed)
}

// bots returns the specs that are given.
func (p *plan) bots() (specs []bot.Spec) {
	for _, spec := range p.specs {
		if spec != nil {
			specs = append(specs, *spec)
		}
	}
	return specs
}

func (p *plan) readBots() error {
	if p.MoveTime < 0 || p.StartTime < 0 {
		return fault("move-time", "times cannot be negative")
	}
	if !p.hasBots() && p.MoveTime+p.StartTime != 0 {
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
		if errors.Is(err, bot.ErrUnknown) {
			p.unplayable = cmp.Or(p.unplayable, fault(sides[side]+"-bot", "%v", err))
		} else if err != nil {
			return fault(sides[side]+"-bot", "%v", err)
		}
		p.specs[side] = new(spec.WithMoveTime(p.MoveTime))
	}
	if both := p.bots(); len(both) == 2 && both[0].Name == both[1].Name && p.SoloBot != p.CoalitionBot {
		return fault("coalition-bot", "the solo player's bot is also called %q; give them different names", both[0].Name)
	}
	return nil
}

// sharedBots is what the workers of a sweep with bots share.
type sharedBots struct {
	host    *bot.Host
	moved   [2]atomic.Bool // the side has made a legal move
	faulted [2]atomic.Bool // the side's first fault has been told
}

// workerBots holds the seats of one worker.
type workerBots struct {
	*sharedBots
	seats [2]*bot.Seat
}

func (c *sharedBots) newSeats(options search.Options) (t *workerBots, err error) {
	t = &workerBots{sharedBots: c}
	for side := range t.seats {
		t.seats[side], err = c.host.NewSeat(options)
		if err != nil {
			return nil, journal.Refuse("%w", err)
		}
	}
	return t, nil
}

// playBots plays the game that the worker has set up, and returns its faults.
func (w *worker) playBots(ctx context.Context, job uint64) (faults []Fault, err error) {
	bots := make([]game.Bot, len(w.setup.Order))
	for player, side := range w.setup.Order {
		bots[player] = &w.bot
		if spec := w.plan.specs[side]; spec != nil {
			bots[player], err = w.bots.seats[side].Bot(*spec, tourney.Seed(w.plan.Seed, job, uint64(player)))
		}
		if err != nil {
			return nil, err
		}
	}
	if err := bot.Play(ctx, &w.position, bots, nil); err != nil {
		return nil, err
	}
	for turn := range w.position.Turns() {
		player, m := w.position.Turn(turn)
		if moved := &w.bots.moved[w.setup.Order[player]]; m != bitboard.Out && !moved.Load() {
			moved.Store(true)
		}
		if f, ok := bot.FaultOf(bots[player]); ok && m == bitboard.Out {
			faults = append(faults, Fault{player, f})
		}
	}
	return faults, nil
}

// botResult plays the game that the worker has set up, and appends both its lines.
func (w *worker) botResult(ctx context.Context, job uint64, lines []byte) ([]byte, error) {
	faults, err := w.playBots(ctx, job)
	if err != nil {
		return nil, err
	}
	lines = w.appendLine(lines, job)
	text, err := json.Marshal(transcript{w.record.Moves.String(), faults})
	if err != nil {
		return nil, err
	}
	for _, f := range faults {
		side := w.record.Setup.Order[f.Player]
		name, stderr := w.plan.specs[side].Name, f.Stderr[max(len(f.Stderr)-300, 0):]
		if err := w.tryFurtherStarts(ctx, job, side); err != nil {
			return nil, err
		}
		if !w.bots.moved[side].Load() {
			return nil, fmt.Errorf("%q never made a legal move, so there is no result: %s. %s Its stderr ends with %q", name, f.End,
				f.Detail, stderr)
		}
		if !w.bots.faulted[side].Swap(true) {
			tourney.Noticef(ctx, "first fault of %q, in game %d: %s. %s Its stderr ends with %q", name, job+1, f.End, f.Detail, stderr)
		}
	}
	return append(append(lines, text...), '\n'), nil
}

// tryFurtherStarts gives a side that has not moved yet some games that are not kept.
// A broken program then stops the study, and leaves no forfeit in the folder.
func (w *worker) tryFurtherStarts(ctx context.Context, job uint64, side int) error {
	const trials = 8
	for i := 0; i < trials && !w.bots.moved[side].Load(); i++ {
		job += uint64(len(w.plan.combinations))
		if err := w.setUp(job); err != nil {
			return err
		}
		if _, err := w.playBots(ctx, job); err != nil {
			return err
		}
	}
	return nil
}
