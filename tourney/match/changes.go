package match

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/tron/tron/tourney"
	"github.com/tron/tron/tourney/internal/journal"
	"github.com/tron/tron/tourney/internal/program"
)

// This file keeps two versions of a program from being rated as one bot.

// ErrChanged is wrapped by the refusal to go on with a match after a file of one of
// its programs has changed. See [Options.AllowChanged].
var ErrChanged = errors.New("a bot has changed")

// fingerprints holds, for each outside bot by its name, a hash of each of its files.
type fingerprints = map[string]map[string]string

func (p *plan) fingerprints(ctx context.Context) (all fingerprints, err error) {
	all = fingerprints{}
	for _, s := range p.specs {
		if s.Command != nil && err == nil {
			all[s.Name], err = program.Fingerprint(ctx, s.Command)
		}
	}
	return all, err
}

// changedFiles returns, for a message, those of the earlier files that differ now or are gone.
func changedFiles(before, now map[string]string) string {
	names := slices.Sorted(maps.Keys(before))
	return strings.Join(slices.DeleteFunc(names, func(name string) bool { return before[name] == now[name] }), ", ")
}

// settlePrograms returns the fingerprints for the manifest want: a bot's stored ones if
// the folder has games of it, and else those that it has now.
func (p *plan) settlePrograms(ctx context.Context, o Options, want journal.Manifest, now fingerprints) (fingerprints, error) {
	if o.Dir == "" || len(now) == 0 {
		return now, nil
	}
	_, m, err := open(o.Dir)
	if err != nil || !m.Matches(want) { // The journal starts the folder, mends it, or says why not.
		return now, nil
	}
	if m.Programs == nil {
		tourney.Noticef(ctx, "%s does not say which versions of the programs played so far; these are taken to be the same", o.Dir)
		return now, nil
	}
	settled := maps.Clone(now)
	for bot, s := range p.specs {
		files := changedFiles(m.Programs[s.Name], now[s.Name])
		if files != "" {
			played, err := p.hasPlayed(ctx, o.Dir, m, bot)
			if err != nil {
				return nil, err
			}
			if !played {
				continue
			}
			text := fmt.Sprintf("%s of %q is not what played the games in %s", files, s.Name, o.Dir)
			if !o.AllowChanged {
				return nil, journal.Refuse("%w: %s; use another folder", ErrChanged, text)
			}
			tourney.Noticef(ctx, "warning: %v: %s, so its results are those of two versions", ErrChanged, text)
		}
		if stored := m.Programs[s.Name]; stored != nil {
			settled[s.Name] = stored
		}
	}
	return settled, nil
}

// hasPlayed reports whether a folder holds a game of a bot.
func (p *plan) hasPlayed(ctx context.Context, dir string, m journal.Manifest, bot int) (bool, error) {
	err := journal.Visit(ctx, dir, m, func(job uint64, _ []byte) error {
		if slices.Contains(p.pairings[job%uint64(len(p.pairings))], bot) {
			return journal.ErrEnough
		}
		return nil
	})
	if err == journal.ErrEnough {
		return true, nil
	}
	return false, err
}

// warnOfChanges tells of the programs that have changed while the match ran.
func (p *plan) warnOfChanges(ctx context.Context, before fingerprints) {
	now, err := p.fingerprints(ctx)
	for _, s := range p.specs {
		if files := changedFiles(before[s.Name], now[s.Name]); files != "" && err == nil {
			tourney.Noticef(ctx, "warning: %s of %q has changed during the match, so two versions may have played", files, s.Name)
		}
	}
}
