package search

import (
	"cmp"

	"github.com/tron/tron/bitboard"
)

// Partial roaming is for a side of several players that is expected to lose.
//
// A plan lets all of them roam, so one of them close by spoils it, and each far
// one would then multiply the tree by its own moves. Instead, single players roam
// from some ply on, and their turns no longer branch. Here we are W. N is near,
// and is searched move by move. F is far, and has roamed for two moves:
//
//	. . . . . . . . f . .
//	. . N # . . . f + f .     #  the trails of W and N
//	. . . # . . f + F + f     f  the heads of F: it stands on one of these
//	# W . . . . . f + f .     +  the rest of its ball
//	# . . . . . . . f . .
//
// The winners answer N as usual, but keep out of the ball and never learn where F
// is. N ignores the ball, which can only give it more moves. So each real line is
// covered by one line of this game, whose flood is at least as good for the losers,
// ties included: see the comment on roaming in package bitboard. If the winners
// win this game, the same moves win the real one, and the cut is exact. If they do
// not, nothing is proved, and the real moves are searched.
//
// A real line ends where its mover is shut in. For a winner that is plain to see,
// and one whose exits all lie in balls fails the proof. A roamer may be shut in
// unseen, and so may a searched loser whose exits all lie in balls. There the
// winners must also win a flood of the position as it stands, without that player.
//
// The sides are alike in all this: our own team-mates roam to prove an upper bound.

// A roamBudget keeps roaming from costing much more than it can save. A roamer is
// never eliminated, so its game may be far larger than the real one.
type roamBudget struct {
	limit  uint64               // the node count at which the present try gives up
	wasted uint64               // the nodes of all failed tries
	costs  [][costDepths]uint32 // by player and depth: the nodes of the last real search
}

const (
	costDepths = 64 // Further from the leaves, a ball would cover all that its player can reach.
	noLimit    = 1 << 63
)

func (w *worker) overBudget() bool { return w.stats.Nodes > w.budget.limit }

// usefulNodes leaves out the failed tries.
func (w *worker) usefulNodes() uint64 { return w.stats.Nodes - w.budget.wasted }

// searchOrRoam is searchMoves, but first lets the mover roam if that looks likely to cut.
func (w *worker) searchOrRoam(ply, depth, alpha, beta int, moves moveList) (int, bitboard.Move) {
	if alpha+1 != beta {
		return w.searchMoves(ply, depth, alpha, beta, moves)
	}
	here := &w.plies[ply]
	// With no ally left to search, roaming would only repeat the plan.
	if depth < w.roamFrom || depth >= costDepths || w.weWin == here.ours || here.allies <= here.roamers+1 || moves.rest().empty() {
		return w.searchShared(ply, depth, beta, moves)
	}
	cost := &w.budget.costs[w.cursor.Player(ply)][depth]
	bound, cuts := w.tryRoaming(ply, depth, beta, 4*uint64(*cost)+16*uint64(depth))
	if cuts {
		return bound, moves.first()
	}
	before := w.usefulNodes()
	value, best := w.searchShared(ply, depth, beta, moves)
	*cost = uint32(min(w.usefulNodes()-before, 1<<31))
	return value, best
}

// tryRoaming tries to prove, within so many nodes, that the mover's side loses
// even if the mover roams from here on.
func (w *worker) tryRoaming(ply, depth, beta int, nodes uint64) (bound int, cuts bool) {
	if w.budget.wasted > 2*w.usefulNodes()+1000 || !w.mainLineHolds(ply, depth, beta) {
		return 0, false
	}
	w.stats.RoamTries++
	ours, outer, useful := w.plies[ply].ours, w.budget.limit, w.usefulNodes()
	w.budget.limit = min(outer, w.stats.Nodes+nodes)
	bound = w.roam(ply, depth, beta)
	w.budget.limit = outer
	w.weWin = !ours
	if (bound >= beta) == ours {
		w.budget.wasted = w.stats.Nodes - useful
		return 0, false
	}
	w.stats.RoamCuts++
	return bound, true
}

// mainLineHolds floods the likeliest line of a try. Most tries that would fail
// do so there, at the cost of a plan for each ply on the way.
func (w *worker) mainLineHolds(ply, depth, beta int) bool {
	c, ours, end := w.cursor, w.plies[ply].ours, ply
	for ; end < ply+depth; end++ {
		here := &w.plies[end]
		if end == ply || w.roams(end) {
			here.move = bitboard.Out
			c.Roam(end)
			continue
		}
		from := c.Head(end)
		exits := c.Exits(from)
		if exits == 0 {
			break
		}
		if here.ours != ours && w.counterFrom != Off {
			exits = cmp.Or(w.counterMoves(end, exits), exits)
		}
		here.move = w.ordered(end, from, exits).first()
		c.Enter(end, from.Step(here.move))
	}
	value := w.leaf(end)
	w.leave(ply, end)
	return (value >= beta) != ours
}

// leave takes back the moves from one ply up to another.
func (w *worker) leave(from, to int) {
	for ply := from; ply < to; ply++ {
		if w.plies[ply].move != bitboard.Out {
			w.cursor.Leave(ply)
		}
	}
}

// roams reports whether the mover of a ply has begun to roam before it.
func (w *worker) roams(ply int) bool {
	return ply >= w.seats && w.plies[ply-w.seats].move == bitboard.Out
}

// roam is try for a move that is left open.
func (w *worker) roam(ply, depth, beta int) int {
	w.leaveOpen(ply, depth)
	if depth == 1 {
		return w.leaf(ply + 1)
	}
	return w.search(ply+1, depth-1, beta-1, beta)
}

// leaveOpen is enter for a roamer.
func (w *worker) leaveOpen(ply, depth int) {
	here, next := &w.plies[ply], &w.plies[ply+1]
	here.move, next.roamers, w.weRoam = bitboard.Out, here.roamers, here.ours
	next.heads = here.heads + openStep*here.weight + plyWeight
	if !w.roams(ply) {
		next.roamers++
	}
	if depth > w.tuning.TableDepth {
		next.hash = w.cursor.HashAfter(here.hash, ply, w.cursor.Head(ply))
	}
	w.cursor.Roam(ply)
}

// searchRoaming is a null-window search while some player roams.
func (w *worker) searchRoaming(ply, depth, beta int) int {
	w.weWin = !w.weRoam
	failure := beta - 1
	if w.weRoam {
		failure = beta
	}
	if w.overBudget() {
		return failure
	}
	ours, roams, from := w.plies[ply].ours, w.roams(ply), w.cursor.Head(ply)
	exits := w.cursor.Exits(from)
	if exits == 0 && !roams {
		return w.leaf(ply)
	}
	if ours != w.weRoam {
		exits = w.cursor.SafeExits(ply)
		if exits == 0 {
			return failure
		}
		return w.searchExits(ply, depth, beta-1, beta, from, exits)
	}

	stop := w.stopValue(ply)
	switch {
	case (stop >= beta) == ours:
		return stop
	case roams:
		return better(ours, stop, w.roam(ply, depth, beta))
	}
	return better(ours, stop, w.searchExits(ply, depth, beta-1, beta, from, exits))
}

// stopValue bounds the lines in which the mover of a ply is shut in unseen.
func (w *worker) stopValue(ply int) int {
	value, possible := w.cursor.Stop(ply)
	if !possible {
		return worst(w.plies[ply].ours)
	}
	w.stats.Floods++
	return value
}
