package strong

import (
	"github.com/tron/tron/bitboard"
	"github.com/tron/tron/search/internal/table"
)

// A win in n turns is worth win-n. Estimates stay below every such value.
const (
	win          = 1 << 26
	mostEstimate = win / 2
	infinity     = win + 1
)

// marginRounds is the greatest depth, in rounds, at which Weights.Margin, the futility margin, applies.
const marginRounds = 6

// A worker is one thread of a search. Its values are those of the side to move.
type worker struct {
	judge
	clock
	table      *table.Table // nil for none
	position   *bitboard.Position
	history    history
	round      int    // moves by which it deepens
	salt       uint64 // keeps the entries of searches that rate differently apart
	bystanders uint32 // players that cannot get to us, and are given no choice
}

// search returns the value of the position if that lies strictly between alpha
// and beta, and otherwise a bound. The game is not over. With replied, an opponent
// has left its usual move since our last turn.
//
// Depths change by whole rounds, since an estimate swings with who moved last.
// With more than two players it swings too much to cut or reduce by.
func (w *worker) search(depth, ply, alpha, beta int, replied bool) int {
	if w.tick() {
		return 0
	}
	p := w.position
	moves := p.Moves()
	if moves == 0 {
		return w.try(bitboard.Out, depth+1, ply, alpha, beta, replied) // an elimination costs no depth
	}
	midRound := w.rules == bitboard.Challenge2010 && ply%2 == 1
	if depth <= 0 && !midRound {
		value, _ := w.value(p)
		return value
	}
	if w.bystanders>>uint(p.Mover())&1 != 0 {
		return w.try(idleMove(p), depth, ply, alpha, beta, replied)
	}
	known := w.recall(ply, replied)
	if known.settles(depth, alpha, beta) {
		return known.value
	}
	if w.duelling && depth%2 == 0 && !midRound {
		margin := w.Margin * depth / 2
		value, settled := w.value(p)
		if settled || depth <= 2*marginRounds && alpha+1 == beta && (value-margin >= beta || value+margin <= alpha) {
			return value
		}
	}
	if w.forAll && w.Selfish > 0 && depth > w.round && !w.isOurs(p.Mover()) { // it has others to beat too
		moves = w.selfishMoves(p, moves)
	}
	list := w.history.ordered(p, moves, known.move)
	if replied && !w.isOurs(p.Mover()) {
		list.count = 1
	}
	value, best := w.searchMoves(&list, depth, ply, alpha, beta, replied)
	if !w.halted && depth > 0 {
		w.remember(ply, replied, newEntry(value, best, depth, alpha, beta))
	}
	return value
}

// searchMoves returns the best of some moves and its value. After the first, each
// is only tested against the best so far. If the search is halted, it returns the
// best of those that it finished, or Out.
func (w *worker) searchMoves(list *moveList, depth, ply, alpha, beta int, replied bool) (value int, best bitboard.Move) {
	ours := w.isOurs(w.position.Mover())
	value, best = -infinity, bitboard.Out
	for i, m := range list.moves[:list.count] {
		replied := !ours && (replied || i > 0 && w.BestReply == 1 && w.position.Living() > 2)
		v := infinity
		if i > 0 && ply > 0 && w.duelling && w.Reduce > 0 && depth >= max(2*w.Reduce, 3) {
			v = w.try(m, depth-2, ply, alpha, alpha+1, replied)
		}
		if i > 0 && v > alpha {
			v = w.try(m, depth, ply, alpha, alpha+1, replied)
		}
		if i == 0 || v > alpha && v < beta {
			v = w.try(m, depth, ply, alpha, beta, replied)
		}
		if w.halted {
			break
		}
		if v > value {
			value, best = v, m
		}
		if v > alpha {
			w.history.reward(list, i, depth)
			if alpha = v; alpha >= beta {
				break
			}
		}
	}
	return value, best
}

// try returns what search does after a move, for the side that makes it.
func (w *worker) try(m bitboard.Move, depth, ply, alpha, beta int, replied bool) (value int) {
	p := w.position
	ours := w.isOurs(p.Mover())
	p.Make(m)
	if outcome, over := w.outcome(m, ply+1); over {
		if value = outcome; !ours {
			value = -outcome
		}
	} else if w.isOurs(p.Mover()) == ours {
		value = w.search(depth-1, ply+1, alpha, beta, replied)
	} else {
		value = -w.search(depth-1, ply+1, -beta, -alpha, replied)
	}
	p.Unmake()
	return value
}

// outcome returns our result, if the last move has ended our part in the game.
func (w *worker) outcome(last bitboard.Move, ply int) (value int, over bool) {
	p := w.position
	if !p.Over() && (last != bitboard.Out || w.rules == bitboard.Challenge2010) {
		return 0, false
	}
	for player := range w.players {
		if w.isOurs(player) && p.Alive(player) {
			return win - ply, p.Over()
		}
	}
	if p.Living() == 0 {
		return -w.Draw, true
	}
	return ply - win, true
}
