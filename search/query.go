package search

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/tron/tron/bitboard"
)

// Query says how far to search, and what to report. With no limit of depth, time
// or nodes, the search goes on until its context ends or nothing is left to find.
// Depth 1 is always finished, whatever the time and the context.
type Query struct {
	Depth     int           // in single moves; 0 for no limit
	Time      time.Duration // 0 for no limit
	Nodes     uint64        // 0 for no limit; on one thread, a new engine always stops at the same node
	Valuation Valuation
	For       *int         // the coalition whose value it is; nil for the mover's
	From      int          // if not 0, every depth from this one on is searched, and given to OnDepth
	AllMoves  bool         // find the exact value of every move, not only the best
	OnDepth   func(Result) // called with each finished depth, without Result.Threads
	Journal   Journal      // if not nil, the search goes on from its notes, and adds to them
	Audit     func(Cut)    // if not nil, it is given a sample of the cuts, from any thread
	Notice    func(string) // if not nil, it is told of notes that have to be proved again
}

// check returns what is wrong with asking the query of p.
func (q *Query) check(p *bitboard.Position) error {
	switch {
	case q.Depth < 0 || q.Depth > MaxDepth:
		return depthError(q.Depth)
	case q.From < 0 || q.From > cmp.Or(q.Depth, MaxDepth):
		return fmt.Errorf("depths from %d to %d: there are none", q.From, cmp.Or(q.Depth, MaxDepth))
	case q.Time < 0:
		return fmt.Errorf("time %v: it cannot be negative", q.Time)
	case q.Valuation > Margin:
		return fmt.Errorf("%v is neither territory nor margin", q.Valuation)
	case p.Over():
		return ErrGameOver
	case p.Turns()%2 == 1 && p.Setup().Rules == bitboard.Challenge2010:
		return errors.New("a round of simultaneous moves is half played")
	case q.For != nil:
		return checkCoalition(p, *q.For)
	}
	return nil
}

func checkCoalition(p *bitboard.Position, coalition int) error {
	order := p.Setup().Order
	if !slices.Contains(order, coalition) {
		return fmt.Errorf("coalition %d does not exist: there are 0 to %d", coalition, slices.Max(order))
	}
	for player := range order {
		if order[player] == coalition && p.Alive(player) {
			return nil
		}
	}
	return fmt.Errorf("coalition %d has no living player", coalition)
}

func depthError(depth int) error {
	return fmt.Errorf("depth %d: allowed are 1 to %d", depth, MaxDepth)
}

func (q *Query) scoring(p *bitboard.Position) bitboard.Scoring {
	s := bitboard.Scoring{Coalition: p.Coalition(p.Mover()), Margin: q.Valuation == Margin}
	if q.For != nil {
		s.Coalition = *q.For
	}
	return s
}

func (q *Query) report(r Result) {
	if q.OnDepth != nil {
		q.OnDepth(r)
	}
}

// reportFinal reports a result that holds at all greater depths, for each that was asked for.
func (q *Query) reportFinal(r Result) Result {
	last := max(r.Depth, q.Depth, q.From)
	for r.Depth = max(r.Depth, cmp.Or(q.From, last)); r.Depth < last; r.Depth++ {
		q.report(r)
	}
	q.report(r)
	return r
}
