package deep

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"io/fs"

	"github.com/tron/tron/bitboard"
	"github.com/tron/tron/tourney/internal/journal"
	"github.com/tron/tron/tourney/positions"
)

// ReadSearch returns the question of the search in a folder, which has no depth, and its notes. It writes nothing.
func ReadSearch(ctx context.Context, dir string) (asked positions.Entry, notes [][]byte, err error) {
	asked, manifest, err := journal.Open(dir, "search", question.entry)
	if errors.Is(err, fs.ErrNotExist) {
		return asked, nil, journal.Refuse("%s holds no search", dir)
	}
	if err != nil {
		return asked, nil, err
	}
	notebook, err := journal.NewNotebook(dir, "search", manifest.Settings)
	if err != nil {
		return asked, nil, err
	}
	err = notebook.Read(ctx, func(note []byte) { notes = append(notes, bytes.Clone(note)) })
	if err == nil && notes == nil {
		err = journal.Refuse("the search in %s has finished nothing yet", dir)
	}
	return asked, notes, err
}

func (q question) entry() (positions.Entry, error) {
	rules, rulesErr := bitboard.ParseRules(q.Rules)
	width, height, sizeErr := bitboard.ParseSize(q.Size)
	moves, movesErr := bitboard.ParseLine(q.Moves)
	setup := bitboard.Setup{Rules: rules, Width: width, Height: height, Walls: q.Walls, Order: q.Order, Starts: q.Locations, First: q.First}
	e := positions.Entry{Setup: setup, Moves: moves, Valuation: q.Valuation, For: q.For}
	_, err := e.Position()
	return e, cmp.Or(rulesErr, sizeErr, movesErr, err)
}
