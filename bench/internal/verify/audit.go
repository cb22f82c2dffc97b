package verify

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"time"

	"github.com/tron/tron/bench/internal/sample"
	"github.com/tron/tron/bench/internal/trial"
	"github.com/tron/tron/search"
	"github.com/tron/tron/tourney"
)

// An Audit checks the result of one search, however deep. It replays the best line in the
// reference, finds the value again by another road, and holds a sample of the search's own
// cuts to the plain alpha-beta.
type Audit struct {
	Case    trial.Case
	Expect  *int // the value, if one is expected
	Options search.Options

	// Time is for the search and all checks. With 0 the search takes what it needs,
	// and the checks twice that, or 20 s if that is more.
	Time time.Duration

	// Notes are those of a finished search, whose result is then the one that is checked.
	// A Case with no Depth stands for the deepest that they have finished.
	Notes [][]byte

	CutsOnly bool // It makes no other check, which shows what the cuts alone can find.
}

// Findings say what an [Audit] has checked.
type Findings struct {
	search.Result
	Line  bool // The best line is legal, and its end has the value.
	Whole bool // The plain alpha-beta has searched the whole tree, so the result is certain.

	// Again is how many moves down the best line the value was found again. It is 0
	// for the position itself, and nil if the time allowed none.
	Again *int
	Move  bool // Searches after each move have confirmed the best one too.

	Cuts []CutCount
}

const usualAuditTime = 20 * time.Second

// Run returns an error that wraps [trial.ErrWrong] if a check fails. It also fails if the time allowed no check,
// and with [tourney.ErrRefused] if the notes have not finished the depth.
func (a Audit) Run(ctx context.Context) (Findings, error) {
	start := time.Now()
	run := &auditor{Audit: a, cuts: newCutSample(), found: Findings{Cuts: []CutCount{}}}
	if a.Time > 0 {
		run.due = start.Add(a.Time)
	}
	err := run.search(ctx)
	if err != nil {
		return Findings{}, err
	}
	if a.Expect != nil && *a.Expect != run.found.Value {
		problem := fmt.Sprintf("%d is expected, but the search gives %d", *a.Expect, run.found.Value)
		return run.found, &Mismatch{Case: run.Case, Options: a.Options, Problem: problem}
	}
	if a.Time == 0 {
		run.due = time.Now().Add(max(2*time.Since(start), usualAuditTime))
	}
	err = run.check(ctx)
	if wrong, ok := errors.AsType[*Mismatch](err); ok {
		return run.found, run.explain(ctx, wrong)
	}
	if err = cmp.Or(err, ctx.Err()); err == nil && !run.found.checkedAny() {
		err = errors.New("nothing was checked against another search; give the audit more time")
	}
	return run.found, err
}

func (f Findings) checkedAny() bool {
	checked := f.Whole || f.Again != nil && *f.Again == 0
	for _, count := range f.Cuts {
		checked = checked || count.Checked > 0
	}
	return checked
}

// An auditor is one run of an audit.
type auditor struct {
	Audit
	due   time.Time // zero until it is known
	cuts  *cutSample
	found Findings
}

// part returns a context that ends after a share of the time that is left.
func (a *auditor) part(ctx context.Context, share float64) (context.Context, func()) {
	if a.due.IsZero() {
		return context.WithCancel(ctx)
	}
	return context.WithTimeout(ctx, time.Duration(share*float64(time.Until(a.due))))
}

func (a *auditor) mismatch(problem string) error {
	if problem == "" {
		return nil
	}
	wrong := &Mismatch{Case: a.Case, Options: a.Options, Problem: problem, command: auditCommand}
	if a.CutsOnly {
		wrong.command = cutsCommand
	}
	return wrong
}

func auditCommand(c trial.Case, o search.Options) string {
	return fmt.Sprintf("tron verify %s %s", trial.CaseFlags(c), trial.Flags(o))
}

// searchOnce makes one search on a new engine, and frees its table for the next.
func searchOnce(ctx context.Context, c trial.Case, o search.Options, q search.Query) (search.Result, error) {
	const largeTable = 16 << 20
	if o.TableBytes >= largeTable {
		defer trial.FreeTables()
	}
	p, positionErr := c.Position()
	engine, engineErr := search.New(o)
	if err := cmp.Or(positionErr, engineErr); err != nil {
		return search.Result{}, err
	}
	return engine.Search(ctx, p, q)
}

// search finds the result that is to be checked.
func (a *auditor) search(ctx context.Context) (err error) {
	limited, cancel := a.part(ctx, 1)
	defer cancel()
	if a.Notes != nil {
		if err := a.findDepth(limited); err != nil {
			return err
		}
	}
	a.found.Result, err = a.sampleCuts(limited, a.Notes)
	if err == nil && limited.Err() != nil {
		err = cmp.Or(ctx.Err(), fmt.Errorf("the time ran out before the search of depth %d was done, so nothing was checked", a.Case.Depth))
	}
	return err
}

