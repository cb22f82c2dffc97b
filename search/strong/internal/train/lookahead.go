package main

import (
	"github.com/tron/tron/bitboard"
	"github.com/tron/tron/search/strong/internal/learned"
)

// A lookahead is the shallow search that chooses the moves of self-play. It is not the
// strong bot's own, so tuning that does not change what a seed trains.
type lookahead struct {
	position     *bitboard.Position
	evaluator    *learned.Evaluator
	simultaneous bool
}

// duelDepth is in single moves. A melee looks one move ahead.
const duelDepth = 2

var aims = learned.Aims{Place: 0.15, Room: 0.1}

func choices(p *bitboard.Position) bitboard.MoveSet {
	if moves := p.Moves(); moves != 0 {
		return moves
	}
	return 1 << bitboard.Out
}

func (l lookahead) midRound() bool { return l.simultaneous && l.position.Turns()%2 == 1 }

// outlook rates the position, even if it is a draw.
func (l lookahead) outlook() learned.Outlook {
	p := l.position
	if p.Living() == 0 {
		return learned.DuelOutlook(0, 1, 0.5)
	}
	return l.evaluator.Outlook(p)
}

// melee returns the mover's best move, and the outlook after it.
func (l lookahead) melee() (best learned.Outlook, move bitboard.Line) {
	p, mover := l.position, l.position.Mover()
	for m := range p.Moves().All() {
		p.Make(m)
		o := l.evaluator.Outlook(p)
		p.Unmake()
		if move == nil || aims.Utility(&o, mover) > aims.Utility(&best, mover) {
			best, move = o, bitboard.Line{m}
		}
	}
	return best, move
}

// duel returns the outlook of two players, and the best move: one for each, if they move at once.
func (l lookahead) duel() (learned.Outlook, bitboard.Line) {
	p := l.position
	mover, rival := p.Mover(), learned.Rival(p)
	chance, m := l.alphaBeta(duelDepth, 0, 1)
	if !l.simultaneous {
		return learned.DuelOutlook(mover, rival, chance), bitboard.Line{m}
	}
	// Each fears that the other sees its move, so the truth lies between.
	p.SetMover(rival)
	theirs, reply := l.alphaBeta(duelDepth, 0, 1)
	p.SetMover(mover)
	return learned.DuelOutlook(mover, rival, float32((chance+1-theirs)/2)), bitboard.Line{m, reply}
}

// alphaBeta returns the mover's chance of winning a duel, and its best move.
func (l lookahead) alphaBeta(depth int, alpha, beta float32) (best float32, move bitboard.Move) {
	p, mover := l.position, l.position.Mover()
	best = -1
	for m := range choices(p).All() {
		var chance float32
		p.Make(m)
		if p.Over() || depth <= 1 && p.Moves() != 0 && !l.midRound() {
			chance = l.outlook().First[mover]
		} else {
			theirs, _ := l.alphaBeta(depth-1, 1-beta, 1-max(alpha, best))
			chance = 1 - theirs
		}
		p.Unmake()
		if chance > best {
			best, move = chance, m
		}
		if best >= beta {
			break
		}
	}
	return best, move
}
