package tune

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/tron/tron/bench/internal/timing"
	"github.com/tron/tron/bench/internal/trial"
	"github.com/tron/tron/bitboard"
	"github.com/tron/tron/search"
)

// modelled is a searcher that answers at once, and reports the time that a function gives.
type modelled func(p *bitboard.Position) (seconds float64)

func (m modelled) Search(_ context.Context, p *bitboard.Position, _ search.Query) (search.Result, error) {
	return search.Result{Time: time.Duration(m(p) * 1e9)}, nil
}

func duel() trial.Case {
	return trial.Case{Depth: 30, Setup: bitboard.Setup{Width: 9, Height: 9, Order: []int{0, 1}, Starts: []bitboard.Cell{{X: 1, Y: 2}, {X: 7, Y: 5}}}}
}

// tuned runs a tuner on a model of the time, with 5% of noise.
func tuned(t *testing.T, seed uint64, given search.Tuning, seconds func(search.Options, *bitboard.Position) float64) Result {
	noise := rand.New(rand.NewPCG(seed, 1))
	tuner := Tuner{Cases: []trial.Case{duel(), duel()}, Most: search.Options{Threads: 4, TableBytes: 64 << 20, Tuning: given}}
	tuner.searcher = func(o search.Options) trial.Searcher {
		return modelled(func(p *bitboard.Position) float64 { return seconds(o, p) * math.Exp(0.05*noise.NormFloat64()) })
	}
	r, err := tuner.Run(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func TestTunerFindsWhatIsBetterThanTheDefaults(t *testing.T) {
	t.Parallel()
	r := tuned(t, 1, search.Tuning{PlanDepth: search.Off}, func(o search.Options, _ *bitboard.Position) float64 {
		seconds := 1 + math.Abs(float64(o.Threads-2))
		if o.Tuning.PlanDepth != 0 {
			seconds *= 5
		}
		engine, _ := search.New(search.Options{Tuning: o.Tuning}) // It fills in the defaults.
		return seconds * (1 + math.Abs(float64(engine.Options().Tuning.RoamDepth-20))/8)
	})
	if b := r.Best; !r.Confirmed || b.Threads != 2 || b.Tuning.PlanDepth != 0 || b.Tuning.RoamDepth < 19 || b.Tuning.RoamDepth > 21 {
		t.Errorf("it chose %s, with a gain of %v", trial.Flags(b), r.Gain)
	}
	if first := r.Trials[0]; first.Flags != "--plan-depth off" || first.Chosen || !first.Capped {
		t.Errorf("the given knobs: %+v", first)
	}
}

func TestTunerClaimsNoGainFromNoise(t *testing.T) {
	t.Parallel()
	claims := 0
	for seed := range uint64(20) {
		if tuned(t, seed, search.Tuning{}, func(search.Options, *bitboard.Position) float64 { return 1 }).Confirmed {
			claims++
		}
	}
	if claims > 1 {
		t.Errorf("%d of 20 runs claim a gain", claims)
	}
}

func TestTunerClaimsNoGainFromTheLuckOfItsImages(t *testing.T) {
	t.Parallel()
	seen := map[uint64]bool{} // the images of the first trial, which are those that it tunes on
	r := tuned(t, 1, search.Tuning{}, func(o search.Options, p *bitboard.Position) float64 {
		if len(seen) < len(tuningImages) {
			seen[p.Hash()] = true
		}
		if o.Tuning.RoamDepth != 0 && seen[p.Hash()] {
			return 0.5
		}
		return 1
	})
	if r.Confirmed || r.Gain.Mean == 0 || r.Best.Tuning != (search.Tuning{}) {
		t.Errorf("it chose %s, with a gain of %v", trial.Flags(r.Best), r.Gain)
	}
}

func TestTunerKeepsItsTime(t *testing.T) {
	t.Parallel()
	endless := duel()
	endless.Setup.Width, endless.Setup.Height, endless.Depth = 30, 30, 200
	if _, err := (Tuner{Cases: []trial.Case{endless}, Time: 50 * time.Millisecond}).Run(t.Context()); !errors.Is(err, timing.ErrNoTime) {
		t.Errorf("error %v", err)
	}
}
