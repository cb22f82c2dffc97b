package bitboard

// Square is a cell as a [Cursor] numbers it: row by row, with a blocked margin
// all round, so that a step is one addition and needs no check.
type Square uint16

const (
	pitch   = MaxSide + 8 // keeps each row aligned to a word
	squares = 1 << 13     // a power of two, so that indexing needs no check either
)

var squareSteps = [4]Square{Up: pitch, Right: 1, Down: 1<<16 - pitch, Left: 1<<16 - 1}

func squareOf(c Cell) Square { return Square((c.Y+1)*pitch + c.X) }

func (s Square) cell() Cell { return Cell{int(s % pitch), int(s/pitch) - 1} }

// Step returns the square that one of the four steps leads to.
func (s Square) Step(m Move) Square { return s + squareSteps[m%4] }

// Distance returns the steps between two squares on an open grid.
func (s Square) Distance(other Square) int {
	dx, dy := int(s%pitch)-int(other%pitch), int(s/pitch)-int(other/pitch)
	return max(dx, -dx) + max(dy, -dy)
}
