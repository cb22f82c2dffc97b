package prover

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
// covered by one line of this relaxed game, whose flood is at least as good for the
// losers, ties included: see the comment on roaming in package bitboard. If the winners
// win the relaxed game, the same moves win the real one, and the cut is exact. If they
// do not, nothing is proved, and the real moves are searched.
//
// A real line ends where its mover is shut in. For a winner that is plain to see,
// and one whose exits all lie in balls fails the proof. A roamer may be shut in
// unseen, and so may a searched loser whose exits all lie in balls. There the
// winners must also win a flood of the position as it stands, without that player.
//
// For the margin no line ends there. A roamer's bound covers its own elimination, so a
// searched loser who may be shut in unseen roams from there on.
//
// The sides are alike in all this: our own team-mates roam to prove an upper bound.

// A relaxation is the state of a search in a relaxed game.
type relaxation struct {
	on     bool
	ghosts bool // the losers are ghosts: see ghost.go
	losers bool // whose side is relaxed: ours, if true

	// To fail needs no proof, and a full one would cost more than the real game. So along
	// one line the winners may depart from their first move only once. A lone winner
	// may against ghosts, whose failures are cheap.
	departed bool

	// Where the losers really win, every set of them would be tried as roamers from every ply, in
	// vain. So once a try has failed with others inside it, none is made until a move of theirs has lost.
	doubted bool
}

// failure returns a value that proves nothing in a relaxed game.
func (w *worker) failure() int {
	if w.relaxation.losers {
		return w.beta
	}
	return w.beta - 1
}

// searchRelaxed is search in a relaxed game. Only a result against the losers is a bound.
func (w *worker) searchRelaxed(ply, depth int) int {
	f, losers := &w.frames[ply], w.relaxation.losers
	exits, roams := w.cursor.Exits(w.cursor.Head(ply)), f.roamers&f.seat != 0
	if w.margin && f.roamers != 0 {
		// Whether a roamer may be out by now depends on the order of the moves, so the key must.
		f.trails = mix(f.trails + w.frames[ply-1].heads)
	}
	if w.margin && f.ours == losers && (roams || !w.cursor.IsLast(ply) && w.cursor.SafeExits(ply) == 0) {
		return w.roam(ply, depth)
	}
	if exits == 0 && (!roams || w.margin) {
		return w.shutIn(ply, depth, !losers)
	}
	if f.ours != losers {
		exits = w.cursor.SafeExits(ply)
		if exits == 0 {
			return w.failure()
		}
		return w.expand(ply, depth, exits, !losers, worst(f.ours))
	}
	stop := w.stopBound(ply)
	switch {
	case w.wins(losers, stop):
		return stop
	case roams:
		return better(losers, stop, w.roam(ply, depth))
	}
	return w.expand(ply, depth, exits, !losers, stop)
}

// stopBound bounds the lines in which the loser who moves at a ply is shut in unseen. One
// who has no ally then has nothing, and the winners have all that they could later have.
func (w *worker) stopBound(ply int) int {
	f := &w.frames[ply]
	if f.alone() || w.margin {
		return worst(f.ours)
	}
	bound, possible := w.cursor.Stop(ply)
	if !possible {
		return worst(f.ours)
	}
	w.stats.Floods++
	return bound
}

// tryRoaming tries to prove that the mover's side loses even if the mover roams from here on.
func (w *worker) tryRoaming(ply, depth int) (bound int, cuts bool) {
	f := &w.frames[ply]
	// With no ally left to search, roaming would only repeat the plan.
	if depth < w.tuning.RoamDepth || depth > maxPlanDepth || f.allies&^f.roamers == f.seat {
		return 0, false
	}
	begun, passed := w.path.tried(Roam)
	if !begun && (passed || w.relaxation.doubted || !w.mainLineHolds(ply, depth)) {
		return 0, false
	}
	w.stats.RoamTries++
	open := w.stats.RoamTries - w.stats.RoamCuts
	bound = w.take(ply, depth, Roam, !f.ours)
	if w.halted || w.wins(f.ours, bound) {
		w.relaxation.doubted = w.stats.RoamTries-w.stats.RoamCuts > open
		return 0, false
	}
	w.stats.RoamCuts++
	w.cut(roamCut, ply, depth, bound)
	return bound, true
}

// mainLineHolds floods the line that a try at roaming would search first. Most tries
// that would fail do so there, at the cost of one flood.
func (w *worker) mainLineHolds(ply, depth int) bool {
	c, losers, end := w.cursor, w.frames[ply].ours, ply
	roamers := w.frames[ply].roamers | w.frames[ply].seat
	for ; end < ply+depth; end++ {
		f := &w.frames[end]
		if roamers&f.seat != 0 && f.ours == losers {
			c.Roam(end)
			continue
		}
		from := c.Head(end)
		exits := c.Exits(from)
		if exits == 0 && w.ends(end) {
			break
		}
		if exits == 0 {
			c.Pass(end)
			continue
		}
		f.roamers = roamers
		c.Enter(end, from.Step(w.order(end, depth, exits, false).First()))
	}
	var value int
	if end < ply+depth {
		value = w.ending(end)
	} else {
		value = w.leaf(end)
	}
	c.Retreat(ply, end)
	return !w.wins(losers, value)
}

// beginRoaming is roam for a player's first open move.
func (w *worker) beginRoaming(ply, depth int) int {
	outer := w.relaxation
	w.relaxation.on, w.relaxation.losers = true, w.frames[ply].ours
	bound := w.roam(ply, depth)
	w.relaxation = outer
	return bound
}

// roam is try for a move that is left open.
func (w *worker) roam(ply, depth int) int {
	w.skip(ply, openStep)
	w.cursor.Roam(ply)
	return w.search(ply+1, depth-1, !w.frames[ply].ours)
}
