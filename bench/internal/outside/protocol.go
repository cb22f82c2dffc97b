package outside

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/tron/tron/bench/internal/trial"
	"github.com/tron/tron/bitboard"
	"github.com/tron/tron/search"
)

func caseOf(p *bitboard.Position, q search.Query) trial.Case {
	return trial.Case{Setup: p.Setup(), Moves: p.Line(), Depth: q.Depth, Valuation: q.Valuation, For: q.For}
}

// question returns the case as a line for "tron engine". A search for the mover's territory
// always has the same keys.
func question(c trial.Case) string {
	s := c.Setup
	line := fmt.Sprintf(`{"size":"%dx%d","walls":"%s","order":"%s","first":%d,"locations":"%s","moves":"%v","depth":%d`,
		s.Width, s.Height, trial.Words(s.Walls), trial.Words(s.Order), s.First, trial.Words(s.Starts), c.Moves, c.Depth)
	if c.Valuation != search.Territory {
		line += fmt.Sprintf(`,"valuation":"%v"`, c.Valuation)
	}
	if c.For != nil {
		line += fmt.Sprintf(`,"for":%d`, *c.For)
	}
	return line + "}"
}

// perftQuestion returns the line that asks for the leaves of a case's tree.
func perftQuestion(c trial.Case) string {
	return strings.TrimSuffix(question(c), "}") + `,"perft":true}`
}

// An answer is the JSON of "tron search" or "tron perft".
type answer struct {
	Error   any
	Skip    bool
	Best    string
	Value   *int
	Depth   int
	PV      string
	Nodes   uint64
	Seconds float64
	Moves   map[string]int `json:"move_values"`
	Leaves  *uint64
}

// rubbish returns the error for a line that is no answer. Like the others here, it follows the program's name.
func rubbish(line []byte, why string) error {
	return fmt.Errorf("printed %.200q, which is no answer: %s", bytes.TrimSpace(line), why)
}

func decode(line []byte) (a answer, err error) {
	err = json.Unmarshal(line, &a)
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok && wrong.Field != "" {
		return a, rubbish(line, fmt.Sprintf("%q cannot be a %.40s", strings.ToLower(wrong.Field), wrong.Value))
	}
	switch {
	case err != nil:
		return a, rubbish(line, "it is not a JSON object")
	case a.Skip:
		return a, trial.ErrSkip
	case a.Error != nil && a.Error != "":
		return a, fmt.Errorf("refused a legal position: %.200q", fmt.Sprint(a.Error))
	}
	return a, nil
}

func parseLeaves(line []byte) (uint64, error) {
	a, err := decode(line)
	if err != nil || a.Leaves == nil {
		return 0, cmp.Or(err, rubbish(line, `it needs "leaves"`))
	}
	return *a.Leaves, nil
}

func parseAnswer(line []byte) (search.Result, error) {
	a, err := decode(line)
	if err != nil {
		return search.Result{}, err
	}
	best, err := bitboard.ParseLine(a.Best)
	if err != nil || len(best) != 1 || a.Value == nil {
		return search.Result{}, rubbish(line, `it needs "best", one of U, R, D, L and x, and "value"`)
	}
	pv, err := bitboard.ParseLine(a.PV)
	if err != nil || len(pv) > search.MaxDepth {
		return search.Result{}, rubbish(line, `"pv" must be letters of moves, and no more than the depth`)
	}
	r := search.Result{Best: best[0], Value: *a.Value, Depth: a.Depth, PV: pv, Time: time.Duration(a.Seconds * float64(time.Second))}
	r.Nodes = a.Nodes
	if len(a.Moves) > 0 {
		r.MoveValues = map[bitboard.Move]int{}
	}
	for letter, value := range a.Moves {
		m, err := bitboard.ParseLine(letter)
		if err != nil || len(m) != 1 {
			return search.Result{}, rubbish(line, `the keys of "move_values" must be letters of moves`)
		}
		r.MoveValues[m[0]] = value
	}
	return r, nil
}
