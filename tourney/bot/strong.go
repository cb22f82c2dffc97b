package bot

import (
	"cmp"
	"context"
	"math"

	"github.com/tron/tron/bitboard"
	"github.com/tron/tron/search/strong"
	"github.com/tron/tron/tourney/game"
)

// strongVersion must rise with every change to the moves of strong, new networks included.
const strongVersion = 2

// usualNodes is for a move of a bot that has no limit.
const usualNodes = 10_000

func strongKind() Kind {
	options := []Option{depthOption(0), {Name: "nodes", Min: 1, Max: math.MaxInt, Limit: true, usual: usualNodes}, hashOption}
	weights := strong.DefaultWeights()
	for _, w := range weights.All() {
		options = append(options, Option{Name: w.Name, Max: w.Max, Default: *w.Value})
	}
	return Kind{Name: "strong", Version: strongVersion, Timed: true, Options: options, New: newStrong}
}

func newStrong(spec Spec, _ uint64, seat *Seat) (game.Bot, error) {
	options := seat.host.Engine
	options.TableBytes = seat.host.tableBytes(spec)
	engine, err := keep(seat, "strong", options.TableBytes, func() (*strong.Engine, error) { return strong.New(options) })
	if err != nil {
		return nil, err
	}
	engine.Clear() // Otherwise its moves would depend on the games before.
	weights := new(strong.Weights)
	for _, w := range weights.All() {
		*w.Value = spec.Value(w.Name)
	}
	query := strong.Query{Depth: spec.Value("depth"), Time: spec.Time, Nodes: uint64(spec.Value("nodes")), Weights: weights}
	return &Strong{engine, query}, nil
}

// Strong is the bot that a spec of the kind strong gives.
type Strong struct {
	Engine *strong.Engine
	Query  strong.Query // for each move
}

// Move searches within the limits of the query.
func (b *Strong) Move(ctx context.Context, p *bitboard.Position) (bitboard.Move, error) {
	q := b.Query
	if q.Depth == 0 && q.Time == 0 {
		q.Nodes = cmp.Or(q.Nodes, usualNodes)
	}
	r, err := b.Engine.Search(ctx, p, q)
	return r.Best, cmp.Or(err, ctx.Err())
}
