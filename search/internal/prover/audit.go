package prover

import (
	"math/rand/v2"

	"github.com/tron/tron/bitboard"
)

// A Cut is a claim on which a search has relied without searching the position itself.
type Cut struct {
	Kind      CutKind
	Line      bitboard.Line // from the root to a living mover, without the passes of players who are out
	Depth     int           // the turns that are left
	Low, High int           // bounds on the value; a decided one counts its turns from the root
}

// A CutKind says where a claim came from.
type CutKind uint8

const (
	tableCut CutKind = iota
	entryCut         // A bound that is stored is relied on later, and perhaps by another process.
	planCut
	roamCut
	ghostCut
	threadCut
	noteCut
	cutKinds
)

var cutNames = [cutKinds]string{"table", "entry", "plan", "roam", "ghost", "thread", "note"}

func (k CutKind) String() string { return cutNames[k] }

// An audit samples the cuts of one worker. A short search shows them all. After that
// each kind and depth is thinned by itself, so that the rare deep cuts are not lost.
type audit struct {
	report func(Cut)
	random *rand.Rand
	seen   [cutKinds][64]uint64
}

const unthinnedNodes, unthinnedCuts = 100_000, 256

func newAudit(report func(Cut)) *audit {
	if report == nil {
		return nil
	}
	return &audit{report: report, random: rand.New(rand.NewPCG(1, 1))}
}

// cut notes that the position at a ply has been given a bound without a search.
func (w *worker) cut(kind CutKind, ply, depth, bound int) {
	if w.audit != nil {
		w.sample(kind, w.lineTo(ply), depth, bound)
	}
}

// stolen notes that the result of a step has been taken from others.
func (w *worker) stolen(ply, depth int, s Step, b *branch) {
	w.stats.Steals++
	if w.audit == nil {
		return
	}
	kind, line := threadCut, w.lineTo(ply)
	if b.noted.Load() {
		kind = noteCut
	}
	if s < Roam {
		w.sample(kind, append(line, bitboard.Move(s)), depth-1, b.bound())
	} else if !w.wins(w.frames[ply].ours, b.bound()) {
		w.sample(kind, line, depth, b.bound())
	}
}

func (w *worker) lineTo(ply int) bitboard.Line {
	line := make(bitboard.Line, ply, ply+1)
	for at := range line {
		line[at] = w.frames[at].move
	}
	return line
}

func (w *worker) sample(kind CutKind, line bitboard.Line, depth, bound int) {
	if w.relaxation.on && w.wins(w.relaxation.losers, bound) {
		return // That is a failure, which claims nothing.
	}
	a := w.audit
	seen := &a.seen[kind][min(depth, len(a.seen[kind])-1)]
	*seen++
	if w.stats.Nodes < unthinnedNodes || a.random.Uint64N(*seen) < unthinnedCuts {
		w.claim(kind, line, depth, BoundsOf(bound, w.beta))
	}
}

// claim reports bounds that hold after a line. In a relaxed game they hold for every real line
// that it stands for, so its open moves are drawn at random. It reports nothing if that fails.
func (w *worker) claim(kind CutKind, line bitboard.Line, depth int, b Bounds) {
	root := w.prover.game.Root
	p, players := root.Clone(), livingFromMover(root)
	isOut := func(ply int) bool { return !p.Alive(players[ply%len(players)]) }
	for ply, m := range line {
		if isOut(ply) && m == bitboard.Out {
			continue
		}
		for m == bitboard.Out && p.Moves() != 0 {
			m = (p.Moves() & (1 << w.audit.random.IntN(int(bitboard.Out)))).First()
		}
		if isOut(ply) || m == bitboard.Out && !w.margin || p.Play(m) != nil {
			return
		}
	}
	for ply := len(line); isOut(ply); ply++ {
		depth--
	}
	// A plan bounds the moves of a mover that has some. The line that stops here is bounded apart.
	if depth > 0 && !p.Over() && (p.Moves() != 0 || kind <= entryCut || w.margin) {
		w.audit.report(Cut{kind, p.Line()[root.Turns():], depth, b.Low, b.High})
	}
}

// Heard audits what a ledger has taken from notes: the bounds after the line of a question.
func (p *Prover) Heard(line bitboard.Line, depth int, b Bounds) {
	if p.main.audit != nil && b != Unknown {
		p.main.claim(noteCut, line, depth-len(line), b)
	}
}
