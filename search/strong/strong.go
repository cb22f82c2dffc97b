// Package strong plays to win, under all the rules, for one player or a coalition.
//
// Unlike package search it promises no particular value or move, and later
// versions may play differently. It looks through eliminations to the end of the
// game, rates positions by a value learned from self-play, gives less depth to moves
// that look bad, fills its region by a search of its own once it is alone, and
// plays the exact solver's move when that can finish.
package strong

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"sync"
	"time"

	"github.com/tron/tron/bitboard"
	"github.com/tron/tron/search"
	"github.com/tron/tron/search/internal/memory"
	"github.com/tron/tron/search/internal/table"
	"github.com/tron/tron/search/solve"
	"github.com/tron/tron/search/strong/internal/learned"
)

// Query says how far to search. With no limit, the search goes on until its
// context ends or nothing is left to find.
type Query struct {
	Depth   int           // in single moves, and when filling the widest beam; 0 for no limit
	Time    time.Duration // within which to answer; 0 for no limit
	Nodes   uint64        // 0 for no limit. It keeps to one thread, so that without a time games repeat
	Weights *Weights      // nil for the defaults
	OnDepth func(Result)  // called with each finished depth
}

// The ways in which a move is chosen.
const (
	searched = "search"
	filled   = "fill"
	proved   = "proof"
)

// Result is the outcome of a search.
type Result struct {
	Best   bitboard.Move // Out if the mover is shut in
	Method string        // "search"; "fill" if nobody else can reach the mover's region; "proof" if the solver found a win
	Value  int           // for the mover's coalition, in the units of the weights; 0 with EndsIn or a proof
	EndsIn int           // turns to a win that the search has seen, or minus those to a loss; else 0
	Depth  int           // that was finished; when filling, the steps of the path
	PV     bitboard.Line // the line that it expects; when filling, the mover's steps alone
	Nodes  uint64
	Time   time.Duration
}

// Engine searches one position at a time. What it has learnt carries over to the
// next search, until [Engine.Clear].
type Engine struct {
	table   table.Table
	solver  *solve.Solver
	weights Weights
	limits  limits
	helpers sync.WaitGroup
	workers []*worker // the first runs on the caller's goroutine
	plans   map[int]*plan
	beam    beam

	tree      tree
	treeNodes int // the most that it may have
}

// New returns an engine, or an error that names the option at fault. A quarter of
// the table goes to the solver, and the tree of a max-n search may take as much again as
// the whole table. Options.Tuning has no effect.
func New(o search.Options) (*Engine, error) {
	if o.Threads < 0 || o.Threads > search.MaxThreads {
		return nil, fmt.Errorf("%d threads: allowed are 1 to %d", o.Threads, search.MaxThreads)
	}
	if o.TableBytes < 0 || o.TableBytes > search.MaxTableBytes {
		return nil, fmt.Errorf("a table of %d bytes: allowed are 0 to %d", o.TableBytes, search.MaxTableBytes)
	}
	e := &Engine{plans: map[int]*plan{}, treeNodes: treeNodes(o.TableBytes)}
	var err error
	if e.solver, err = solve.New(solve.Options{TableBytes: o.TableBytes / 4}); err != nil {
		return nil, err
	}
	if e.table, err = table.New(e, o.TableBytes-o.TableBytes/4); err != nil {
		return nil, err
	}
	// Growing by append would copy the tree, and so take up to three times its room.
	if e.tree.nodes, err = memory.Reserve[node](e, (e.treeNodes+spareNodes*max(o.Threads, 1))*nodeBytes); err != nil {
		return nil, err
	}
	e.table.Punctual = true
	if o.TableBytes == 0 { // threads help each other only through the table
		o.Threads = 1
	}
	networks, err := learned.Trained()
	if err != nil {
		return nil, err
	}
	for range max(o.Threads, 1) {
		w := new(worker)
		if w.divider, err = bitboard.NewDivider(o.Kernel); err != nil {
			return nil, err
		}
		w.evaluator = learned.New(networks, w.divider)
		if o.TableBytes > 0 {
			w.table = &e.table
		}
		e.workers = append(e.workers, w)
	}
	return e, nil
}

