package main

import (
	"io"
	"testing"

	"github.com/tron/tron/search/strong/internal/network"
)

func TestTheNetworksDependOnTheSeedAlone(t *testing.T) {
	train := func(seed uint64, generations, workers int) *network.Set {
		c := course{seed: seed, generations: generations, workers: workers}
		c.games = [...]int{network.Duel: 2, network.Simultaneous: 3, network.Melee: 1}
		networks, err := c.run(t.Context(), io.Discard)
		if err != nil {
			t.Fatal(err)
		}
		return networks
	}
	alone, together := train(1, 2, 1), train(1, 2, 3)
	untrained, otherSeed := train(1, 0, 1), train(2, 0, 1)
	for kind := range network.Kinds {
		switch {
		case alone[kind] != together[kind]:
			t.Errorf("network %d differs between one worker and three", kind)
		case alone[kind] == untrained[kind]:
			t.Errorf("network %d has learnt nothing", kind)
		case untrained[kind] == otherSeed[kind]:
			t.Errorf("network %d is the same for two seeds", kind)
		}
	}
}
