package outside

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/tron/tron/bench/internal/trial"
	"github.com/tron/tron/bitboard"
	"github.com/tron/tron/search"
)

func caseOf(p *bitboard.Position, depth int) trial.Case {
	return trial.Case{Setup: p.Setup(), Moves: p.Line(), Depth: depth}
}

// question returns the case as a line for "tron engine", always with the same keys.
func question(c trial.Case) string {
	s := c.Setup
	return fmt.Sprintf(`{"size":"%dx%d","walls":"%s","order":"%s","first":%d,"locations":"%s","moves":"%v","depth":%d}`,
		s.Width, s.Height, trial.Words(s.Walls), trial.Words(s.Order), s.First, trial.Words(s.Starts), c.Moves, c.Depth)
}

// parseAnswer reads the JSON of "tron search". Its errors follow the program's name.
func parseAnswer(line []byte) (search.Result, error) {
	var a struct {
		Error   any
		Best    string
		Value   *int
		Depth   int
		PV      string
		Nodes   uint64
		Seconds float64
		Moves   map[string]int `json:"move_values"`
	}
	rubbish := func(why string) (search.Result, error) {
		return search.Result{}, fmt.Errorf("printed %.200q, which is no answer: %s", bytes.TrimSpace(line), why)
	}
	err := json.Unmarshal(line, &a)
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok && wrong.Field != "" {
		return rubbish(fmt.Sprintf("%q cannot be a %s", strings.ToLower(wrong.Field), wrong.Value))
	}
	if err != nil {
		return rubbish("it is not a JSON object")
	}
	if a.Error != nil && a.Error != "" {
		return search.Result{}, fmt.Errorf("refused a legal position: %.200q", fmt.Sprint(a.Error))
	}
	best, err := bitboard.ParseLine(a.Best)
	if err != nil || len(best) != 1 || a.Value == nil {
		return rubbish(`it needs "best", one of U, R, D, L and x, and "value"`)
	}
	pv, err := bitboard.ParseLine(a.PV)
	if err != nil {
		return rubbish(`"pv" must be letters of moves`)
	}
	r := search.Result{Best: best[0], Value: *a.Value, Depth: a.Depth, PV: pv, Time: time.Duration(a.Seconds * float64(time.Second))}
	r.Nodes = a.Nodes
	if len(a.Moves) > 0 {
		r.MoveValues = map[bitboard.Move]int{}
	}
	for letter, value := range a.Moves {
		m, err := bitboard.ParseLine(letter)
		if err != nil || len(m) != 1 {
			return rubbish(`the keys of "move_values" must be letters of moves`)
		}
		r.MoveValues[m[0]] = value
	}
	return r, nil
}
