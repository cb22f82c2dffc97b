package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"github.com/tron/tron/bench"
	"github.com/tron/tron/cmd/internal/cli"
	"github.com/tron/tron/search"
	"github.com/tron/tron/tourney"
	"github.com/tron/tron/tourney/deep"
)

// auditFlags are those of tron verify for one position.
type auditFlags struct {
	bench.Audit
	dir string
}

// auditOnly are the flags that need one position.
var auditOnly = []string{"expect", "for", "cuts-only"}

func (f *auditFlags) add(cmd *cobra.Command) {
	cli.Flag(cmd, &f.dir, "from", "DIR", "audit the finished search in this folder", cli.Text)
	cli.Flag(cmd, &f.Expect, "expect", "VALUE", "the value that the audited position must have", cli.Optional(cli.Number(-search.Win, search.Win)))
	addForFlag(cmd, &f.Case.For)
	cmd.Flags().BoolVar(&f.CutsOnly, "cuts-only", false, "audit only the sampled cuts, with no second search")
}

// wantsAudit reports whether the flags name one position.
func (f *verifyFlags) wantsAudit(cmd *cobra.Command) bool {
	return f.audit.dir != "" || f.setupFlag(cmd) != ""
}

// setupFlag returns the first flag that sets a position up, if any is given.
func (f *verifyFlags) setupFlag(cmd *cobra.Command) string {
	for _, flag := range setupColumns {
		if cli.Given(cmd, flag) {
			return flag
		}
	}
	return firstGiven(cmd, []string{"random", "rules"})
}

func (f *verifyFlags) runAudit(cmd *cobra.Command) error {
	if flag := firstGiven(cmd, slices.Concat(drawingFlags, []string{"positions", "engine", "answer-time", "search-threads"})); flag != "" {
		return cli.Usagef(flag, "it cannot go with the audit of one position")
	}
	if f.depths.least != f.depths.most {
		return cli.Usagef("depth", "an audit is for one depth")
	}
	a := f.audit.Audit
	a.Options, a.Time = f.engine.Options, f.verification.Time
	if err := f.findCase(cmd, &a); err != nil {
		return err
	}
	if err := cmp.Or(classicOnly(cmd, a.Case.Setup), checkFor(a.Case, a.Case.For)); err != nil {
		return err
	}
	if _, err := f.engine.engine(); err != nil {
		return err
	}
	progress, start := cli.NewProgress(cmd, "seconds"), time.Now()
	stop := progress.Watch(func() string { return fmt.Sprint("auditing for ", time.Since(start).Round(time.Second)) })
	found, failure := a.Run(cmd.Context())
	stop()
	if errors.Is(failure, tourney.ErrRefused) {
		return cli.Usagef("from", "%s: %w", f.audit.dir, failure)
	}
	if a.Case.Depth == 0 && found.Depth > 0 {
		cli.Noticef(cmd, "the deepest depth that %s has finished is %d", f.audit.dir, found.Depth)
	}
	if found.Depth == 0 {
		return failure
	}
	return cmp.Or(failure, f.format.Print(cmd, auditReport(found, failure == nil)))
}

// findCase sets the audit's case from the setup flags, or from a folder.
func (f *verifyFlags) findCase(cmd *cobra.Command, a *bench.Audit) (err error) {
	asked := a.Case
	asked.Valuation, asked.Depth = f.verification.Valuation, f.depths.least
	if f.audit.dir == "" {
		p, err := f.cases.setup.position(cmd)
		if err != nil {
			return err
		}
		if asked.Depth == 0 {
			return cli.Usagef("depth", "the audit of a position needs the depth of its search")
		}
		a.Case = asked
		a.Case.Setup, a.Case.Moves = p.Setup(), p.Line()
		return nil
	}
	if flag := f.setupFlag(cmd); flag != "" {
		return cli.Usagef(flag, "it cannot go with --from: the folder has settled it")
	}
	a.Case, a.Notes, err = deep.ReadSearch(cmd.Context(), f.audit.dir)
	if err != nil {
		return blameStudy(err)
	}
	a.Case.Depth = asked.Depth
	if cli.Given(cmd, "value") && asked.Valuation != a.Case.Valuation {
		return cli.Usagef("value", "%s holds a search for the %v", f.audit.dir, a.Case.Valuation)
	}
	if p, _ := a.Case.Position(); asked.For != nil && *asked.For != *cmp.Or(a.Case.For, new(p.Coalition(p.Mover()))) {
		return cli.Usagef("for", "%s holds a search for another coalition", f.audit.dir)
	}
	return nil
}

func auditReport(found bench.Findings, ok bool) cli.Report {
	deepest, checked := 0, 0
	for _, count := range found.Cuts {
		checked += count.Checked
		if count.Checked > 0 {
			deepest = max(deepest, count.Depth)
		}
	}
	view := map[string]any{
		"ok": ok, "best": found.Best.String(), "value": found.Value, "depth": found.Depth, "pv": found.PV.String(),
		"line_checked": found.Line, "whole_tree_checked": found.Whole, "found_again_after": found.Again, "move_checked": found.Move,
		"cuts": found.Cuts, "cuts_checked": checked, "deepest_cut": deepest,
	}
	return cli.Report{JSON: view, Text: func(w io.Writer) {
		if len(found.Cuts) > 0 {
			cutTable(found).Text(w)
			fmt.Fprintln(w)
		}
		fmt.Fprintf(w, "result:  %v %d at depth %d\n", found.Best, found.Value, found.Depth)
		if found.Line {
			fmt.Fprintf(w, "line:    %v ends in that value in the reference\n", found.PV)
		}
		fmt.Fprintf(w, "again:   %s\n", secondRoad(found))
		fmt.Fprintf(w, "cuts:    %d hold against the plain alpha-beta, the deepest with %d turns left\n", checked, deepest)
		switch {
		case ok && found.Whole:
			fmt.Fprintln(w, "\nNo mismatch. The plain alpha-beta searched the whole tree.")
		case ok:
			fmt.Fprintln(w, "\nNo mismatch. The cuts are a sample, so this is evidence and no proof.")
		}
	}}
}

// cutTable has a row for each depth that is left, and a column for each kind.
func cutTable(found bench.Findings) *cli.Table {
	var kinds []string
	rows := map[int]map[string]string{}
	for _, count := range found.Cuts {
		if rows[count.Depth] == nil {
			rows[count.Depth] = map[string]string{}
		}
		rows[count.Depth][count.Kind] = fmt.Sprintf("%d of %d", count.Checked, count.Sampled)
		kinds = slices.Compact(append(kinds, count.Kind))
	}
	table := cli.NewTable(append([]string{"turns left"}, kinds...)...)
	for _, depth := range slices.Sorted(maps.Keys(rows)) {
		cells := []any{depth}
		for _, kind := range kinds {
			cells = append(cells, cmp.Or(rows[depth][kind], "-"))
		}
		table.Add(cells...)
	}
	return table
}

func secondRoad(found bench.Findings) string {
	switch {
	case found.Move:
		return "a mirror image with other knobs gives the value and the move"
	case found.Again == nil:
		return "no second search was finished"
	case *found.Again == 0:
		return "a mirror image with other knobs gives the value"
	}
	return fmt.Sprintf("a mirror image with other knobs gives the value, but only from %d moves down the line", *found.Again)
}
