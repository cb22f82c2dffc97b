package bench

import (
	"context"
	"errors"
	"strings"
	"testing"

	"github.com/tron/tron/bitboard"
	"github.com/tron/tron/search"
)

func TestVerifyIsClean(t *testing.T) {
	t.Parallel()
	count := uint64(2000)
	if testing.Short() {
		count = 200
	}
	covered, err := Verification{Seed: 1, Count: count}.Run(t.Context())
	if err != nil || covered.Positions != count || covered.Games != count/100 {
		t.Errorf("%d positions and %d games, error %v", covered.Positions, covered.Games, err)
	}
	var deep uint64
	for depth := 26; depth <= 48; depth++ {
		deep += covered.FullDepths[depth]
	}
	if deep < count/6 || covered.Players[8] == 0 {
		t.Errorf("%d positions have lines of 26 moves or more, and the players are %v", deep, covered.Players)
	}
}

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
	v := Verification{Seed: 1, Count: 1000, Workers: 1, newEngine: func(o search.Options) (Searcher, error) {
		engine, err := search.New(o)
		return broken{engine}, err
	}}
	_, err := v.Run(t.Context())
	wrong, ok := errors.AsType[*Mismatch](err)
	if !ok || !errors.Is(err, ErrWrong) {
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

func TestVerifyFailsOnWhatItNeverExercised(t *testing.T) {
	t.Parallel()
	v := Verification{Seed: 1, Count: 50, newEngine: func(o search.Options) (Searcher, error) {
		o.TableBytes = 0
		return search.New(o)
	}}
	if _, err := v.Run(t.Context()); err == nil || !strings.Contains(err.Error(), "no table cuts") {
		t.Errorf("error %v", err)
	}
}
