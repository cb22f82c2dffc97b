// Package folder opens stored studies, for callers that take any kind.
package folder

import (
	"cmp"
	"fmt"
	"path/filepath"

	"github.com/tron/tron/bitboard"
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

// Seats says how a stored game of a sweep with bots went, as a match would.
func Seats(g sweep.Stored) []match.Seat {
	var seats []match.Seat
	for player, side := range g.Setup.Order {
		name := cmp.Or(g.Bots[side], fmt.Sprint("paranoid:depth=", g.Depths[side]))
		seats = append(seats, match.Seat{Bot: name, Start: g.Setup.Starts[player], Place: 1, End: match.Survived})
	}
	left := len(seats)
	for turn := range g.Position.Turns() {
		if player, m := g.Position.Turn(turn); m == bitboard.Out {
			seats[player].Place, seats[player].End = left, match.ShutIn
			left--
		}
	}
	for _, f := range g.Faults {
		if f.Player >= 0 && f.Player < len(seats) {
			seat := &seats[f.Player]
			seat.End, seat.Detail, seat.Stderr = match.End(f.End), f.Detail, f.Stderr
		}
	}
	return seats
}
