// Package bench times the engine, tunes it, and holds it to the simple
// implementation in package reference. Nothing is timed without being checked.
package bench

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/tron/tron/bench/internal/plain"
	"github.com/tron/tron/bench/reference"
	"github.com/tron/tron/bitboard"
	"github.com/tron/tron/search"
	"github.com/tron/tron/tourney/positions"
)

// ErrWrong is wrapped by every error that reports a wrong result.
var ErrWrong = errors.New("wrong result")

// Case is a position, and a depth to search it to.
type Case struct {
	Name  string
	Setup bitboard.Setup
	Moves bitboard.Line // played from the start
	Depth int           // at least 1
	Want  *Answer       // if it is known
}

// Answer is the part of a search's result that must be exact.
type Answer struct {
	Best  bitboard.Move
	Value int
}

func (a Answer) String() string { return positions.Answer(a).String() }

// Cases returns entries of a file of positions as cases.
func Cases(entries ...positions.Entry) (cases []Case) {
	for _, e := range entries {
		cases = append(cases, Case{e.Name, e.Setup, e.Moves, e.Depth, (*Answer)(e.Want)})
	}
	return cases
}

func answerOf(r search.Result) Answer { return Answer{r.Best, r.Value} }

func referenceAnswer(r reference.Result) Answer { return Answer{moveOf(r.Best), r.Value} }

func moveOf(letter byte) bitboard.Move {
	line, _ := bitboard.ParseLine(string(letter)) // the reference writes only move letters
	return line[0]
}

// Position returns the position after the moves, or an error if there is none
// to search.
func (c Case) Position() (*bitboard.Position, error) {
	p, err := bitboard.NewPosition(c.Setup)
	if err != nil {
		return nil, err
	}
	if err := p.Play(c.Moves...); err != nil {
		return nil, err
	}
	if p.Over() {
		return nil, search.ErrGameOver
	}
	return p, nil
}

// reference returns the same position in the simple implementation.
func (c Case) reference() reference.Game {
	cells := func(list []bitboard.Cell) (out []reference.Cell) {
		for _, cell := range list {
			out = append(out, reference.Cell(cell))
		}
		return out
	}
	s := c.Setup
	g := reference.New(s.Width, s.Height, cells(s.Walls), s.Order, cells(s.Starts), s.First)
	for _, letter := range []byte(c.Moves.String()) {
		g = g.After(letter)
	}
	return g
}

// plain returns the same position for the plain alpha-beta.
func (c Case) plain() *plain.Game {
	cells := func(list []bitboard.Cell) (out []plain.Cell) {
		for _, cell := range list {
			out = append(out, plain.Cell(cell))
		}
		return out
	}
	s := c.Setup
	return plain.New(s.Width, s.Height, cells(s.Walls), s.Order, cells(s.Starts), s.First, c.Moves.String())
}

// clone returns a copy that can be edited.
func (c Case) clone() Case {
	s := &c.Setup
	s.Walls, s.Order, s.Starts = slices.Clone(s.Walls), slices.Clone(s.Order), slices.Clone(s.Starts)
	c.Moves = slices.Clone(c.Moves)
	return c
}

// cellsPerLeaf is the number of cells that the reference visits to score a position.
func (c Case) cellsPerLeaf() int { return c.Setup.Width * c.Setup.Height * len(c.Setup.Order) }

// How the reference's leaves grow with each move of depth, on an open grid.
const (
	minimaxGrowth   = 2.7
	alphaBetaGrowth = 2.0
)

// affordable returns the depth at which the reference visits about so many
// cells. It depends on no clock, so that seeded runs repeat.
func (c Case) affordable(cells, growth float64) int {
	return max(int(math.Log(cells/float64(c.cellsPerLeaf()))/math.Log(growth)), 1)
}

// Command returns the command that searches the case with the given options.
func (c Case) Command(o search.Options) string {
	return fmt.Sprintf("tron search %s --depth %d %s", c.setupFlags(), c.Depth, Flags(o))
}

func (c Case) setupFlags() string {
	list := func(items any) string { return `"` + words(items) + `"` }
	s := c.Setup
	command := fmt.Sprintf("--size %s --order %s --first %d --locations %s", s.Size(), list(s.Order), s.First, list(s.Starts))
	if len(s.Walls) > 0 {
		command += " --walls " + list(s.Walls)
	}
	if len(c.Moves) > 0 {
		command += " --moves " + c.Moves.String()
	}
	return command
}

// words writes a slice as the flags read it.
func words(list any) string { return strings.Trim(fmt.Sprint(list), "[]") }
