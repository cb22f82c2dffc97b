package roster

import (
	"bytes"
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/tron/tron/tourney"
	"github.com/tron/tron/tourney/bot"
	"github.com/tron/tron/tourney/internal/journal"
)

// This file keeps two versions of a bot from being counted as one.
//
// A folder's manifest has a fingerprint of each bot, by which a run is refused before it begins.
// But a program may change during a run, and shards may come from other folders. So each result
// also ends with a stamp, after its last newline: a digest of the fingerprint of each of its bots.

// A version is what is known of one bot's.
type version struct {
	program
	stored  string // the digest of its results without a stamp; empty if it is not known
	counted string // that of the first result
	warned  bool
}

func digest(f fingerprint) string { return fmt.Sprintf("%.4x", sha256.Sum256(fmt.Append(nil, f))) }

// Watch says whom to tell of the bots, and whether two versions may be counted as one. It comes before all else.
func (r *Roster) Watch(ctx context.Context, allowChanged bool) {
	r.ctx, r.allowChanged = ctx, allowChanged
}

// Stored takes the versions of a folder's bots. It adds those of the registered ones to a manifest of format 1, which lacks them.
func (r *Roster) Stored(m *journal.Manifest) {
	r.versions = make([]version, len(r.Specs))
	if m.Programs == nil {
		m.Programs = map[string]fingerprint{}
	}
	for i, spec := range r.Specs {
		switch {
		case m.Format != 1 || spec.Command != nil:
		case spec.Kind().Name != "strong":
			m.Programs[spec.Name] = fingerprint{versionKey: "0"}
		case m.Checksum == "": // Checksums came with the second version of strong.
			m.Programs[spec.Name] = fingerprint{versionKey: "1"}
		default:
			m.Programs[spec.Name] = fingerprint{versionKey: "2"}
		}
		if stored, known := m.Programs[spec.Name]; known {
			r.versions[i].stored = digest(stored)
		}
	}
}

// settleVersions puts the fingerprints into the manifest of a run: a bot's stored one if the
// folder has games of it, and else the one that it has now.
func (r *Roster) settleVersions(s *journal.Study) error {
	m, err := journal.ReadManifest(s.Dir)
	if s.Dir == "" || err != nil || !m.Matches(s.Manifest) { // The journal starts the folder, mends it, or says why not.
		m = journal.Manifest{}
	}
	m.Fits = s.Manifest.Fits
	r.Stored(&m)
	s.Manifest.Programs = map[string]fingerprint{}
	for i, spec := range r.Specs {
		now, stored := &r.versions[i].program, m.Programs[spec.Name]
		now.hashes = fingerprint{versionKey: r.Version(spec)}
		if spec.Command != nil {
			now.paths = filesOf(spec.Command)
		}
		if stored == nil && m.Jobs > 0 {
			tourney.Noticef(r.ctx, "%s does not say which version of %q has played so far; it is taken to be this one", s.Dir, spec.Name)
		}
		err := now.look(r.ctx)
		change, played := describeChange(spec, stored, now.hashes), false
		if change != "" && err == nil {
			err = journal.Visit(r.ctx, s.Dir, m, func(job uint64, _ []byte) error {
				if played = slices.Contains(r.Playing(job), i); played {
					return journal.ErrEnough
				}
				return nil
			})
		}
		if played {
			err = r.meetChange(s, spec, change)
		} else if stored == nil || change != "" {
			stored = maps.Clone(now.hashes)
		}
		if err != nil {
			return err
		}
		s.Manifest.Programs[spec.Name] = stored
		now.keepTo(stored)
	}
	return nil
}

// meetChange deals with a bot that is not the one that played a folder's games.
func (r *Roster) meetChange(s *journal.Study, spec bot.Spec, change string) error {
	change = fmt.Sprintf("%s is not what played the games in %s", change, s.Dir)
	refusal := journal.Refuse("%w: %s; use another folder", bot.ErrChanged, change)
	switch {
	case r.allowChanged:
		tourney.Noticef(r.ctx, "warning: %s, so two versions may be counted as one", change)
	case spec.Command != nil: // Whoever has changed a program expects new games, and not the old standings.
		return refusal
	default:
		s.NoMoreJobs = refusal
	}
	return nil
}

// describeChange names what differs from an earlier fingerprint, or is gone. It is empty if nothing is.
func describeChange(spec bot.Spec, before, now fingerprint) string {
	changed := slices.DeleteFunc(slices.Sorted(maps.Keys(before)), func(name string) bool { return before[name] == now[name] })
	switch {
	case len(changed) == 0:
		return ""
	case spec.Command == nil:
		return fmt.Sprintf("version %s of %q", now[versionKey], spec.Name)
	}
	return fmt.Sprintf("%s of %q", strings.Join(changed, ", "), spec.Name)
}

// stamp returns the stamp for a job that has just been played. If a program has changed
// since the run began, the job must not be kept, but the earlier ones stand.
func (r *Roster) stamp(job uint64) (stamp string, err error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, i := range r.Playing(job) {
		now := r.versions[i].program
		if err := now.look(r.ctx); err != nil {
			return "", err
		}
		if change := describeChange(r.Specs[i], r.versions[i].hashes, now.hashes); change != "" && !r.allowChanged {
			return "", journal.WithResult(fmt.Errorf("%w: %s is not what began the run; put it back", bot.ErrChanged, change))
		}
		r.versions[i].program = now
		stamp += digest(now.hashes) + " "
		err = cmp.Or(err, r.count(i, digest(now.hashes)))
	}
	return stamp, err
}

// Unstamped returns a result without its stamp.
func Unstamped(result []byte) []byte { return result[:bytes.LastIndexByte(result, '\n')+1] }

// Count returns an error if the result of a job is by another version of a bot than those before it.
func (r *Roster) Count(job uint64, result []byte) (err error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	stamp := strings.Fields(string(result[len(Unstamped(result)):]))
	for place, i := range r.Playing(job) {
		digest := r.versions[i].stored
		if place < len(stamp) {
			digest = stamp[place]
		}
		err = cmp.Or(err, r.count(i, digest))
	}
	return err
}

func (r *Roster) count(i int, digest string) error {
	v, name := &r.versions[i], r.Specs[i].Name
	v.counted = cmp.Or(v.counted, digest)
	switch {
	case digest == "" || digest == v.counted || v.warned:
	case r.allowChanged:
		v.warned = true
		tourney.Noticef(r.ctx, "warning: the results of %q are those of two versions", name)
	default:
		return journal.Refuse("%w: the games of %q are by two versions; play them again in another folder", bot.ErrChanged, name)
	}
	return nil
}
