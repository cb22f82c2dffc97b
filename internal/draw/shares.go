package draw

import (
	"fmt"
	"io"

	"github.com/tron/tron/bitboard"
)

// Shares draws a share for each cell of a grid, in percent. A cell without one
// is a wall.
func Shares(w io.Writer, width, height int, shares map[bitboard.Cell]float64) {
	for y := height - 1; y >= 0; y-- {
		fmt.Fprintf(w, "%2d ", y)
		for x := range width {
			if share, free := shares[bitboard.Cell{X: x, Y: y}]; free {
				fmt.Fprintf(w, "%6.1f", 100*share)
			} else {
				fmt.Fprintf(w, "%6s", "#")
			}
		}
		fmt.Fprintln(w)
	}
	fmt.Fprint(w, "   ")
	for x := range width {
		fmt.Fprintf(w, "%6d", x)
	}
	fmt.Fprintln(w)
}
