package program

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/tron/tron/tourney/internal/journal"

	"github.com/tron/tron/bitboard"
	"github.com/tron/tron/tourney/game"
)

// Serve answers a referee's turns with a bot's moves, until the input ends.
func Serve(ctx context.Context, rules bitboard.Rules, bot game.Bot, in io.Reader, out io.Writer) error {
	r := turnReader{lines: bufio.NewScanner(in)}
	read := map[bitboard.Rules]func() (*bitboard.Position, error){
		bitboard.Classic: r.classic, bitboard.CodinGame: r.codinGame, bitboard.Challenge2010: r.challenge,
	}[rules]
	for read != nil && r.more() {
		p, err := read()
		if r.err != nil || err != nil {
			return journal.Refuse("line %d: the input does not follow the protocol: %w", r.number, cmp.Or(r.err, err))
		}
		m := bitboard.Up // the referee wants an answer even from a player that is shut in
		if p.Moves() != 0 {
			m, err = bot.Move(ctx, p)
			if err != nil {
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
	game   *bitboard.Position // so far, but for the classic rules
	trail  []bitboard.Cell    // the bot's own, under CodinGame's rules
}

// more skips blank lines, and reports whether another turn follows.
func (r *turnReader) more() bool {
	for r.lines.Scan() {
		r.number++
		if strings.TrimSpace(r.lines.Text()) != "" {
			r.held = true
			return true
		}
	}
	return false
}

func (r *turnReader) next() string {
	if r.err == nil && !r.held {
		r.number++
		if !r.lines.Scan() {
			r.err = errors.New("it ends within a turn")
		}
	}
	r.held = false
	return r.lines.Text()
}

// maxNumber is the side of the largest grid with a wall put round it.
const maxNumber = bitboard.MaxSide + 2

// numbers reads a line of numbers from -1 to maxNumber.
func (r *turnReader) numbers(to ...*int) {
	line := r.next()
	fields := strings.Fields(line)
	for i, n := range to {
		if r.err == nil && len(fields) == len(to) {
			if value, err := strconv.Atoi(fields[i]); err == nil && -1 <= value && value <= maxNumber {
				*n = value
				continue
			}
		}
		*n, r.err = 0, cmp.Or(r.err, fmt.Errorf("%.40q is not %d numbers up to %d", line, len(to), maxNumber))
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

func (r *turnReader) classic() (*bitboard.Position, error) {
	s := bitboard.Setup{First: -1}
	var players, me int
	r.numbers(&s.Width, &s.Height, &players, &me)
	var coalitions []int
	for player := range players {
		var coalition int
		var head bitboard.Cell
		r.numbers(&coalition, &head.X, &head.Y)
		if head.X >= 0 {
			seat(&s, &coalitions, coalition, head, player == me)
		}
	}
	if s.First < 0 {
		return nil, fmt.Errorf("player %d is not among the living", me)
	}
	for y := s.Height - 1; y >= 0; y-- {
		row := strings.TrimSpace(r.next())
		if len(row) != s.Width || strings.Trim(row, ".#") != "" {
			return nil, fmt.Errorf("%.70q is not a row of %d marks, each . or #", row, s.Width)
		}
		for x, mark := range []byte(row) {
			if c := (bitboard.Cell{X: x, Y: y}); mark == '#' && !slices.Contains(s.Starts, c) {
				s.Walls = append(s.Walls, c)
			}
		}
	}
	if len(coalitions) == 1 {
		return withRival(s)
	}
	return bitboard.NewPosition(s)
}

// withRival returns a position for the last survivors, whose game would otherwise be
// over. Their rival stands on a blocked cell, or else as far from the mover as it can.
func withRival(s bitboard.Setup) (*bitboard.Position, error) {
	head := s.Starts[s.First]
	var rival bitboard.Cell
	if len(s.Walls) > 0 {
		rival, s.Walls = s.Walls[0], s.Walls[1:]
	} else {
		if 2*head.X < s.Width {
			rival.X = s.Width - 1
		}
		if 2*head.Y < s.Height {
			rival.Y = s.Height - 1
		}
	}
	s.Order, s.Starts = append(s.Order, 1), append(s.Starts, rival)
	return bitboard.NewPosition(s)
}

// codinGame plays the turns since the bot's last one. Its protocol tells only of
// starts and heads, and whose trail a cell is matters when one vanishes.
func (r *turnReader) codinGame() (*bitboard.Position, error) {
	const width, height = 30, 20
	var players, me int
	r.numbers(&players, &me)
	if r.err == nil && (players > 4 || me < 0 || me >= players) {
		return nil, fmt.Errorf("there is no player %d of %d; up to four play", me, players)
	}
	starts, heads := make([]bitboard.Cell, max(players, 0)), make([]bitboard.Cell, max(players, 0))
	for i := range players {
		r.numbers(&starts[i].X, &starts[i].Y, &heads[i].X, &heads[i].Y)
		starts[i].Y, heads[i].Y = height-1-starts[i].Y, height-1-heads[i].Y
	}
	if r.err != nil {
		return nil, r.err
	}
	for _, c := range []bitboard.Cell{starts[me], heads[me]} {
		if !slices.Contains(r.trail, c) {
			r.trail = append(r.trail, c)
		}
	}
	living := slices.DeleteFunc(slices.Clone(heads), func(c bitboard.Cell) bool { return c.X < 0 })
	if len(living) == 1 && living[0] == heads[me] { // All other trails have vanished.
		walls := slices.DeleteFunc(slices.Clone(r.trail), func(c bitboard.Cell) bool { return c == heads[me] })
		return withRival(bitboard.Setup{Width: width, Height: height, Walls: walls, Order: []int{0}, Starts: living})
	}
	from := me // the first player whose move has yet to be played
	if r.game == nil {
		for i := range starts { // one that is out already may have started anywhere
			for x := 0; starts[i].X < 0; x++ {
				if c := (bitboard.Cell{X: x}); !slices.Contains(starts, c) && !slices.Contains(heads, c) {
					starts[i] = c
				}
			}
		}
		setup := bitboard.Setup{Rules: bitboard.CodinGame, Width: width, Height: height, Order: []int{0, 1, 2, 3}[:players], Starts: starts}
		r.game, r.err = bitboard.NewPosition(setup)
		if r.err != nil {
			return nil, r.err
		}
		from = players
	}
	if players != len(r.game.Setup().Order) {
		return nil, errors.New("the number of players has changed")
	}
	for turn := from; turn < players+me; turn++ {
		if err := follow(r.game, turn%players, heads[turn%players]); err != nil {
			return nil, err
		}
	}
	if r.game.Over() || r.game.Mover() != me {
		return nil, fmt.Errorf("it is not the turn of player %d", me)
	}
	return r.game, nil
}

// follow plays the turn that took a player to head, which is off the grid if it is out.
func follow(p *bitboard.Position, player int, head bitboard.Cell) error {
	if head.X < 0 && !p.Alive(player) {
		return nil
	}
	for m := range bitboard.Out + 1 {
		if p.Mover() == player && (m == bitboard.Out) == (head.X < 0) && (m == bitboard.Out || p.Head(player).Step(m) == head) {
			return p.Play(m)
		}
	}
	return fmt.Errorf("player %d has not moved by one step", player)
}

func (r *turnReader) challenge() (*bitboard.Position, error) {
	var width, height int
	r.numbers(&width, &height)
	var rows []string
	for range height {
		rows = append(rows, r.next())
	}
	if max(width, height) > bitboard.MaxSide && min(width, height) > 2 { // Only its inside fits a position.
		width, height, rows = width-2, height-2, rows[1:height-1]
		for i, row := range rows {
			rows[i] = strings.TrimSuffix(strings.TrimPrefix(row, "#"), "#")
		}
	}
	m, err := bitboard.ReadMap(strings.NewReader(fmt.Sprintln(width, height) + strings.Join(rows, "\n") + "\n"))
	r.err = cmp.Or(r.err, err)
	if r.err != nil {
		return nil, r.err
	}
	if len(m.Starts) == 1 {
		return withRival(bitboard.Setup{Width: width, Height: height, Walls: m.Walls, Order: []int{0}, Starts: m.Starts})
	}
	told, err := bitboard.NewPosition(bitboard.Setup{
		Rules: bitboard.Challenge2010, Width: width, Height: height, Walls: m.Walls, Order: []int{0, 1}, Starts: m.Starts,
	})
	if err != nil {
		return nil, err
	}
	// Going on with the same game lets a bot use what its last search found.
	g := r.game
	followed := g != nil && follow(g, 0, told.Head(0)) == nil && follow(g, 1, told.Head(1)) == nil
	if !followed || g.Over() || g.Free() != told.Free() {
		r.game = told
	}
	return r.game, nil
}
