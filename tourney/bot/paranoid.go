package bot

import (
	"slices"

	"github.com/tron/tron/bitboard"
	"github.com/tron/tron/search"
	"github.com/tron/tron/tourney/game"
)

func depthOption(usual int) Option {
	return Option{Name: "depth", Min: 1, Max: search.MaxDepth, Limit: true, usual: usual}
}

func paranoidKind() Kind {
	value := Option{Name: "value", words: []string{search.Territory.String(), search.Margin.String()}}
	return Kind{Name: "paranoid", Timed: true, Options: []Option{depthOption(game.DefaultDepth(0)), value}, New: newParanoid}
}

func newParanoid(spec Spec, _ uint64, seat *Seat) (game.Bot, error) {
	engine, err := seat.Engine()
	b := &game.Paranoid{Engine: engine, Time: spec.Time, Valuation: search.Valuation(spec.Value("value"))}
	if depth := spec.inForce("depth"); depth > 0 {
		// The depth is the same whichever coalition the bot plays for.
		b.Depths = slices.Repeat([]int{depth}, bitboard.MaxPlayers)
	}
	return b, err
}
