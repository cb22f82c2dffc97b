package analysis

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tron/tron/bitboard"
)

// A view is a game, or a part of one, in a form that tron search accepts. Turns are judged in
// their view, so the command that is printed for one searches the very same position.
type view struct {
	setup bitboard.Setup
	moves bitboard.Line
	turns []int // for each move, its turn in the real game, or unjudged
}

const unjudged = -1

func (v *view) add(m bitboard.Move, turn int) {
	v.moves = append(v.moves, m)
	v.turns = append(v.turns, turn)
}

// views returns views in which each turn of a game is judged once. Most games need only one.
func views(game *bitboard.Position) []view {
	if game.Setup().Rules == bitboard.Challenge2010 {
		return []view{viewOfPlayer(game, 0), viewOfPlayer(game, 1)}
	}
	p, _ := bitboard.NewPosition(game.Setup()) // The game began so.
	all := []view{{setup: game.Setup()}}
	for turn, m := range game.Line() {
		all[len(all)-1].add(m, turn)
		forfeit := m == bitboard.Out && p.Moves() != 0
		p.Make(m)
		// The classic rules have no forfeit, so no list of moves leads past one.
		if forfeit && p.Setup().Rules == bitboard.Classic && !p.Over() {
			all = append(all, view{setup: asStart(p)})
		}
	}
	return all
}

// viewOfPlayer returns a game of simultaneous moves with one player as player 0, who moves first.
// So its move is judged without the other's, as it was chosen.
func viewOfPlayer(game *bitboard.Position, player int) view {
	v := view{setup: game.Setup()}
	v.setup.Starts = []bitboard.Cell{v.setup.Starts[player], v.setup.Starts[1-player]}
	for round := 0; round < game.Turns(); round += 2 {
		own, other := round, round+1
		if mover, _ := game.Turn(own); mover != player {
			own, other = other, own
		}
		_, m := game.Turn(own)
		v.add(m, own)
		_, m = game.Turn(other)
		v.add(m, unjudged)
	}
	return v
}

// asStart returns a setup in which the living players start where they stand, among walls for trails.
func asStart(p *bitboard.Position) bitboard.Setup {
	was := p.Setup()
	s := bitboard.Setup{Width: was.Width, Height: was.Height}
	var coalitions []int
	for player, coalition := range was.Order {
		if !p.Alive(player) {
			continue
		}
		if player == p.Mover() {
			s.First = len(s.Order)
		}
		if !slices.Contains(coalitions, coalition) {
			coalitions = append(coalitions, coalition)
		}
		s.Order = append(s.Order, slices.Index(coalitions, coalition))
		s.Starts = append(s.Starts, p.Head(player))
	}
	free := p.Free()
	for i := range s.Width * s.Height {
		cell := bitboard.Cell{X: i % s.Width, Y: i / s.Width}
		if !free.Has(cell) && !slices.Contains(s.Starts, cell) {
			s.Walls = append(s.Walls, cell)
		}
	}
	return s
}

// flags returns the setup flags of the view's last position. They end with the moves, a letter
// each, so that cutting them short gives any earlier position.
func (v view) flags() string {
	s := v.setup
	text := "--size " + s.Size()
	if s.Rules != bitboard.Classic {
		text += " --rules " + s.Rules.String()
	}
	text += fmt.Sprintf(" --order %s --first %d --locations %s", quoted(s.Order), s.First, quoted(s.Starts))
	if len(s.Walls) > 0 {
		text += " --walls " + quoted(s.Walls)
	}
	return text + " --moves=" + v.moves.String()
}

// quoted returns numbers or cells as one word of a shell.
func quoted[T int | bitboard.Cell](list []T) string {
	return `"` + strings.Trim(fmt.Sprint(list), "[]") + `"`
}
