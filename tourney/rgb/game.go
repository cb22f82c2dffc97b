// Package rgb is the red, green, blue game: a prisoner's dilemma with a third
// choice, played as a round robin between small programs.
//
// Each round both players pick a colour, and score:
//
//	         Red     Green   Blue
//	Red      1, 1    3, 0    1, -1
//	Green    0, 3    2, 2    1, -1
//	Blue    -1, 1   -1, 1    0, 0
//
// At the end, a player with more Blues than the other doubles its score, even a
// negative one. Neither knows how many rounds there are.
package rgb

import (
	"context"
	"fmt"
	"math/bits"
	"math/rand/v2"

	"github.com/tron/tron/tourney"
)

// Colour is a player's pick for one round.
type Colour uint8

// The three picks, and what stands for a round before the first.
const (
	Red Colour = iota
	Green
	Blue
	None
)

var points = [4][4]int64{Red: {1, 3, 1}, Green: {0, 2, 1}, Blue: {-1, -1, 0}}

// Side is one player's past in a game.
type Side struct {
	Last, BeforeLast Colour
	Picks            [3]int64 // how often it picked each colour
	Score            int64    // so far, not doubled
}

func (s *Side) add(own, other Colour) {
	s.BeforeLast, s.Last = s.Last, own
	s.Picks[own]++
	s.Score += points[own%4][other%4]
}

func (s *Side) final(other *Side) int64 {
	if s.Picks[Blue] > other.Picks[Blue] {
		return 2 * s.Score
	}
	return s.Score
}

// View is what a player knows. It must not change it.
type View struct {
	Round      int64 // the rounds played so far
	Own, Other *Side
	random     rand.PCG
}

// Pick returns one of some colours, each as likely as the next. A player that
// takes all its chances from here makes tournaments repeatable.
func (v *View) Pick(colours ...Colour) Colour {
	i, _ := bits.Mul64(v.random.Uint64(), uint64(len(colours)))
	return colours[i]
}

// Any returns any of the three colours.
func (v *View) Any() Colour { return v.Pick(Red, Green, Blue) }

// Player picks the colour of each round of one game.
type Player func(*View) Colour

// Program is an entrant. New is called for each game, so a player can keep what
// it likes in its closure, such as the whole history. Games run side by side.
type Program struct {
	Name string
	New  func() Player
}

// Simple makes a program of a player that needs no memory but the [View].
func Simple(name string, player Player) Program {
	return Program{name, func() Player { return player }}
}

// play plays one game, and returns the final scores of a and b.
func play(ctx context.Context, a, b Program, rounds int64, seed uint64) (scores [2]int64, err error) {
	var game struct { // one allocation, a cache line away from other games
		sides [2]Side
		views [2]View
		_     [128]byte
	}
	sides, views := &game.sides, &game.views
	for i := range 2 {
		sides[i] = Side{Last: None, BeforeLast: None}
		views[i] = View{Own: &sides[i], Other: &sides[1-i]}
		views[i].random.Seed(tourney.Seed(seed, uint64(i)), seed)
	}
	playerA, playerB := a.New(), b.New()
	for round := range rounds {
		if round%4096 == 0 && ctx.Err() != nil {
			return scores, ctx.Err()
		}
		views[0].Round, views[1].Round = round, round
		x, y := playerA(&views[0]), playerB(&views[1])
		if x > Blue || y > Blue {
			return scores, fmt.Errorf("in round %d, %s picked %d and %s picked %d; the colours are Red, Green and Blue",
				round+1, a.Name, x, b.Name, y)
		}
		sides[0].add(x, y)
		sides[1].add(y, x)
	}
	return [2]int64{sides[0].final(&sides[1]), sides[1].final(&sides[0])}, nil
}
