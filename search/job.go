package search

import (
	"math/rand/v2"
	"slices"

	"github.com/tron/tron/bitboard"
)

// This is the walk from the root of a test down to a job: see ledger.go. Only the
// main thread walks. The other threads share each job with it as usual.

// searchNoted is searchOrRoam in a test that has a ledger.
func (w *worker) searchNoted(ply, depth, beta int, moves moveList) (int, bitboard.Move) {
	if w.walking {
		return w.walk(ply, depth, beta, moves)
	}
	before := w.stats.Nodes
	value, best := w.searchOrRoam(ply, depth, beta-1, beta, moves)
	nodes := w.stats.Nodes - before
	if nodes >= leastGrain/64 && nodes >= w.engine.ledger.nodes.Load()/entriesPerSearch {
		w.noteEntry(ply, depth, beta, value, best)
	}
	if nodes >= leastGrain && nodes >= w.grain() {
		w.noteResult(ply, value)
	}
	return value, best
}

// walk goes on down from a position that has notes below it, and takes any other as its job.
func (w *worker) walk(ply, depth, beta int, moves moveList) (value int, best bitboard.Move) {
	b, known := w.engine.ledger.arrive(w, ply)
	switch {
	case w.poll():
		return 0, 0
	case known.settled:
		w.weWin = known.bound >= beta
		return known.bound, bitboard.Out
	case known.next != nil:
		value, best = w.walkOrRoam(b, ply, depth, beta, moves)
	default:
		w.walking = false
		value, best = w.searchOrRoam(ply, depth, beta-1, beta, moves)
		w.walking = true
	}
	w.noteEntry(ply, depth, beta, value, best)
	w.noteResult(ply, value)
	return value, best
}

// arrive returns the branch of the position at a ply, and a copy of it. It claims
// a position that has no note in or below it.
func (l *ledger) arrive(w *worker, ply int) (*branch, branch) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	b, line := &l.test.branch, w.lineTo(ply)
	for at := 1; at < ply && b != nil; at++ {
		if b.settled {
			l.scope.cut.Store(true)
			return nil, branch{}
		}
		b = b.child(line[at])
	}
	if b != nil && (b.settled || b.next != nil) {
		return b, *b
	}
	l.job, l.jobStart = line, w.stats.Nodes
	l.write(w, ply, claimNote, 0)
	return nil, branch{}
}

// A family is copies of a branch's children, by move. One that has no note is zero.
type family [bitboard.Out + 1]branch

func (l *ledger) children(b *branch) (children family) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	for m := range children {
		if child := b.child(bitboard.Move(m)); child != nil {
			children[m] = *child
		}
	}
	return children
}

func (b branch) visited() bool { return b.mine || b.theirs }

// walkOrRoam is searchOrRoam on the way down. It tries roaming only where somebody has begun to.
func (w *worker) walkOrRoam(b *branch, ply, depth, beta int, moves moveList) (int, bitboard.Move) {
	here, children := &w.plies[ply], w.engine.ledger.children(b)
	if here.roamers != 0 && here.ours != w.weRoam { // The winners get one move, which must be the same for all.
		m := favourite(children, lists[0][w.cursor.SafeExits(ply)], beta, here.ours)
		if children[m].visited() {
			moves = only(m)
		}
		return w.walkMoves(b, ply, depth, beta, moves)
	}
	cost := &w.budget.costs[w.cursor.Player(ply)][min(depth, costDepths-1)]
	try := children[bitboard.Out]
	if try.visited() && !try.settled && !slices.ContainsFunc(children[:bitboard.Out], branch.visited) {
		limit, outer := max(try.limit, 4*uint64(*cost)), w.budget.limit
		w.budget.limit = min(outer, w.stats.Nodes+limit-min(try.nodes, limit))
		try.bound, try.settled = w.roam(ply, depth, beta), true
		w.budget.limit = outer
		w.noteResult(ply+1, try.bound)
	}
	if try.settled {
		w.weWin = !here.ours
	}
	if w.halted || try.settled && (try.bound >= beta) != here.ours {
		return try.bound, moves.first()
	}
	value, best := w.walkMoves(b, ply, depth, beta, moves)
	if !w.halted {
		*cost = w.engine.ledger.cost(b)
	}
	return value, best
}

