package search

import (
	"runtime"
	"sync/atomic"

	"github.com/tron/tron/bitboard"
)

// Transpositions are rare in Tron, so threads that shared only a table would
// repeat each other. They share out the tree instead.
//
// A split is a yes-or-no test of one position whose moves any thread may take.
// Its owner offers it, works on it, and waits for the moves that others took.
// The answer is yes as soon as one move says so, in whatever order they finish,
// so it cannot depend on the threads.
type split struct {
	state  atomic.Uint64 // see splitState
	best   atomic.Int64  // see splitScore
	parent atomic.Pointer[split]
	cut    atomic.Bool // a move has settled it; polled by all who work below

	// The rest is fixed while it is on offer, and read only with a move in hand.
	owner            *worker
	ply, depth, beta int
	ours             bool
	allowance        uint64 // the nodes left to a try at roaming

	_ [cacheLine]byte
}

// splitState is the part of a split that changes hands, in one word:
//
//	bits  0-15  the moves that nobody has taken, as a moveList
//	bits 16-19  how many moves are being searched
//	bit  20     a move has failed, so the others will most likely be needed
//	bits 21-33  the depth, for choosing between offers
//	bits 34-63  a serial number, so that a reused split never looks unchanged
type splitState uint64

const (
	oneRunning  splitState = 1 << 16
	confirmed   splitState = 1 << 20
	depthShift             = 21
	serialShift            = 34
)

func (s splitState) moves() moveList { return moveList(s) }
func (s splitState) running() bool   { return s&(confirmed-oneRunning) != 0 }
func (s splitState) depth() int      { return int(s % (1 << serialShift) >> depthShift) }

// take claims the first move of the state that the caller has seen.
func (s *split) take(seen splitState) bool {
	rest := seen - splitState(seen.moves()) + splitState(seen.moves().rest())
	return s.state.CompareAndSwap(uint64(seen), uint64(rest+oneRunning))
}

// settled reports whether s, which may be nil, or a split above it has been cut.
func (s *split) settled() bool {
	for ; s != nil; s = s.parent.Load() {
		if s.cut.Load() {
			return true
		}
	}
	return false
}

// splitScore packs a value and its move so that higher is better for the mover.
func splitScore(ours bool, value int, m bitboard.Move) int64 {
	if !ours {
		value = infinity - value
	}
	return int64(value)<<2 | int64(m)
}

func (s *split) outcome() (int, bitboard.Move) {
	score := s.best.Load()
	if s.ours {
		return int(score >> 2), bitboard.Move(score & 3)
	}
	return infinity - int(score>>2), bitboard.Move(score & 3)
}

// report adds the value of one move.
func (s *split) report(value int, m bitboard.Move) {
	score := splitScore(s.ours, value, m)
	for old := s.best.Load(); score > old && !s.best.CompareAndSwap(old, score); old = s.best.Load() {
	}
	if (value >= s.beta) == s.ours {
		s.cut.Store(true)
	} else {
		s.state.Or(uint64(confirmed))
	}
}

// offers are the splits that one worker owns, outermost first.
type offers struct {
	count  atomic.Int32
	_      [cacheLine]byte
	splits [24]split
}

// A split below fleetingDepth would be over before another thread saw it, so its
// owner yields the core. Only checks of the threads ask for such splits.
const fleetingDepth = 4

// searchShared is searchMoves for the test "is the value beta or more?", with
// the help of any idle threads.
func (w *worker) searchShared(ply, depth, beta int, moves moveList) (int, bitboard.Move) {
	if depth < w.tuning.SplitDepth || moves.rest().empty() || w.stats.Nodes < w.aloneUntil {
		return w.searchMoves(ply, depth, beta-1, beta, moves)
	}
	level := w.offers.count.Load()
	if int(level) == len(w.offers.splits) || !w.engine.callHelpers(w) {
		return w.searchMoves(ply, depth, beta-1, beta, moves)
	}
	s, ours := &w.offers.splits[level], w.plies[ply].ours
	state := splitState(s.state.Load()>>serialShift+1)<<serialShift | splitState(depth)<<depthShift
	best, rest := int64(-1), moves
	if w.weWin == ours { // the first move will probably do, so the others would be wasted
		value, m := w.searchMoves(ply, depth, beta-1, beta, only(moves.first()))
		if w.halted || (value >= beta) == ours {
			return value, m
		}
		best, rest, state = splitScore(ours, value, m), moves.rest(), state|confirmed
	}

	s.owner, s.ply, s.depth, s.beta, s.ours = w, ply, depth, beta, ours
	s.allowance = w.budget.limit - min(w.stats.Nodes, w.budget.limit)
	s.best.Store(best)
	s.cut.Store(false)
	s.parent.Store(w.within)
	s.state.Store(uint64(state | oneRunning | splitState(rest.rest())))
	w.offers.count.Store(level + 1)
	w.stats.Splits++
	if depth < fleetingDepth && w.clock == nil {
		runtime.Gosched()
	}

	w.work(s, rest.first())
	for {
		seen := splitState(s.state.Load())
		if seen.moves().empty() {
			break
		}
		if s.take(seen) {
			w.work(s, seen.moves().first())
		}
	}
	w.help(s)
	w.offers.count.Store(level)

	if w.poll() {
		return 0, 0
	}
	value, m := s.outcome()
	if w.weWin = value >= beta; w.weWin == ours {
		w.reward(ply, depth, moves, m)
	}
	return value, m
}

// work searches a move taken from a split, on whose position the worker stands.
func (w *worker) work(s *split, m bitboard.Move) {
	outer := w.within
	w.within = s
	if !w.poll() {
		if value := w.try(s.ply, s.depth, m, s.beta-1, s.beta); !w.halted {
			s.report(value, m)
		}
	}
	w.within = outer
	s.state.Add(^uint64(oneRunning - 1)) // from here on the owner may reuse s
}
