// Package folder opens stored studies, for callers that take any kind.
package folder

import (
	"context"
	"math"
	"path/filepath"

	"github.com/tron/tron/tourney/game"
	"github.com/tron/tron/tourney/internal/journal"
	"github.com/tron/tron/tourney/match"
	"github.com/tron/tron/tourney/sweep"
)

// Kind returns the kind of study in a folder, such as sweep, census or match. It is empty
// if there is no manifest that can be read; the study's own package says why.
func Kind(dir string) string {
	m, _ := journal.ReadManifest(dir)
	return m.Kind
}

// Results returns the path of the file that a finished study of some kind leaves in a folder.
func Results(dir, kind string) string { return filepath.Join(dir, journal.Results(kind)) }

// Files returns the paths of the files that hold a folder's study and its results.
func Files(dir string) []string { return journal.Files(dir) }

// Visit gives visit those games from first to last, counted from 1, that a match or a sweep
// holds so far, in order. It is refused if there are none.
func Visit(ctx context.Context, dir string, first, last uint64, visit func(*game.Stored) error) error {
	each, found := sweep.Visit, false
	if Kind(dir) == "match" {
		each = match.Visit
	}
	err := each(ctx, dir, first, last, func(g *game.Stored) error {
		found = true
		return visit(g)
	})
	m, _ := journal.ReadManifest(dir)
	switch {
	case err != nil || found:
		return err
	case first == last:
		return journal.Refuse("the %s in %s holds no game %d", m.Kind, dir, first)
	case first > 1 || last < math.MaxUint64:
		return journal.Refuse("the %s in %s holds none of the games asked for", m.Kind, dir)
	}
	return journal.Refuse("the %s in %s holds no games", m.Kind, dir)
}
