package bot

import (
	"cmp"
	"slices"

	"github.com/tron/tron/bitboard"
	"github.com/tron/tron/search"
	"github.com/tron/tron/tourney/game"
)

var depthOption = Option{Name: "depth", Min: 1, Max: search.MaxDepth, Limit: true}

func paranoidKind() Kind {
	return Kind{Name: "paranoid", Timed: true, Options: []Option{depthOption}, New: newParanoid}
}

func newParanoid(spec Spec, _ uint64, seat *Seat) (game.Bot, error) {
	engine, err := seat.Engine()
	b := &game.Paranoid{Engine: engine, Time: spec.Time}
	if depth := spec.Value("depth"); depth > 0 || spec.Time == 0 {
		// The depth is the same whichever coalition the bot plays for.
		b.Depths = slices.Repeat([]int{cmp.Or(depth, game.DefaultDepth(0))}, bitboard.MaxPlayers)
	}
	return b, err
}
