package search

import (
	"context"
	"errors"
	"time"

	"github.com/tron/tron/bitboard"
	"github.com/tron/tron/search/internal/ledger"
	"github.com/tron/tron/search/internal/prover"
)

// ErrGameOver is returned for a position in which the game has ended.
var ErrGameOver = errors.New("the game is already over")

// Engine searches one position at a time. Its table and its move ordering carry
// over from one search to the next, of any game. It holds no goroutine between
// searches. Reuse an engine where you can: a dropped one keeps the memory of its
// table until the next garbage collection.
type Engine struct {
	options Options
	prover  *prover.Prover
	root    root
	board   board
}

// New returns an engine, or an error that names the option at fault.
func New(options Options) (*Engine, error) {
	options, err := options.resolve()
	if err != nil {
		return nil, err
	}
	p, err := prover.New(prover.Options(options))
	if err != nil {
		return nil, err
	}
	return &Engine{options: options, prover: p}, nil
}

// Clear makes the engine forget all that earlier searches taught it.
func (e *Engine) Clear() { e.prover.Clear() }

// Options returns the options in force, with the defaults and the kernel filled in.
func (e *Engine) Options() Options { return e.options }

// Search returns the value and the best move of p, which it does not change.
// When the time is up or ctx ends it returns the deepest finished depth, and no
// error: compare Result.Depth with the depth asked for.
func (e *Engine) Search(ctx context.Context, p *bitboard.Position, q Query) (Result, error) {
	if err := q.check(p); err != nil {
		return Result{}, err
	}
	game := e.begin(ctx, p, &q)
	r, others := &e.root, func() uint64 { return 0 }
	if q.Journal != nil {
		l := ledger.New(e.prover, p, q.Journal.Add)
		defer q.Journal.Follow(l.Hear)()
		if l.CaughtUp() && q.Notice != nil {
			q.Notice("an earlier version may have noted wrong bounds against a side of several players; they are proved again")
		}
		r.oracle, r.ledger, others = l, l, l.Others
	}
	e.board.open(game.Start, others)
	r.allMoves, r.watch = q.AllMoves, e.board.narrow

	result := e.deepen(p, &q)
	e.end(ctx)
	result.Stats, result.Time, result.Threads = Stats{}, e.prover.Elapsed(), e.prover.Threads()
	for _, thread := range result.Threads {
		result.Add(thread)
	}
	return result, nil
}

// deepen searches one depth after another, and returns the result of the last that it finished.
func (e *Engine) deepen(p *bitboard.Position, q *Query) (result Result) {
	r, plan := &e.root, newSchedule(p, q)
	for depth := 1; ; { // Depth 1 cannot be stopped, so there is always a result.
		if r.ledger != nil {
			depth = r.deepestFinished(depth, plan.furthest(result.Depth))
		}
		e.board.announce(widest(p, q.Valuation, depth, r.best))
		before := e.prover.Total().Nodes
		if !r.searchTo(depth) {
			return result
		}
		r.findLine(depth)
		result = e.result(p, depth)
		if depth == plan.target || r.decided(p.Moves()) {
			return q.reportFinal(result)
		}
		q.report(result)
		if e.prover.Spent() {
			return result
		}
		depth = e.nextDepth(&plan, depth, before)
	}
}

// result returns the outcome of the depth just finished.
func (e *Engine) result(p *bitboard.Position, depth int) Result {
	r := &e.root
	result := Result{Best: r.best, Value: r.value, Depth: depth, Stats: e.prover.Total(), Time: e.prover.Elapsed()}
	result.PV, _ = prover.Played(p, r.line)
	if r.allMoves {
		result.MoveValues = map[bitboard.Move]int{}
		for m := range p.Moves().All() {
			result.MoveValues[m] = r.values[m]
		}
	}
	return result
}

// nextDepth returns the depth to search after one that began at so many nodes.
func (e *Engine) nextDepth(plan *schedule, depth int, nodes uint64) int {
	if plan.target < e.options.Tuning.DeepenDepth {
		return plan.furthest(depth)
	}
	return plan.next(depth, e.prover.Total().Nodes-nodes)
}

// Move returns the best move of p at a depth, as [Engine.Search] does, but skips
// all that the move does not need. It is for playing many games: on one thread
// it does not allocate. If ctx ends before the depth is done, that is the error.
func (e *Engine) Move(ctx context.Context, p *bitboard.Position, depth int) (bitboard.Move, error) {
	return e.MoveBy(ctx, p, depth, Territory)
}

// MoveBy is [Engine.Move] under any valuation.
func (e *Engine) MoveBy(ctx context.Context, p *bitboard.Position, depth int, v Valuation) (bitboard.Move, error) {
	if depth < 1 {
		return 0, depthError(depth)
	}
	q := Query{Depth: depth, Valuation: v}
	if err := q.check(p); err != nil {
		return 0, err
	}
	if moves := p.Moves(); moves.Len() < 2 {
		return moves.First(), nil
	}
	r := &e.root
	if depth <= prover.ShallowDepth { // It takes microseconds, and looks at no clock.
		e.start(prover.Game{Root: p, Scoring: q.scoring(p)})
		r.searchTo(depth)
		return r.best, nil
	}
	e.begin(ctx, p, &q)
	plan := newSchedule(p, &q)
	for depth = e.nextDepth(&plan, 0, 0); ; {
		before := e.prover.Total().Nodes
		if !r.searchTo(depth) {
			e.end(ctx)
			return 0, ctx.Err()
		}
		if depth == plan.target || isDecided(r.value) {
			return r.best, nil
		}
		if plan.target >= e.options.Tuning.GuessDepth {
			r.findLine(depth)
		}
		depth = e.nextDepth(&plan, depth, before)
	}
}

// begin starts a search that ends with ctx, or at a limit of the query.
func (e *Engine) begin(ctx context.Context, p *bitboard.Position, q *Query) prover.Game {
	g := prover.Game{Root: p, Scoring: q.scoring(p), Nodes: q.Nodes, Audit: q.Audit, Start: time.Now(), Done: ctx.Done()}
	g.Deadline, _ = ctx.Deadline()
	if deadline := g.Start.Add(q.Time); q.Time > 0 && (g.Deadline.IsZero() || deadline.Before(g.Deadline)) {
		g.Deadline = deadline
	}
	e.start(g)
	return g
}

func (e *Engine) start(g prover.Game) {
	e.prover.Begin(g)
	e.root = root{oracle: e.prover, guessDepth: e.options.Tuning.GuessDepth, path: e.root.path, line: e.root.line[:0]}
}

// end waits for a deadline of ctx that has stopped the search. Busy threads see it before
// ctx's timer gets a core, and the caller must not find a search cut short and ctx alive.
func (e *Engine) end(ctx context.Context) {
	if deadline, ok := ctx.Deadline(); ok && e.prover.Stopped() && time.Until(deadline) <= 0 {
		<-ctx.Done()
	}
}
