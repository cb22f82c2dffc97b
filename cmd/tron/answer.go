package main

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/tron/tron/bitboard"
	"github.com/tron/tron/cmd/internal/cli"
	"github.com/tron/tron/search"
	"github.com/tron/tron/tourney/positions"
)

const maxQuestionBytes = 1 << 20

// An answerer is the state of tron engine.
type answerer struct {
	flags    engineFlags
	allMoves bool
	engine   *search.Engine
	ignored  map[string]bool // the unknown keys that have had their notice
}

func engineCommand() *cobra.Command {
	a := answerer{ignored: map[string]bool{}}
	cmd := &cobra.Command{
		Use:   "engine",
		Short: "Answer positions as lines of JSON",
		Long: `Read one JSON object a line, whose keys are the columns of a file of positions, and answer each with one line:
the JSON of tron search, or {"error": "..."}. It ends with its input.`,
		Example: `  echo '{"size": 5, "locations": "2,1 0,0", "depth": 2}' | tron engine`,
		Args:    cobra.NoArgs,
		RunE:    func(cmd *cobra.Command, _ []string) error { return a.run(cmd) },
	}
	cmd.Flags().BoolVar(&a.allMoves, "all-moves", false, "find the exact value of every move")
	a.flags.add(cmd)
	a.flags.addTuning(cmd)
	return cmd
}

func (a *answerer) run(cmd *cobra.Command) (err error) {
	if a.engine, err = a.flags.engine(); err != nil {
		return err
	}
	// A read cannot be interrupted, so it has a goroutine of its own.
	lines, failed := make(chan []byte), make(chan error, 1)
	go func() { failed <- readLines(cmd.InOrStdin(), lines) }()
	for {
		select {
		case <-cmd.Context().Done():
			return cmd.Context().Err()
		case err := <-failed:
			return err
		case line := <-lines:
			var reply any
			reply, err := a.answer(cmd, line)
			if cmd.Context().Err() != nil {
				return cmd.Context().Err() // an unfinished depth is no answer
			}
			if err != nil {
				reply = map[string]string{"error": err.Error()}
			}
			if err := cli.JSON.Print(cmd, cli.Report{JSON: reply}); err != nil {
				return err
			}
		}
	}
}

// readLines sends each line that is not blank, and nil for one that is too long.
func readLines(r io.Reader, lines chan<- []byte) error {
	in := bufio.NewReaderSize(transform.NewReader(r, unicode.BOMOverride(transform.Nop)), maxQuestionBytes)
	for {
		line, err := in.ReadSlice('\n')
		line = bytes.TrimSpace(line)
		if errors.Is(err, bufio.ErrBufferFull) {
			for errors.Is(err, bufio.ErrBufferFull) {
				_, err = in.ReadSlice('\n')
			}
			lines <- nil
		} else if len(line) > 0 {
			lines <- bytes.Clone(line)
		}
		if err == io.EOF {
			return nil
		}
		if err != nil {
			return err
		}
	}
}

func (a *answerer) answer(cmd *cobra.Command, line []byte) (finding, error) {
	cells, err := parseQuestion(line)
	if err != nil {
		return finding{}, err
	}
	for key := range cells {
		if !slices.Contains(positions.Columns(), key) && !a.ignored[key] {
			a.ignored[key] = true
			cli.Noticef(cmd, "ignoring the key %q", key)
		}
	}
	c, err := positions.Parse(cells, cli.File(bitboard.ReadMap))
	if err != nil {
		return finding{}, err
	}
	p, err := c.Position()
	if err != nil {
		return finding{}, err
	}
	r, err := a.engine.Search(cmd.Context(), p, search.Query{Depth: depthOrDefault(c), AllMoves: a.allMoves})
	found := newFinding(p, search.Query{}, r, nil)
	found.Name, found.Kernel = cells["name"], a.engine.Options().Kernel.String()
	return found, err
}

// parseQuestion turns a line into the cells of a row of positions.
func parseQuestion(line []byte) (map[string]string, error) {
	if line == nil {
		return nil, fmt.Errorf("the line is over %d MiB, the limit", maxQuestionBytes>>20)
	}
	var object map[string]any
	if err := json.Unmarshal(line, &object); err != nil || object == nil {
		return nil, fmt.Errorf(`%.60q is not a JSON object, such as {"size": 7, "depth": 5}`, line)
	}
	cells := map[string]string{}
	for key, value := range object {
		cells[strings.ToLower(strings.TrimSpace(key))] = cellOf(value, " ")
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
