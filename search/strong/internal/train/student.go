package main

import (
	"fmt"
	"math/rand/v2"

	"github.com/tron/tron/search/strong/internal/network"
)

const (
	window = 16 // generations in the replay buffer
	reuse  = 2  // times that a sample is drawn, on average
)

// A student trains one network.
type student struct {
	trainer *network.Trainer
	random  *rand.Rand
	recent  [][]network.Sample // by generation: the replay buffer

	samples, steps int // since the last report
	squaredError   float64
}

// learn takes in a generation's samples, and trains on batches drawn from the recent ones.
func (s *student) learn(fresh []network.Sample, rate float32) {
	if len(fresh) == 0 {
		return
	}
	if len(s.recent) == window {
		s.recent = append(s.recent[:0], s.recent[1:]...)
	}
	s.recent = append(s.recent, fresh)
	s.samples += len(fresh)
	var batch [network.Batch]*network.Sample
	for range reuse*len(fresh)/len(batch) + 1 {
		for i := range batch {
			generation := s.recent[s.random.IntN(len(s.recent))]
			batch[i] = &generation[s.random.IntN(len(generation))]
		}
		s.squaredError += float64(s.trainer.Step(&batch, rate))
		s.steps++
	}
}

// report says how it has done since the last report.
func (s *student) report() string {
	text := fmt.Sprintf("%d samples, error %.4f", s.samples, s.squaredError/float64(max(s.steps, 1)))
	s.samples, s.steps, s.squaredError = 0, 0, 0
	return text
}
