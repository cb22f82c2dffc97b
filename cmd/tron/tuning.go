package main

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strconv"

	"github.com/tron/tron/tourney/tuning"

	"github.com/kballard/go-shellquote"
	"github.com/spf13/cobra"

	"github.com/tron/tron/cmd/internal/cli"
	"github.com/tron/tron/internal/printable"
	"github.com/tron/tron/tourney/match"
)

// tuningGames is enough for a few values that matter.
const tuningGames = 2000

func (f *matchFlags) runTuning(cmd *cobra.Command, s match.Study, parameters []string, o match.Options) (*cli.Report, error) {
	s.Games = cmp.Or(s.Games, tuningGames)
	show := nowAndThen(cmd, func(standing func() *tuning.Result) string { return "so far: " + standing().Spec })
	r, err := tuning.Run(cmd.Context(), s, parameters, o, show)
	return tuningReport(s, r, f.gameFlags(cmd)), err
}

// gameFlags returns the given flags that say how the games are played. It is never nil.
func (f *matchFlags) gameFlags(cmd *cobra.Command) []string {
	words := []string{}
	for _, name := range []string{"rules", "seats", "size", "walls", "locations", "positions", "move-time", "start-time"} {
		if cli.Given(cmd, name) {
			words = append(words, "--"+name, cmd.Flags().Lookup(name).Value.String())
		}
	}
	for _, path := range f.maps {
		if path != "" {
			words = append(words, "--map="+path)
		}
	}
	if f.random {
		words = append(words, "--random")
	}
	return words
}

// tuningReport shows a result, if there is one. GameFlags is nil if it is not known how the games were played.
func tuningReport(s match.Study, t *tuning.Result, gameFlags []string) *cli.Report {
	if t == nil {
		return nil
	}
	view := map[string]any{"values": t.Values, "games": t.Steps, "bot": t.Spec, "start_bot": t.StartSpec}
	advice := "Run the tuning's own command again for the command that tests this."
	if gameFlags != nil {
		bots := []string{"tron", "match", "--bot", "tuned=" + t.Spec, "--bot", "start=" + t.StartSpec, "--sprt", "0,20"}
		command := shellquote.Join(slices.Concat(bots, gameFlags)...)
		view["test_command"] = command
		advice = "Test it on new games:\n  " + printable.Text(command)
	}
	if slices.Contains(gameFlags, "--positions") {
		advice += "\nThe tuning has seen those positions, so a new file from tron starts makes a fairer test."
	}
	header := []string{"games"}
	for _, v := range t.Values {
		header = append(header, v.Name)
	}
	course := cli.NewTable(header...)
	for step, games := range t.Steps {
		cells := []any{games}
		for _, v := range t.Values {
			cells = append(cells, strconv.FormatFloat(v.Course[step], 'f', -1, 64))
		}
		course.Add(cells...)
	}
	json := map[string]any{"seed": s.Seed, "rules": s.Rules, "games": t.Games, "tuning": view}
	return &cli.Report{JSON: json, CSV: course.CSV, Text: func(w io.Writer) {
		course.Text(w)
		fmt.Fprintf(w, "\n%d games under the %v rules, with seed %d. The mean of their last quarter gives:\n", t.Games, s.Rules, s.Seed)
		fmt.Fprintf(w, "  %s\n%s\n", printable.Text(t.Spec), advice)
	}}
}
