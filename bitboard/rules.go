package bitboard

import (
	"fmt"
	"slices"
	"strings"
)

// Rules are the rules of a game.
type Rules uint8

const (
	// Classic has players move one at a time, and trails that stay for good.
	Classic Rules = iota

	// CodinGame is Tron Battle: two to four players, each for itself, from player
	// 0 on. An eliminated player's whole trail vanishes.
	CodinGame

	// Challenge2010 is the Google AI Challenge of that year: two players who move
	// at the same time. A position takes their moves one after the other, and
	// judges both against the board as it was. Both may lose, which is a draw.
	Challenge2010
)

var rulesNames = []string{Classic: "classic", CodinGame: "codingame", Challenge2010: "2010"}

func (r Rules) String() string {
	if int(r) >= len(rulesNames) {
		return fmt.Sprintf("rules(%d)", r)
	}
	return rulesNames[r]
}

// ParseRules returns the rules called classic, codingame or 2010.
func ParseRules(name string) (Rules, error) {
	r := slices.Index(rulesNames, strings.ToLower(strings.TrimSpace(name)))
	if r < 0 {
		return 0, fmt.Errorf("%q is not allowed; give one of %s", name, strings.Join(rulesNames, ", "))
	}
	return Rules(r), nil
}

// MarshalText writes the name of the rules.
func (r Rules) MarshalText() ([]byte, error) { return []byte(r.String()), nil }

// UnmarshalText is [ParseRules].
func (r *Rules) UnmarshalText(text []byte) (err error) {
	*r, err = ParseRules(string(text))
	return err
}

// checkRules finds a setup that its rules do not allow.
func (s *Setup) checkRules() error {
	most := 4
	switch s.Rules {
	case Classic:
		return nil
	case Challenge2010:
		most = 2
	case CodinGame:
	default:
		return setupErrorf("rules", "%v is not known", s.Rules)
	}
	if len(s.Order) > most || s.Coalitions() != len(s.Order) {
		return setupErrorf("members", "%v is not allowed; under the %v rules at most %d play, each for itself", s.Members(), s.Rules, most)
	}
	if s.First != 0 {
		return setupErrorf("first", "%d is not allowed; under the %v rules player 0 is first", s.First, s.Rules)
	}
	return nil
}

// midRound reports whether one of two simultaneous moves has been made.
func (p *Position) midRound() bool { return p.setup.Rules == Challenge2010 && len(p.turns)%2 == 1 }

// headOn returns the mover's step, if any, into the cell that the other player
// has entered in this round: it was free when both chose.
func (p *Position) headOn() MoveSet {
	if other := 1 - p.mover; p.Alive(other) {
		for m := range Out {
			if p.heads[p.mover].Step(m) == p.heads[other] {
				return 1 << m
			}
		}
	}
	return 0
}

// SetMover lets a player choose first, between two rounds of [Challenge2010].
// That is how each is shown the position without the other's move. At any other
// time it does nothing.
func (p *Position) SetMover(player int) {
	if p.setup.Rules == Challenge2010 && !p.midRound() && uint(player) < 2 {
		p.hash ^= moverKey(p.mover) ^ moverKey(player)
		p.mover = player
	}
}

// toggleTrail frees a player's whole trail, or blocks it again.
func (p *Position) toggleTrail(player int) {
	at := p.setup.Starts[player]
	toggle := func() {
		p.free.toggle(at)
		p.hash ^= blockedKey(squareOf(at))
	}
	toggle()
	for _, t := range p.turns {
		if int(t.player) == player && t.move != Out {
			at = at.Step(t.move)
			toggle()
		}
	}
}
