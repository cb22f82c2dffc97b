package match

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/tron/tron/bitboard"
	"github.com/tron/tron/tourney/game"
)

// ErrProtocol is wrapped by the errors for input that no referee should send.
var ErrProtocol = errors.New("the input does not follow the protocol")

// Serve plays a bot as a program: it reads a referee's turns under the protocol
// of the given rules, and writes the answers, until the input ends.
//
// Each turn the bot is given a classic position that starts then, with the living
// players as they stand and all trails as walls.
func Serve(ctx context.Context, rules bitboard.Rules, bot game.Bot, in io.Reader, out io.Writer) error {
	r := turnReader{lines: bufio.NewScanner(in)}
	read := map[bitboard.Rules]func() bitboard.Setup{bitboard.Classic: r.classic, bitboard.CodinGame: r.codinGame, bitboard.Challenge2010: r.challenge}[rules]
	for read != nil && r.more() {
		p, err := bitboard.NewPosition(read())
		if r.err != nil || err != nil {
			return fmt.Errorf("line %d: %w: %w", r.number, ErrProtocol, cmp.Or(r.err, err))
		}
		m := bitboard.Up // the referee wants an answer even from a player that is shut in
		if p.Moves() != 0 {
			if m, err = bot.Move(ctx, p); err != nil {
				return err
			}
		}
		if _, err := fmt.Fprintln(out, answers[rules][m%4]); err != nil {
			return err
		}
	}
	return r.lines.Err()
}

// A turnReader keeps its first error, and gives zeros from then on.
type turnReader struct {
	lines  *bufio.Scanner
	number int
	held   bool // more has read a line that next has yet to give
	err    error
	trails [4][]bitboard.Cell // CodinGame tells only of starts and heads
}

// more skips blank lines, and reports whether another turn follows.
func (r *turnReader) more() bool {
	for r.lines.Scan() {
		if r.number++; strings.TrimSpace(r.lines.Text()) != "" {
			r.held = true
			return true
		}
	}
	return false
}

func (r *turnReader) next() string {
	if r.err == nil && !r.held {
		if r.number++; !r.lines.Scan() {
			r.err = errors.New("it ends within a turn")
		}
	}
	r.held = false
	return r.lines.Text()
}

// numbers reads a line of numbers from -1 to 64.
func (r *turnReader) numbers(to ...*int) {
	line := r.next()
	fields := strings.Fields(line)
	for i, n := range to {
		if r.err == nil && len(fields) == len(to) {
			if _, err := fmt.Sscan(fields[i], n); err == nil && -1 <= *n && *n <= bitboard.MaxSide {
				continue
			}
		}
		*n, r.err = 0, cmp.Or(r.err, fmt.Errorf("%.40q is not %d numbers up to %d", line, len(to), bitboard.MaxSide))
	}
}

// seat adds a living player to a setup. Coalitions are numbered anew, since those
// of the eliminated leave gaps.
func seat(s *bitboard.Setup, coalitions *[]int, coalition int, head bitboard.Cell, mover bool) {
	if !slices.Contains(*coalitions, coalition) {
		*coalitions = append(*coalitions, coalition)
	}
	if mover {
		s.First = len(s.Order)
	}
	s.Order, s.Starts = append(s.Order, slices.Index(*coalitions, coalition)), append(s.Starts, head)
	s.Walls = slices.DeleteFunc(s.Walls, func(c bitboard.Cell) bool { return c == head })
}

func (r *turnReader) classic() bitboard.Setup {
	s := bitboard.Setup{First: -1}
	var players, me int
	r.numbers(&s.Width, &s.Height, &players, &me)
	var coalitions []int
	for player := range players {
		var coalition int
		var head bitboard.Cell
		if r.numbers(&coalition, &head.X, &head.Y); head.X >= 0 {
			seat(&s, &coalitions, coalition, head, player == me)
		}
	}
	for y := s.Height - 1; y >= 0; y-- {
		for x, mark := range []byte(r.next()) {
			if c := (bitboard.Cell{X: x, Y: y}); mark == '#' && !slices.Contains(s.Starts, c) {
				s.Walls = append(s.Walls, c)
			}
		}
	}
	return s
}

func (r *turnReader) codinGame() bitboard.Setup {
	s := bitboard.Setup{Width: 30, Height: 20, First: -1}
	var players, me int
	if r.numbers(&players, &me); players > len(r.trails) {
		r.err, players = fmt.Errorf("%d players are too many", players), 0
	}
	var coalitions []int
	for player := range players {
		var start, head bitboard.Cell
		if r.numbers(&start.X, &start.Y, &head.X, &head.Y); head.X >= 0 {
			start.Y, head.Y = s.Height-1-start.Y, s.Height-1-head.Y
			r.trails[player] = append(r.trails[player], head)
			s.Walls = append(append(s.Walls, start), r.trails[player]...)
			seat(&s, &coalitions, player, head, player == me)
		}
	}
	return s
}

func (r *turnReader) challenge() bitboard.Setup {
	var width, height int
	r.numbers(&width, &height)
	text := fmt.Sprintln(width, height)
	for range height {
		text += r.next() + "\n"
	}
	m, err := bitboard.ReadMap(strings.NewReader(text))
	if r.err = cmp.Or(r.err, err); r.err != nil {
		return bitboard.Setup{}
	}
	return bitboard.Setup{Width: width, Height: height, Walls: m.Walls, Order: []int{0, 1}, Starts: m.Starts}
}
