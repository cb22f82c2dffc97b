package learned

import (
	"github.com/tron/tron/bitboard"
	"github.com/tron/tron/search/strong/internal/chambers"
	"github.com/tron/tron/search/strong/internal/network"
)

// Rival returns the first living player other than the mover.
func Rival(p *bitboard.Position) (rival int) {
	for rival == p.Mover() || !p.Alive(rival) {
		rival++
	}
	return rival
}

// Divide finds the territories of the only two players, and reports whether those touch.
// If they do, [Evaluator.Lead] rates the position, and otherwise [Evaluator.SealedLead].
func (e *Evaluator) Divide(p *bitboard.Position) (contested bool) {
	e.divider.Divide(p, p.Mover(), everyone, &e.near[0], &e.near[1])
	e.territories[1].Claim(&e.near[1], &e.near[0], false, e.board.height)
	return e.territories[0].Claim(&e.near[0], &e.near[1], e.duelKind == network.Duel, e.board.height)
}

// Lead returns the log-odds that the mover wins, and by about how many hundredths of a step its room is larger.
func (e *Evaluator) Lead(p *bitboard.Position) (logit float32, room int) {
	e.describeDuel(p)
	return e.networks[e.duelKind].Lead(&e.pairs[0]), e.profiles[0].room - e.profiles[1].room
}

// SealedLead returns how much more the mover's region is worth than its rival's, at some rates.
func (e *Evaluator) SealedLead(p *bitboard.Position, rates chambers.Rates) int {
	own, theirs := &e.territories[0], &e.territories[1]
	own.Rates, theirs.Rates = rates, rates
	lead := own.Worth(p.Head(p.Mover()), e.board.height) - theirs.Worth(p.Head(Rival(p)), e.board.height)
	if e.duelKind == network.Duel {
		lead -= rates.Step / 2 // With as many steps, the mover is shut in first.
	}
	return lead
}

// DuelChance returns the chance that the mover outlasts its only rival.
func (e *Evaluator) DuelChance(p *bitboard.Position) float32 {
	if !e.Divide(p) {
		return network.Sigmoid(ratio(e.SealedLead(p, chambers.Rates{Step: 160, Edge: 8}), 100))
	}
	logit, room := e.Lead(p)
	return network.Sigmoid(logit + ratio(room, 250_00))
}

func (e *Evaluator) describeDuel(p *bitboard.Position) {
	e.board.load(p)
	for i, player := range [...]int{p.Mover(), Rival(p)} {
		f := &e.profiles[i]
		f.player, f.head = player, p.Head(player)
		f.measure(&e.board, &e.territories[i], &e.near[i], &e.near[1-i], true)
		clear(f.plain[inTrail:])
	}
	describePair(&e.pairs[0], &e.board, &e.profiles[0], &e.profiles[1])
	clear(e.pairs[0][inSharedFront:pairInputs])
}
