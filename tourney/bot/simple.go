package bot

import (
	"math/rand/v2"

	"github.com/tron/tron/tourney/game"
)

func randomKind() Kind {
	return Kind{Name: "random", Draws: true, New: func(_ Spec, seed uint64, _ *Seat) (game.Bot, error) {
		return game.Random{Source: rand.New(rand.NewPCG(seed, 0))}, nil
	}}
}

func wallHuggerKind() Kind {
	return Kind{Name: "wall-hugger", New: func(Spec, uint64, *Seat) (game.Bot, error) { return game.WallHugger{}, nil }}
}
