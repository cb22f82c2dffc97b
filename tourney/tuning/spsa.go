package tuning

import (
	"context"
	"math"
	"math/rand/v2"
	"sync"

	"github.com/tron/tron/tourney"
)

// This file is simultaneous perturbation stochastic approximation (SPSA), and knows no game.
//
// It looks for the best point of the unit cube. Trial k moves every coordinate at once, up or down
// at random, and plays that point against its mirror image. The point then steps towards the winner.
// So a trial costs one contest, however many coordinates there are.

// version is stored with a tuning. It changes whenever the same seed and results would give another course.
const version = 1

// The gains are shares of a coordinate's range. They do not depend on the number of
// trials, so that a finished tuning can be extended.
const (
	firstWidth = 0.2  // how far a trial lies from the point
	firstStep  = 0.04 // how far the point moves after a clean win
	settling   = 100  // trials after which the gains have begun to fall
)

// gains returns the width and the step of trial k. They fall as its -1/8th and -1/2th power, close
// to Spall's -0.101 and -0.501. Square roots are exact on every CPU, which other powers are not.
func gains(k uint64) (width, step float64) {
	root := math.Sqrt(1 + float64(k)/settling)
	return firstWidth / math.Sqrt(math.Sqrt(root)), firstStep / root
}

// known returns how many results trial k starts from. It does without the latest ones, so that trials
// can run side by side, and by a fixed rule, so that the course is the same for any number of workers.
// The lag is short at first, when the steps are long.
func known(k uint64) uint64 { return k - min(k, 8+k/16, 128) }

// An spsa is one search. Its methods may be called from any goroutine.
type spsa struct {
	seed uint64

	mu      sync.Mutex
	course  [][]float64        // the point after each number of results
	waiting map[uint64]float64 // results that came before their turn
	moved   chan struct{}      // closed when the course grows
}

func newSPSA(seed uint64, start []float64) *spsa {
	return &spsa{seed: seed, course: [][]float64{start}, waiting: map[uint64]float64{}, moved: make(chan struct{})}
}

// along returns a point moved in the direction of trial k, but not out of the cube.
func (t *spsa) along(point []float64, k uint64, distance float64) []float64 {
	random := rand.NewPCG(tourney.Seed(t.seed, k), 0)
	moved := make([]float64, len(point))
	for i := range point {
		sign := 2*float64(random.Uint64()>>63) - 1
		moved[i] = min(max(point[i]+sign*distance, 0), 1)
	}
	return moved
}

// trial returns the two points that meet in trial k. It waits for the results that they rest on,
// so trials must be begun in order.
func (t *spsa) trial(ctx context.Context, k uint64) (plus, minus []float64, err error) {
	for {
		t.mu.Lock()
		course, moved := t.course, t.moved
		t.mu.Unlock()
		if known(k) < uint64(len(course)) {
			width, _ := gains(k)
			point := course[known(k)]
			return t.along(point, k, width), t.along(point, k, -width), nil
		}
		select {
		case <-moved:
		case <-ctx.Done():
			return nil, nil, ctx.Err()
		}
	}
}

// report takes the result of trial k: the lead of plus over minus, from -1 to 1.
func (t *spsa) report(k uint64, lead float64) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.waiting[k] = lead
	for {
		due := uint64(len(t.course) - 1)
		lead, there := t.waiting[due]
		if !there {
			return
		}
		delete(t.waiting, due)
		_, step := gains(due)
		t.course = append(t.course, t.along(t.course[due], due, step*lead))
		close(t.moved)
		t.moved = make(chan struct{})
	}
}

// estimate returns the mean of the last quarter of a course, which has less noise than its end.
func estimate(course [][]float64) []float64 {
	last := course[len(course)*3/4:]
	mean := make([]float64, len(course[0]))
	for i := range mean {
		for _, point := range last {
			mean[i] += point[i]
		}
		mean[i] /= float64(len(last))
	}
	return mean
}
