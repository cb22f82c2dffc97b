package search

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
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
	if q.Depth < 0 || q.Depth > MaxDepth {
		return Result{}, depthError(q.Depth)
	}
	if q.Time < 0 {
		return Result{}, fmt.Errorf("time %v: it cannot be negative", q.Time)
	}
	if err := checkPosition(p); err != nil {
		return Result{}, err
	}
	game := e.begin(ctx, p, q.Time)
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

	var result Result
	free := p.Free()
	plan := newSchedule(longestLine(p, q.Depth), p.Living(), q.Depth > 0, q.Depth == 0 || q.Time > 0)
	for depth := 1; ; { // Depth 1 cannot be stopped, so there is always a result.
		if r.ledger != nil {
			depth = r.deepestFinished(depth, plan.target)
		}
		e.board.announce(Progress{Depth: depth, High: free.Count(), Best: r.best})
		before := e.prover.Total().Nodes
		if !r.searchTo(depth) {
			break
		}
		r.findLine(depth)
		result = e.result(p, depth)
		if depth == plan.target {
			result.Depth = max(depth, q.Depth)
		}
		if q.OnDepth != nil {
			q.OnDepth(result)
		}
		if depth == plan.target {
			break
		}
		depth = e.nextDepth(&plan, depth, before)
	}
	e.end(ctx)
	result.Stats, result.Time, result.Threads = Stats{}, e.prover.Elapsed(), e.prover.Threads()
	for _, thread := range result.Threads {
		result.Add(thread)
	}
	return result, nil
}

// result returns the outcome of the depth just finished.
func (e *Engine) result(p *bitboard.Position, depth int) Result {
	r := &e.root
	result := Result{Best: r.best, Value: r.value, Depth: depth, PV: slices.Clone(r.line), Stats: e.prover.Total(), Time: e.prover.Elapsed()}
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
		return plan.target
	}
	return plan.next(depth, e.prover.Total().Nodes-nodes)
}

// longestLine returns the depth that a search needs for a depth, which is 0 for any.
// No line is longer than the number of free cells.
func longestLine(p *bitboard.Position, depth int) int {
	free := p.Free()
	return min(max(free.Count(), 1), cmp.Or(depth, MaxDepth))
}

// Move returns the best move of p at a depth, as [Engine.Search] does, but skips
// all that the move does not need. It is for playing many games: on one thread
// it does not allocate. If ctx ends before the depth is done, that is the error.
func (e *Engine) Move(ctx context.Context, p *bitboard.Position, depth int) (bitboard.Move, error) {
	if depth < 1 || depth > MaxDepth {
		return 0, depthError(depth)
	}
	if err := checkPosition(p); err != nil {
		return 0, err
	}
	if moves := p.Moves(); moves.Len() < 2 {
		return moves.First(), nil
	}
	r := &e.root
	if depth <= prover.ShallowDepth { // It takes microseconds, and looks at no clock.
		e.start(prover.Game{Root: p})
		r.searchTo(depth)
		return r.best, nil
	}
	e.begin(ctx, p, 0)
	plan := newSchedule(longestLine(p, depth), p.Living(), true, false)
	for depth = e.nextDepth(&plan, 0, 0); ; {
		before := e.prover.Total().Nodes
		if !r.searchTo(depth) {
			e.end(ctx)
			return 0, ctx.Err()
		}
		if depth == plan.target {
			return r.best, nil
		}
		if plan.target >= e.options.Tuning.GuessDepth {
			r.findLine(depth)
		}
		depth = e.nextDepth(&plan, depth, before)
	}
}

func checkPosition(p *bitboard.Position) error {
	if p.Over() {
		return ErrGameOver
	}
	if p.Turns()%2 == 1 && p.Setup().Rules == bitboard.Challenge2010 {
		return errors.New("a round of simultaneous moves is half played")
	}
	return nil
}

func depthError(depth int) error {
	return fmt.Errorf("depth %d: allowed are 1 to %d", depth, MaxDepth)
}

// begin starts a search that ends with ctx, or after a time if that is not 0.
func (e *Engine) begin(ctx context.Context, p *bitboard.Position, limit time.Duration) prover.Game {
	g := prover.Game{Root: p, Start: time.Now(), Done: ctx.Done()}
	g.Deadline, _ = ctx.Deadline()
	if deadline := g.Start.Add(limit); limit > 0 && (g.Deadline.IsZero() || deadline.Before(g.Deadline)) {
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
