// Package trial is what all jobs of the harness share: a case, a searcher, one checked
// search of the one by the other, and the command that repeats it.
package trial

import (
	"errors"
	"fmt"
	"strings"

	"github.com/tron/tron/bench/internal/plain"
	"github.com/tron/tron/bench/reference"
	"github.com/tron/tron/bitboard"
	"github.com/tron/tron/search"
	"github.com/tron/tron/tourney/positions"
)

// ErrWrong is wrapped by every error that reports a wrong result.
var ErrWrong = errors.New("wrong result")

// ErrSkip is a searcher's way to say that a position is beyond its means.
var ErrSkip = errors.New("the position was skipped")

// A Case is a position, a depth to search it to, and perhaps its answer.
type Case = positions.Entry

// An Answer is the part of a search's result that must be exact.
type Answer = positions.Answer

// AnswerOf returns the answer in a result.
func AnswerOf(r search.Result) Answer { return Answer{Best: r.Best, Value: r.Value} }

// ReferenceAnswer is [AnswerOf] for a result of the reference.
func ReferenceAnswer(r reference.Result) Answer { return Answer{Best: MoveOf(r.Best), Value: r.Value} }

// MoveOf returns the move for a letter of the reference or the plain alpha-beta.
func MoveOf(letter byte) bitboard.Move {
	line, _ := bitboard.ParseLine(string(letter)) // the reference writes only move letters
	return line[0]
}

// Reference returns the same position in the simple implementation.
func Reference(c Case) reference.Game {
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

// Root returns the root of the case's tree in the simple implementation.
func Root(c Case) reference.Node {
	q := Question(c)
	return Reference(c).Root(reference.Question{Coalition: q.Coalition, Depth: q.Depth, Margin: q.Margin})
}

// Question returns what the plain alpha-beta is to find for a case.
func Question(c Case) plain.Question {
	q := plain.Question{Depth: c.Depth, Margin: c.Valuation == search.Margin}
	if c.For != nil {
		q.Coalition = *c.For
	} else {
		q.Coalition = c.Setup.Order[Plain(c).Mover()]
	}
	return q
}

// Plain returns the same position for the plain alpha-beta.
func Plain(c Case) *plain.Game {
	cells := func(list []bitboard.Cell) (out []plain.Cell) {
		for _, cell := range list {
			out = append(out, plain.Cell(cell))
		}
		return out
	}
	s := c.Setup
	return plain.New(s.Width, s.Height, cells(s.Walls), s.Order, cells(s.Starts), s.First, c.Moves.String())
}

// Command returns the command that searches the case with the given options.
func Command(c Case, o search.Options) string {
	return fmt.Sprintf("tron search %s %s", CaseFlags(c), Flags(o))
}

// CaseFlags returns the flags that set up a case, and say what to find.
func CaseFlags(c Case) string {
	flags := fmt.Sprintf("%s --depth %d", SetupFlags(c), c.Depth)
	if c.Valuation != search.Territory {
		flags += fmt.Sprint(" --value ", c.Valuation)
	}
	if c.For != nil {
		flags += fmt.Sprint(" --for ", *c.For)
	}
	return flags
}

// SetupFlags returns the flags that set up the position of a case.
func SetupFlags(c Case) string {
	list := func(items any) string { return `"` + Words(items) + `"` }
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

// Words writes a slice as the flags read it.
func Words(list any) string { return strings.Trim(fmt.Sprint(list), "[]") }
