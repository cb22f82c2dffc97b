package verify

import (
	"cmp"
	"context"
	"fmt"
	"math/rand/v2"
	"strings"

	"github.com/tron/tron/bench/internal/sample"
	"github.com/tron/tron/bench/internal/trial"
	"github.com/tron/tron/bitboard"
	"github.com/tron/tron/search"
)

// checkQuestions has one engine answer several questions about one position. Their
// trees have the same positions, and what it learns from one must not mislead it in the next.
func (w *verifier) checkQuestions(ctx context.Context, r *rand.Rand, e *expectation) error {
	if w.NewSearcher != nil {
		return nil
	}
	o := w.drawOptions(r, sample.Pick(r, w.Kernels...))
	o.TableBytes = w.tableShare()
	const denial = "That command does not repeat it: "
	for _, question := range []struct {
		check probe
		way   way
	}{
		{(*expectation).checkSides, way{note: denial + "it takes searches for other sides, values or games on the same engine."}},
		{(*expectation).checkRange, way{command: rangeCommand}},
		{(*expectation).checkStopped, way{note: denial + "it takes a search that is stopped."}},
		{(*expectation).checkCuts, way{command: cutsCommand}},
	} {
		question.way.try = w.attempt(e, question.check)
		if err := w.probeWith(ctx, o, e, question.check, append(w.judged(e), question.way)); err != nil {
			return err
		}
	}
	w.covered.Questions++
	return nil
}

// effortNearby is the effort that is allowed for a case much like the expectation's.
func (e *expectation) effortNearby() int { return 2*e.plain.Cells + 4*deepEffort }

// checkSides searches for up to three coalitions in turn, under each value, and then in games that are nearly the same.
func (e *expectation) checkSides(ctx context.Context, s trial.Searcher) (problem string, work search.Stats, err error) {
	var cases []trial.Case
	living := livingCoalitions(e.position)
	for _, valuation := range []search.Valuation{search.Territory, search.Margin} {
		for _, coalition := range living[:min(len(living), 3)] {
			c := e.Case
			c.Valuation, c.For = valuation, &coalition
			cases = append(cases, c)
		}
	}
	cases = append(cases, detours(e.Case, e.position)...)
	for _, c := range append(cases, sample.Neighbours(after(e.Case))...) {
		other, _ := expectOfPlain(c, false, e.effortNearby()) // A neighbour may be no legal case.
		if other == nil {
			continue
		}
		problem, _, err = other.checkSearch(ctx, s)
		if problem != "" {
			return fmt.Sprintf("%s, for %s", problem, trial.CaseFlags(c)), work, nil
		}
		if err != nil {
			return "", work, err
		}
	}
	return "", work, nil
}

// detours returns a case, and then the same with one player's last two steps in the other
// order. That leaves every head where it is, and changes only a trail.
func detours(c trial.Case, p *bitboard.Position) []trial.Case {
	line, seats := p.Line(), p.Living()
	for last := len(line) - 1; last >= max(seats, len(line)-seats); last-- {
		if line[last] != line[last-seats] {
			line[last], line[last-seats] = line[last-seats], line[last]
			other := c
			other.Moves = line
			return []trial.Case{c, other}
		}
	}
	return nil
}

// firstOfRange returns the depth from which a case's range of depths goes.
func firstOfRange(c trial.Case) int { return max(c.Depth-4, 1) }

func rangeCommand(c trial.Case, o search.Options) string {
	return strings.Replace(trial.Command(c, o), "--depth ", fmt.Sprintf("--depth %d..", firstOfRange(c)), 1)
}

// checkRange asks for the result at each of the last few depths, in one search.
func (e *expectation) checkRange(ctx context.Context, s trial.Searcher) (problem string, work search.Stats, err error) {
	q, results := e.Query(), map[int]search.Result{}
	q.From, q.OnDepth = firstOfRange(e.Case), func(r search.Result) { results[r.Depth] = r }
	last, err := s.Search(ctx, e.position, q)
	if err := cmp.Or(err, ctx.Err()); err != nil {
		return "", work, err
	}
	for depth := q.From; depth <= q.Depth && problem == "" && err == nil; depth++ {
		r, reported := results[depth]
		if !reported {
			return fmt.Sprintf("the search leaves out depth %d", depth), work, nil
		}
		problem, err = e.problemAtItsDepth(q, r, true)
	}
	return cmp.Or(problem, e.problemIn(last, false)), last.Stats, err
}

// checkStopped stops searches after more and more nodes. The last one must find nothing wrong in the table.
func (e *expectation) checkStopped(ctx context.Context, s trial.Searcher) (problem string, work search.Stats, err error) {
	forget(s)
	q := e.Query()
	for i, depth := range []int{0, e.Depth, 0, e.Depth} { // With no depth, a search passes through others.
		q.Depth, q.Nodes = depth, 64<<(2*i)
		r, err := s.Search(ctx, e.position, q)
		if err = cmp.Or(err, ctx.Err()); err == nil {
			problem, err = e.problemAtItsDepth(q, r, false)
		}
		if problem != "" || err != nil {
			return problem, work, err
		}
	}
	return e.checkSearch(ctx, s)
}

func cutsCommand(c trial.Case, o search.Options) string { return auditCommand(c, o) + " --cuts-only" }

// checkCuts holds some of a search's cuts to the plain alpha-beta. Most wrong cuts do not change the result.
func (e *expectation) checkCuts(ctx context.Context, s trial.Searcher) (problem string, work search.Stats, err error) {
	forget(s)
	q, cuts := e.Query(), newCutSample()
	q.Audit = cuts.add
	r, err := s.Search(ctx, e.position, q)
	if wrong := cuts.check(ctx, e.Case, 1, cutEffort); wrong != nil {
		return wrong.problem, r.Stats, nil
	}
	return "", r.Stats, cmp.Or(err, ctx.Err())
}

// forget empties an engine's table, which would otherwise answer at once.
func forget(s trial.Searcher) {
	if learner, ok := s.(interface{ Clear() }); ok {
		learner.Clear()
	}
}

// problemAtItsDepth returns what is wrong with a result for another depth, if anything.
func (e *expectation) problemAtItsDepth(q search.Query, r search.Result, wholeLine bool) (string, error) {
	if r.Depth < 1 || r.Depth > cmp.Or(q.Depth, search.MaxDepth) {
		return fmt.Sprintf("the search gives a result at depth %d", r.Depth), nil
	}
	c := e.Case
	c.Depth = r.Depth
	reached, err := expectOfPlain(c, false, e.effortNearby())
	if reached == nil {
		return "", err
	}
	return reached.problemIn(r, wholeLine), nil
}
