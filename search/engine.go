package search

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"sync/atomic"
	"time"

	"github.com/tron/tron/bitboard"
	"github.com/tron/tron/search/internal/table"
)

// ErrGameOver is returned for a position in which the game has ended.
var ErrGameOver = errors.New("the game is already over")

// Engine searches one position at a time. Its table and its move ordering carry
// over from one search to the next, of any game. It holds no goroutine between
// searches. Reuse an engine where you can: a dropped one keeps the memory of its
// table until the next garbage collection.
type Engine struct {
	options Options
	table   table.Table
	main    *worker   // runs on the caller's goroutine
	workers []*worker // main first; the helpers are made when first needed

	// The search in progress.
	root     *bitboard.Position
	depth    int // the deepest that it may go
	done     <-chan struct{}
	deadline time.Time
	helping  bool // the helpers are running
	helpers  sync.WaitGroup
	stop     atomic.Bool
	lesson   lesson
	pool     *counterPool
	machine  *virtualMachine // only in a simulation
	ledger   *ledger         // only with a journal
	progress progressBoard
}

// New returns an engine, or an error that names the option at fault.
func New(options Options) (*Engine, error) {
	options, err := options.resolve()
	if err != nil {
		return nil, err
	}
	e := &Engine{options: options}
	if e.table, err = table.New(e, options.TableBytes); err != nil {
		return nil, err
	}
	e.main = newWorker(e, 0)
	e.workers = []*worker{e.main}
	return e, nil
}

// Clear makes the engine forget all that earlier searches taught it.
func (e *Engine) Clear() {
	e.table.Clear()
	for _, w := range e.workers {
		w.ordering.clear()
		clear(w.budget.costs)
		w.weWin = false
	}
}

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
	start := time.Now()
	// No line is longer than the number of free cells.
	free := p.Free()
	depth := max(free.Count(), 1)
	if q.Depth > 0 {
		depth = min(depth, q.Depth)
	}
	e.begin(ctx, p, depth)
	defer e.dismissHelpers() // in case OnDepth panics
	if deadline := start.Add(q.Time); q.Time > 0 && (e.deadline.IsZero() || deadline.Before(e.deadline)) {
		e.deadline = deadline
	}

	e.ledger = openLedger(q.Journal, e.options.Threads)
	defer e.closeLedger()

	var result Result
	root := newRoot(e.main)
	root.allMoves = q.AllMoves
	e.progress.open(e, start)
	timed := q.Depth == 0 || q.Time > 0
	for finished := range root.deepenShared(schedule{target: depth, aimed: q.Depth > 0, timed: timed, fallback: true}) {
		result = Result{Best: root.best, Value: root.value, Depth: finished, PV: root.sharedLine(finished), MoveValues: root.moveValues()}
		if finished == depth {
			result.Depth = max(depth, q.Depth)
		}
		if q.OnDepth != nil {
			result.Stats, result.Time = e.total(), e.since(start)
			q.OnDepth(result)
		}
	}
	result.Threads = e.end(ctx, nil)
	result.Stats, result.Time = Stats{}, e.since(start)
	for _, thread := range result.Threads {
		result.Add(thread)
	}
	return result, nil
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
	if depth > pollDepth {
		free := p.Free()
		depth = min(depth, free.Count())
	}
	e.begin(ctx, p, depth)
	root, deepest := newRoot(e.main), 0
	root.moveOnly = true
	for deepest = range root.deepen(schedule{target: depth, aimed: true}) {
	}
	var threads [1]Stats
	e.end(ctx, threads[:0])
	if deepest < depth {
		return 0, ctx.Err()
	}
	return root.best, nil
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

func (e *Engine) begin(ctx context.Context, p *bitboard.Position, depth int) {
	e.root, e.depth = p, depth
	if depth >= e.main.deepFrom {
		e.done = ctx.Done()
		e.deadline, _ = ctx.Deadline()
	}
	if e.stop.Load() { // far cheaper than a store
		e.stop.Store(false)
	}
	e.table.Age()
	e.main.stats, e.main.idle = Stats{}, 0
	e.main.prepare(depth)
	if e.options.Simulation != nil {
		e.machine = newVirtualMachine(*e.options.Simulation, e.main)
	}
}

// end stops the helpers, and appends each thread's counts to threads.
func (e *Engine) end(ctx context.Context, threads []Stats) []Stats {
	// Busy threads see a deadline before ctx's timer gets a core. The caller must
	// not find a search cut short and ctx still alive.
	if e.stop.Load() {
		if deadline, ok := ctx.Deadline(); ok && time.Until(deadline) <= 0 {
			<-ctx.Done()
		}
	}
	workers := e.active()
	e.dismissHelpers()
	for _, w := range workers {
		w.stats.Idle = w.idle
		threads = append(threads, w.stats)
	}
	return threads
}

func (e *Engine) active() []*worker {
	if e.helping {
		return e.workers
	}
	return e.workers[:1]
}

// total sums the counts so far. No move may be out with a helper.
func (e *Engine) total() (sum Stats) {
	for _, w := range e.active() {
		sum.Add(w.stats)
	}
	return sum
}

// expired reports whether the context or the time has ended.
func (e *Engine) expired() bool {
	select {
	case <-e.done:
		return true
	default:
		return !e.deadline.IsZero() && time.Until(e.deadline) <= 0
	}
}