// Clear makes the engine forget all that earlier searches taught it.
func (e *Engine) Clear() {
	e.table.Clear()
	e.solver.Clear()
	clear(e.plans)
	for _, w := range e.workers {
		clear(w.history.scores)
	}
}

// Search returns the move to play in p, which it does not change. At a limit, or
// when ctx ends, it returns the best so far and no error.
func (e *Engine) Search(ctx context.Context, p *bitboard.Position, q Query) (r Result, err error) {
	start := time.Now()
	if err := e.begin(ctx, p, q); err != nil {
		return r, err
	}
	main := e.workers[0]
	region := main.reach(p, p.Mover())
	inPlay, bystanders := main.survey(p, &region)
	switch {
	case p.Moves() == 0:
		r = e.search(p, Query{Depth: 1}, 0, start)
	case bystanders|1<<p.Mover() == everyone:
		r = e.fill(p, &region, q)
	case main.vanishing:
		r = e.sampleTree(p, q, bystanders&^main.ours, start)
	default:
		if inPlay <= e.weights.Solve {
			m, nodes, wins := e.prove(ctx, p, q)
			if main.nodes += nodes; wins {
				r = Result{Best: m, Method: proved, PV: bitboard.Line{m}, Nodes: main.nodes}
				break
			}
		}
		r = e.search(p, q, bystanders&^main.ours, start)
	}
	r.Time = time.Since(start)
	return r, nil
}

func (e *Engine) begin(ctx context.Context, p *bitboard.Position, q Query) error {
	weights := *cmp.Or(q.Weights, new(DefaultWeights()))
	switch {
	case q.Depth < 0 || q.Depth > search.MaxDepth:
		return fmt.Errorf("depth %d: allowed are 1 to %d", q.Depth, search.MaxDepth)
	case q.Time < 0:
		return fmt.Errorf("time %v: it cannot be negative", q.Time)
	case p.Over():
		return search.ErrGameOver
	case p.Setup().Rules == bitboard.Challenge2010 && p.Turns()%2 == 1:
		return fmt.Errorf("after %d moves a round of simultaneous moves is half played", p.Turns())
	case weights != e.weights:
		if err := weights.check(); err != nil {
			return err
		}
		e.weights = weights
		e.table.Clear()
	}
	e.limits = limits{done: ctx.Done(), nodes: cmp.Or(q.Nodes, math.MaxUint64)}
	e.limits.deadline, _ = ctx.Deadline()
	if deadline := time.Now().Add(thinkingTime(q.Time)); q.Time > 0 && (e.limits.deadline.IsZero() || deadline.Before(e.limits.deadline)) {
		e.limits.deadline = deadline
	}
	e.workers[0].clock = clock{limits: &e.limits}
	e.workers[0].judge.reset(p, weights)
	return nil
}

// survey returns the number of cells that anyone can reach, and the players that
// cannot reach the mover's region. Eliminated players are among those.
func (j *judge) survey(p *bitboard.Position, region *bitboard.Set) (inPlay int, bystanders uint32) {
	all := *region
	bystanders = everyone
	for player := range j.players {
		if !p.Alive(player) {
			continue
		}
		for y, cells := range j.reach(p, player) {
			if all[y] |= cells; cells&region[y] != 0 {
				bystanders &^= 1 << player
			}
		}
	}
	return all.Count(), bystanders
}

func (e *Engine) fill(p *bitboard.Position, region *bitboard.Set, q Query) Result {
	if e.plans[p.Mover()] == nil {
		e.plans[p.Mover()] = new(plan)
	}
	main, plan := e.workers[0], e.plans[p.Mover()]
	value, _ := main.value(p)
	e.beam.clock, e.beam.height = &main.clock, main.height
	main.findExits(p, region, &e.beam)
	if head, widest := p.Head(p.Mover()), min(cmp.Or(q.Depth, widestBeam), widestBeam); len(e.beam.exits) > 0 {
		plan.renew(&e.beam, head, region, widest)
	} else {
		plan.follow(head, region)
		plan.improve(&e.beam, widest)
	}
	path := slices.Clone(plan.path)
	return Result{Best: path[0], Method: filled, Value: value, Depth: len(path), PV: path, Nodes: main.nodes}
}
