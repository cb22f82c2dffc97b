package strong

import (
	"math"

	"github.com/tron/tron/bitboard"
	"github.com/tron/tron/search/strong/internal/chambers"
	"github.com/tron/tron/search/strong/internal/learned"
)

// A judge estimates what positions are worth to one coalition: ours.
type judge struct {
	Weights
	evaluator *learned.Evaluator
	divider   *bitboard.Divider
	near      [2]bitboard.Set // what the divider found
	territory chambers.Territory

	rules           bitboard.Rules
	height, players int
	ours            uint32 // our players, a bit each
	duelling        bool   // only two lived at the root
	forAll          bool   // the others are several coalitions
	vanishing       bool   // trails may vanish before the game ends
}

const everyone = 1<<bitboard.MaxPlayers - 1

// reset makes p the root of a search.
func (j *judge) reset(p *bitboard.Position, w Weights) {
	s, enemy := p.Setup(), -1
	j.Weights, j.rules, j.height, j.players, j.ours, j.forAll = w, s.Rules, s.Height, len(s.Order), 0, false
	for player, coalition := range s.Order {
		if coalition == p.Coalition(p.Mover()) {
			j.ours |= 1 << player
		} else if p.Alive(player) {
			j.forAll, enemy = j.forAll || enemy >= 0 && enemy != coalition, coalition
		}
	}
	j.duelling = p.Living() == 2
	j.vanishing = s.Rules == bitboard.CodinGame && !j.duelling
	j.evaluator.Reset(p)
}

func (j *judge) isOurs(player int) bool { return j.ours>>uint(player)&1 != 0 }

// value returns an estimate for the side to move, and whether a search would hardly change it.
func (j *judge) value(p *bitboard.Position) (value int, settled bool) {
	if j.duelling {
		value, settled = j.duel(p)
	} else if j.vanishing {
		value = oddsValue(j.evaluator.Outlook(p).First[p.Mover()])
	} else if value = j.melee(p); !j.isOurs(p.Mover()) {
		value = -value
	}
	return max(-mostEstimate, min(value, mostEstimate)), settled
}

func (j *judge) openRates() chambers.Rates {
	return chambers.Rates{Cell: j.Cell, Step: j.Step, Edge: j.Edge, Rush: j.Rush}
}

// perLogit is the value of a position in which the odds of winning are e to 1.
const perLogit = 250

// oddsValue returns the value of a chance of winning.
func oddsValue(chance float32) int {
	const least = 1e-6
	c := max(least, min(float64(chance), 1-least))
	return int(perLogit * math.Log(c/(1-c)))
}

// duel is value for two living players.
func (j *judge) duel(p *bitboard.Position) (value int, settled bool) {
	if j.evaluator.Divide(p) {
		logit, room := j.evaluator.Lead(p)
		return int(logit*perLogit) + room/100, false // Room breaks ties where the network sees none.
	}
	value = j.evaluator.SealedLead(p, chambers.Rates{Step: j.Sealed, Edge: j.SealedEdge})
	return value, max(value, -value) >= j.Sure
}

// melee is our value in a search that began with more than two players. A side
// lasts as long as its best player does.
func (j *judge) melee(p *bitboard.Position) (value int) {
	var best, sum [2]int // ours, and theirs
	j.territory.Rates = j.openRates()
	for player := range j.players {
		if !p.Alive(player) {
			continue
		}
		worth, side := j.worthOf(p, player), 1
		if j.isOurs(player) {
			if side = 0; j.forAll { // busy with each other, they will leave some of it open
				value += j.Front * j.territory.Frontier(j.height)
			}
		}
		best[side] = max(best[side], worth)
		sum[side] += worth
	}
	worth := func(side int) int { return best[side] + (sum[side]-best[side])*j.Mate/100 }
	if j.forAll {
		return value + worth(0) - sum[1]*j.Rival/100
	}
	return value + worth(0) - worth(1)
}

// selfishMoves returns the moves that cost the mover little of its own territory.
func (j *judge) selfishMoves(p *bitboard.Position, moves bitboard.MoveSet) (kept bitboard.MoveSet) {
	if moves.Len() == 1 {
		return moves
	}
	var worths [4]int
	mover, best := p.Mover(), 0
	j.territory.Rates = j.openRates()
	for m := range moves.All() {
		p.Make(m)
		worths[m] = j.worthOf(p, mover)
		p.Unmake()
		best = max(best, worths[m])
	}
	for m := range moves.All() {
		if worths[m]*100 >= best*j.Selfish {
			kept |= 1 << m
		}
	}
	return kept
}

// worthOf returns the worth of one player's territory, at the rates of j.territory.
func (j *judge) worthOf(p *bitboard.Position, player int) int {
	j.divider.Divide(p, player, everyone, &j.near[0], &j.near[1])
	j.territory.Claim(&j.near[0], &j.near[1], player == p.Mover(), j.height)
	return j.territory.Worth(p.Head(player), j.height)
}

// reach returns the free cells that a player has a path to.
func (j *judge) reach(p *bitboard.Position, player int) (cells bitboard.Set) {
	j.divider.Divide(p, player, 0, &cells, &j.near[1])
	return cells
}
