package verify

import (
	"fmt"
	"strings"

	"github.com/tron/tron/bench/internal/trial"
	"github.com/tron/tron/internal/draw"
	"github.com/tron/tron/search"
)

// Mismatch is a case on which the engine is wrong. It wraps [trial.ErrWrong].
type Mismatch struct {
	Case    trial.Case
	Options search.Options
	Problem string

	command func(trial.Case, search.Options) string // nil for [trial.Command]
}

// drawnSide is the longest side of a grid that a mismatch shows.
const drawnSide = 12

func (m *Mismatch) Error() string {
	command := trial.Command
	if m.command != nil {
		command = m.command
	}
	var grid strings.Builder
	if p, err := m.Case.Position(); err == nil && max(m.Case.Setup.Width, m.Case.Setup.Height) <= drawnSide {
		draw.Terminal(&grid, p, false)
	}
	return fmt.Sprintf("%v: %s\n%s  %s", trial.ErrWrong, m.Problem, &grid, command(m.Case, m.Options))
}

func (m *Mismatch) Unwrap() error { return trial.ErrWrong }