// findDepth makes sure that the notes have finished the case's depth. A search begins at the deepest that they have.
func (a *auditor) findDepth(ctx context.Context) error {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	q, deepest := a.Case.Query(), 0
	q.Journal, q.OnDepth = oldNotes(a.Notes), func(r search.Result) {
		deepest = cmp.Or(deepest, r.Depth)
		stop()
	}
	_, err := searchOnce(ctx, a.Case, a.Options, q)
	switch {
	case err != nil:
	case deepest == 1 && a.Case.Depth != 1: // That depth needs no notes.
		err = fmt.Errorf("%w: it has no finished depth that can be trusted; run its search again first", tourney.ErrRefused)
	case deepest < a.Case.Depth:
		err = fmt.Errorf("%w: the deepest depth that it has finished is %d", tourney.ErrRefused, deepest)
	}
	a.Case.Depth = cmp.Or(a.Case.Depth, deepest)
	return err
}

// sampleCuts searches the case, from some notes if they are not nil, and keeps its cuts.
func (a *auditor) sampleCuts(ctx context.Context, notes [][]byte) (search.Result, error) {
	q := a.Case.Query()
	q.Audit = a.cuts.add
	if notes != nil {
		q.Journal = oldNotes(notes)
	}
	return searchOnce(ctx, a.Case, a.Options, q)
}

// oldNotes are a journal that is only read.
type oldNotes [][]byte

func (oldNotes) Add([]byte) {}

func (notes oldNotes) Follow(hear func([]byte)) (stop func()) {
	for _, note := range notes {
		hear(note)
	}
	return func() {}
}

// check makes all checks, the cheapest first, and returns the first mismatch.
func (a *auditor) check(ctx context.Context) error {
	steps := []struct {
		check func(context.Context) error
		share float64 // of the time that is left
		skip  bool
	}{
		{a.checkLine, 1, a.CutsOnly},
		{a.checkWhole, 0.1, a.CutsOnly},
		{a.resume, 0.3, a.Notes == nil},
		{a.findAgain, 0.4, a.CutsOnly},
		{a.checkCuts, 1, false},
	}
	for _, step := range steps {
		if step.skip {
			continue
		}
		limited, cancel := a.part(ctx, step.share)
		err := step.check(limited)
		cancel()
		if err != nil && !errors.Is(err, context.DeadlineExceeded) {
			return err
		}
	}
	return nil
}

func (a *auditor) checkLine(context.Context) error {
	problem := problemInLine(a.Case, a.found.Result)
	a.found.Line = problem == ""
	return a.mismatch(problem)
}

func (a *auditor) checkWhole(ctx context.Context) error {
	r, ok := trial.Plain(a.Case).Search(ctx, trial.Question(a.Case), givenEffort)
	got, want := trial.AnswerOf(a.found.Result), trial.Answer{Best: trial.MoveOf(r.Best), Value: r.Value}
	if ok && got != want {
		return a.mismatch(fmt.Sprintf("the search gives %v, and should give %v", got, want))
	}
	a.found.Whole = ok
	return nil
}

// resume searches again from fewer and fewer of the notes. All of them together answer at once, with no cut
// that is shallow enough to check. With gaps, the search leans on the small notes and cuts as the first one did.
func (a *auditor) resume(ctx context.Context) error {
	lot, notes := rand.New(rand.NewPCG(0, 0)), a.Notes
	for len(notes) > 0 {
		fewer := [][]byte{}
		for _, note := range notes {
			if lot.IntN(3) == 0 {
				fewer = append(fewer, note)
			}
		}
		notes = fewer
		r, err := a.sampleCuts(ctx, notes)
		if err := cmp.Or(err, ctx.Err()); err != nil {
			return err
		}
		if got := trial.AnswerOf(a.found.Result); trial.AnswerOf(r) != got {
			return a.mismatch(fmt.Sprintf("the notes give %v, but a search from a part of them gives %v", got, trial.AnswerOf(r)))
		}
	}
	return nil
}

// findAgain searches mirror images with other knobs. It goes up the best line to the position
// itself, so that it has something to show even if the whole search would take too long.
func (a *auditor) findAgain(ctx context.Context) error {
	engine, err := search.New(otherKnobs(a.Options))
	if err != nil {
		return err
	}
	mirrored := func(c trial.Case, _ search.Options) (search.Result, error) {
		return searchFully(ctx, engine, sample.Turned(c, true, false, false))
	}
	const stride = 4
	for moves := max(len(steps(a.found.PV))-1, 0) / stride * stride; moves >= 0; moves -= stride {
		problem, err := sameAfter(moves)(mirrored, a.Case, a.Options, a.found.Result)
		if problem != "" || err != nil {
			return cmp.Or(err, a.mismatch(problem))
		}
		a.found.Again = new(moves)
	}
	problem, err := fitsItsChildren(mirrored, a.Case, a.Options, a.found.Result)
	a.found.Move = problem == "" && err == nil
	return cmp.Or(err, a.mismatch(problem))
}

func (a *auditor) checkCuts(ctx context.Context) error {
	wrong := a.cuts.check(ctx, a.Case, a.Options.Threads, math.MaxInt)
	a.found.Cuts = a.cuts.counts()
	if wrong == nil {
		return nil
	}
	return a.mismatch(wrong.problem)
}
