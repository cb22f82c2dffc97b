// Package census solves every start of a grid, and counts those that a coalition
// wins with perfect play.
//
// A start puts the numbered players on distinct cells. They play in the default
// order, player 0 first. Starts that are mirror images are solved only once.
// Where the starts are too many, it solves a random sample of them.
package census

import (
	"cmp"
	"context"
	"encoding/json"
	"math/rand/v2"
	"runtime"
	"slices"

	"github.com/tron/tron/bitboard"
	"github.com/tron/tron/search/solve"
	"github.com/tron/tron/tourney"
	"github.com/tron/tron/tourney/internal/journal"
)

const kind = "census"

// The output has a row for each class of starts that are mirror images.
var output = journal.Output{Name: journal.Results(kind), Header: "locations,starts,territory,wins,trivial\n"}

// Study is a census.
type Study struct {
	Width   int             `json:"width"`
	Height  int             `json:"height"`
	Walls   []bitboard.Cell `json:"walls,omitempty"`
	Members []int           `json:"members"`
	For     int             `json:"for"` // the coalition whose wins are counted

	// Sample, if not 0, is how many starts to draw, with replacement, in place of
	// solving them all. A larger one with the same Seed extends it.
	Sample uint64 `json:"-"`
	Seed   uint64 `json:"-"`
}

// settings are what a folder keeps of a study, besides its seed and its size.
type settings struct {
	Study
	Sampled bool `json:"sampled,omitempty"`
}

// Options say how to run a census. None of them changes a verdict.
type Options struct {
	tourney.Storage
	Solver solve.Options // its table is divided between the workers, who have one thread each
	List   bool          // fill in Result.Winning

	// Recheck is how many starts to solve again without symmetry and bounds, as a
	// check: half of them wins, if there are so many.
	Recheck int
}

// Cell counts the starts with player 0 on one cell, and how many of them the coalition wins.
type Cell struct {
	X      int     `json:"x"`
	Y      int     `json:"y"`
	Starts uint64  `json:"starts"`
	Wins   uint64  `json:"wins"`
	Rate   float64 `json:"rate"`
}

// Result is the outcome of a census, or of one shard of it.
type Result struct {
	Starts, Wins uint64
	Total        uint64 // the starts of all shards; in a sample, those drawn
	Classes      uint64 // the starts that were solved

	// Trivial counts the wins of coalition 0 in which the others are shut in from
	// the start: player 0 can wall them all into less room than its own by walking
	// straight ahead, whatever they do.
	Trivial uint64

	Cells     []Cell            // all but walls, row by row
	Winning   [][]bitboard.Cell // with Options.List
	Rechecked int
}

// A plan is a study that has been checked.
type plan struct {
	Study
	*starts
	setup bitboard.Setup // but for its starts
}

func (s Study) plan() (*plan, error) {
	t := bitboard.Template{Width: s.Width, Height: s.Height, Walls: s.Walls, Members: s.Members, First: new(0), Random: true}
	if s.Width == 0 {
		return nil, journal.RefuseField("size", "a census needs a fixed size")
	}
	setup, err := t.Setup(0)
	if err != nil {
		return nil, journal.Refuse("%w", err)
	}
	s.Members = setup.Members()
	if s.For < 0 || s.For >= len(s.Members) {
		return nil, journal.RefuseField("for", "there is no coalition %d; the coalitions are 0 to %d", s.For, len(s.Members)-1)
	}
	st, ok := newStarts(setup)
	if !ok {
		return nil, journal.Refuse("%d players have too many starts on %dx%d; the limit is 2^53", len(setup.Order), s.Width, s.Height)
	}
	if s.Sample > maxStarts {
		return nil, journal.Refuse("a sample of %d starts: the limit is 2^53", s.Sample)
	}
	if s.Sample == 0 {
		s.Seed = 0
	}
	return &plan{s, st, setup}, nil
}

func (p *plan) jobs() uint64 { return cmp.Or(p.Sample, p.count) }

// solves reports whether a job has a start to solve. In a whole census most have
// none, since a mirror image's job covers them.
func (p *plan) solves(job uint64) bool {
	return p.Sample > 0 || job < p.count && p.class(job)[0] == job
}

