package main

import (
	"errors"
	"math"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/tron/tron/bitboard"
	"github.com/tron/tron/cmd/internal/cli"
	"github.com/tron/tron/tourney/positions"
)

// setupFlags say which position a command works on.
type setupFlags struct {
	template bitboard.Template
	size     size
	seed     cli.Seed
	moves    bitboard.Line
}

// size is the value of --size.
type size struct {
	width, height int
	drawn         bool
}

func parseSize(text string) (s size, err error) {
	s.drawn = strings.EqualFold(strings.TrimSpace(text), "random")
	if !s.drawn {
		s.width, s.height, err = bitboard.ParseSize(text)
	}
	return s, err
}

var (
	playerNumber = cli.Number(0, bitboard.MaxPlayers-1)
	playerCount  = cli.Number(1, bitboard.MaxPlayers)
)

func (f *setupFlags) add(cmd *cobra.Command) {
	t := &f.template
	cli.Flag(cmd, &f.size, "size", "N|WxH", `size of the grid, or "random" (default 7)`, parseSize)
	cli.Flag(cmd, &t.Members, "members", "LIST", `players in each coalition (default "1 2")`, cli.List(playerCount))
	addPlacementFlags(cmd, t)
	cli.Flag(cmd, &t.Shift, "shift", "N", "move the default start cells along the border", cli.Number(0, math.MaxInt32))
	cmd.Flags().BoolVar(&t.Random, "random", false, "draw the size, start cells and first player, unless given")
	f.seed.Add(cmd)
	cli.Flag(cmd, &f.moves, "moves", "LETTERS", "moves played from the start, as in UDRx", bitboard.ParseLine)
	addRulesFlag(cmd, &t.Rules)
}

func addRulesFlag(cmd *cobra.Command, to *bitboard.Rules) {
	cli.Flag(cmd, to, "rules", "classic|codingame|2010", "the rules (default classic)", bitboard.ParseRules)
}

// addPlacementFlags adds the setup flags that commands for many games have too.
func addPlacementFlags(cmd *cobra.Command, t *bitboard.Template) {
	cli.Flag(cmd, &t.Map, "map", "FILE", "read the walls and start cells from a map", cli.File(bitboard.ReadMap))
	cli.Flag(cmd, &t.Walls, "walls", "CELLS", "walls, besides any in the map", bitboard.ParseCells)
	cli.Flag(cmd, &t.Order, "order", "LIST", `the coalition of each player, as in "0 1 0 1"`, cli.List(playerNumber))
	cli.Flag(cmd, &t.First, "first", "PLAYER", "the player that moves first", cli.Optional(playerNumber))
	cli.Flag(cmd, &t.Locations, "locations", "CELLS", `start cells, as in "0,0 6,2" or "[0;0] [6;2]"`, bitboard.ParseCells)
}

// classicOnly refuses a position under other rules, for commands that need those.
func classicOnly(cmd *cobra.Command, s bitboard.Setup) error {
	if s.Rules != bitboard.Classic {
		return cli.Usagef("rules", "%v is not allowed; %s is for the classic rules", s.Rules, cmd.CommandPath())
	}
	return nil
}

// position returns the position that the flags describe, which is not over.
func (f *setupFlags) position(cmd *cobra.Command) (*bitboard.Position, error) {
	t := f.template
	t.Width, t.Height, t.DrawSize = f.size.width, f.size.height, f.size.drawn
	var seed uint64
	if t.Draws() {
		seed = f.seed.Use(cmd)
	}
	setup, err := t.Setup(seed)
	if err != nil {
		return nil, blameSetup(err)
	}
	p, err := positions.Entry{Setup: setup, Moves: f.moves}.Position()
	return p, blameSetup(err)
}

// blameSetup blames a fault in a setup on the flag of the same name.
func blameSetup(err error) error {
	if bad, ok := errors.AsType[*bitboard.SetupError](err); ok {
		return cli.Usage(bad.Field, errors.New(bad.Problem))
	}
	return err
}

// setupJSON is a setup as every command's JSON gives it.
type setupJSON struct {
	Rules     string          `json:"rules"`
	Width     int             `json:"width"`
	Height    int             `json:"height"`
	Members   []int           `json:"members"`
	Order     []int           `json:"order"`
	First     int             `json:"first"`
	Locations []bitboard.Cell `json:"locations"`
	Walls     []bitboard.Cell `json:"walls,omitempty"`
	Seed      *uint64         `json:"seed,omitempty"`
}

func newSetupJSON(s bitboard.Setup, seed *uint64) setupJSON {
	return setupJSON{s.Rules.String(), s.Width, s.Height, s.Members(), s.Order, s.First, s.Starts, s.Walls, seed}
}

// given returns the values of a repeated flag that are not empty.
func given(values []string) []string {
	return slices.DeleteFunc(values, func(text string) bool { return text == "" })
}
