package main

import (
	"bufio"
	"bytes"
	"errors"
	"io"

	"github.com/spf13/cobra"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/tron/tron/cmd/internal/cli"
	"github.com/tron/tron/search"
)

const (
	maxQuestionBytes = 1 << 20
	maxNotices       = 100
)

// An answerer is the state of tron engine.
type answerer struct {
	flags   engineFlags
	usual   question // as the flags have it
	engine  *search.Engine
	ignored map[string]bool // the unknown keys that have had their notice
}

func engineCommand() *cobra.Command {
	a := answerer{ignored: map[string]bool{}}
	cmd := &cobra.Command{
		Use:   "engine",
		Short: "Answer positions as lines of JSON",
		Long: `Read one JSON object a line, whose keys are the columns of a file of positions, and answer each with one line:
the JSON of tron search, or {"error": "..."}. It ends with its input.
The keys valuation, for and all_moves mean what --value, --for and --all-moves do in tron search.
With "perft": true the answer is the JSON of tron perft.`,
		Example: `  echo '{"size": 5, "locations": "2,1 0,0", "depth": 2}' | tron engine`,
		Args:    cobra.NoArgs,
		RunE:    func(cmd *cobra.Command, _ []string) error { return a.run(cmd) },
	}
	cmd.Flags().BoolVar(&a.usual.allMoves, "all-moves", false, "find the exact value of every move")
	addValueFlag(cmd, &a.usual.Valuation)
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

func (a *answerer) answer(cmd *cobra.Command, line []byte) (any, error) {
	q, err := parseQuestion(line, a.usual)
	for _, key := range q.ignored {
		if !a.ignored[key] && len(a.ignored) < maxNotices {
			a.ignored[key] = true
			cli.Noticef(cmd, "ignoring the key %.40q", key)
		}
	}
	if err != nil {
		return nil, err
	}
	if q.perft {
		return countLeaves(cmd, q.Case, nil)
	}
	p, _ := q.Position() // It was checked as it was read.
	query := q.Query()
	query.AllMoves = q.allMoves
	r, err := a.engine.Search(cmd.Context(), p, query)
	found := newFinding(p, query, r, nil)
	found.Name, found.Kernel = q.Name, a.engine.Options().Kernel.String()
	return found, err
}
