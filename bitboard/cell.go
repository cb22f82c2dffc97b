package bitboard

import (
	"encoding/json"
	"fmt"
)

// Cell is a place on the grid, with 0,0 at the bottom left.
type Cell struct{ X, Y int }

// String returns the cell as x,y.
func (c Cell) String() string { return fmt.Sprintf("%d,%d", c.X, c.Y) }

// MarshalJSON writes the cell as [x,y].
func (c Cell) MarshalJSON() ([]byte, error) { return fmt.Appendf(nil, "[%v]", c), nil }

// UnmarshalJSON reads a cell that is written as [x,y].
func (c *Cell) UnmarshalJSON(text []byte) error {
	var pair []int
	if err := json.Unmarshal(text, &pair); err != nil || len(pair) != 2 {
		return fmt.Errorf("%.40s is not a cell; write it as [x,y]", text)
	}
	*c = Cell{pair[0], pair[1]}
	return nil
}

var offsets = [...]Cell{Up: {0, 1}, Right: {1, 0}, Down: {0, -1}, Left: {-1, 0}, Out: {}}

// Step returns the cell that a move leads to, which may be off the grid.
func (c Cell) Step(m Move) Cell { return Cell{c.X + offsets[m].X, c.Y + offsets[m].Y} }
