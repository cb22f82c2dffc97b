package verify

import (
	"cmp"
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"sync"

	"github.com/tron/tron/bench/internal/sample"
	"github.com/tron/tron/bench/internal/trial"
	"github.com/tron/tron/bitboard"
	"github.com/tron/tron/search"
)

// JournalCounts are the searches that went through a journal and agreed with a search without one.
type JournalCounts struct {
	Searches uint64 `json:"searches"` // Each is one or more of the three below.
	Stopped  uint64 `json:"stopped"`  // before its depth
	Resumed  uint64 `json:"resumed"`  // from the notes of earlier searches
	Shared   uint64 `json:"shared"`   // with another that ran at the same time
}

func (c *JournalCounts) add(other JournalCounts) {
	c.Searches += other.Searches
	c.Stopped += other.Stopped
	c.Resumed += other.Resumed
	c.Shared += other.Shared
}

func (c *JournalCounts) count(stopped, resumed, shared bool) {
	c.add(JournalCounts{oneIf(stopped || resumed || shared), oneIf(stopped), oneIf(resumed), oneIf(shared)})
}

// A position goes through so many rounds of one to three searches. Those of the last round are not stopped.
const journalRounds = 6

// checkJournal has a position searched again and again through one journal.
func (w *verifier) checkJournal(ctx context.Context, r *rand.Rand, e *expectation) error {
	if w.NewSearcher != nil || e.Depth < leastDepth || e.position.Moves() == 0 {
		return nil
	}
	seed := r.Uint64()
	ctx, cancel := w.forEngine(ctx, e)
	defer cancel()
	wrong, err := w.throughJournal(ctx, e.Case, seed)
	if errors.Is(context.Cause(ctx), errEndless) {
		return &Mismatch{Case: e.Case, Problem: "through a journal, " + errEndless.Error()}
	}
	if wrong == nil {
		return err
	}
	again := way{note: "That command gives the true result. The wrong one needs a search that is resumed or shared."}
	again.try = func(ctx context.Context, c trial.Case, _ search.Options) string {
		if small, _ := expectWithin(c, false, heavyEffort); small == nil && trial.SetupFlags(c) != trial.SetupFlags(e.Case) {
			return ""
		}
		for i := range uint64(10) { // Another position needs other notes to be lost.
			if wrong, _ := w.throughJournal(ctx, c, seed+i); wrong != nil {
				return wrong.Problem
			}
		}
		return ""
	}
	return &fault{Mismatch: wrong, ways: append(w.judged(e), again)}
}

// A session is one search through a journal.
type session struct {
	*run
	options search.Options
	query   search.Query
	engine  trial.Searcher
	result  search.Result
	err     error
}

// throughJournal holds each result to a search without a journal, at whatever depth it has
// reached, and the notes that it has leant on to the plain alpha-beta.
func (w *verifier) throughJournal(ctx context.Context, c trial.Case, seed uint64) (*Mismatch, error) {
	p, err := c.Position()
	if err != nil {
		return nil, err
	}
	r, notes, expected := rand.New(rand.NewPCG(seed, 0)), new(shelf), map[int]*expectation{}
	q, cuts := c.Query(), newCutSample()
	q.Audit = func(cut search.Cut) {
		if cut.Kind.String() == "note" {
			cuts.add(cut)
		}
	}
	for round := 1; round <= journalRounds; round++ {
		sessions, err := w.searchTogether(ctx, r, notes, p, q, round == journalRounds)
		if err != nil {
			return nil, err
		}
		for _, s := range sessions {
			reached := c
			if s.life < 0 {
				reached.Depth = s.result.Depth
			}
			if expected[reached.Depth] == nil {
				expected[reached.Depth], err = expectOfEngine(ctx, reached, true)
			}
			if err != nil {
				return nil, err
			}
			// A search that is stopped may have only the start of its line.
			if problem := expected[reached.Depth].problemIn(s.result, s.life >= 0 && s.query.AllMoves); problem != "" {
				return &Mismatch{Case: c, Options: s.options, Problem: "through a journal, " + problem}, nil
			}
			w.covered.Journal.count(reached.Depth < c.Depth, len(s.earlier) > 0, s.heard)
		}
	}
	if wrong := cuts.check(ctx, c, 1, cutEffort); wrong != nil {
		return &Mismatch{Case: c, Problem: "through a journal, " + wrong.problem}, nil
	}
	return nil, nil
}

// searchTogether runs one round of searches side by side, each on a new engine as a new process has.
func (w *verifier) searchTogether(
	ctx context.Context, r *rand.Rand, notes *shelf, p *bitboard.Position, q search.Query, last bool,
) ([]session, error) {
	sessions := make([]session, sample.Pick(r, 1, 1, 1, 2, 3))
	for i := range sessions {
		s := &sessions[i]
		s.run, s.options = notes.join(r), w.journalOptions(r)
		s.query = q
		s.query.AllMoves, s.query.Journal = r.IntN(3) == 0, s.run
		if last {
			s.life = math.MaxInt
		}
		w.countTable(s.options.TableBytes)
		s.engine, s.err = w.newEngine(s.options)
		if s.err != nil {
			return nil, s.err
		}
	}
	var running sync.WaitGroup
	for i := range sessions {
		s, own := &sessions[i], p.Clone()
		stoppable, stop := context.WithCancel(ctx)
		s.stop = stop
		running.Go(func() {
			defer stop()
			s.result, s.err = s.engine.Search(stoppable, own, s.query)
		})
	}
	running.Wait()
	err := ctx.Err()
	for _, s := range sessions {
		err = cmp.Or(err, s.err)
	}
	return sessions, err
}

// journalOptions lower the depth of sharing, because that makes even small trees leave notes.
func (w *verifier) journalOptions(r *rand.Rand) search.Options {
	o := w.drawOptions(r, sample.Pick(r, w.Kernels...))
	o.Tuning = sample.Pick(r, o.Tuning, allLowered(w.Tuning, 1), allLowered(w.Tuning, 1))
	if r.IntN(4) > 0 {
		o.Threads, o.TableBytes = 1, w.tableShare()
	}
	if o.Tuning.SplitDepth < search.Off {
		o.Tuning.SplitDepth = sample.Pick(r, 1, 1, 2, 3, 4)
	}
	return o
}
