package game

import (
	"context"
	"errors"
	"strings"
	"testing"

	"github.com/tron/tron/bitboard"
)

type always bitboard.Move

func (m always) Move(context.Context, *bitboard.Position) (bitboard.Move, error) {
	return bitboard.Move(m), nil
}

func TestPlayStopsWithTheGameSoFar(t *testing.T) {
	setup, _ := (&bitboard.Template{Width: 5, Height: 3, Members: []int{1, 1}}).Setup(0)
	p, _ := bitboard.NewPosition(setup)
	bots := []Bot{always(bitboard.Up), always(bitboard.Left)}
	if err := Play(t.Context(), p, bots[:1], nil); err == nil {
		t.Error("a missing bot was accepted")
	}

	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	err := Play(ctx, p, bots, func(*bitboard.Position) error { cancel(); return nil })
	if !errors.Is(err, context.Canceled) || p.Turns() != 1 {
		t.Errorf("%d turns, error %v", p.Turns(), err)
	}

	err = Play(t.Context(), p, bots, nil)
	if err == nil || !strings.Contains(err.Error(), "player 0: move 5 (U) is illegal") {
		t.Errorf("error %v", err)
	}
	var r Record
	if r.Set(p, nil); r.Row() != "5x3,,4,0,2,2,[0;0] [4;2],1 1," || r.Moves.String() != "ULUL" {
		t.Errorf("row %s, moves %v", r.Row(), r.Moves)
	}
}

// A meddler forgets to take its move back.
type meddler struct{}

func (meddler) Move(_ context.Context, p *bitboard.Position) (bitboard.Move, error) {
	m := p.Moves().First()
	p.Make(m)
	return m, nil
}

func TestABotThatChangesThePositionIsTold(t *testing.T) {
	setup, _ := (&bitboard.Template{Width: 5, Height: 3, Members: []int{1, 1}}).Setup(0)
	p, _ := bitboard.NewPosition(setup)
	err := Play(t.Context(), p, []Bot{always(bitboard.Up), meddler{}}, nil)
	if err == nil || !strings.Contains(err.Error(), "player 1: its bot has changed the position") {
		t.Errorf("error %v", err)
	}
}
