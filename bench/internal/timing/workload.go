package timing

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"time"

	"github.com/tron/tron/bench/internal/mirror"
	"github.com/tron/tron/bench/internal/sample"
	"github.com/tron/tron/bench/internal/trial"
	"github.com/tron/tron/bench/reference"
	"github.com/tron/tron/bitboard"
	"github.com/tron/tron/search"
	"github.com/tron/tron/search/solve"
	"github.com/tron/tron/tourney/game"
	"github.com/tron/tron/tourney/positions"
)

// A workload is one benchmark. Prepare does what is not to be timed, and returns
// the step that is. Both fill in what they learn, and fail on a wrong result.
type workload struct {
	name    string
	prepare func(ctx context.Context, m *Measurement) (step func() error, err error)
}

// builtIn reports whether the games, floods and proofs are to run too.
func (b Benchmark) builtIn() bool { return len(b.Cases) == 0 && b.Searcher == nil }

// searches returns the workloads that need no solver.
func (b Benchmark) searches(engine *search.Engine) (all []workload) {
	searcher := b.Searcher
	if searcher == nil {
		searcher = engine
	}
	for _, c := range chosenCases(b.Cases, nil) {
		images := mirror.Of(c)
		for i := range min(max(b.Images, 1), len(images.Cases)) {
			all = append(all, searchWorkload(images, i, searcher))
		}
	}
	if !b.builtIn() {
		return all
	}
	all = append(all,
		gameWorkload("7x7-1v2", bitboard.Template{}, []int{5, 3}, engine),
		gameWorkload("15x15-1v1", bitboard.Template{Width: 15, Height: 15, Members: []int{1, 1}}, []int{8, 6}, engine),
		gameWorkload("30x20-4p", bitboard.Template{Width: 30, Height: 20, Members: []int{1, 1, 1, 1}}, []int{5, 4, 3, 2}, engine),
		floodWorkload(bitboard.Go, 8, 8))
	for _, size := range [][2]int{{16, 16}, {30, 20}, {32, 32}, {64, 64}} {
		for _, k := range bitboard.Kernels() {
			all = append(all, floodWorkload(k, size[0], size[1]))
		}
	}
	return all
}

// searchWorkload times a search of one mirror image, from nothing to its depth.
func searchWorkload(images *mirror.Images, image int, s trial.Searcher) workload {
	c := images.Cases[image]
	if image > 0 {
		c.Name += fmt.Sprint(imageKey, image+1)
	}
	return workload{c.Name, func(ctx context.Context, m *Measurement) (func() error, error) {
		p, err := c.Position()
		if err == nil && image == 0 {
			m.ReferenceDepth, m.Speedup, err = raceReference(ctx, c, s)
		}
		if err == nil {
			err = trial.Expect(ctx, &images.Cases[image], s)
		}
		if err != nil {
			return nil, err
		}
		m.Depth, m.work = c.Depth, fmt.Sprintf("%016x@%d", p.Hash(), c.Depth)
		if c.Valuation != search.Territory {
			m.work += "," + c.Valuation.String()
		}
		return func() error {
			r, err := images.Search(ctx, s, image)
			m.Answer, m.Nodes = trial.AnswerOf(r).String(), r.Nodes
			m.Branching = math.Pow(float64(r.Nodes), 1/float64(c.Depth))
			m.TableHits = float64(r.TableHits) / float64(max(r.TableProbes, 1))
			return err
		}, nil
	}}
}

// raceReference runs both searches at a depth that the reference's full tree
// allows, checks that they agree, and returns the ratio of their times.
func raceReference(ctx context.Context, c trial.Case, engine trial.Searcher) (depth int, speedup float64, err error) {
	c.Depth = min(c.Depth, sample.Affordable(c, 4e6, sample.MinimaxGrowth))
	p, _ := c.Position()
	root, start := trial.Root(c), time.Now()
	c.Want = new(trial.ReferenceAnswer(root.Minimax()))
	slow, fast := time.Since(start), time.Duration(math.MaxInt64)
	for range 3 {
		r, err := trial.SearchAfresh(ctx, engine, p, &c)
		if err != nil {
			return 0, 0, fmt.Errorf("at depth %d: %w", c.Depth, err)
		}
		fast = min(fast, r.Time)
	}
	return c.Depth, float64(slow) / float64(max(fast, 1)), nil
}

