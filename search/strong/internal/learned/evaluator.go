// Package learned is the strong bot's learned evaluation: it measures each player's
// territory, and a network turns the measures into chances of winning. It rates two
// players under any rules, and a melee, which is three or four under CodinGame's.
//
// The command search/strong/internal/train writes networks.bin. After any change to the inputs, run it again.
// As in package network, a conversion to float32 keeps Go from fusing a product with a sum.
package learned

import (
	_ "embed"
	"slices"
	"sync"

	"github.com/tron/tron/bitboard"
	"github.com/tron/tron/search/strong/internal/chambers"
	"github.com/tron/tron/search/strong/internal/network"
)

//go:embed networks.bin
var networksFile []byte

// Trained returns the embedded networks. They are decoded on first use, and not at start-up.
var Trained = sync.OnceValues(func() (*network.Set, error) { return network.Decode(networksFile) })

// An Evaluator rates the positions of one search at a time, for one goroutine.
type Evaluator struct {
	networks *network.Set
	divider  *bitboard.Divider
	duelKind network.Kind
	seats    int
	trails   Trails

	// These are for the position in hand, with players in the order of their moves.
	near        [2]bitboard.Set // what the divider found
	territories [2]chambers.Territory
	board       board
	profiles    [4]profile
	pairs       [6]network.Pair
}

// New returns an evaluator that uses the given networks, and floods with the divider.
func New(networks *network.Set, divider *bitboard.Divider) *Evaluator {
	return &Evaluator{networks: networks, divider: divider}
}

// Reset makes p the root: every position that is rated must follow from it.
func (e *Evaluator) Reset(p *bitboard.Position) {
	s := p.Setup()
	e.board.width, e.board.height = s.Width, s.Height
	e.seats, e.duelKind = len(s.Order), network.Duel
	if s.Rules == bitboard.Challenge2010 {
		e.duelKind = network.Simultaneous
	}
	if s.Rules == bitboard.CodinGame && p.Living() > 2 {
		e.trails.reset(p)
	}
}

// Trails returns the trails at the root of a melee.
func (e *Evaluator) Trails() *Trails { return &e.trails }

// Outlook rates a position. It gives nothing to players that are already out.
func (e *Evaluator) Outlook(p *bitboard.Position) (o Outlook) {
	living, mover := p.Living(), p.Mover()
	switch {
	case living == 1:
		o.First[mover], o.Outlasted[mover], o.Room[mover] = 1, 3, 1
	case p.Moves() == 0:
		p.Make(bitboard.Out)
		o = e.Outlook(p)
		p.Unmake()
		o.Outlasted[mover] = float32(4 - living)
	case living == 2:
		o = DuelOutlook(mover, Rival(p), e.DuelChance(p))
	default:
		profiles := e.measureMelee(p)
		forecast := e.networks[network.Melee].Forecast(living, e.pairs[:])
		for i := range profiles {
			player := profiles[i].player
			o.First[player] = forecast.First[i]
			o.Outlasted[player] = float32(4-living) + float32(float32(living-1)*forecast.Share[i])
			o.Room[player] = ratio(profiles[i].room, 100*e.board.width*e.board.height)
		}
	}
	return o
}

// measureMelee writes the inputs of three or four players, and returns their profiles.
func (e *Evaluator) measureMelee(p *bitboard.Position) []profile {
	e.board.load(p)
	profiles, t := e.profiles[:0], &e.territories[0]
	for i := range e.seats {
		player := (p.Mover() + i) % e.seats
		if !p.Alive(player) {
			continue
		}
		profiles = profiles[:len(profiles)+1]
		f := &profiles[len(profiles)-1]
		f.player, f.head = player, p.Head(player)
		e.divider.Divide(p, player, everyone, &e.near[0], &e.near[1])
		contested := t.Claim(&e.near[0], &e.near[1], i == 0, e.board.height)
		f.measure(&e.board, t, &e.near[0], &e.near[1], contested)
	}
	e.describeMelee(p, profiles)
	return profiles
}

const everyone = 1<<bitboard.MaxPlayers - 1

// Sample returns the inputs of a position, without a target, and its players in their order there.
// Two players must be able to reach each other.
func (e *Evaluator) Sample(p *bitboard.Position) (s network.Sample, players [4]int) {
	s.Kind, s.Players = network.Melee, p.Living()
	if s.Players == 2 {
		s.Kind = e.duelKind
		e.Divide(p)
		e.describeDuel(p)
	} else {
		e.measureMelee(p)
	}
	s.Pairs = slices.Clone(e.pairs[:len(network.Pairs(s.Players))])
	for i := range s.Players {
		players[i] = e.profiles[i].player
	}
	return s, players
}
