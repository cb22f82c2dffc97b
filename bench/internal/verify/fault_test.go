package verify

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/tron/tron/bench/internal/sample"
	"github.com/tron/tron/bench/internal/trial"
	"github.com/tron/tron/bitboard"
	"github.com/tron/tron/search"
	"github.com/tron/tron/tourney/positions"
)

var anything sample.Limits

// learner is an engine that is one cell out when its past and its query say so.
type learner struct {
	*search.Engine
	moves, searches int
	past            uint64 // a digest of all that it has searched
	errs            func(*learner, search.Query) bool
}

func (l *learner) MoveBy(ctx context.Context, p *bitboard.Position, depth int, v search.Valuation) (bitboard.Move, error) {
	l.moves++
	return l.Engine.MoveBy(ctx, p, depth, v)
}

func (l *learner) Search(ctx context.Context, p *bitboard.Position, q search.Query) (search.Result, error) {
	r, err := l.Engine.Search(ctx, p, q)
	if l.errs(l, q) {
		r.Value++
	}
	l.searches++
	l.past = l.past*31 + uint64(r.Value+p.Turns())
	return r, err
}

func learners(errs func(*learner, search.Query) bool) Verification {
	v := Verification{Seed: 1, Count: 1000, Workers: 3, MinDepth: 2, MaxDepth: 4, Threads: []int{1}, Command: "tron verify"}
	v.newEngine = func(o search.Options) (trial.Searcher, error) {
		engine, err := search.New(o)
		return &learner{Engine: engine, errs: errs}, err
	}
	return v
}

func TestAMismatchSaysWhatRepeatsIt(t *testing.T) {
	t.Parallel()
	for name, test := range map[string]struct {
		errs               func(*learner, search.Query) bool
		allMoves, repeated bool
	}{
		"always":           {func(*learner, search.Query) bool { return true }, false, true},
		"with all moves":   {func(_ *learner, q search.Query) bool { return q.AllMoves }, true, true},
		"after a move":     {func(l *learner, _ search.Query) bool { return l.moves > 0 }, false, false},
		"after two others": {func(l *learner, _ search.Query) bool { return l.searches > 1 }, false, false},
	} {
		_, err := learners(test.errs).Run(t.Context())
		text := fmt.Sprint(err)
		denied := strings.Contains(text, "does not repeat it")
		rerun := strings.Contains(text, "\n  tron verify --seed 1 --threads 3 --count ")
		allMoves := strings.Contains(text, "--all-moves")
		if !errors.Is(err, trial.ErrWrong) || denied == test.repeated || rerun != denied || allMoves != test.allMoves {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestARerunTeachesEachEngineTheSame(t *testing.T) {
	t.Parallel()
	run := func(count, fatal uint64) (pasts []uint64, err error) {
		var mu sync.Mutex
		v := learners(func(l *learner, _ search.Query) bool {
			mu.Lock()
			defer mu.Unlock()
			pasts = append(pasts, l.past)
			return l.past == fatal
		})
		v.Count, v.Kernels, v.TableBytes = count, []bitboard.Kernel{bitboard.Go}, -1
		_, err = v.Run(t.Context())
		slices.Sort(pasts)
		return pasts, err
	}
	const count = 30 // too few for a job that goes by the clock
	first, _ := run(count, math.MaxUint64)
	if again, _ := run(count, math.MaxUint64); !slices.Equal(first, again) {
		t.Fatalf("the engines had the pasts %v, and then %v", first, again)
	}
	longest := slices.Max(first)
	_, found := run(count, longest)
	_, given, _ := strings.Cut(fmt.Sprint(found), "--count ")
	if _, err := run(must(strconv.ParseUint(given, 10, 64)), longest); !errors.Is(err, trial.ErrWrong) {
		t.Errorf("error %v, after %v", err, found)
	}
}

func TestShrinkingOutlastsTheTimeOnlyUntilThePositionIsSmall(t *testing.T) {
	large := must(positions.Parse(map[string]string{"size": "30", "members": "3 3", "depth": "1"}, nil))
	smallTries := 0
	always := func(_ context.Context, c trial.Case, _ search.Options) string {
		if anything.IsSmall(c) {
			smallTries++
		}
		return "wrong"
	}
	late := shrink(t.Context(), Mismatch{Case: large}, always, anything, time.Now()).Case
	if !anything.IsSmall(late) || smallTries != 1 {
		t.Errorf("%s after %d small ones", trial.SetupFlags(late), smallTries)
	}
	if s := shrink(t.Context(), Mismatch{Case: large}, always, anything, time.Now().Add(time.Hour)).Case.Setup; s.Width*s.Height > 4 {
		t.Errorf("with time, it ends at %+v", s)
	}
}

// faulty is an engine that changes its queries.
type faulty struct {
	*search.Engine
	spoil func(context.Context, *search.Query)
}

func (f faulty) Search(ctx context.Context, p *bitboard.Position, q search.Query) (search.Result, error) {
	f.spoil(ctx, &q)
	return f.Engine.Search(ctx, p, q)
}

func TestEachKindOfQuestionIsAsked(t *testing.T) {
	t.Parallel()
	for want, spoil := range map[string]func(context.Context, *search.Query){
		"should give":      func(_ context.Context, q *search.Query) { q.For = nil },
		"--value margin":   func(_ context.Context, q *search.Query) { q.Valuation = search.Territory },
		"leaves out depth": func(_ context.Context, q *search.Query) { q.From = 0 },
		"through a journal, the search does not end": func(ctx context.Context, q *search.Query) {
			if q.Journal != nil {
				<-ctx.Done()
			}
		},
		"a cut (": func(_ context.Context, q *search.Query) {
			if audit := q.Audit; audit != nil {
				q.Audit = func(cut search.Cut) { cut.Low++; audit(cut) }
			}
		},
	} {
		v := Verification{Seed: 1, Count: 300, Workers: 1, MinDepth: 6, MaxDepth: 8, Time: time.Minute}
		if strings.Contains(want, "does not end") {
			v.endless, v.Threads = 2*time.Second, []int{1}
		}
		v.newEngine = func(o search.Options) (trial.Searcher, error) {
			engine, err := search.New(o)
			return faulty{engine, spoil}, err
		}
		if _, err := v.Run(t.Context()); !errors.Is(err, trial.ErrWrong) || !strings.Contains(err.Error(), want) {
			t.Errorf("error %v, want %q", err, want)
		}
	}
}
