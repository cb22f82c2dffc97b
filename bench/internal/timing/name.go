package timing

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/tron/tron/bench/internal/trial"
	"github.com/tron/tron/bench/suite"
)

const searchPrefix = "Search/"

// chosenCases returns the cases, or with none the quick suite, under the names of
// their benchmarks. It keeps those that a pattern matches, or all if that is nil.
func chosenCases(cases []trial.Case, only *regexp.Regexp) []trial.Case {
	if len(cases) == 0 {
		cases = suite.Quick()
	}
	cases = slices.Clone(cases)
	taken := map[string]bool{}
	for i := range cases {
		cases[i].Name = searchPrefix + safeName(cases[i].Name)
		taken[cases[i].Name] = true
	}
	uses := map[string]int{}
	for i := range cases {
		name := cases[i].Name
		uses[name]++
		if uses[name] == 1 {
			continue
		}
		for taken[fmt.Sprintf("%s#%d", name, uses[name])] {
			uses[name]++
		}
		cases[i].Name = fmt.Sprintf("%s#%d", name, uses[name])
	}
	return slices.DeleteFunc(cases, func(c trial.Case) bool { return only != nil && !only.MatchString(c.Name) })
}

var finalNumber = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`-(\d*)$`) })

// safeName replaces what Go's benchmark format would misread. A blank would end the
// name, "/key=value" would be a setting, and a final "-2" would be GOMAXPROCS.
func safeName(name string) string {
	name = strings.Join(strings.Fields(name), "_")
	name = strings.Map(func(r rune) rune {
		if r == '=' || !unicode.IsGraphic(r) {
			return '_'
		}
		return r
	}, name)
	return finalNumber().ReplaceAllString(name, "_$1")
}
