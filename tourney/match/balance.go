package match

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"runtime"
	"slices"

	"github.com/tron/tron/bitboard"
	"github.com/tron/tron/search"
	"github.com/tron/tron/search/strong"
	"github.com/tron/tron/tourney"
	"github.com/tron/tron/tourney/game"
	"github.com/tron/tron/tourney/internal/journal"
)

// Limits and defaults of a [Balance].
const (
	MaxStarts     = 50_000 // A match keeps its starts in its manifest.
	DefaultTrials = 8
	DefaultNodes  = 100
)

// Balance draws starts and keeps the even ones. Most drawn starts are won by the same seat whoever
// sits there, and a rotation on one says nothing about the bots.
//
// A start passes two sieves. The territories of its players must be among the most equal, which
// costs microseconds. Then the strong bot plays it against itself a few times, with more nodes each
// time, and every seat must score from ¼ to ¾.
type Balance struct {
	Seed   uint64
	Count  int // the starts wanted
	Seats  int // 2 to 4; 0 for 2
	Rules  bitboard.Rules
	Maps   []bitboard.Map // as in a [Study], but their own starts are not used
	Trials int            // games on each start; 0 to go by territory alone
	Nodes  uint64         // for a move in an average trial game; 0 for DefaultNodes

	// These change no result. Progress may be nil.
	Workers  int // 0 for the usable cores
	Progress func(found, wanted uint64)
}

// Balanced is what a [Balance] found. There are fewer starts than wanted if the maps have no more.
type Balanced struct {
	Starts []bitboard.Setup // all different
	Drawn  uint64
	Tried  uint64 // those that passed the first sieve
}

// Run finds the starts. If ctx ends, its error comes with those found so far.
func (b Balance) Run(ctx context.Context) (Balanced, error) {
	b.Workers = cmp.Or(b.Workers, runtime.GOMAXPROCS(0))
	b.Nodes = cmp.Or(b.Nodes, DefaultNodes)
	s, err := b.newSieve()
	if err != nil {
		return Balanced{}, journal.Refuse("%w", err)
	}
	// On a grid where the first mover always wins, trial games would otherwise go through every start.
	const hopeless = 500
	var found Balanced
	for failures := 0; len(found.Starts) < b.Count && failures < hopeless; {
		batch := s.draw(ctx, min(max(b.Count-len(found.Starts), b.Workers), 16*b.Workers))
		if len(batch) == 0 {
			return found, ctx.Err()
		}
		if err := b.try(ctx, batch); err != nil {
			return found, err
		}
		for _, c := range batch {
			if len(found.Starts) == b.Count || failures == hopeless {
				break
			}
			found.Drawn = c.number + 1
			found.Tried++
			failures++
			if c.even {
				found.Starts = append(found.Starts, c.setup)
				failures = 0
			}
		}
		if b.Progress != nil {
			b.Progress(uint64(len(found.Starts)), uint64(b.Count))
		}
	}
	return found, nil
}

// A sieve draws the starts whose territories are among the most equal of their map.
type sieve struct {
	*plan
	divider  *bitboard.Divider
	position bitboard.Position
	widest   []int // by map, the largest gap that passes
	drawn    uint64
	seen     map[string]bool
	repeats  int // that have passed since the last new start
}

// A candidate is a start that has passed the sieve.
type candidate struct {
	number uint64 // of its draw
	setup  bitboard.Setup
	even   bool // by its trial games
}

func (b Balance) newSieve() (*sieve, error) {
	if b.Count < 1 || b.Count > MaxStarts {
		return nil, fault("count", "%d is not allowed; give 1 to %d", b.Count, MaxStarts)
	}
	if b.Trials < 0 || b.Trials == 1 {
		return nil, fault("trials", "%d is not allowed; one game has one winner, so give 2 or more, or 0 for none", b.Trials)
	}
	p := &plan{Study: Study{Seed: b.Seed, Seats: cmp.Or(b.Seats, 2), Rules: b.Rules}, pairings: [][]int{nil}}
	for _, m := range b.Maps {
		m.Starts = nil
		p.Maps = append(p.Maps, m)
	}
	if err := p.checkSeats(); err != nil {
		return nil, err
	}
	if err := p.chooseMaps(); err != nil {
		return nil, err
	}
	divider, err := bitboard.NewDivider(bitboard.Auto)
	if err != nil {
		return nil, err
	}
	s := &sieve{plan: p, divider: divider, seen: map[string]bool{}}
	// A tenth passes with two seats. More players are seldom all equal, so then fewer do.
	const sample = 4000
	passing := sample / (10 * (p.Seats - 1) * (p.Seats - 1))
	for m := range p.maps {
		gaps := make([]int, sample)
		for i := range gaps {
			_, gaps[i] = s.start(uint64(i*len(p.maps) + m))
		}
		slices.Sort(gaps)
		s.widest = append(s.widest, gaps[passing])
	}
	return s, nil
}

