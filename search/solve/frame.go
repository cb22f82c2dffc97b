package solve

import (
	"slices"
	"sync"

	"github.com/tron/tron/bitboard"
)

// A frame is the smallest box round the part of a position that still matters:
// the heads that can move, and the cells that they can reach. An endgame on a
// large grid is then as quick as one on a small grid.
type frame struct {
	low, high bitboard.Cell // its corners
	live      []bitboard.Cell
	isLive    bitboard.Set
}

func frameOf(p *bitboard.Position) *frame {
	f := &frame{low: bitboard.Cell{X: bitboard.MaxSide, Y: bitboard.MaxSide}}
	free := p.Free()
	spread := func(from bitboard.Cell) {
		for m := range bitboard.Out {
			if to := from.Step(m); free.Has(to) {
				f.low = bitboard.Cell{X: min(f.low.X, from.X, to.X), Y: min(f.low.Y, from.Y, to.Y)}
				f.high = bitboard.Cell{X: max(f.high.X, from.X, to.X), Y: max(f.high.Y, from.Y, to.Y)}
				if !f.isLive.Has(to) {
					f.isLive[to.Y] |= 1 << to.X
					f.live = append(f.live, to)
				}
			}
		}
	}
	for player := range p.Setup().Order {
		if p.Alive(player) {
			spread(p.Head(player))
		}
	}
	for i := 0; i < len(f.live); i++ {
		spread(f.live[i])
	}
	return f
}

func (f *frame) side() int { return max(f.high.X-f.low.X, f.high.Y-f.low.Y) + 1 }

func (f *frame) contains(c bitboard.Cell) bool {
	return f.low.X <= c.X && c.X <= f.high.X && f.low.Y <= c.Y && c.Y <= f.high.Y
}

// A prover proves positions within one frame.
type prover interface {
	// prove returns whether a coalition wins, unless the attempt ends first.
	prove(a *attempt, p *bitboard.Position, coalition int, skip bitboard.MoveSet) (wins, known bool)
	cost() uint64
}

// proverFor returns the prover with the smallest sets that hold a frame.
func (s *Solver) proverFor(f *frame) prover {
	switch side := f.side(); {
	case side <= 10:
		return reuse[small](s, 0, f)
	case side <= 16:
		return reuse[large[[4]uint64]](s, 1, f)
	case side <= 32:
		return reuse[large[[16]uint64]](s, 2, f)
	}
	return reuse[large[[64]uint64]](s, 3, f)
}

func reuse[S set[S]](s *Solver, slot int, f *frame) prover {
	if s.provers[slot] == nil {
		s.provers[slot] = &team[S]{solver: s, grid: newGrid[S]()}
	}
	t := s.provers[slot].(*team[S])
	t.frame = f
	return t
}

// A team is the workers for one kind of set.
type team[S set[S]] struct {
	solver  *Solver
	frame   *frame
	grid    []gridCell
	workers []*worker[S]
}

func (t *team[S]) cost() uint64 { return cost[S]() }

// cell returns the set of one cell, which is empty if that is outside the frame.
func (t *team[S]) cell(c bitboard.Cell) (s S) {
	if !t.frame.contains(c) {
		return s
	}
	return s.cell(s.index(c.X-t.frame.low.X, c.Y-t.frame.low.Y))
}

func (t *team[S]) prove(a *attempt, p *bitboard.Position, coalition int, skip bitboard.MoveSet) (wins, known bool) {
	for len(t.workers) < a.threads {
		t.workers = append(t.workers, &worker[S]{NoBounds: t.solver.options.NoBounds, first: len(t.workers) == 0,
			chambers: chambers{grid: t.grid, order: make([]int16, len(t.grid))}})
	}
	workers := t.workers[:a.threads]
	root := t.seat(workers[0], p, coalition, skip)
	var helpers sync.WaitGroup
	var once sync.Once
	for _, w := range slices.Backward(workers) {
		main := workers[0]
		w.heads, w.sides, w.others, w.mirrored = main.heads, main.sides, main.others, main.mirrored
		w.attempt, w.nodes, w.nextPoll, w.halted = a, 0, w.pollEvery(), false
		w.reported = 0
		work := func() {
			if winner := w.prove(root); !w.halted {
				once.Do(func() { wins, known = winner == 0, true })
				a.stop.Store(true)
			}
		}
		if w == main {
			work()
		} else {
			helpers.Go(work)
		}
	}
	helpers.Wait()
	for _, w := range workers {
		t.solver.nodes += w.nodes
	}
	return wins, known
}

// seat puts the living players in w's seats, the mover first.
func (t *team[S]) seat(w *worker[S], p *bitboard.Position, coalition int, skip bitboard.MoveSet) state[S] {
	root, free, players := state[S]{deadline: -1}, p.Free(), len(p.Setup().Order)
	for _, c := range t.frame.live {
		if free.Has(c) {
			root.live = root.live.or(t.cell(c))
		}
	}
	w.others, w.mirrored = 0, *new(S)
	for seat := range players {
		if player := (p.Mover() + seat) % players; p.Alive(player) {
			root.active |= 1 << seat
			if w.heads[seat], w.sides[seat] = t.cell(p.Head(player)), 0; p.Coalition(player) != coalition {
				w.sides[seat], w.others = 1, w.others|1<<seat
			}
		}
	}
	for m := range skip.All() {
		w.mirrored = w.mirrored.or(t.cell(p.Head(p.Mover()).Step(m)))
	}
	return root
}
