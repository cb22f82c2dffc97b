package draw

import (
	"fmt"

	"github.com/tron/tron/search"
)

// EndsIn returns the turns to the win that a search's value stands for, or minus those to a loss. It is 0 for a number of cells.
func EndsIn(value int) int {
	turns, won, decided := search.Result{Value: value}.Decided()
	switch {
	case !decided:
		return 0
	case won:
		return turns
	}
	return -turns
}

// Ending puts such a count into words, as in "wins in 14 moves".
func Ending(endsIn int) string {
	if endsIn > 0 {
		return "wins in " + Counted(uint64(endsIn), "move")
	}
	return "loses in " + Counted(uint64(-endsIn), "move")
}

// Worth returns a search's value as people read it.
func Worth(value int) string {
	if endsIn := EndsIn(value); endsIn != 0 {
		return Ending(endsIn)
	}
	return fmt.Sprint(value)
}
