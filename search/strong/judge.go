package strong

import "github.com/tron/tron/bitboard"

// A judge estimates what positions are worth to one coalition: ours.
type judge struct {
	Weights
	divider  *bitboard.Divider
	chambers [2]chambers
	near     [2]bitboard.Set // what the divider found

	rules           bitboard.Rules
	height, players int
	ours            uint32 // our players, a bit each
	rival           int    // percent that the others count
}

const everyone = 1<<bitboard.MaxPlayers - 1

func (j *judge) reset(p *bitboard.Position, w Weights) {
	s := p.Setup()
	j.Weights, j.rules, j.height, j.players, j.ours, j.rival = w, s.Rules, s.Height, len(s.Order), 0, 100
	others := map[int]bool{}
	for player, coalition := range s.Order {
		if coalition == p.Coalition(p.Mover()) {
			j.ours |= 1 << player
		} else if p.Alive(player) {
			others[coalition] = true
		}
	}
	if len(others) > 1 {
		j.rival = w.Rival
	}
}

func (j *judge) isOurs(player int) bool { return j.ours>>uint(player)&1 != 0 }

// value returns an estimate for the side to move, and whether a search would
// hardly change it. One of alpha or less may be only an upper bound, and one of
// beta or more only a lower bound.
func (j *judge) value(p *bitboard.Position, alpha, beta int) (value int, settled bool) {
	sign, outs := 1, 0
	if !j.isOurs(p.Mover()) {
		sign = -1
	}
	if p.Living() < j.players {
		outs = sign * j.Out * (j.players - p.Living() - 2*j.lost(p))
	}
	if p.Living() == 2 {
		value, settled = j.duel(p, alpha-outs, beta-outs)
	} else {
		value = sign * j.melee(p)
	}
	return max(-mostEstimate, min(value+outs, mostEstimate)), settled
}

// lost returns how many of our players are out.
func (j *judge) lost(p *bitboard.Position) (n int) {
	for player := range j.players {
		if j.isOurs(player) && !p.Alive(player) {
			n++
		}
	}
	return n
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

// melee is value for more. A side lasts as long as its best player does.
func (j *judge) melee(p *bitboard.Position) int {
	var best, sum [2]int
	c := &j.chambers[0]
	c.rates = j.openRates()
	for player := range j.players {
		side := 1
		if j.isOurs(player) {
			side = 0
		}
		if p.Alive(player) && (side == 0 || j.rival > 0) {
			j.divider.Divide(p, player, everyone, &j.near[0], &j.near[1])
			c.claim(&j.near[0], &j.near[1], player == p.Mover(), j.height)
			worth := c.worth(p.Head(player), j.height)
			best[side], sum[side] = max(best[side], worth), sum[side]+worth
		}
	}
	worth := func(side int) int { return best[side] + (sum[side]-best[side])*j.Mate/100 }
	return worth(0) - worth(1)*j.rival/100
}

func (j *judge) openRates() rates { return rates{j.Cell, j.Step, j.Edge, j.Rush} }

// reach returns the free cells that a player has a path to.
func (j *judge) reach(p *bitboard.Position, player int) (cells bitboard.Set) {
	j.divider.Divide(p, player, 0, &cells, &j.near[1])
	return cells
}
