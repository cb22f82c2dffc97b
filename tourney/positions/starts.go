package positions

import (
	"fmt"
	"slices"

	"github.com/tron/tron/bitboard"
)

// Start returns the entry as a map for a match with the given rules and seats. Its
// trails are walls, and the player to move has the first start.
func (e Entry) Start(rules bitboard.Rules, seats int) (bitboard.Map, error) {
	s := e.Setup
	m := bitboard.Map{Width: s.Width, Height: s.Height, Walls: slices.Clip(s.Walls)}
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
