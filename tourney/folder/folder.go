// Package folder opens stored studies, for callers that take any kind.
package folder

import (
	"path/filepath"

	"github.com/tron/tron/tourney/census"
	"github.com/tron/tron/tourney/internal/journal"
	"github.com/tron/tron/tourney/match"
	"github.com/tron/tron/tourney/sweep"
)

// Kind returns the kind of study in a folder, such as sweep, census or match. It is empty
// if there is no manifest that can be read; the study's own package says why.
func Kind(dir string) string {
	m, err := journal.ReadManifest(dir)
	if err != nil {
		return ""
	}
	return m.Kind
}

// Files returns the paths of the files that hold a folder's study and its results.
func Files(dir string) []string {
	paths := journal.Files(dir)
	results := map[string]string{"sweep": sweep.GamesFile, "census": census.StartsFile, "match": match.GamesFile}
	if name, known := results[Kind(dir)]; known {
		paths = append(paths, filepath.Join(dir, name))
	}
	return paths
}
