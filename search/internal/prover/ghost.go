package prover

// Ghosts merge the losers' lines by their heads.
//
// While the sides are far apart, no plan holds, because a roamer is everywhere at once and
// the winners have to choose a way. But it hardly matters how a loser came to its square. So
// in the game of ghosts the losers move as usual, and only their trails are relaxed: each lies
// somewhere in an ellipse, as package bitboard explains. These lines of A are one position:
//
//	. # # A . . .      . . . A . . .      . + + A . . .
//	. # . . . . .      . . # # . . .      . + + + . . .     +  the ellipse
//	. a . . . B .      . a # . . B .      . a + + . B .     a  where A started
//
// The table then answers all but the first of them, and a loser's paths no longer multiply
// the tree. It is a relaxed game like that of roam.go, in which ghosts may also go on to roam.
// Every real line is one of its lines, and no better for the losers. So if the winners win it,
// the cut is exact. If they do not, nothing is proved, and the real moves are searched.
//
// The winners' own trails stay real. Lines therefore merge only while the winners keep to one
// path, so they choose their moves by the history alone, which does not look at the losers.

// A haunting is the state of the tries at the game of ghosts in one search.
type haunting struct {
	distance int // between the nearest two opponents at the root
	roomy    bool
	paidAt   int64 // the worker's nodes from which its failed tries are within their share
}

const (
	// In a search of so few rounds, too few lines merge to repay the ellipses. A ghost
	// depth below this also tries shorter searches and smaller grids, so that checks reach ghosts there.
	fewRounds = 6

	// The sides count as far apart if they can get no further than this past each other.
	overlap = 4

	// Where they are nearer, ghosts still pay if the winners have room to keep away. Only a lone
	// loser's are cheap enough to try then, and only while the failures stay within a share of all nodes.
	roomyCells            = 400
	wasteShare, freeWaste = 32, 5000

	// Lines that the table cannot merge are more than the real ones, since a ghost may cross its trail.
	// So ghosts need a table of so many bytes, times the cube of the rounds.
	ghostBytes = 4

	// Ghosts use the table from this depth on.
	ghostTableDepth = 2
)

// These tell the keys of ghosts, by their side, and of their failures from all others.
const theirGhosts, ourGhosts, ghostFailures = 0x2545f4914f6cdd1d, 0xd6e8feb86659fd93, 0xa0761d6478bd642f

func (h *haunting) start(w *worker) {
	free := w.prover.game.Root.Free()
	*h = haunting{Infinity, free.Count() >= roomyCells || w.tuning.GhostDepth < fewRounds, -wasteShare * freeWaste}
	for ply := range w.seats {
		h.distance = min(h.distance, w.cursor.Head(ply).Distance(w.rival(ply)))
	}
}

// tryGhosts tries to prove that the mover's side loses even as ghosts.
func (w *worker) tryGhosts(ply, depth int) (bound int, cuts bool) {
	f := &w.frames[ply]
	if depth < w.tuning.GhostDepth || ply+depth > maxPlanDepth || w.relaxation.on || f.roamers != 0 || w.tuning.TableDepth == Off {
		return 0, false
	}
	begun, passed := w.path.tried(Haunt)
	w.relaxation.losers = f.ours
	if !begun && (passed || !w.ghostsMayPay(ply, depth) || w.ghostsHaveFailed(f.heads+ghostKey(f.ours), depth)) {
		return 0, false
	}
	w.stats.GhostTries++
	before := w.stats.Nodes
	bound = w.take(ply, depth, Haunt, !f.ours)
	if w.halted || w.wins(f.ours, bound) {
		w.haunting.paidAt += wasteShare * int64(w.stats.Nodes-before)
		return 0, false
	}
	w.stats.GhostCuts++
	w.cut(ghostCut, ply, depth, bound)
	return bound, true
}

func (w *worker) ghostsMayPay(ply, depth int) bool {
	rounds := (ply + depth) / w.seats
	switch {
	case rounds <= min(w.tuning.GhostDepth, fewRounds):
		return false
	case w.prover.options.TableBytes < ghostBytes*rounds*rounds*rounds:
		return false
	case !w.frames[ply].alone():
		return w.haunting.distance >= 2*rounds
	}
	return w.haunting.distance+overlap >= 2*rounds || w.haunting.roomy && int64(w.stats.Nodes) > w.haunting.paidAt
}

func ghostKey(ours bool) uint64 {
	if ours {
		return ourGhosts
	}
	return theirGhosts
}

// haunt searches the position at a ply with the mover's side as ghosts, from the root on.
func (w *worker) haunt(ply, depth int) int {
	losers, outer, deepFrom := w.frames[ply].ours, w.relaxation, w.deepFrom
	w.relaxation, w.deepFrom = relaxation{on: true, ghosts: true, losers: losers}, min(deepFrom, ghostTableDepth)
	w.frames[0].heads += ghostKey(losers)
	w.replay(ply)
	bound := w.search(ply, depth, !losers)
	w.relaxation, w.deepFrom = outer, deepFrom
	w.frames[0].heads -= ghostKey(losers)
	w.replay(ply)
	return bound
}

// replay makes the moves before a ply again, in the game that the worker is now in.
func (w *worker) replay(ply int) {
	w.cursor.Retreat(0, ply)
	for at := range ply {
		w.enter(at, w.frames[at].move)
	}
}

// ghostsHaveFailed reports whether the winners have failed against ghosts with the same heads.
// To fail needs no proof, so their own trails need not be the same. That keeps failures cheap.
func (w *worker) ghostsHaveFailed(heads uint64, depth int) bool {
	known, _ := load(w.table, mix(heads+ghostFailures+uint64(depth)))
	return known.Settle(w.beta)
}

func (w *worker) noteGhostFailure(ply, depth int) {
	Result{mix(w.frames[ply].heads + ghostFailures + uint64(depth)), depth, BoundsOf(w.failure(), w.beta), blank.move}.store(w.table)
	w.stores++
}
