package search

import (
	"iter"
	"maps"
	"slices"
	"time"

	"github.com/tron/tron/bitboard"
)

// This is the root of a search that has a ledger: see ledger.go. It takes over the
// depths and the tests that are finished, and joins those that are under way.

// A course is how far a root has come through the depths of a ledger.
type course struct {
	target    int
	reached   int  // the depth that it finished last
	chosen    bool // the depth in hand was chosen with an eye on the ledger
	overtaken bool // it has left a depth, because others are at a deeper one
}

// deepenShared is deepen, with or without a ledger.
func (r *root) deepenShared(s schedule) iter.Seq[int] {
	l := r.engine.ledger
	if l == nil {
		return r.deepen(s)
	}
	return func(yield func(int) bool) {
		r.course = &course{target: s.target}
		for deepest := 0; ; {
			r.course.chosen, r.course.overtaken = false, false
			for depth := range r.deepen(s) {
				r.course.reached = depth
				r.cost = max(r.cost, l.nodesAt(depth))
				r.narrow = r.counterFrom == Off || isNarrow(depth, r.cost) // A depth that was taken over only seems cheap.
				if depth > deepest && !yield(depth) {
					return
				}
				deepest = max(deepest, depth)
			}
			if !r.course.overtaken || r.poll() {
				return
			}
		}
	}
}

// follow returns the depth to search next, in place of the one that is due.
func (r *root) follow(due int) int {
	if r.course == nil {
		return due
	}
	l := r.engine.ledger
	r.course.chosen = true
	begun := l.begun(r.course.reached, r.course.target)
	for _, depth := range begun {
		if r.finished(depth) {
			return depth
		}
	}
	if len(begun) > 0 {
		due = slices.Max(begun)
	}
	return due
}

// begun returns in order the depths past one, and up to another, that have any test.
func (l *ledger) begun(past, upTo int) []int {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	return slices.DeleteFunc(slices.Sorted(maps.Keys(l.depths)), func(depth int) bool {
		return depth <= past || depth > upTo || len(l.depths[depth].tests) == 0
	})
}

// firstAim returns the move and the aim of a depth's first test, if there is a ledger and it has one.
func (l *ledger) firstAim(depth int) (m bitboard.Move, aim int, begun bool) {
	if l == nil {
		return 0, 0, false
	}
	l.mutex.Lock()
	defer l.mutex.Unlock()
	tests := l.at(depth).tests
	if len(tests) == 0 {
		return 0, 0, false
	}
	return tests[0].move, tests[0].aim, true
}

func (r *root) finished(depth int) bool {
	exits := r.cursor.Exits(r.cursor.Head(0))
	for m := range exits.All() {
		moves := lists[0][exits]
		if r.allMoves {
			moves = only(m)
		}
		if s := r.engine.ledger.standing(depth, moves); s.low != s.high {
			return false
		}
	}
	return true
}

// A standing is what the tests of a depth have shown of the best of some moves.
type standing struct {
	best      bitboard.Move
	moves     moveList // each in turn has come to the front as it became the best
	low, high int
	highs     [4]int
	yes, no   meanCost
	open      *test // one that is under way, and still matters
}

// need returns what a move must reach for the best to reach beta. An earlier move
// beats the best on a tie, so it needs one cell less.
func (s *standing) need(m bitboard.Move, beta int) int {
	if m < s.best {
		return beta - 1
	}
	return beta
}

func (l *ledger) standing(depth int, moves moveList) standing {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	s := standing{best: moves.first(), moves: moves, low: -1, highs: [4]int{infinity, infinity, infinity, infinity}}
	tests := slices.DeleteFunc(slices.Clone(l.at(depth).tests), func(t *test) bool { return moves.startingWith(t.move).first() != t.move })
	for _, t := range tests {
		switch {
		case !t.settled:
		case t.bound < t.beta:
			s.highs[t.move] = min(s.highs[t.move], t.bound)
		case t.bound >= s.need(t.move, s.low+1):
			s.best, s.low, s.moves = t.move, t.bound, s.moves.startingWith(t.move)
		}
	}
	s.high = s.low
	for rest := moves; !rest.empty(); rest = rest.rest() {
		s.high = max(s.high, s.highs[rest.first()]-s.need(rest.first(), 0))
	}
	for _, t := range tests {
		matters := !t.settled && t.beta >= s.need(t.move, s.low+1) && t.beta <= s.highs[t.move]
		if matters && (s.open == nil || 4*t.beta+int(t.move) < 4*s.open.beta+int(s.open.move)) { // All must prefer the same.
			s.open = t
		}
	}
	s.weigh(tests)
	return s
}

