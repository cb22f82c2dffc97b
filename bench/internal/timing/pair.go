package timing

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/tron/tron/bench/internal/trial"
)

// A search quicker than shortSearch is run several times for each pair, and the best
// counts. One lost time slice would multiply its time, and repeats cost little.
const (
	shortSearch = 0.02 // seconds
	shortTries  = 3
)

// leastWait keeps a stall of the machine from passing for a search that is past all patience.
const leastWait = 200 * time.Millisecond

// A side is one searcher's part in a pair.
type side struct {
	searcher trial.Searcher
	name     string
	cost     float64 // the least seconds or work of its tries; infinite if it was stopped
	nodes    uint64
	wall     time.Duration
}

func (c Comparison) measurePair(ctx context.Context, p *Pairing, image int, oursFirst bool) (ours, theirs side, err error) {
	ours = side{searcher: c.Ours, name: "this program", cost: math.Inf(1)}
	theirs = side{searcher: c.Theirs, name: "the other program", cost: math.Inf(1)}
	for range shortTries {
		for _, ourTurn := range []bool{oursFirst, !oursFirst} {
			switch {
			case ourTurn:
				err = c.try(ctx, &ours, p, image)
			case c.Patience > 0:
				err = c.tryWithin(ctx, leastWait+time.Duration(2*c.Patience*float64(ours.wall)), &theirs, p, image)
			default:
				err = c.try(ctx, &theirs, p, image)
			}
			if err != nil {
				return ours, theirs, err
			}
		}
		if c.Work || max(slices.Min(append(p.Ours, ours.cost)), slices.Min(append(p.Theirs, theirs.cost))) > shortSearch || math.IsInf(theirs.cost, 1) {
			break
		}
	}
	return ours, theirs, nil
}

func (c Comparison) tryWithin(ctx context.Context, limit time.Duration, s *side, p *Pairing, image int) error {
	limited, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	err := c.try(limited, s, p, image)
	if errors.Is(err, context.DeadlineExceeded) && limited.Err() != nil {
		return ctx.Err()
	}
	return err
}

func (c Comparison) try(ctx context.Context, s *side, p *Pairing, image int) error {
	start := time.Now()
	r, err := p.images.Search(ctx, s.searcher, image)
	if errors.Is(err, trial.ErrWrong) {
		return fmt.Errorf("%s: %w", s.name, err)
	}
	if err != nil {
		return err
	}
	cost := max(r.Time, time.Nanosecond).Seconds()
	if c.Work {
		cost = float64(r.Nodes + r.Floods)
	}
	if cost == 0 {
		return fmt.Errorf("%s does not count its work", s.name)
	}
	s.cost, s.nodes, s.wall = min(s.cost, cost), r.Nodes, time.Since(start)
	return nil
}

func (p *Pairing) add(ours, theirs side) {
	p.Ours = append(p.Ours, ours.cost)
	p.Theirs = append(p.Theirs, theirs.cost)
	p.nodes[0] += ours.nodes
	p.nodes[1] += theirs.nodes
	pairs := uint64(len(p.Ours))
	p.OurNodes, p.TheirNodes = p.nodes[0]/pairs, p.nodes[1]/pairs
}
