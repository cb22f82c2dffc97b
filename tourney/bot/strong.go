package bot

import (
	"math"

	"github.com/tron/tron/search/strong"
	"github.com/tron/tron/tourney/game"
)

func strongKind() Kind {
	options := []Option{depthOption, {Name: "nodes", Min: 1, Max: math.MaxInt, Limit: true}, hashOption(8)}
	weights := strong.DefaultWeights()
	for _, w := range weights.All() {
		options = append(options, Option{Name: w.Name, Max: w.Max, Default: *w.Value})
	}
	return Kind{Name: "strong", Timed: true, Options: options, New: newStrong}
}

func newStrong(spec Spec, _ uint64, seat *Seat) (game.Bot, error) {
	options := seat.options
	options.TableBytes = seat.tableBytes(spec)
	engine, err := keep(seat, engineKey{"strong", options.TableBytes}, func() (*strong.Engine, error) { return strong.New(options) })
	if err != nil {
		return nil, err
	}
	engine.Clear() // Otherwise its moves would depend on the games before.
	weights := new(strong.Weights)
	for _, w := range weights.All() {
		*w.Value = spec.Value(w.Name)
	}
	query := strong.Query{Depth: spec.Value("depth"), Time: spec.Time, Nodes: uint64(spec.Value("nodes")), Weights: weights}
	return &game.Strong{Engine: engine, Query: query}, nil
}
