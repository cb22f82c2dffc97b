package solve

import "math/bits"

// A state is a position as the proof sees it; the heads are the worker's.
//
// Whichever side is last to lose a player wins. A player that nobody can reach
// any more, or that is shut in, leaves the state: all that is left of it is the
// turn at which it will be eliminated, and of those only the latest counts.
type state[S any] struct {
	live     S      // the free cells that an active player can reach
	active   uint32 // the seats that are still in play
	now      turn
	deadline turn // of the last of the players that have left; -1 if none has
	leader   side // whose that is
}

// A side is 0 for the coalition that is solved for, and 1 for all others.
type side uint8

// A turn is a round times 32, plus a seat. Seats are in the order of play.
type turn int32

const round = 32

func (t turn) seat() int { return int(t % round) }

// next returns the first turn of a seat from t on.
func (t turn) next(seat int) turn { return t + (turn(seat)-t)&(round-1) }

// nextOf returns the first turn of any of some seats from t on.
func (t turn) nextOf(seats uint32) turn {
	return t + turn(bits.TrailingZeros32(bits.RotateLeft32(seats, -t.seat())))
}

// end returns when a seat is eliminated if it has so many moves left.
func (t turn) end(seat, moves int) turn { return t.next(seat) + turn(moves*round) }

// toOutlast returns the moves that a seat needs to be eliminated after a turn.
func (t turn) toOutlast(seat int, other turn) int {
	return int(max(other-t.next(seat)+round, 0) / round)
}

// prove returns the side that wins. The result means nothing if w.halted is set.
func (w *worker[S]) prove(s state[S]) side {
	if w.visit() {
		return 0
	}
	if winner, settled := w.simplify(&s); settled {
		return winner
	}
	s.now = s.now.nextOf(s.active)
	mover := w.sides[s.now.seat()]
	k := w.key(&s)
	if known := w.table.load(k); known.low == known.high {
		return mover ^ side(1-known.low)
	}

	before, big := w.nodes, s.live.count() >= sharedCells
	if big {
		w.path = append(w.path, k)
	}
	winner := w.proveMoves(&s, k, big)
	if big {
		if w.path = w.path[:len(w.path)-1]; w.halted && w.overtaken == k {
			w.halted, w.overtaken = false, key{}
			return mover ^ side(1-w.verdict)
		}
	}
	if !w.halted {
		wins := int(1 ^ winner ^ mover)
		w.table.store(k, bounds{wins, wins}, w.nodes-before)
		w.note(k, bounds{wins, wins}, w.nodes-before)
	}
	return winner
}

// sharedCells is the least size of a position that threads divide between them.
const sharedCells = 24

// proveMoves tries the moves of a position, the most promising first.
//
// Threads all start at the root. Each puts off the moves that another is on, so
// they spread over the tree and meet again in the table. A first move that looks
// good is not put off: it will probably be the only one needed.
func (w *worker[S]) proveMoves(s *state[S], k key, shared bool) side {
	seat := s.now.seat()
	mover, from := w.sides[seat], w.heads[seat]
	var list [4]move[S]
	moves := list[:w.bestFirst(s, &list)]
	shared = shared && (w.threads > 1 || w.ledger != nil)
	winner, putOff := 1-mover, 0
	for i := 0; i < len(moves) && winner != mover && !w.halted; i++ {
		to := moves[i].to
		w.heads[seat] = to
		next := state[S]{s.live.without(to), s.active, s.now + 1, s.deadline, s.leader}
		if !shared || i == 0 && moves[0].score >= 0 || i >= len(moves)-putOff {
			winner = w.prove(next)
			continue
		}
		outcome, taken := w.proveUnlessTaken(next, k.with(uint64(to.first())))
		if taken {
			copy(moves[i:], moves[i+1:])
			moves[len(moves)-1].to, putOff, i = to, putOff+1, i-1
		} else {
			winner = outcome
		}
	}
	w.heads[seat] = from
	return winner
}

// proveUnlessTaken claims a move and proves the state after it, unless another is on it.
func (w *worker[S]) proveUnlessTaken(next state[S], move key) (winner side, taken bool) {
	if w.ledger.taken(move) {
		return 0, true
	}
	claim := w.claims.take(move)
	if claim == nil {
		return 0, true
	}
	w.held = append(w.held, move)
	winner = w.prove(next)
	w.held = w.held[:len(w.held)-1]
	claim.Store(0)
	if w.halted && w.overtaken == move {
		w.halted, w.overtaken = false, key{}
		return 0, true
	}
	return winner, false
}

// key describes a state from its mover's side, and without the seats' numbers,
// so that it holds for any game in which the same thing comes up.
func (w *worker[S]) key(s *state[S]) key {
	k, mover := s.live.hash(key{0, uint64(s.live.side())}), w.sides[s.now.seat()]
	for rest := bits.RotateLeft32(s.active, -s.now.seat()); rest != 0; rest &= rest - 1 {
		seat := (s.now.seat() + bits.TrailingZeros32(rest)) % round
		word := uint64(w.heads[seat].first())<<1 | uint64(w.sides[seat]^mover)
		if need := s.now.toOutlast(seat, s.deadline); need > 0 {
			word |= uint64(need)<<17 | uint64(s.leader^mover)<<16
		}
		k = k.with(word)
	}
	return k
}