func (l *ledger) cost(b *branch) uint32 {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	return uint32(min(b.nodes, 1<<31))
}

// walkMoves is searchMoves on the way down.
func (w *worker) walkMoves(b *branch, ply, depth, beta int, moves moveList) (int, bitboard.Move) {
	ours := w.plies[ply].ours
	value, best := worst(ours), moves.first()
	for left := moves; !left.empty(); {
		children := w.engine.ledger.children(b)
		m := w.chooseMove(children, left, beta, ours)
		left = left.startingWith(m).rest()
		v := children[m].bound
		if !children[m].settled {
			v = w.try(ply, depth, m, beta-1, beta)
			w.plies[ply].move = m // At depth 1, try leaves it unset.
			w.noteResult(ply+1, v)
		}
		if w.halted {
			return 0, 0
		}
		w.weWin = v >= beta
		if w.weWin == ours {
			w.reward(ply, depth, failedFirst(children, moves, m), m)
			return v, m
		}
		if v == better(ours, v, value) {
			value, best = v, m
		}
	}
	return value, best
}

// failedFirst returns the moves that have failed, and then the one that has cut.
func failedFirst(children family, moves moveList, cut bitboard.Move) moveList {
	tried := only(cut)
	for ; !moves.empty(); moves = moves.rest() {
		if moves.first() != cut && children[moves.first()].settled {
			tried = tried.prepend(moves.first())
		}
	}
	return tried
}

// chooseMove returns the move to take next, and sets whom to expect to win after it.
func (w *worker) chooseMove(children family, moves moveList, beta int, ours bool) bitboard.Move {
	var lead int64
	for rest := moves; !rest.empty(); rest = rest.rest() {
		if children[rest.first()].settled {
			return firstSettled(children, moves, beta, ours)
		}
		lead += children[rest.first()].lead
	}
	if lead != 0 {
		w.weWin = lead > 0
	}
	m := favourite(children, moves, beta, ours)
	if w.weWin != ours {
		m = w.engine.ledger.leastCrowded(children, moves)
	}
	if children[m].lead != 0 {
		w.weWin = children[m].lead > 0
	}
	return m
}

// firstSettled returns a settled move: one that cuts, if there is one.
func firstSettled(children family, moves moveList, beta int, ours bool) (m bitboard.Move) {
	for ; !moves.empty(); moves = moves.rest() {
		if c := children[moves.first()]; c.settled {
			m = moves.first()
			if (c.bound >= beta) == ours {
				break
			}
		}
	}
	return m
}

// favourite returns the move most likely to cut soon: one that has, or else the one
// with the most work in it.
func favourite(children family, moves moveList, beta int, ours bool) bitboard.Move {
	best, most := moves.first(), uint64(0)
	for ; !moves.empty(); moves = moves.rest() {
		c := children[moves.first()]
		if c.settled && (c.bound >= beta) == ours {
			return moves.first()
		}
		if c.visited() && c.nodes >= most {
			best, most = moves.first(), c.nodes+1
		}
	}
	return best
}

// leastCrowded returns the move to take where all are needed.
func (l *ledger) leastCrowded(children family, moves moveList) bitboard.Move {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	best, least := moves.first(), 1<<30
	for ; !moves.empty(); moves = moves.rest() {
		crowding := 0
		switch c := children[moves.first()]; {
		case c.mine && !c.theirs:
		case !c.theirs && !l.collided:
			crowding = 100
		case !c.theirs: // The others would choose by the same order again.
			crowding = 100 + rand.IntN(100)
		case c.next == nil: // Nothing in it can be shared out yet.
			crowding = 400 + rand.IntN(100)
		case c.mine:
			crowding = 200
		default:
			crowding = 300 + rand.IntN(100)
		}
		if crowding < least {
			best, least = moves.first(), crowding
		}
	}
	l.collided = l.collided && least >= 200
	return best
}
