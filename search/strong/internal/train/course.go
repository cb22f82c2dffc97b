package main

import (
	"context"
	"fmt"
	"io"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/tron/tron/bitboard"
	"github.com/tron/tron/search/strong/internal/learned"
	"github.com/tron/tron/search/strong/internal/network"
	"github.com/tron/tron/tourney"
)

// A course is one whole training. In each generation the networks play some games,
// and then learn from those and from the generations just before.
type course struct {
	seed        uint64
	generations int
	games       [network.Kinds]int // in a generation
	workers     int
}

// What a seed is drawn for.
const (
	forWeights = iota
	forGames
	forBatches
)

func (c course) random(place ...uint64) *rand.Rand {
	return rand.New(rand.NewPCG(tourney.Seed(c.seed, place...), 0))
}

// A job is a function that the runner calls.
type job func(ctx context.Context, number uint64) error

func (j job) Do(ctx context.Context, number uint64) error { return j(ctx, number) }

func (c course) each(ctx context.Context, count int, newJob func() (job, error)) error {
	jobs := tourney.Range(0, uint64(count))
	_, err := tourney.Run(ctx, jobs, tourney.Options{Workers: c.workers, Block: 1}, newJob)
	return err
}

// run returns the trained networks, and logs its progress.
func (c course) run(ctx context.Context, log io.Writer) (*network.Set, error) {
	networks, start := new(network.Set), time.Now()
	var students [network.Kinds]student
	for kind := range network.Kinds {
		networks[kind].Randomize(c.random(forWeights, uint64(kind)))
		students[kind].trainer = &network.Trainer{Network: &networks[kind]}
		students[kind].random = c.random(forBatches, uint64(kind))
	}
	for generation := range c.generations {
		samples, err := c.play(ctx, networks, generation)
		if err != nil {
			return nil, err
		}
		learn := func(_ context.Context, kind uint64) error {
			students[kind].learn(samples[kind], c.rate(generation))
			return nil
		}
		if err := c.each(ctx, len(students), func() (job, error) { return learn, nil }); err != nil {
			return nil, err
		}
		if done := generation + 1; done%max(c.generations/20, 1) == 0 {
			fmt.Fprintf(log, "generation %d of %d, %v:", done, c.generations, time.Since(start).Round(time.Second))
			for kind, name := range []string{network.Duel: "duel", network.Simultaneous: "2010", network.Melee: "melee"} {
				fmt.Fprintf(log, "  %s %s", name, students[kind].report())
			}
			fmt.Fprintln(log)
		}
	}
	return networks, nil
}

const firstRate = 0.002

// rate returns the learning rate, which falls in a straight line to nearly nothing.
func (c course) rate(generation int) float32 {
	return firstRate * float32(c.generations-generation) / float32(c.generations)
}

// play plays a generation's games, and returns their samples by kind, in the order of the games.
func (c course) play(ctx context.Context, networks *network.Set, generation int) (samples [network.Kinds][]network.Sample, err error) {
	var kinds []network.Kind
	for kind, count := range c.games {
		kinds = append(kinds, slices.Repeat([]network.Kind{network.Kind(kind)}, count)...)
	}
	games := make([][]network.Sample, len(kinds))
	err = c.each(ctx, len(games), func() (job, error) {
		divider, err := bitboard.NewDivider(bitboard.Auto)
		evaluator := learned.New(networks, divider)
		return func(_ context.Context, game uint64) error {
			random := c.random(forGames, uint64(generation), game)
			p, err := bitboard.NewPosition(drawStart(kinds[game], random))
			if err == nil {
				games[game] = playGame(p, evaluator, random)
			}
			return err
		}, err
	})
	for _, game := range games {
		for _, s := range game {
			samples[s.Kind] = append(samples[s.Kind], s)
		}
	}
	return samples, err
}
