package strong

import "github.com/tron/tron/bitboard"

// A judge estimates what positions are worth to one coalition: ours.
type judge struct {
	Weights
	divider  *bitboard.Divider
	near     [2]bitboard.Set // what the divider found
	chambers [2]chambers
	estates  estates
	exits    []exit

	rules           bitboard.Rules
	height, players int
	ours            uint32 // our players, a bit each
	duelling        bool   // only two lived at the root
	forAll          bool   // the others are several coalitions
	vanishing       bool   // trails may vanish before the game ends
}

const everyone = 1<<bitboard.MaxPlayers - 1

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
	clear(j.chambers[0].rows[:])
	j.duelling, j.exits = p.Living() == 2, j.exits[:0]
	if j.vanishing = s.Rules == bitboard.CodinGame && !j.duelling; j.vanishing {
		j.estates.reset(p)
		j.markLegacies(p)
	}
}

func (j *judge) isOurs(player int) bool { return j.ours>>uint(player)&1 != 0 }

// value returns an estimate for the side to move, and whether a search would
// hardly change it. One of alpha or less may be only an upper bound, and one of
// beta or more only a lower bound.
func (j *judge) value(p *bitboard.Position, alpha, beta int) (value int, settled bool) {
	if j.duelling {
		value, settled = j.duel(p, alpha, beta)
	} else if value = j.melee(p); !j.isOurs(p.Mover()) {
		value = -value
	}
	return max(-mostEstimate, min(value, mostEstimate)), settled
}

func (j *judge) openRates() rates {
	return rates{cell: j.Cell, step: j.Step, edge: j.Edge, legacy: j.Legacy, rush: j.Rush}
}

// duel is value for two living players, who need only one flood between them.
func (j *judge) duel(p *bitboard.Position, alpha, beta int) (value int, settled bool) {
	mover, other := p.Mover(), 0
	for other == mover || !p.Alive(other) {
		other++
	}
	inTurn := j.rules != bitboard.Challenge2010
	j.divider.Divide(p, mover, everyone, &j.near[0], &j.near[1])
	own, theirs := &j.chambers[0], &j.chambers[1]
	own.rates, theirs.rates = j.openRates(), j.openRates()
	contested := own.claim(&j.near[0], &j.near[1], inTurn, j.height)
	theirs.claim(&j.near[1], &j.near[0], false, j.height)
	if !contested {
		own.rates = rates{step: j.Sealed, edge: j.SealedEdge}
		theirs.rates = own.rates
		if value = own.worth(p.Head(mover), j.height) - theirs.worth(p.Head(other), j.height); inTurn {
			value -= j.Sealed / 2 // with as many steps, the mover is shut in first
		}
		return value, max(value, -value) >= j.Sure
	}
	// Chambers only ever take from a territory's worth. So those of the player that
	// seems to lead mostly settle on which side of the window the value lies.
	most, theirMost := own.most(j.height), theirs.most(j.height)
	if most-theirMost <= alpha {
		theirMost = theirs.worth(p.Head(other), j.height)
		if most-theirMost > alpha {
			most = own.worth(p.Head(mover), j.height)
		}
	} else if most = own.worth(p.Head(mover), j.height); most-theirMost < beta {
		theirMost = theirs.worth(p.Head(other), j.height)
	}
	return most - theirMost, false
}

// melee is our value in a search that began with more than two players. A side
// lasts as long as its best player does.
func (j *judge) melee(p *bitboard.Position) (value int) {
	var best, sum [2]int // ours, and theirs
	c := &j.chambers[0]
	c.rates = j.openRates()
	for player := range j.players {
		if !p.Alive(player) {
			continue
		}
		worth, side := j.worthOf(p, player), 1
		if j.isOurs(player) {
			if side = 0; j.forAll { // busy with each other, they will leave some of it open
				value += j.Front * c.frontier(j.height)
			}
		}
		if best[side], sum[side] = max(best[side], worth), sum[side]+worth; j.vanishing {
			j.estates.note(player, worth, c, j.height)
		}
	}
	if j.vanishing {
		value += j.outlasting(p) * j.Outlast / 100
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
	j.chambers[0].rates = j.openRates()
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

// worthOf returns the worth of one player's territory, at the rates of chambers[0].
func (j *judge) worthOf(p *bitboard.Position, player int) int {
	c := &j.chambers[0]
	j.divider.Divide(p, player, everyone, &j.near[0], &j.near[1])
	c.claim(&j.near[0], &j.near[1], player == p.Mover(), j.height)
	return c.worth(p.Head(player), j.height)
}

// reach returns the free cells that a player has a path to.
func (j *judge) reach(p *bitboard.Position, player int) (cells bitboard.Set) {
	j.divider.Divide(p, player, 0, &cells, &j.near[1])
	return cells
}
