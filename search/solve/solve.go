// Package solve proves who wins a game of Tron with perfect play: can one
// coalition force a win against all the others together?
//
// The proof plays to the end of the game, eliminations included. It rests on no
// estimate: positions are told apart by 128-bit keys, and a player that is
// walled off lasts exactly as long as its longest path. Any grid is allowed, but
// the time grows steeply with the cells that are still contested.
package solve

import (
	"context"
	"errors"
	"fmt"
	"math"
	"time"

	"github.com/tron/tron/bitboard"
	"github.com/tron/tron/search"
	"github.com/tron/tron/search/internal/memory"
)

// Options set up a [Solver]. None of them changes a verdict.
type Options struct {
	Threads    int // 0 means 1
	TableBytes int // 0 for no table, without which threads cannot help each other

	// These switch shortcuts off, to check them.
	NoSymmetry bool
	NoBounds   bool // on the lengths of paths, but for the number of cells in reach
}

// Query says what to prove.
type Query struct {
	Coalition int
	Time      time.Duration      // 0 for no limit
	Nodes     uint64             // a limit that repeats on one thread; nodes count for more past 10x10. 0 for none
	Progress  func(nodes uint64) // called very often during a long proof, never twice at once

	// These save the work of finding a whole line.
	VerdictOnly, BestMoveOnly bool

	// Journal, if not nil, holds the notes that the proof goes on from, and adds to. It needs a table.
	Journal search.Journal
}

// Verdict is whether the coalition can force a win.
type Verdict uint8

// The verdicts.
const (
	Unknown Verdict = iota // a limit or the context ended the proof
	Wins
	Loses
)

func (v Verdict) String() string { return [...]string{"unknown", "wins", "loses"}[v] }

// Result is the outcome of a proof.
type Result struct {
	Verdict Verdict

	// Line is a game in which the winning side keeps its win, to the end or as far
	// as the limits allowed. If that side is to move, it has at least that move.
	// With BestMoveOnly, it has no more.
	Line bitboard.Line

	Nodes uint64 // positions, and steps of searches for long paths
	Time  time.Duration
	Spent uint64 // the nodes as [Query.Nodes] counts them, for sharing one limit between proofs
}

// Solver proves one position at a time. Its table carries over from one to the
// next, of any game.
type Solver struct {
	options Options
	table   table
	claims  *claims
	provers [4]prover // by size of set, made when first needed
	nodes   uint64    // of the proof in progress
}

// New returns a solver, or an error that names the option at fault.
func New(o Options) (*Solver, error) {
	if o.Threads < 0 || o.Threads > search.MaxThreads {
		return nil, fmt.Errorf("%d threads: allowed are 1 to %d", o.Threads, search.MaxThreads)
	}
	if o.TableBytes < 0 || o.TableBytes > search.MaxTableBytes {
		return nil, fmt.Errorf("a table of %d bytes: allowed are 0 to %d", o.TableBytes, search.MaxTableBytes)
	}
	if o.Threads == 0 || o.TableBytes == 0 {
		o.Threads = 1
	}
	s := &Solver{options: o}
	if o.Threads > 1 {
		s.claims = new(claims)
	}
	var err error
	if o.TableBytes > 0 {
		s.table, err = memory.Reserve[bucket](s, o.TableBytes)
	}
	return s, err
}

// Clear makes the solver forget all that it has proved.
func (s *Solver) Clear() { s.table = s.table[:0] }

// Solve proves p, which it does not change. When a limit is reached or ctx ends,
// the verdict is [Unknown], and there is no error.
func (s *Solver) Solve(ctx context.Context, p *bitboard.Position, q Query) (Result, error) {
	if n := p.Setup().Coalitions(); q.Coalition < 0 || q.Coalition >= n {
		return Result{}, fmt.Errorf("there is no coalition %d; the coalitions are 0 to %d", q.Coalition, n-1)
	}
	if rules := p.Setup().Rules; rules != bitboard.Classic {
		return Result{}, fmt.Errorf("the solver is for the classic rules, not for %v", rules)
	}
	if q.Time < 0 {
		return Result{}, fmt.Errorf("time %v: it cannot be negative", q.Time)
	}
	if p.Over() {
		return Result{}, search.ErrGameOver
	}
	if q.Journal != nil && cap(s.table) == 0 {
		return Result{}, errors.New("a proof that is kept or shared needs a table")
	}
	start := time.Now()
	s.nodes = 0
	job := proof{Solver: s, Query: q, ctx: ctx, prover: s.proverFor(frameOf(p)), limit: math.MaxUint64}
	if q.Time > 0 {
		job.deadline = start.Add(q.Time)
	}
	if q.Nodes > 0 {
		job.limit = q.Nodes / job.prover.cost()
	}
	if q.Journal != nil {
		var stop func()
		job.ledger, stop = openLedger(q.Journal, s.options)
		defer stop()
		if s.claims == nil {
			s.claims = new(claims)
		}
	}
	verdict, line := job.run(p.Clone())
	return Result{verdict, line, s.nodes, time.Since(start), s.nodes * job.prover.cost()}, nil
}
