package report

import (
	"slices"
	"strings"

	"github.com/tron/tron/tourney/internal/journal"

	"github.com/tron/tron/internal/printable"
)

// read goes through the other study and then the paths, and returns all of the summary but its notes.
func (r *reader) read(paths []string) (_ *Summary, err error) {
	r.by, err = parseGrouping(r.By)
	if err != nil {
		return nil, err
	}
	r.tally.where, err = parseConditions("where", r.Where)
	if err != nil {
		return nil, err
	}
	r.findCensuses(slices.Concat(paths, r.Against), r.by)
	if err := r.readOther(); err != nil {
		return nil, err
	}
	if r.by != 0 || r.Tidy != nil || r.baseline != nil || r.perfect != nil {
		r.tally.onGame = r.answer
	}
	for i, path := range paths {
		r.tidy.source = i + 1
		if err := r.path(path, true); err != nil {
			return nil, err
		}
	}
	s := r.tally.summary()
	s.Censuses = r.censuses
	for _, path := range paths {
		s.Paths = append(s.Paths, printable.Text(path))
	}
	for _, f := range sortedFacets(r.groups) {
		s.Groups = append(s.Groups, GroupRate{r.tally.facetGroup(f), r.groups[f].rate()})
	}
	if len(r.Where) > 0 && s.Games > 0 {
		r.notes.addf("the figures are from the %d of %d games with %s", s.Games, r.tally.rows, strings.Join(r.Where, " and "))
	}
	s.Comparisons, err = r.comparisons()
	return s, err
}

// readOther reads the study to compare with. Its games are in no other figure.
func (r *reader) readOther() (err error) {
	if len(r.Against) == 0 && len(r.AgainstWhere) > 0 {
		return journal.RefuseField("against", "it is missing, though there are conditions on its games")
	}
	other := newReader(r.ctx, r.Options)
	other.tally.where, err = parseConditions("against-where", r.AgainstWhere)
	if err != nil {
		return err
	}
	b := newBaseline(r.by)
	other.tally.onGame = func(row *row, g *soloGame) {
		if g != nil {
			b.keep(other.tally.run.walls, row, g)
		}
	}
	for _, path := range r.Against {
		if err := other.path(path, true); err != nil {
			return err
		}
	}
	if len(b.wins) > 0 {
		r.baseline, b.valuation = b, other.tally.valuation
	} else if len(r.Against) > 0 && len(other.censuses) == 0 {
		return journal.RefuseField("against", "found no games of a solo player to compare with in %s", strings.Join(r.Against, ", "))
	}
	r.tally.bots = other.tally.bots // A bot then has the same number in both studies.
	r.censuses, r.namesakes = other.censuses, other.namesakes
	r.notes = other.notes
	return nil
}

// answer gives a game to the user's own questions.
func (r *reader) answer(row *row, g *soloGame) {
	if r.Tidy != nil {
		r.tidy.add(row, g)
	}
	if g == nil {
		return
	}
	if r.by != 0 {
		entry(r.groups, g.facet(row, r.by)).add(g.outcome, int64(g.won))
	}
	if r.baseline != nil {
		r.baseline.pair(r.tally.run.walls, row, g)
	}
	for _, p := range r.perfect {
		p.pair(r, row, g)
	}
}

// comparisons returns the one with the other study, if any, and then those with censuses.
func (r *reader) comparisons() ([]comparison, error) {
	all, err := r.perfectComparisons()
	if err != nil || len(r.Against) == 0 {
		return all, err
	}
	against := printable.Text(strings.Join(r.Against, ", "))
	b := r.baseline
	if b == nil && len(all) == 0 {
		const needs = "its grid and its members, in its order of moving"
		return nil, journal.RefuseField("against", "no game is from a start of %s; that takes %s", against, needs)
	}
	if b == nil {
		return all, nil
	}
	if b.total.pairs() == 0 {
		const needs = "one seed and grid, and on each side the same depths, or only one in the other sweep, which a condition can pick"
		return nil, journal.RefuseField("against", "no game has a partner in %s; two sweeps need %s", against, needs)
	}
	if b.total.pairs() < r.tally.games {
		r.notes.addf("%d of the %d games have a partner in %s, and only those are compared", b.total.pairs(), r.tally.games, against)
	}
	c := b.comparison(r.tally, against)
	c.Valuation = b.valuation
	return slices.Insert(all, 0, c), nil
}
