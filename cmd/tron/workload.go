package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/tron/tron/bench"
	"github.com/tron/tron/bench/suite"
	"github.com/tron/tron/cmd/internal/cli"
	"github.com/tron/tron/search"
)

// workloadFlags say which searches to time: the user's own, or a built-in suite.
type workloadFlags struct {
	caseFlags
	suite     string
	valuation search.Valuation
}

func (f *workloadFlags) add(cmd *cobra.Command, suiteDefault, depthDefault string) {
	f.caseFlags.add(cmd, depthDefault)
	f.suite = suiteDefault
	cli.Choice(cmd, &f.suite, "suite", fmt.Sprintf("the built-in positions to use (default %s)", suiteDefault), "quick", "deep")
	addValueFlag(cmd, &f.valuation)
}

func (f *workloadFlags) isDeep() bool { return f.suite == "deep" }

// read returns the cases, or nil for the quick suite as it is. Pick gives the depths that the user's own lack.
func (f *workloadFlags) read(cmd *cobra.Command, pick func(bench.Case) int) ([]bench.Case, error) {
	cases, err := f.readWithDepths(cmd, func(c bench.Case) int {
		c.Valuation = f.valuation
		return pick(c)
	})
	switch {
	case err != nil:
		return nil, err
	case cases == nil:
		return f.builtIn(), nil
	case cli.Changes(cmd, "suite"):
		return nil, cli.Usagef("suite", "it cannot go with positions of your own")
	}
	for i := range cases {
		cases[i].Valuation = f.valuation
	}
	return cases, nil
}

func (f *workloadFlags) builtIn() (cases []bench.Case) {
	if f.isDeep() {
		cases = suite.Deep()
	}
	if f.valuation == search.Territory {
		return cases
	}
	if cases == nil {
		cases = suite.Quick()
	}
	for i := range cases {
		cases[i].Valuation, cases[i].Want = f.valuation, nil // The stored answers are territories.
	}
	return cases
}
