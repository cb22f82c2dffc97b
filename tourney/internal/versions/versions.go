// Package versions keeps two versions of a bot from being counted as one.
//
// A folder's manifest has a fingerprint of each bot, by which a run is refused before it begins.
// But a program may change during a run, and shards may come from other folders. So each result
// also ends with a stamp, after its last newline: a digest of the fingerprint of each of its bots.
package versions

import (
	"bytes"
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/tron/tron/tourney"
	"github.com/tron/tron/tourney/bot"
	"github.com/tron/tron/tourney/internal/journal"
)

// A Watch follows the bots of one study, which it knows by their places among the specs.
// Its methods may be called from any goroutine.
type Watch struct {
	ctx   context.Context
	specs []bot.Spec
	allow bool // two versions draw a warning, and no error

	mu   sync.Mutex
	bots []watched
}

type watched struct {
	program
	stored  string // the digest of its results without a stamp; empty if it is not known
	counted string // that of the first result
	warned  bool
}

// Infer gives a manifest of format 1 the versions of its registered bots, which it did not hold.
func Infer(m *journal.Manifest, specs []bot.Spec) {
	if m.Format > 1 {
		return
	}
	if m.Programs == nil {
		m.Programs = map[string]fingerprint{}
	}
	for _, spec := range specs {
		switch {
		case spec.Command != nil:
		case spec.Kind().Name != "strong":
			m.Programs[spec.Name] = fingerprint{versionKey: "0"}
		case m.Checksum == "": // Checksums came with the second version of strong.
			m.Programs[spec.Name] = fingerprint{versionKey: "1"}
		default:
			m.Programs[spec.Name] = fingerprint{versionKey: "2"}
		}
	}
}

// Stored returns a watch for counting the results of a folder.
func Stored(ctx context.Context, m journal.Manifest, specs []bot.Spec, allow bool) *Watch {
	w := &Watch{ctx: ctx, specs: specs, allow: allow, bots: make([]watched, len(specs))}
	for i, spec := range specs {
		if stored, known := m.Programs[spec.Name]; known {
			w.bots[i].stored = digest(stored)
		}
	}
	return w
}

func digest(f fingerprint) string { return fmt.Sprintf("%.4x", sha256.Sum256(fmt.Append(nil, f))) }

// Begin returns a watch for a run, and puts the fingerprints into the study's manifest: a bot's stored
// one if the folder has games of it, and else the one that it has now. BotsOf says who plays in a job.
func Begin(ctx context.Context, s *journal.Study, host *bot.Host, specs []bot.Spec, allow bool, botsOf func(uint64) []int) (*Watch, error) {
	m, err := journal.ReadManifest(s.Dir)
	if s.Dir == "" || err != nil || !m.Matches(s.Manifest) { // The journal starts the folder, mends it, or says why not.
		m = journal.Manifest{}
	} else {
		Infer(&m, specs)
	}
	m.Fits = s.Manifest.Fits
	w := Stored(ctx, m, specs, allow)
	s.Manifest.Programs = map[string]fingerprint{}
	for i, spec := range specs {
		now, stored := &w.bots[i].program, m.Programs[spec.Name]
		now.hashes = fingerprint{versionKey: host.Version(spec)}
		if spec.Command != nil {
			now.paths = filesOf(spec.Command)
		}
		err := now.look(ctx)
		if stored == nil && m.Jobs > 0 {
			tourney.Noticef(ctx, "%s does not say which version of %q has played so far; it is taken to be this one", s.Dir, spec.Name)
		}
		change, played := describeChange(spec, stored, now.hashes), false
		if change != "" && err == nil {
			played, err = holdsJob(ctx, s.Dir, m, func(job uint64) bool { return slices.Contains(botsOf(job), i) })
		}
		if played {
			err = w.meetChange(s, i, change)
		} else if stored == nil || change != "" {
			stored = maps.Clone(now.hashes)
		}
		if err != nil {
			return nil, err
		}
		s.Manifest.Programs[spec.Name] = stored
		now.keepTo(stored)
	}
	return w, nil
}

// meetChange deals with a bot that is not the one that played a folder's games.
func (w *Watch) meetChange(s *journal.Study, i int, change string) error {
	change = fmt.Sprintf("%s is not what played the games in %s", change, s.Dir)
	refusal := journal.Refuse("%w: %s; use another folder", bot.ErrChanged, change)
	switch {
	case w.allow:
		tourney.Noticef(w.ctx, "warning: %s, so two versions may be counted as one", change)
	case w.specs[i].Command != nil: // Whoever has changed a program expects new games, and not the old standings.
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

func holdsJob(ctx context.Context, dir string, m journal.Manifest, wanted func(job uint64) bool) (found bool, err error) {
	err = journal.Visit(ctx, dir, m, func(job uint64, _ []byte) error {
		if found = wanted(job); found {
			return journal.ErrEnough
		}
		return nil
	})
	return found, err
}

// Stamp returns the stamp for a result that some bots have just played. If a program has
// changed since the run began, the result must not be kept, but the earlier ones stand.
func (w *Watch) Stamp(bots []int) (stamp string, err error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	for _, i := range bots {
		b := w.bots[i].program
		if err := b.look(w.ctx); err != nil {
			return "", err
		}
		if change := describeChange(w.specs[i], w.bots[i].hashes, b.hashes); change != "" && !w.allow {
			return "", journal.WithResult(fmt.Errorf("%w: %s is not what began the run; put it back", bot.ErrChanged, change))
		}
		w.bots[i].program = b
		if err := w.count(i, digest(b.hashes)); err != nil {
			return "", err
		}
		stamp += digest(b.hashes) + " "
	}
	return stamp, nil
}

// Unstamped returns a result without its stamp.
func Unstamped(result []byte) []byte { return result[:bytes.LastIndexByte(result, '\n')+1] }

// Count returns an error if a result of some bots is by another version than those before it.
func (w *Watch) Count(result []byte, bots []int) (err error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	stamp := strings.Fields(string(result[len(Unstamped(result)):]))
	for place, i := range bots {
		version := w.bots[i].stored
		if place < len(stamp) {
			version = stamp[place]
		}
		err = cmp.Or(err, w.count(i, version))
	}
	return err
}

func (w *Watch) count(i int, version string) error {
	b := &w.bots[i]
	b.counted = cmp.Or(b.counted, version)
	switch {
	case version == "" || version == b.counted || b.warned:
	case w.allow:
		b.warned = true
		tourney.Noticef(w.ctx, "warning: the results of %q are those of two versions", w.specs[i].Name)
	default:
		return journal.Refuse("%w: the games of %q are by two versions; play them again in another folder", bot.ErrChanged, w.specs[i].Name)
	}
	return nil
}
