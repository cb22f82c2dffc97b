package verify

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/tron/tron/bench/internal/trial"
	"github.com/tron/tron/bitboard"
	"github.com/tron/tron/search"
)

// broken is an engine that is one cell out, with three players from depth 3 on.
type broken struct{ *search.Engine }

func (b broken) Search(ctx context.Context, p *bitboard.Position, q search.Query) (search.Result, error) {
	r, err := b.Engine.Search(ctx, p, q)
	if p.Living() >= 3 && q.Depth >= 3 && r.Value > 0 {
		r.Value++
	}
	return r, err
}

func TestVerifyCatchesAndShrinks(t *testing.T) {
	t.Parallel()
	v := Verification{Seed: 1, Count: 1000, Workers: 1, newEngine: func(o search.Options) (trial.Searcher, error) {
		engine, err := search.New(o)
		return broken{engine}, err
	}}
	_, err := v.Run(t.Context())
	wrong, ok := errors.AsType[*Mismatch](err)
	if !ok || !errors.Is(err, trial.ErrWrong) {
		t.Fatalf("error %v", err)
	}
	c := wrong.Case
	if len(c.Setup.Order) != 3 || c.Depth != 3 || len(c.Moves)+len(c.Setup.Walls) > 0 || wrong.Options.Threads != 1 {
		t.Errorf("not shrunk: %v", err)
	}
	if !strings.Contains(err.Error(), "tron search --size "+c.Setup.Size()+" --order ") {
		t.Errorf("no command in: %v", err)
	}
}

// shortSighted never looks further than 26 moves, and does not say so.
type shortSighted struct{ engine *search.Engine }

func (s shortSighted) Search(ctx context.Context, p *bitboard.Position, q search.Query) (search.Result, error) {
	r, err := s.engine.Search(ctx, p, search.Query{Depth: min(q.Depth, 26)})
	return search.Result{Best: r.Best, Value: r.Value}, err
}

func TestVerifyCatchesAFaultAtDepthOnly(t *testing.T) {
	t.Parallel()
	v := Verification{Seed: 1, Count: 30, MinDepth: 24, MaxDepth: 26, NewSearcher: func() (trial.Searcher, error) {
		return shortSighted{must(search.New(search.Options{}))}, nil
	}}
	if covered, err := v.Run(t.Context()); err != nil || len(covered.Depths) != 3 {
		t.Errorf("depths %v, error %v", covered.Depths, err)
	}
	v.MaxDepth, v.Time = 32, time.Minute
	_, err := v.Run(t.Context())
	if wrong, ok := errors.AsType[*Mismatch](err); !ok || wrong.Case.Depth < 27 {
		t.Errorf("error %v", err)
	}
}

// Each relation must hold for the engine, and see through a value that is one out.
func TestRelations(t *testing.T) {
	t.Parallel()
	r, engine := rand.New(rand.NewPCG(6, 6)), must(search.New(search.Options{}))
	ask := func(c trial.Case, _ search.Options) (search.Result, error) {
		return searchFully(t.Context(), engine, c)
	}
	for range 20 {
		c := anything.Deep(r, 9, deepEffort)
		right := must(ask(c, search.Options{}))
		wrong := right
		wrong.Value++
		for i, holds := range []relation{sameWithout(search.Techniques[0]), randomTurn(r), fitsItsLine, fitsItsChildren} {
			if problem := must(holds(ask, c, search.Options{}, right)); problem != "" {
				t.Errorf("%s\n  %s", problem, trial.Command(c, search.Options{}))
			}
			if must(holds(ask, c, search.Options{}, wrong)) == "" {
				t.Errorf("relation %d passes a wrong value", i)
			}
		}
	}
}

func TestEveryKnobIsATechnique(t *testing.T) {
	var tuning search.Tuning
	for _, t := range search.Techniques {
		tuning = withDepth(tuning, t, search.Off)
	}
	for field, value := range reflect.ValueOf(tuning).Fields() {
		if value.IsZero() {
			t.Errorf("Tuning.%s is missing from the table of techniques", field.Name)
		}
	}
}

func TestVerifyFailsOnWhatItNeverExercised(t *testing.T) {
	t.Parallel()
	v := Verification{Seed: 1, Count: 50, newEngine: func(o search.Options) (trial.Searcher, error) {
		o.TableBytes = 0
		return search.New(o)
	}}
	if _, err := v.Run(t.Context()); err == nil || !strings.Contains(err.Error(), "no table cuts") {
		t.Errorf("error %v", err)
	}
}

// racy is an engine that is one cell out in some interleavings of three threads or more.
type racy struct{ *search.Engine }

func (e racy) Search(ctx context.Context, p *bitboard.Position, q search.Query) (search.Result, error) {
	r, err := e.Engine.Search(ctx, p, q)
	if e.Options().Simulation != nil && len(r.Threads) > 2 && r.Threads[2].Steals%3 == 1 {
		r.Value++
	}
	return r, err
}

func TestVerifyRepeatsAnInterleaving(t *testing.T) {
	t.Parallel()
	v := Verification{Seed: 1, Count: 1000, Workers: 1, MinDepth: 8, MaxDepth: 12, newEngine: func(o search.Options) (trial.Searcher, error) {
		engine, err := search.New(o)
		return racy{engine}, err
	}}
	_, err := v.Run(t.Context())
	wrong, ok := errors.AsType[*Mismatch](err)
	if !ok || strings.Contains(err.Error(), "That command") {
		t.Fatalf("error %v", err)
	}
	var seed uint64
	_, flags, _ := strings.Cut(err.Error(), "--interleaving")
	must(fmt.Sscan(flags, &seed))
	o, p, q := wrong.Options, must(wrong.Case.Position()), search.Query{Depth: wrong.Case.Depth}
	o.Simulation = Interleaving(seed)
	right := must(must(search.New(search.Options{})).Search(t.Context(), p, q))
	for range 5 {
		if r := must(racy{must(search.New(o))}.Search(t.Context(), p, q)); r.Value == right.Value {
			t.Fatalf("this does not repeat: %v", err)
		}
	}
}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}
