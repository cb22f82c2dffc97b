package prover

import (
	"slices"
	"sync/atomic"

	"github.com/tron/tron/bitboard"
	"github.com/tron/tron/search/internal/table"
)

// A worker is one thread of a search.
type worker struct {
	prover *Prover
	table  *table.Table
	tuning Tuning
	cursor *bitboard.Cursor
	frames []frame
	seats  int // the living players
	margin bool

	beta      int
	listener  Listener // may be nil
	deepFrom  int      // the least depth at which a node does more than plan and try its moves
	shareFrom int      // the least depth at which its steps are shared

	learnt     learnt
	relaxation relaxation
	haunting   haunting
	path       path
	clock      *virtualClock // only in a simulation
	audit      *audit        // only in an audited search

	halted   bool // what it is searching is no longer wanted
	nextPoll uint64
	stores   uint64
	stats    Stats
	nodes    atomic.Uint64 // as of its last poll, for other goroutines

	_ [cacheLine]byte
}

// cacheLine covers the pairs of lines that some CPUs fetch together.
const cacheLine = 128

// spareFrames keep other threads' frames off a worker's cache lines.
const spareFrames = 4

// A frame is what a worker knows of one ply of the line that it is on.
type frame struct {
	// These two make up the position's key. Heads is the root's key, plus a weight for each
	// ply, plus each head's displacement times the weight of its seat.
	heads, trails uint64
	roamers       uint32        // the seats that have begun to roam, or are out
	move          bitboard.Move // that the mover has made, or Out if it roams or passes

	// The rest depends only on who moves.
	ours   bool
	seat   uint32 // as a single bit
	allies uint32 // the seats of the mover's side, with the mover's
	places int32  // where the mover's squares start in the history
	weight uint64
}

func (f *frame) alone() bool { return f.allies == f.seat }

const (
	golden    = 0x9e3779b97f4a7c15 // 2^64 over the golden ratio, which spreads a key over the word
	plyWeight = 0xbf58476d1ce4e5b9
	openStep  = 1 << 16 // the displacement that stands for a move left open
	passStep  = 1 << 32 // and for a pass
)

// mix spreads every bit of a word over all the others, as SplitMix64 does.
func mix(x uint64) uint64 {
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}

func newWorker(p *Prover) *worker {
	w := &worker{prover: p, table: &p.table, tuning: p.options.Tuning}
	w.cursor, _ = bitboard.NewCursor(p.options.Kernel) // The caller of New has checked the kernel.
	return w
}

// prepare puts the worker on the root, with room for lines of so many plies.
func (w *worker) prepare(depth int) {
	root, scoring := w.prover.game.Root, w.prover.game.Scoring
	w.seats, w.margin = root.Living(), scoring.Margin
	plies := depth + 1
	if depth > ShallowDepth {
		plies = max(depth, w.seats) + w.seats // A node may look at the heads of a whole round.
	}
	w.cursor.Reset(root, plies, scoring)
	w.frames = slices.Grow(w.frames[:0], plies+spareFrames)[:plies]
	squares := w.cursor.Squares()
	w.learnt.fit(squares*min(len(root.Setup().Order), historyPlayers), depth > ShallowDepth)
	for ply := range w.frames {
		f := &w.frames[ply]
		f.ours, f.places = w.cursor.Ours(ply), int32(w.cursor.Player(ply)%historyPlayers*squares)
	}
	if depth > ShallowDepth {
		w.prepareTechniques()
	}
}

// prepareTechniques fills in what a shallow search does not need.
func (w *worker) prepareTechniques() {
	var ours uint32
	for seat := range w.seats {
		if w.frames[seat].ours {
			ours |= 1 << seat
		}
	}
	for ply := range w.frames {
		f, seat := &w.frames[ply], ply%w.seats
		f.seat, f.allies, f.weight = 1<<seat, ours, mix(uint64(seat)+golden)|1
		if !f.ours {
			f.allies ^= 1<<w.seats - 1
		}
	}
	// The key must say what is counted, and for whom.
	game := &w.prover.game
	w.frames[0].heads = game.Root.Hash() ^ mix(uint64(game.Scoring.Coalition))
	if w.margin {
		w.frames[0].heads += golden
	}
	w.haunting.start(w)
}

// place returns the number of the mover's square among those of all players.
func (w *worker) place(ply int) int { return int(w.frames[ply].places) + int(w.cursor.Head(ply)) }

// enter makes the move of a ply.
func (w *worker) enter(ply int, m bitboard.Move) {
	from := w.cursor.Head(ply)
	to := from.Step(m)
	here, next := &w.frames[ply], &w.frames[ply+1]
	here.move, next.roamers = m, here.roamers
	next.heads = here.heads + uint64(int(to)-int(from))*here.weight + plyWeight
	if w.relaxation.ghosts && here.ours == w.relaxation.losers {
		next.trails = here.trails
		w.cursor.Glide(ply, to)
		return
	}
	next.trails = here.trails + mix(uint64(to)+golden)
	w.cursor.Enter(ply, to)
}

// skip fills in the frame after a turn that enters no square.
func (w *worker) skip(ply int, step uint64) {
	here, next := &w.frames[ply], &w.frames[ply+1]
	here.move, next.roamers = bitboard.Out, here.roamers|here.seat
	next.heads = here.heads + step*here.weight + plyWeight
	next.trails = here.trails
}

// walk makes the moves of a line from the root, all but an elimination that ends it. It returns the next ply.
func (w *worker) walk(line bitboard.Line) int {
	for ply, m := range line {
		switch {
		case m != bitboard.Out:
			w.enter(ply, m)
		case w.ends(ply):
			return ply
		default:
			w.pass(ply)
		}
	}
	return len(line)
}

// answer searches the position after the line of a question.
func (w *worker) answer(q Question, tree *Tree, listener Listener) (bound int) {
	t := w.tuning
	w.beta, w.listener, w.halted, w.shareFrom = q.Beta, listener, false, Off
	if tree != nil {
		w.shareFrom = w.prover.shareDepth()
	}
	w.deepFrom = min(pollDepth, t.TableDepth, t.GhostDepth, w.prover.shareDepth())
	if w.seats > 2 {
		w.deepFrom = min(w.deepFrom, t.RoamDepth)
	}
	ply := w.walk(q.Line)
	w.path.start(tree, w.stats.Nodes)
	bound = w.finish(w.search(ply, q.Depth-ply, q.WeWin))
	w.cursor.Retreat(0, ply)
	return bound
}
