// Package deep keeps one long search or proof in a folder.
//
// The same call goes on from where an earlier one was stopped or killed. Any number
// of processes may make it at once, on any machines that share the folder: they
// divide the work, may join late or die, and all return the same exact answer.
//
// A folder that holds another question is refused with [tourney.ErrRefused]. Damage, a
// deleted file or a full disk never stops the work, and is told to the notice of the
// context: see [tourney.WithNotice].
package deep

import (
	"cmp"
	"context"
	"encoding/json"

	"github.com/tron/tron/bitboard"
	"github.com/tron/tron/search"
	"github.com/tron/tron/search/solve"
	"github.com/tron/tron/tourney"
	"github.com/tron/tron/tourney/internal/journal"
)

// Search is [search.Engine.Search] in a folder, which serves one position, value and
// coalition at any depth. The result counts this call's work alone.
func Search(ctx context.Context, dir string, e *search.Engine, p *bitboard.Position, q search.Query) (search.Result, error) {
	asked := questionOf(p)
	asked.Valuation = q.Valuation
	if q.For != nil && *q.For != p.Coalition(p.Mover()) {
		asked.For = q.For
	}
	return inFolder(ctx, dir, "search", asked, func(ctx context.Context, j search.Journal) (search.Result, error) {
		q.Journal, q.Notice = j, func(text string) { tourney.Noticef(ctx, "%s: %s", dir, text) }
		return e.Search(ctx, p, q)
	})
}

// Solve is [solve.Solver.Solve] in a folder, which serves one position and one
// coalition. The result counts this call's work alone.
func Solve(ctx context.Context, dir string, s *solve.Solver, p *bitboard.Position, q solve.Query) (solve.Result, error) {
	asked := questionOf(p)
	asked.For = &q.Coalition
	return inFolder(ctx, dir, "proof", asked, func(ctx context.Context, j search.Journal) (solve.Result, error) {
		q.Journal = j
		return s.Solve(ctx, p, q)
	})
}

// A question is the settings in a folder's manifest.
type question struct {
	Rules     string           `json:"rules"`
	Size      string           `json:"size"`
	Walls     []bitboard.Cell  `json:"walls"`
	Order     []int            `json:"order"`
	First     int              `json:"first"`
	Locations []bitboard.Cell  `json:"locations"`
	Moves     string           `json:"moves"`
	For       *int             `json:"for,omitempty"` // in a search, nil for the mover's coalition
	Valuation search.Valuation `json:"value,omitzero"`
}

func questionOf(p *bitboard.Position) question {
	s := p.Setup()
	return question{s.Rules.String(), s.Size(), journal.Cells(s.Walls), s.Order, s.First, s.Starts, p.Line().String(), nil, 0}
}

func inFolder[Result any](
	ctx context.Context, dir, kind string, asked question, run func(context.Context, search.Journal) (Result, error),
) (result Result, err error) {
	settings, err := json.Marshal(asked)
	if err != nil {
		return result, err
	}
	notebook, err := journal.NewNotebook(dir, kind, settings)
	if err != nil {
		return result, err
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	c := &courier{ctx: ctx, cancel: cancel, notebook: notebook}
	result, err = run(ctx, c)
	return result, cmp.Or(err, c.refusal)
}
