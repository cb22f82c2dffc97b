// Package folder says what a folder holds, for callers that take any kind of study.
package folder

import "github.com/tron/tron/tourney/internal/journal"

// Info describes a folder.
type Info struct {
	Kind      string // sweep, census or match; empty without a manifest that can be read
	Jobs      uint64 // the games of a sweep, the starts of a census, the rotations of a match
	GrowingTo uint64 // the jobs of an extension that is not finished, or 0
	Damage    string // a sentence, if the manifest is damaged and its spare was read
	Journals  bool   // whether it has any
}

// Describe reads a folder's manifest. The study's own package names any fault in it.
func Describe(dir string) Info {
	info := Info{Journals: journal.HasJournals(dir)}
	if m, err := journal.ReadManifest(dir); err == nil {
		info.Kind, info.Jobs, info.GrowingTo, info.Damage = m.Kind, m.Jobs, m.GrowingTo, m.Damage
	}
	return info
}

// Entries returns the names in a study's folder that belong to it, besides that of
// its results file.
func Entries() []string { return journal.Entries() }

// Files returns the paths of the manifests and the journals in a folder.
func Files(dir string) []string { return journal.Files(dir) }
