package main

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/spf13/cobra"

	"github.com/tron/tron/bitboard"
	"github.com/tron/tron/cmd/internal/cli"
	"github.com/tron/tron/tourney/folder"
	"github.com/tron/tron/tourney/match"
	"github.com/tron/tron/tourney/sweep"
)

// storedGame is the flags that name one game of a study.
type storedGame struct {
	dir    string
	number uint64
}

func (g *storedGame) add(cmd *cobra.Command) {
	cli.Flag(cmd, &g.dir, "from", "DIR", "replay a game of the sweep or the match in this folder", cli.Text)
	cli.Flag(cmd, &g.number, "game", "N", "the number of that game", cli.Number[uint64](1, math.MaxInt64))
}

// check refuses the flags that a study has settled, and keeps any output off its files.
func (g *storedGame) check(cmd *cobra.Command) error {
	for _, flag := range slices.Concat(setupColumns, []string{"random", "seed", "depths", "rules"}) {
		if cli.Given(cmd, flag) {
			return cli.Usagef(flag, "it cannot go with --from: the study has settled it")
		}
	}
	cli.Protect(folder.Files(g.dir)...)
	return nil
}

// load returns a game of bots, which is stored whole. A game of searches
// is played again: for that it sets f.
func (g *storedGame) load(cmd *cobra.Command, f *playFlags) (*meeting, error) {
	if g.dir == "" && g.number == 0 {
		return nil, nil
	}
	if g.dir == "" || g.number == 0 {
		return nil, cli.Usagef("", "--from and --game go together, as in --from study --game 17")
	}
	if err := g.check(cmd); err != nil {
		return nil, err
	}
	if len(given(f.bots)) > 0 {
		return nil, cli.Usagef("bot", "it cannot go with --from: the study has settled it")
	}
	if folder.Kind(g.dir) == "match" {
		return g.loadMatch(cmd, f)
	}
	if _, err := sweep.Open(g.dir); err != nil {
		return nil, cli.Usage("from", err)
	}
	played, err := sweep.Load(cmd.Context(), g.dir, g.number)
	if err != nil {
		return nil, cli.Usage("game", err)
	}
	if played.Position != nil {
		return storedMeeting(f, played.Position, seatsOf(played))
	}
	s, depths := played.Setup, played.Depths
	f.setup.size, f.depths = size{width: s.Width, height: s.Height}, depths
	f.setup.template = bitboard.Template{Walls: s.Walls, Order: s.Order, First: &s.First, Locations: s.Starts}
	return nil, nil
}

func (g *storedGame) loadMatch(cmd *cobra.Command, f *playFlags) (*meeting, error) {
	played, err := match.Load(cmd.Context(), g.dir, g.number)
	if err != nil {
		return nil, blameStudy(err)
	}
	return storedMeeting(f, played.Position, played.Seats)
}

func storedMeeting(f *playFlags, p *bitboard.Position, seats []match.Seat) (*meeting, error) {
	if f.trace.dir != "" {
		return nil, cli.Usagef("trace", "a game of bots is shown as it was stored, with no search to trace")
	}
	m := &meeting{position: p, seats: seats}
	for _, seat := range m.seats {
		m.names = append(m.names, seat.Bot)
	}
	return m, f.pictures.check()
}

// seatsOf says how a stored game of a sweep with bots went, as a match would.
func seatsOf(g sweep.Stored) []match.Seat {
	var seats []match.Seat
	for player, side := range g.Setup.Order {
		name := cmp.Or(g.Bots[side], fmt.Sprint("paranoid:depth=", g.Depths[side]))
		seats = append(seats, match.Seat{Bot: name, Start: g.Setup.Starts[player], Place: 1, End: match.Survived})
	}
	left := len(seats)
	for turn := range g.Position.Turns() {
		if player, m := g.Position.Turn(turn); m == bitboard.Out {
			seats[player].Place, seats[player].End = left, match.ShutIn
			left--
		}
	}
	for _, f := range g.Faults {
		if f.Player >= 0 && f.Player < len(seats) {
			seat := &seats[f.Player]
			seat.End, seat.Detail, seat.Stderr = match.End(f.End), f.Detail, f.Stderr
		}
	}
	return seats
}
