package solve

import (
	"context"
	"math"
	"time"

	"github.com/tron/tron/bitboard"
	"github.com/tron/tron/search/internal/memory"
)

// A proof is one call of Solve.
type proof struct {
	*Solver
	Query
	ctx      context.Context
	prover   prover
	deadline time.Time
	limit    uint64  // of nodes
	ledger   *ledger // nil without a journal
}

func (j *proof) expired() bool { return j.nodes >= j.limit || j.outOfTime() }

func (j *proof) outOfTime() bool {
	return j.ctx.Err() != nil || !j.deadline.IsZero() && time.Until(j.deadline) <= 0
}

// run proves p, and then plays on in it.
func (j *proof) run(p *bitboard.Position) (Verdict, bitboard.Line) {
	verdict := j.verdict(p)
	if verdict == Unknown || j.VerdictOnly {
		return verdict, nil
	}
	if noted := j.ledger.wholeLine(p); noted != nil && !j.BestMoveOnly {
		return verdict, noted
	}
	var line bitboard.Line
	for !p.Over() && (!j.BestMoveOnly || line == nil) {
		m, found := bitboard.Out, true
		if winning := (p.Coalition(p.Mover()) == j.Coalition) == (verdict == Wins); winning {
			m, found = j.winningMove(p, verdict)
		} else if !j.BestMoveOnly {
			m = j.stubbornMove(p)
		} else {
			break
		}
		if !found && line == nil {
			return Unknown, nil // a win that cannot be played is no answer
		}
		if !found || line != nil && j.expired() {
			break
		}
		p.Make(m)
		line = append(line, m)
	}
	if j.ledger != nil && p.Over() {
		j.ledger.noteLine(line)
	}
	return verdict, line
}

// verdict makes attempts with ever more nodes and ever more of the table: fresh
// pages and threads would cost a small proof far more than they gain it.
func (j *proof) verdict(p *bitboard.Position) Verdict {
	for nodes := uint64(1 << 12); ; nodes *= 4 {
		j.fit(nodes)
		if len(j.table) == cap(j.table) && nodes > 1<<12 {
			nodes = math.MaxUint64
		}
		if v := j.try(p, nodes); v != Unknown || j.expired() {
			return v
		}
	}
}

// fit widens the table to suit so many nodes, and moves its entries along. A large table takes
// seconds to grow, so it does both in steps, and gives up when the time is over. An entry
// that has not been moved by then is no longer found, which loses work but changes no verdict.
func (j *proof) fit(nodes uint64) {
	const step = 1 << 15 // buckets, which fill one huge page
	if j.ledger != nil {
		nodes = max(nodes, j.ledger.size())
	}
	old, want := len(j.table), int(min(nodes/4, uint64(cap(j.table))))
	if want <= old {
		return
	}
	for size := old; size < want; size += step {
		if size > old && j.outOfTime() {
			return
		}
		memory.Grow(j.table[size:size], min(step, want-size))
	}
	j.table = j.table[:want]
	for end := old; end > 0 && !j.outOfTime(); end -= step {
		j.table.spread(max(end-step, 0), end)
	}
}

// try makes one attempt with so many nodes.
func (j *proof) try(p *bitboard.Position, nodes uint64) Verdict {
	verdictOf := func(wins bool) Verdict {
		if wins {
			return Wins
		}
		return Loses
	}
	if winner, over := p.Winner(); over {
		return verdictOf(winner == j.Coalition)
	}
	var repeats bitboard.MoveSet
	if !j.options.NoSymmetry {
		var copied bool
		// With two players left, the coalition may be neither of them.
		if repeats, copied = useSymmetry(p); copied {
			return verdictOf(p.Coalition(p.Mover()) != j.Coalition && j.alive(p))
		}
		if canStartCopying(p) {
			return verdictOf(p.Coalition(p.Mover()) == j.Coalition)
		}
	}
	if nodes == 0 {
		return Unknown
	}
	a := &attempt{ctx: j.ctx, deadline: j.deadline, threads: 1, table: j.table, claims: j.claims, ledger: j.ledger}
	a.earlier = j.nodes / uint64(j.options.Threads)
	if j.ledger != nil {
		j.ledger.teach(j.table)
	}
	if nodes > 1<<12 {
		a.threads = j.options.Threads
	}
	a.budget = min(nodes, j.limit-min(j.nodes, j.limit)) / uint64(a.threads)
	if before := j.nodes; j.Progress != nil {
		a.progress = func(nodes uint64) { j.Progress(before + nodes) }
	}
	if wins, known := j.prover.prove(a, p, j.Coalition, repeats); known {
		return verdictOf(wins)
	}
	return Unknown
}

func (j *proof) alive(p *bitboard.Position) bool {
	for player, coalition := range p.Setup().Order {
		if coalition == j.Coalition && p.Alive(player) {
			return true
		}
	}
	return false
}

// winningMove finds a move that keeps the verdict. The table mostly knows one already, while
// another move may take long to decide. So it first asks only the table, and then gives all
// moves ever more nodes.
func (j *proof) winningMove(p *bitboard.Position, verdict Verdict) (m bitboard.Move, found bool) {
	open := p.Moves()
	for nodes := uint64(0); open.Len() > 1; nodes = min(max(nodes*4, 1<<8), 1<<60) {
		j.fit(nodes)
		for m := range open.All() {
			p.Make(m)
			after := j.try(p, nodes)
			if p.Unmake(); after == verdict {
				return m, true
			} else if after != Unknown {
				open &^= 1 << m
			}
		}
		if open.Len() > 1 && j.expired() {
			return 0, false
		}
	}
	return open.First(), true
}

// stubbornMove picks a move for the losing side: the one that keeps the mover
// the most territory, and of those the one with the fewest exits.
func (j *proof) stubbornMove(p *bitboard.Position) bitboard.Move {
	best, most, mover, free := bitboard.Out, math.MinInt, p.Mover(), p.Free()
	for m := range p.Moves().All() {
		p.Make(m)
		score := 4 * p.Territory()[mover]
		for next := range bitboard.Out {
			if free.Has(p.Head(mover).Step(next)) {
				score--
			}
		}
		if p.Unmake(); score > most {
			best, most = m, score
		}
	}
	return best
}
