package bitboard

import "fmt"

// Cell is a place on the grid, with 0,0 at the bottom left.
type Cell struct{ X, Y int }

// String returns the cell as x,y.
func (c Cell) String() string { return fmt.Sprintf("%d,%d", c.X, c.Y) }

// MarshalText writes the cell as x,y.
func (c Cell) MarshalText() ([]byte, error) { return []byte(c.String()), nil }

// UnmarshalText reads one cell as [ParseCells] does.
func (c *Cell) UnmarshalText(text []byte) error {
	cell, rest, ok := cutCell(string(text))
	if !ok || rest != "" {
		return fmt.Errorf("%q is not a cell; write it as x,y", text)
	}
	*c = cell
	return nil
}

var offsets = [...]Cell{Up: {0, 1}, Right: {1, 0}, Down: {0, -1}, Left: {-1, 0}, Out: {}}

// Step returns the cell that a move leads to, which may be off the grid.
func (c Cell) Step(m Move) Cell { return Cell{c.X + offsets[m].X, c.Y + offsets[m].Y} }
