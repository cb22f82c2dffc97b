package search

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tron/tron/search/internal/prover"
)

// A Valuation says what the value of a position is.
type Valuation uint8

// The valuations.
const (
	// Territory is our territory alone. A line ends where its mover is shut in.
	Territory Valuation = iota

	// Margin is our territory less that of all others. Lines go on through eliminations,
	// and a game that is decided after t turns is worth Win - t, or t - Win.
	Margin
)

// Win is above every margin: see [Margin].
const Win = prover.Win

var valuationNames = []string{Territory: "territory", Margin: "margin"}

// ParseValuation returns the valuation called territory or margin.
func ParseValuation(name string) (Valuation, error) {
	v := slices.Index(valuationNames, strings.ToLower(name))
	if v < 0 {
		return 0, fmt.Errorf("%q is not a value; give territory or margin", name)
	}
	return Valuation(v), nil
}

// String returns the name that [ParseValuation] reads.
func (v Valuation) String() string {
	if v > Margin {
		return fmt.Sprintf("valuation(%d)", v)
	}
	return valuationNames[v]
}

// MarshalText returns the name.
func (v Valuation) MarshalText() ([]byte, error) { return []byte(v.String()), nil }

// UnmarshalText reads the name.
func (v *Valuation) UnmarshalText(name []byte) (err error) {
	*v, err = ParseValuation(string(name))
	return err
}

// Decided reports whether the game is sure to end within the depth, who wins it, and after how
// many turns of the search. That happens only with [Margin].
func (r Result) Decided() (turns int, won, decided bool) {
	if !isDecided(r.Value) {
		return 0, false, false
	}
	return Win - max(r.Value, -r.Value), r.Value > 0, true
}

func isDecided(value int) bool { return max(value, -value) >= Win-MaxDepth }