// weigh finds the costs of yes and no. A no takes a round of tests with one aim.
func (s *standing) weigh(tests []*test) {
	var round []*test
	refuted := func() {
		var nodes uint64
		for _, t := range round {
			nodes += t.nodes
		}
		if round != nil {
			s.no.add(nodes)
		}
		round = nil
	}
	for _, t := range tests {
		if !t.settled {
			continue
		}
		if round != nil && t.aim != round[0].aim {
			refuted()
		}
		round = append(round, t)
		if t.bound >= t.beta {
			s.yes.add(t.nodes)
			round = nil
		}
	}
	refuted()
}

// closeInShared is closeIn by the tests of all processes. Others take its results as
// exact, so no approximate search may come this way.
func (r *root) closeInShared(moves moveList, depth, guess int) (bitboard.Move, int) {
	l := r.engine.ledger
	for beta := 0; !r.halted; {
		s := l.standing(depth, moves)
		costRatio := s.yes.over(s.no, r.aim.costRatio)
		if s.low == s.high {
			r.aim.learn(s.low-guess, costRatio)
			return s.best, s.low
		}
		if r.course.chosen && len(l.begun(depth, r.course.target)) > 0 {
			r.course.overtaken, r.halted = true, true
			break
		}
		r.report(s.best, max(s.low, 0), s.high)
		t := s.open
		if t == nil {
			if beta <= max(s.low, 0) || beta > s.high {
				beta = min(r.aim.beta(guess, max(s.low, 0), s.high, costRatio), s.high)
			}
			rest := s.moves
			for s.highs[rest.first()] < s.need(rest.first(), beta) {
				rest = rest.rest()
			}
			t = l.propose(depth, s.need(rest.first(), beta), beta, rest.first())
		}
		beta = t.aim
		if r.workOn(t) {
			beta = 0
		}
	}
	return moves.first(), 0
}

func (l *ledger) propose(depth, beta, aim int, m bitboard.Move) *test {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	t, _ := l.testFor(depth, max(beta, 0), aim, m)
	return t
}

// workOn works on a test until it is settled or a note upsets the work, and reports whether it said yes.
func (r *root) workOn(t *test) bool {
	l := r.engine.ledger
	r.absorb(t.depth)
	r.takeOrdering()
	r.within, r.walking = l.begin(t, r.engine.active()), true
	bound := r.test(t.move, t.depth, t.beta)
	r.within, r.walking = nil, false
	yes := l.end(r, bound)
	r.poll()
	return yes
}

func (l *ledger) begin(t *test, workers []*worker) (scope *split) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	for _, w := range workers {
		l.charged[w.id] = w.stats.Nodes
	}
	l.test, l.job, l.scope = t, bitboard.Line{t.move}, new(split)
	return l.scope
}

func (l *ledger) end(r *root, bound int) (yes bool) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	t := l.test
	if !r.halted {
		for _, helper := range r.engine.active()[1:] { // This note accounts for the rest of their nodes.
			l.sendEntries(helper)
			l.charged[0] -= helper.stats.Nodes - l.charged[helper.id]
		}
		r.plies[0].move = t.move
		l.write(r.worker, 1, resultNote, bound)
	}
	l.test = nil
	return t.settled && t.bound >= t.beta
}

// sharedLine is line, with or without a ledger. Where others have done some of the
// work, the table lacks what makes a line cheap, and a moment's search must do.
func (r *root) sharedLine(depth int) bitboard.Line {
	l := r.engine.ledger
	if l == nil || r.best == bitboard.Out {
		return r.line(depth)
	}
	l.mutex.Lock()
	d := *l.at(depth)
	l.mutex.Unlock()
	if d.line != nil {
		return d.line
	}
	if d.borrowed {
		r.absorb(depth)
		scope := new(split)
		timer := time.AfterFunc(5*time.Millisecond+r.engine.Progress().Time/100, func() { scope.cut.Store(true) })
		defer timer.Stop()
		r.within = scope
	}
	line := r.line(depth)
	r.within = nil
	r.poll()
	l.journal.Add(note{kind: lineNote, author: l.author, depth: depth, line: line}.encode())
	return line
}

func (l *ledger) nodesAt(depth int) uint64 {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	return l.at(depth).nodes
}