// start returns a drawn start, and the gap between its largest and its smallest territory.
// A cell that two players reach together counts for neither.
func (s *sieve) start(number uint64) (setup bitboard.Setup, gap int) {
	m := s.maps[s.mapOf(number)]
	m.Starts = nil
	t := bitboard.Template{Rules: s.Rules, Map: &m, Members: slices.Repeat([]int{1}, s.Seats), First: new(0), Random: true}
	// The plan has drawn a start on each map, so none can fail.
	setup, _ = t.Setup(tourney.Seed(s.Seed, number, 5))
	_ = s.position.Reset(setup)
	least, most := math.MaxInt, 0
	for player := range s.Seats {
		var ours, theirs bitboard.Set
		s.divider.Divide(&s.position, player, (1<<s.Seats-1)&^(1<<player), &ours, &theirs)
		for y := range ours {
			ours[y] &^= theirs[y]
		}
		least = min(least, ours.Count())
		most = max(most, ours.Count())
	}
	return setup, most - least
}

// draw returns up to so many new candidates. It gives up when a long run of them are repeats.
func (s *sieve) draw(ctx context.Context, count int) (batch []candidate) {
	for len(batch) < count && s.repeats < 1000 && ctx.Err() == nil {
		number := s.drawn
		s.drawn++
		setup, gap := s.start(number)
		if gap > s.widest[s.mapOf(number)] {
			continue
		}
		name := fmt.Sprint(s.grids[s.mapOf(number)], setup.Starts)
		s.repeats++
		if !s.seen[name] {
			s.seen[name] = true
			s.repeats = 0
			batch = append(batch, candidate{number: number, setup: setup})
		}
	}
	return batch
}

// try plays the trial games of some candidates.
func (b Balance) try(ctx context.Context, batch []candidate) error {
	options := tourney.Options{Workers: b.Workers, Block: 1}
	_, err := tourney.Run(ctx, tourney.Range(0, uint64(len(batch))), options, func() (trial, error) {
		engine, err := strong.New(search.Options{TableBytes: 1 << 20})
		return trial{b, batch, engine}, err
	})
	return err
}

// A trial is one worker that plays trial games.
type trial struct {
	Balance
	batch  []candidate
	engine *strong.Engine
}

// Do judges one candidate. It stops as soon as a seat can no longer end within the bounds.
func (t trial) Do(ctx context.Context, job uint64) error {
	c := &t.batch[job]
	players := len(c.setup.Starts)
	perGame := 2 * (players - 1) // half points
	all := t.Trials * perGame
	won := make([]int, players)
	for played := 1; played <= t.Trials; played++ {
		// The bot uses no chance. Nodes from half to one and a half times the average make its games differ.
		nodes := t.Nodes/2 + uint64(float64(t.Nodes)*float64(played)/float64(t.Trials))
		seats, err := t.play(ctx, c.setup, max(nodes, 1))
		if err != nil {
			return err
		}
		for player, seat := range seats {
			for _, other := range slices.Delete(slices.Clone(seats), player, player+1) {
				won[player] += halfPoints(seat, other)
			}
			lost := played*perGame - won[player]
			if 4*max(won[player], lost) > 3*all {
				return nil
			}
		}
	}
	c.even = true
	return nil
}

func (t trial) play(ctx context.Context, setup bitboard.Setup, nodes uint64) ([]Seat, error) {
	p, _ := bitboard.NewPosition(setup) // The sieve has checked it.
	t.engine.Clear()
	bots := slices.Repeat([]game.Bot{&game.Strong{Engine: t.engine, Query: strong.Query{Nodes: nodes}}}, len(setup.Starts))
	err := game.Play(ctx, p, bots, nil)
	seats := make([]Seat, len(bots))
	judge(seats, p, bots)
	return seats, err
}
