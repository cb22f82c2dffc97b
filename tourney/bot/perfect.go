package bot

import (
	"math"

	"github.com/tron/tron/search/solve"
	"github.com/tron/tron/tourney/game"
)

func perfectKind() Kind {
	// The nodes are no limit of the search that plays where the solver gives up.
	options := []Option{depthOption, {Name: "nodes", Min: 1, Max: math.MaxInt}, hashOption(8)}
	return Kind{Name: "perfect", Timed: true, Options: options, New: newPerfect}
}

func newPerfect(spec Spec, seed uint64, seat *Seat) (game.Bot, error) {
	if seat.alone {
		seat.options.TableBytes /= 2 // The solver and the search share the table.
	}
	otherwise, err := newParanoid(spec, seed, seat)
	if err != nil {
		return nil, err
	}
	options := solve.Options{TableBytes: seat.tableBytes(spec)}
	solver, err := keep(seat, engineKey{"solver", options.TableBytes}, func() (*solve.Solver, error) { return solve.New(options) })
	if err != nil {
		return nil, err
	}
	solver.Clear() // Otherwise what it can prove would depend on the games before.
	return &game.Perfect{Solver: solver, Nodes: uint64(spec.Value("nodes")), Otherwise: otherwise}, nil
}
