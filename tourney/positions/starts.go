package positions

import (
	"fmt"
	"slices"

	"github.com/tron/tron/bitboard"
)

// Starts returns entries as the maps of a match with the given rules and seats. In
// each the trails are walls, and the player to move has the first start.
func Starts(entries []Entry, rules bitboard.Rules, seats int) ([]bitboard.Map, error) {
	var maps []bitboard.Map
	for _, e := range entries {
		m, err := e.start(rules, seats)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", e.Name, err)
		}
		maps = append(maps, m)
	}
	return maps, nil
}

func (e Entry) start(rules bitboard.Rules, seats int) (bitboard.Map, error) {
	s := e.Setup
	m := bitboard.Map{Width: s.Width, Height: s.Height, Walls: slices.Clone(s.Walls)}
	p, err := e.Position()
	switch {
	case err != nil:
		return m, err
	case s.Coalitions() != len(s.Order):
		return m, fmt.Errorf("it has coalitions of %v players, but in a match each plays for itself", s.Members())
	case p.Living() != seats:
		return m, fmt.Errorf("it has %d players, but the match has %d seats", p.Living(), seats)
	case len(e.Moves) > 0 && rules == bitboard.CodinGame:
		return m, fmt.Errorf("its trails cannot become walls, for under the %v rules they vanish; give start cells without moves", rules)
	}
	for i := range s.Order {
		if player := (p.Mover() + i) % len(s.Order); p.Alive(player) {
			m.Starts = append(m.Starts, p.Head(player))
		}
	}
	heads := slices.Clone(s.Starts)
	for turn := range p.Turns() {
		player, move := p.Turn(turn)
		m.Walls = append(m.Walls, heads[player])
		if move != bitboard.Out {
			heads[player] = heads[player].Step(move)
		}
	}
	return m, nil
}
