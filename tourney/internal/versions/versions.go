// Package versions keeps two versions of a program from being counted as one bot.
package versions

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/tron/tron/tourney"
	"github.com/tron/tron/tourney/bot"
	"github.com/tron/tron/tourney/internal/journal"
	"github.com/tron/tron/tourney/internal/program"
)

// Programs are the outside programs of a study, as they were when it began to run.
type Programs struct {
	specs  []bot.Spec
	hashes map[string]map[string]string // of each file, by the name of the bot
}

// Read hashes the files of those bots that are programs.
func Read(ctx context.Context, specs []bot.Spec) (p Programs, err error) {
	p = Programs{specs, map[string]map[string]string{}}
	for _, s := range specs {
		if s.Command != nil && err == nil {
			p.hashes[s.Name], err = program.Fingerprint(ctx, s.Command)
		}
	}
	return p, err
}

// changedFiles returns, for a message, those of the earlier files that differ now or are gone.
func changedFiles(before, now map[string]string) string {
	names := slices.Sorted(maps.Keys(before))
	return strings.Join(slices.DeleteFunc(names, func(name string) bool { return before[name] == now[name] }), ", ")
}

// Settle puts the hashes into the manifest want: a bot's stored ones if the folder has
// games of it, and else those that it has now. Plays says whether a job is one of a bot's.
// Allow turns the refusal of a changed program into a warning.
func (p Programs) Settle(ctx context.Context, dir string, want *journal.Manifest, allow bool, plays func(bot int, job uint64) bool) error {
	want.Programs = maps.Clone(p.hashes)
	hasStrong := slices.ContainsFunc(p.specs, isStrong)
	if dir == "" || len(p.hashes) == 0 && !hasStrong {
		return nil
	}
	m, err := journal.ReadManifest(dir)
	if err != nil || !m.Matches(*want) { // The journal starts the folder, mends it, or says why not.
		return nil
	}
	if hasStrong && m.Checksum == "" {
		tourney.Noticef(ctx, "warning: %s is from release 1, whose strong bot played differently; play further games in another folder", dir)
	}
	if m.Programs == nil && len(p.hashes) > 0 {
		tourney.Noticef(ctx, "%s does not say which versions of the programs played so far; these are taken to be the same", dir)
		return nil
	}
	m.Fits = want.Fits
	for i, s := range p.specs {
		files := changedFiles(m.Programs[s.Name], p.hashes[s.Name])
		if files != "" {
			played, err := holdsJob(ctx, dir, m, func(job uint64) bool { return plays(i, job) })
			if err != nil {
				return err
			}
			if !played {
				continue
			}
			text := fmt.Sprintf("%s of %q is not what played the games in %s", files, s.Name, dir)
			if !allow {
				return journal.Refuse("%w: %s; use another folder", bot.ErrChanged, text)
			}
			tourney.Noticef(ctx, "warning: %v: %s, so its results are those of two versions", bot.ErrChanged, text)
		}
		if stored := m.Programs[s.Name]; stored != nil {
			want.Programs[s.Name] = stored
		}
	}
	return nil
}

func isStrong(s bot.Spec) bool {
	kind, _, _ := strings.Cut(s.String(), ":")
	return kind == "strong"
}

func holdsJob(ctx context.Context, dir string, m journal.Manifest, wanted func(job uint64) bool) (bool, error) {
	err := journal.Visit(ctx, dir, m, func(job uint64, _ []byte) error {
		if wanted(job) {
			return journal.ErrEnough
		}
		return nil
	})
	if errors.Is(err, journal.ErrEnough) {
		return true, nil
	}
	return false, err
}

// WarnOfChanges tells of the programs that have changed while the study ran.
func (p Programs) WarnOfChanges(ctx context.Context, study string) {
	now, err := Read(ctx, p.specs)
	for _, s := range p.specs {
		if files := changedFiles(p.hashes[s.Name], now.hashes[s.Name]); files != "" && err == nil {
			tourney.Noticef(ctx, "warning: %s of %q has changed during the %s, so two versions may have played", files, s.Name, study)
		}
	}
}