// gameWorkload times a whole game, which must be the reference's.
func gameWorkload(name string, t bitboard.Template, depths []int, engine *search.Engine) workload {
	return workload{"Game/" + name, func(ctx context.Context, m *Measurement) (func() error, error) {
		setup, err := t.Setup(0)
		if err != nil {
			return nil, err
		}
		_, want := trial.Reference(trial.Case{Setup: setup}).PlayOut(depths, reference.Game.AlphaBeta)
		bot, p := game.Paranoid{Engine: engine, Depths: depths}, new(bitboard.Position)
		return func() error {
			engine.Clear()
			if err := cmp.Or(p.Reset(setup), bot.Play(ctx, p, nil)); err != nil {
				return err
			}
			if got := p.Line().String(); got != want {
				return fmt.Errorf("%w: the game is %s, where it should be %s", trial.ErrWrong, got, want)
			}
			return nil
		}, nil
	}}
}

// floodWorkload times one kernel alone. A step scores the next position along a
// random line of two players.
func floodWorkload(k bitboard.Kernel, width, height int) workload {
	return workload{fmt.Sprintf("Flood/%dx%d/%v", width, height, k), func(context.Context, *Measurement) (func() error, error) {
		cursor, err := bitboard.NewCursor(k)
		if err != nil {
			return nil, err
		}
		c := trial.Case{Depth: 1, Setup: bitboard.Setup{Width: width, Height: height, Order: []int{0, 1},
			Starts: []bitboard.Cell{{X: width / 4, Y: height / 3}, {X: width * 3 / 4, Y: height * 2 / 3}}}}
		p, _ := c.Position()
		const plies = 24
		cursor.Reset(p, plies, bitboard.Scoring{Coalition: p.Coalition(p.Mover())})
		var want []int
		for r := rand.New(rand.NewPCG(1, 2)); len(want) < plies && p.Moves() != 0; c.Moves = p.Line() {
			ply, m := len(want), sample.Move(r, p)
			want = append(want, trial.Reference(c).Score(0))
			cursor.Enter(ply, cursor.Head(ply).Step(m))
			p.Make(m)
		}
		ply := 0
		return func() error {
			ply++
			if ply == len(want) {
				ply = 0
			}
			if got := cursor.Score(ply); got != want[ply] {
				return fmt.Errorf("%w: territory %d, where it should be %d", trial.ErrWrong, got, want[ply])
			}
			return nil
		}, nil
	}}
}

// proofs returns the workloads of the solver, whose verdicts are among the golden results.
func (b Benchmark) proofs(solver *solve.Solver) (all []workload) {
	if !b.builtIn() {
		return nil
	}
	for _, row := range [][]string{
		{"8x8-1v1-won", "8", "0 1", "1", "5,3 4,7", "wins"},
		{"8x8-1v1-lost", "8", "0 1", "0", "4,7 1,3", "loses"},
		{"8x8-1v2", "8", "0 1 1", "0", "6,3 3,2 5,4", "loses"},
	} {
		all = append(all, workload{"Solve/" + row[0], func(ctx context.Context, m *Measurement) (func() error, error) {
			c, err := positions.Parse(map[string]string{"size": row[1], "order": row[2], "first": row[3], "locations": row[4]}, nil)
			if err != nil {
				return nil, err
			}
			p, err := c.Position()
			return func() error {
				solver.Clear()
				r, err := solver.Solve(ctx, p, solve.Query{VerdictOnly: true})
				if err = cmp.Or(err, ctx.Err()); err == nil && r.Verdict.String() != row[5] {
					return fmt.Errorf("%w: coalition 0 %v", trial.ErrWrong, r.Verdict)
				}
				m.Nodes = r.Nodes
				return err
			}, err
		}})
	}
	return all
}
