package prover

import "github.com/tron/tron/bitboard"

// The two values differ in their leaf, which is the cursor's business, and in the rule for
// a player who is shut in. For territory the line ends there. For the margin the player is
// eliminated and passes from then on, and the line ends only with the last of a side.

// ends reports whether a line ends at a ply whose mover is shut in.
func (w *worker) ends(ply int) bool { return !w.margin || w.cursor.IsLast(ply) }

// ending returns the value of such a line.
func (w *worker) ending(ply int) int {
	switch {
	case !w.margin:
		return w.leaf(ply)
	case w.frames[ply].ours:
		return ply + 1 - Win
	}
	return Win - (ply + 1)
}

// shutIn is search for a mover that has no step.
func (w *worker) shutIn(ply, depth int, weWin bool) int {
	if w.ends(ply) {
		return w.ending(ply)
	}
	w.pass(ply)
	return w.search(ply+1, depth-1, weWin)
}

// pass makes the turn of a player who is out. Like a roamer, it is no longer searched.
func (w *worker) pass(ply int) {
	w.skip(ply, passStep)
	w.cursor.Pass(ply)
}

// horizon returns the depth that decides a question. Whether a side wins
// within so many turns does not depend on any later ones.
func (q Question) horizon() int {
	return min(q.Depth, max(min(Win-q.Beta, Win+q.Beta-1), len(q.Line)))
}

// shortened returns the question at its horizon, where it has the same answer.
func (q Question) shortened() Question {
	q.Depth = q.horizon()
	return q
}

// lengthened turns a bound at the horizon into one at the full depth. A
// game that is open at the horizon may be decided one turn later.
func (q Question) lengthened(bound int) int {
	soonest := Win - (q.horizon() + 1)
	switch {
	case q.horizon() == q.Depth:
		return bound
	case q.Beta > 0:
		return max(bound, soonest)
	}
	return min(bound, -soonest)
}

// Played returns a line without its passes, as far as it can be played from root, and whether that is all of it.
func Played(root *bitboard.Position, line bitboard.Line) (played bitboard.Line, whole bool) {
	p, players := root.Clone(), livingFromMover(root)
	for ply, m := range line {
		if m == bitboard.Out && !p.Alive(players[ply%len(players)]) && !p.Over() {
			continue
		}
		if p.Mover() != players[ply%len(players)] || p.Play(m) != nil {
			return played, false
		}
		played = append(played, m)
	}
	return played, true
}

// livingFromMover returns the living players in the order of their next turns.
func livingFromMover(p *bitboard.Position) (players []int) {
	count := len(p.Setup().Order)
	for i := range count {
		if player := (p.Mover() + i) % count; p.Alive(player) {
			players = append(players, player)
		}
	}
	return players
}
