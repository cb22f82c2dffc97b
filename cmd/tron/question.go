package main

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/tron/tron/bench"
	"github.com/tron/tron/bitboard"
	"github.com/tron/tron/cmd/internal/cli"
	"github.com/tron/tron/search"
	"github.com/tron/tron/tourney/positions"
)

// A question is one line of the input of tron engine.
type question struct {
	bench.Case
	allMoves, perft bool
	ignored         []string // keys that mean nothing here
}

var (
	// questionKeys are read, as the columns of a file of positions are.
	questionKeys = append(positions.Columns(), "width", "height", "rules", "mover", "valuation", "for", "all_moves", "perft")

	// resultKeys are the rest of what tron search and tron perft print. They say nothing of the question.
	resultKeys = []string{"pv", "nodes", "territory", "move_values", "move_leaves",
		"leaves", "seconds", "kernel", "threads", "seed", "by_depth"}

	// refusedKeys would change the question, as the flags of these names do.
	refusedKeys = []string{"time", "random", "bot", "coalition", "players", "starts"}
)

// parseQuestion reads a line. What that leaves out is as in q.
func parseQuestion(line []byte, q question) (question, error) {
	cells, err := cellsOf(line)
	if err != nil {
		return q, err
	}
	for _, key := range slices.Sorted(maps.Keys(cells)) {
		if isRefused(key, cells) {
			return q, fmt.Errorf("the key %.40q would change the question, and is not one that tron engine reads", key)
		}
		if !slices.Contains(questionKeys, key) && !slices.Contains(resultKeys, key) {
			q.ignored = append(q.ignored, key)
		}
	}
	if err := cmp.Or(joinSize(cells), liftValuation(cells)); err != nil {
		return q, err
	}
	valuation, rules, mover := q.Valuation, bitboard.Classic, -1
	q.Case, err = positions.Parse(cells, cli.File(bitboard.ReadMap))
	q.Valuation = valuation
	err = cmp.Or(err,
		readKey(cells, "rules", &rules, bitboard.ParseRules),
		readKey(cells, "mover", &mover, playerNumber),
		readKey(cells, "valuation", &q.Valuation, search.ParseValuation),
		readKey(cells, "for", &q.For, cli.Optional(playerNumber)),
		readKey(cells, "all_moves", &q.allMoves, strconv.ParseBool),
		readKey(cells, "perft", &q.perft, strconv.ParseBool))
	if rules != bitboard.Classic {
		return q, errors.New("rules: tron engine is for the classic rules")
	}
	if p, _ := q.Position(); err == nil && mover >= 0 && mover != p.Mover() {
		return q, fmt.Errorf("mover: first and moves make it player %d, and not %d", p.Mover(), mover)
	}
	q.Depth = depthOrDefault(q.Case)
	return q, err
}

// isRefused reports whether a key asks for what cannot be given, or looks like a slip for one that can.
func isRefused(key string, cells map[string]string) bool {
	if key == "nodes" { // In a result it is a count. Elsewhere it is a limit.
		return cells["best"] == ""
	}
	if slices.Contains(questionKeys, key) || slices.Contains(resultKeys, key) || cells[key] == "false" {
		return false
	}
	resembles := func(known string) bool {
		return min(len(key), len(known)) > 3 && (strings.HasPrefix(key, known) || strings.HasPrefix(known, key))
	}
	return slices.Contains(refusedKeys, key) || slices.ContainsFunc(setupColumns, resembles) || resembles("depth")
}

// joinSize turns a width and a height, as results have them, into a size.
func joinSize(cells map[string]string) error {
	if cells["width"] == "" && cells["height"] == "" {
		return nil
	}
	joined := cells["width"] + "x" + cells["height"]
	sides, err := parseSize(joined)
	if err != nil {
		return fmt.Errorf("width and height: %w", err)
	}
	if given, _ := parseSize(cmp.Or(cells["size"], joined)); given != sides {
		return errors.New("size: it differs from the width and the height")
	}
	cells["size"] = joined
	return nil
}

// liftValuation takes a word under "value" as the flag does. A number there is an earlier answer, and is dropped.
func liftValuation(cells map[string]string) error {
	word := cells["value"]
	delete(cells, "value")
	delete(cells, "best")
	if _, err := strconv.ParseFloat(word, 64); err == nil || word == "" {
		return nil
	}
	if cmp.Or(cells["valuation"], word) != word {
		return errors.New("value: it differs from the valuation")
	}
	cells["valuation"] = word
	return nil
}

func readKey[T any](cells map[string]string, key string, to *T, parse func(string) (T, error)) error {
	if cells[key] == "" {
		return nil
	}
	value, err := parse(cells[key])
	if err != nil {
		return fmt.Errorf("%s: %w", key, err)
	}
	*to = value
	return nil
}

// cellsOf turns a line into the cells of a row of positions. It leaves out the empty ones.
func cellsOf(line []byte) (map[string]string, error) {
	if line == nil {
		return nil, fmt.Errorf("the line is over %d MiB, the limit", maxQuestionBytes>>20)
	}
	var object map[string]any
	if err := json.Unmarshal(line, &object); err != nil || object == nil {
		return nil, fmt.Errorf(`%.60q is not a JSON object, such as {"size": 7, "depth": 5}`, line)
	}
	cells := map[string]string{}
	for key, value := range object {
		key = strings.ReplaceAll(strings.ToLower(strings.TrimSpace(key)), "-", "_")
		cell := strings.TrimSpace(cellOf(value, " "))
		if cell != "" && cmp.Or(cells[key], cell) != cell {
			return nil, fmt.Errorf("the key %.40q is given twice", key)
		}
		if cell != "" {
			cells[key] = cell
		}
	}
	return cells, nil
}

// cellOf writes a JSON value as its flag would take it: [[2,1],[0,0]] is "2,1 0,0".
func cellOf(value any, separator string) string {
	items, isList := value.([]any)
	if value != nil && !isList {
		return fmt.Sprint(value)
	}
	var parts []string
	for _, item := range items {
		parts = append(parts, cellOf(item, ","))
	}
	return strings.Join(parts, separator)
}