// startsOf returns the starts that a job stands for, first the one that it solves.
func (p *plan) startsOf(job uint64) []uint64 {
	if p.Sample > 0 {
		return []uint64{rand.New(rand.NewPCG(p.Seed, tourney.Seed(p.Seed, job))).Uint64N(p.count)}
	}
	return p.class(job)
}

// Starts returns the number of starts, or why the census cannot be run.
func (s Study) Starts() (uint64, error) {
	p, err := s.plan()
	if err != nil {
		return 0, err
	}
	return p.count, nil
}

// Run solves the starts that the folder lacks, and counts all that the shard
// then holds. A census in one shard also gets its starts.csv. What cannot be run is refused
// with [tourney.ErrRefused]. If the folder fails on the way, the error comes with the result.
func (s Study) Run(ctx context.Context, o Options) (Result, error) {
	p, err := s.plan()
	if err != nil {
		return Result{}, err
	}
	if other, _, err := open(o.Dir); err == nil && o.Dir != "" && slices.Equal(journal.Cells(other.Walls), journal.Cells(p.Walls)) {
		p.Walls = other.Walls // They may be written in another order.
	}
	stored, err := json.Marshal(settings{p.Study, p.Sample > 0})
	if err != nil {
		return Result{}, err
	}
	o = o.divided()
	workers, err := journal.Run(ctx, journal.Study{
		Storage: o.Storage, Span: tourney.Span{End: p.jobs()}, Output: output, JobName: "start",
		Manifest: journal.Manifest{Kind: kind, Seed: p.Seed, Jobs: p.jobs(), Settings: stored, Fits: p.fits},
	}, func() (*worker, error) { return newWorker(p, o) })
	if !journal.HasResult(err) {
		return Result{}, err
	}
	total := newTally(p, o)
	for _, w := range workers {
		total.add(w.tally)
	}
	return total.checked(ctx, o, err)
}

// divided gives each worker its share of the table.
func (o Options) divided() Options {
	o.Workers = cmp.Or(o.Workers, runtime.GOMAXPROCS(0))
	o.Solver.Threads, o.Solver.TableBytes = 1, o.Solver.TableBytes/o.Workers
	return o
}

// Open returns the census that a folder holds. If it holds no study, the error
// matches fs.ErrNotExist.
func Open(dir string) (Study, error) {
	p, _, err := open(dir)
	if err != nil {
		return Study{}, err
	}
	return p.Study, nil
}

func open(dir string) (*plan, journal.Manifest, error) {
	p, m, err := journal.Open(dir, kind, func(s settings) (*plan, error) {
		if s.Sampled {
			s.Sample = 1 // until the manifest has been read
		}
		return s.plan()
	})
	if err == nil && p.Sample > 0 {
		p.Sample, p.Seed = m.Jobs, m.Seed
	}
	m.Fits = p.fits
	return p, m, err
}

// Merge counts a census from all its shards, and writes its starts.csv. If it cannot count it, the error names the
// missing, unfinished and foreign shards. If it only cannot write the file, the error comes with the result.
func Merge(ctx context.Context, dir string, o Options) (Result, error) {
	p, m, err := open(dir)
	if err != nil {
		return Result{}, err
	}
	total := newTally(p, o)
	err = journal.Merge(ctx, dir, m, tourney.Span{End: p.jobs()}, output, total.Tally)
	if !journal.HasResult(err) {
		return Result{}, err
	}
	return total.checked(ctx, o.divided(), err)
}

// Read counts the starts that the folder's journals hold so far, whether or not
// the census is finished or merged. It writes nothing. Progress, if not nil, is
// called for each stored result.
func Read(ctx context.Context, dir string, progress func()) (Result, error) {
	p, m, err := open(dir)
	if err != nil {
		return Result{}, err
	}
	total := newTally(p, Options{})
	err = journal.Visit(ctx, dir, m, func(job uint64, line []byte) error {
		if progress != nil {
			progress()
		}
		return total.Tally(job, line)
	})
	return total.result(), err
}
