package verify

import (
	"errors"
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/tron/tron/bench/internal/trial"
	"github.com/tron/tron/search"
	"github.com/tron/tron/tourney/positions"
)

func crowded(valuation search.Valuation) trial.Case {
	c := must(positions.Parse(map[string]string{"size": "9x4", "order": "0 1 1", "locations": "4,1 0,0 8,3", "depth": "15"}, nil))
	c.Valuation = valuation
	return c
}

func TestEachKindOfCutIsCheckedToItsVeryBound(t *testing.T) {
	t.Parallel()
	o := search.Options{Threads: 3, TableBytes: 1 << 20, Tuning: allLowered(search.Tuning{}, 2), Simulation: Interleaving(1)}
	for _, c := range []trial.Case{crowded(search.Territory), crowded(search.Margin)} {
		q, all, first := c.Query(), newCutSample(), map[string]search.Cut{}
		q.Audit = func(cut search.Cut) {
			all.add(cut)
			first[fmt.Sprint(cut.Kind)] = cut
		}
		must(searchOnce(t.Context(), c, o, q))
		if wrong := all.check(t.Context(), c, 2, 2e7); wrong != nil || len(first) < 4 {
			t.Errorf("%v: %+v, with the kinds %v", c.Valuation, wrong, first)
		}
		for kind, cut := range first {
			node := trial.Root(c)
			for _, letter := range []byte(cut.Line.String()) {
				node = node.After(letter)
			}
			cut.Depth = min(cut.Depth, 8)
			value := node.WithLeft(cut.Depth).AlphaBeta().Value
			for _, claim := range [][2]int{{value, value}, {value + 1, search.Win}, {-search.Win, value - 1}} {
				one := newCutSample()
				cut.Low, cut.High = claim[0], claim[1]
				one.add(cut)
				if wrong := one.check(t.Context(), c, 1, math.MaxInt); (wrong == nil) != (cut.Low == cut.High) {
					t.Errorf("%v, %s: the claim %v on the value %d gives %+v", c.Valuation, kind, claim, value, wrong)
				}
			}
		}
	}
}

func TestCheapCutsDoNotCrowdOutTheDeep(t *testing.T) {
	t.Parallel()
	c, cuts := crowded(search.Territory), newCutSample()
	for i := range 10 * keptCuts {
		cuts.add(search.Cut{Depth: 1 + i/(10*keptCuts-1)*11, Low: 0, High: 36})
	}
	cuts.check(t.Context(), c, 1, 1e6)
	if counts := cuts.counts(); counts[0].Checked == 0 || counts[0].Checked == keptCuts || counts[1] != (CutCount{"table", 12, 1, 1}) {
		t.Errorf("%+v", counts)
	}
}

// notebook keeps the notes of one search.
type notebook struct{ oldNotes }

func (n *notebook) Add(note []byte) { n.oldNotes = append(n.oldNotes, note) }

func TestAnAuditSeesThroughWrongNotes(t *testing.T) {
	t.Parallel()
	right, other, notes := crowded(search.Territory), crowded(search.Territory), new(notebook)
	other.Setup.Height += 3
	q := other.Query()
	q.Journal = notes
	must(searchOnce(t.Context(), other, search.Options{}, q))
	if found, err := (Audit{Case: other, Notes: notes.oldNotes}).Run(t.Context()); err != nil || !found.Move {
		t.Errorf("%+v, error %v", found, err)
	}
	run := &auditor{Audit: Audit{Case: right, Notes: notes.oldNotes}, cuts: newCutSample()}
	if err := run.search(t.Context()); err != nil {
		t.Fatal(err)
	}
	for name, err := range map[string]error{
		"line": run.checkLine(t.Context()), "whole": run.checkWhole(t.Context()), "resume": run.resume(t.Context()),
		"again": run.findAgain(t.Context()), "cuts": run.checkCuts(t.Context()),
	} {
		if !errors.Is(err, trial.ErrWrong) || !strings.Contains(err.Error(), "tron verify --size 9x4") {
			t.Errorf("%s: error %v", name, err)
		}
	}
}
