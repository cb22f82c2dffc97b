package verify

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"sync"

	"github.com/tron/tron/bench/internal/plain"
	"github.com/tron/tron/bench/internal/trial"
	"github.com/tron/tron/search"
)

// CutCount says what became of the cuts of one kind with one depth left.
type CutCount struct {
	Kind    string `json:"kind"`
	Depth   int    `json:"depth"`
	Sampled int    `json:"sampled"` // by the search
	Checked int    `json:"checked"` // against the plain alpha-beta
}

// A pile holds an even sample of the cuts of one kind and depth.
type pile struct {
	CutCount
	cuts   []search.Cut // that are still to be checked
	budget int          // the cells that the next check may flood
	spent  int          // by all its checks
}

// keptCuts is the most that a pile holds.
const keptCuts = 2000

// cutSample gathers the cuts of a search, and checks them.
type cutSample struct {
	mutex  sync.Mutex
	piles  map[CutCount]*pile // by kind and depth
	lot    *rand.Rand
	effort int // that is left
	wrong  *wrongCut
}

// A wrongCut is a cut that the plain alpha-beta contradicts.
type wrongCut struct {
	search.Cut
	problem string
}

func newCutSample() *cutSample {
	return &cutSample{piles: map[CutCount]*pile{}, lot: rand.New(rand.NewPCG(0, 0))}
}

// add is the audit of a query. Each cut of a pile has the same chance to stay in it.
func (s *cutSample) add(cut search.Cut) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	key := CutCount{Kind: cut.Kind.String(), Depth: cut.Depth}
	p := s.piles[key]
	if p == nil {
		p = &pile{CutCount: key, budget: deepEffort}
		s.piles[key] = p
	}
	p.Sampled++
	if slot := s.lot.IntN(p.Sampled); slot < keptCuts {
		cut.Line = slices.Clone(cut.Line)
		if len(p.cuts) < keptCuts {
			p.cuts = append(p.cuts, cut)
		}
		p.cuts[len(p.cuts)-1], p.cuts[slot] = p.cuts[slot], cut
	}
}

func (s *cutSample) sorted() []*pile {
	return slices.SortedFunc(maps.Values(s.piles), func(a, b *pile) int {
		return cmp.Or(cmp.Compare(a.Kind, b.Kind), cmp.Compare(a.Depth, b.Depth))
	})
}

func (s *cutSample) counts() []CutCount {
	counts := []CutCount{}
	for _, p := range s.sorted() {
		counts = append(counts, p.CutCount)
	}
	return counts
}

// check holds the cuts to the plain alpha-beta until one is wrong, none is left, ctx ends, or
// the checks have flooded more cells than the effort.
func (s *cutSample) check(ctx context.Context, c trial.Case, workers, effort int) *wrongCut {
	s.effort = effort
	piles, game, q := s.sorted(), trial.Plain(c), trial.Question(c)
	root, _ := c.Position() // It has been searched.
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	var running sync.WaitGroup
	for range max(workers, 1) {
		running.Go(func() {
			for ctx.Err() == nil {
				p, cut, budget := s.take(piles)
				if p == nil {
					return
				}
				v := verdict{problem: "the rules do not allow that line", finished: true}
				if root.Clone().Play(cut.Line...) == nil {
					v = judgeCut(ctx, game, q, cut, budget)
				}
				if s.record(p, cut, budget, v) {
					cancel()
				}
			}
		})
	}
	running.Wait()
	return s.wrong
}

// frontierShare is how many shares of the effort go to a kind's next depth, which has no finished check yet.
const frontierShare = 8

// take returns a cut of the pile that has had least of its share of the effort, so that the cheap ones
// do not crowd out the deep. A pile has its turn once the shallower ones of its kind each have a finished check.
func (s *cutSample) take(piles []*pile) (next *pile, cut search.Cut, budget int) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	least, blocked := 0, ""
	for _, p := range piles {
		if p.Kind == blocked || len(p.cuts) == 0 {
			continue
		}
		used := p.spent
		if p.Checked == 0 {
			used, blocked = used/frontierShare, p.Kind
		}
		if next == nil || used < least {
			next, least = p, used
		}
	}
	if next == nil || s.effort <= 0 {
		return nil, cut, 0
	}
	cut, next.cuts = next.cuts[0], next.cuts[1:]
	next.spent += next.budget // It gets back what is left.
	return next, cut, next.budget
}

// record counts a verdict, and reports whether the cut is wrong. A cut that was too hard is tried again later.
func (s *cutSample) record(p *pile, cut search.Cut, budget int, v verdict) (wrong bool) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	const overhead = 2000 // of setting a check up, in cells
	p.spent += v.cells + overhead - budget
	s.effort -= v.cells + overhead
	switch {
	case !v.finished:
		p.cuts, p.budget = append(p.cuts, cut), max(p.budget, 2*budget)
	case v.problem == "":
		p.Checked++
	case s.wrong == nil:
		s.wrong = &wrongCut{cut, fmt.Sprintf("a cut (%v) after %q with %d turns left is wrong: %s", cut.Kind, cut.Line, cut.Depth, v.problem)}
	}
	return s.wrong != nil
}

// A verdict is what the plain alpha-beta says of a cut.
type verdict struct {
	problem  string
	finished bool
	cells    int
}

// judgeCut asks a yes-or-no question for each bound that a cut claims.
func judgeCut(ctx context.Context, game *plain.Game, q plain.Question, cut search.Cut, budget int) (v verdict) {
	q.Depth, v.finished = cut.Depth, true
	reaches := func(beta int) bool {
		r, ok := game.Within(ctx, q, cut.Line.String(), beta-1, beta, budget-v.cells)
		v.cells, v.finished = v.cells+r.Cells, v.finished && ok
		return r.Value >= beta
	}
	if cut.Low > -search.Win && !reaches(cut.Low) {
		v.problem = fmt.Sprintf("it claims a value of %d or more, and the plain alpha-beta finds less", cut.Low)
	} else if cut.High < search.Win && reaches(cut.High+1) {
		v.problem = fmt.Sprintf("it claims a value of %d or less, and the plain alpha-beta finds more", cut.High)
	}
	return v
}
