package analysis

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/tron/tron/bitboard"
	"github.com/tron/tron/search"
	"github.com/tron/tron/tourney/folder"
	"github.com/tron/tron/tourney/game"
	"github.com/tron/tron/tourney/internal/journal"
	"github.com/tron/tron/tourney/match"
	"github.com/tron/tron/tourney/sweep"
)

// Load returns a game of the match or the sweep in a folder, by its number from 1.
func Load(ctx context.Context, dir string, number uint64) (Game, error) {
	if folder.Kind(dir) == "match" {
		g, err := match.Load(ctx, dir, number)
		if err != nil {
			return Game{}, err
		}
		return ofMatch(g), nil
	}
	stored, err := sweep.Load(ctx, dir, number)
	if err != nil {
		return Game{}, err
	}
	return ofSweep(ctx, number, stored)
}

func ofMatch(stored *match.Game) Game {
	g := Game{Number: stored.Number, Position: stored.Position}
	for _, seat := range stored.Seats {
		g.Bots = append(g.Bots, seat.Bot)
	}
	return g
}

// ofSweep plays a game of searches again, for a sweep stores only the moves of bots.
func ofSweep(ctx context.Context, number uint64, stored sweep.Stored) (Game, error) {
	g := Game{Number: number, Position: stored.Position}
	for _, side := range stored.Setup.Order {
		who := cmp.Or(stored.Bots[side], fmt.Sprint("at depth ", stored.Depths[side]))
		g.Bots = append(g.Bots, sides[side]+" "+who)
	}
	if g.Position != nil {
		return g, nil
	}
	engine, err := search.New(search.Options{})
	if err != nil {
		return g, err
	}
	g.Position, err = bitboard.NewPosition(stored.Setup)
	if err != nil {
		return g, err
	}
	searches := game.Paranoid{Engine: engine, Depths: stored.Depths}
	return g, searches.Play(ctx, g.Position, nil)
}

var sides = [...]string{"solo", "coalition"}

// A loader returns one game. That can take as long as playing it, so it is left to a worker.
type loader func(context.Context) (Game, error)

// visit goes through the games that a folder holds in a range, in order.
func visit(ctx context.Context, dir string, only sweep.Range, each func(loader) error) error {
	offer := func(number uint64, load loader) error {
		switch {
		case only.High > 0 && number > uint64(only.High):
			return journal.ErrEnough
		case number < uint64(only.Low):
			return nil
		}
		return each(load)
	}
	var err error
	if folder.Kind(dir) == "match" {
		err = match.Visit(ctx, dir, func(g *match.Game) error {
			return offer(g.Number, func(context.Context) (Game, error) { return ofMatch(g), nil })
		})
	} else {
		err = sweep.VisitGames(ctx, dir, func(number uint64, stored sweep.Stored) error {
			return offer(number, func(ctx context.Context) (Game, error) { return ofSweep(ctx, number, stored) })
		})
	}
	if errors.Is(err, journal.ErrEnough) {
		return nil
	}
	return err
}
