package journal

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"github.com/tron/tron/tourney"
)

// A visitor is given results, each of which is valid only during the call.
type visitor = func(job uint64, result []byte) error

// Merge gives the results of all shards to tally, unless that is nil, and then writes the
// output if it is not so already. Every job in need must be done; otherwise the error names
// the shards at fault. An error in writing passes [HasResult].
func Merge(ctx context.Context, dir string, m Manifest, need tourney.Span, out Output, tally visitor) error {
	readers, err := openShards(ctx, dir, m, need)
	defer closeAll(readers)
	if err != nil {
		return err
	}
	if m.GrowingTo > 0 {
		tourney.Noticef(ctx, "an extension of %s is unfinished, and is left out", dir)
	}
	text := func(w io.Writer, tally visitor) error { return out.copy(ctx, w, readers, m.Jobs, tally) }
	var want summary
	if tally != nil || exists(out.path(dir)) {
		if err := text(&want, tally); err != nil {
			return err
		}
	}
	has, err := summarize(ctx, out.path(dir))
	switch {
	case err != nil || has == want && has.bytes > 0:
	case has.lines > want.lines && has.bytes != want.bytes: // At the same size, only damage can add lines.
		tourney.Noticef(ctx, "%s is left as it is, for it has %d more lines than the journals now give; "+
			"run the whole study to mend them, or move the file away", out.path(dir), has.lines-want.lines)
	default:
		err = cmp.Or(upgrade(ctx, dir, m), withLock(ctx, dir, out.Name, func() error {
			return replace(dir, out.path(dir), func(w *bufio.Writer) error { return text(w, nil) })
		}))
	}
	return WithResult(err)
}

// upgrade gives a folder the current format, and the versions that m has inferred from its old one.
func upgrade(ctx context.Context, dir string, m Manifest) error {
	return withLock(ctx, dir, manifestName, func() error {
		stored, err := ReadManifest(dir)
		if err != nil || stored.Format == format {
			return err
		}
		stored.Programs = m.Programs
		return stored.write(dir)
	})
}

// Visit gives visit the results that a folder holds so far, in order, until it returns [ErrEnough].
func Visit(ctx context.Context, dir string, m Manifest, visit visitor) error {
	readers, err := openShards(ctx, dir, m, tourney.Span{})
	defer closeAll(readers)
	if err == nil {
		err = each(ctx, readers, max(m.Jobs, m.GrowingTo), visit)
	}
	if errors.Is(err, ErrEnough) {
		return nil
	}
	return err
}

func closeAll(readers []*reader) {
	for _, r := range readers {
		r.close()
	}
}

const howToMend = "run the study's command again to mend it"

func openShards(ctx context.Context, dir string, m Manifest, need tourney.Span) (readers []*reader, err error) {
	if m.Damage != "" {
		tourney.Noticef(ctx, "%s; %s", m.Damage, howToMend)
	}
	var missing, unfinished, damaged, foreign []string
	for i := range m.Shards {
		s := shard{i, m.Shards}
		r, err := openReader(ctx, dir, m, s)
		switch {
		case gone(err):
			if s.slots(need).Count() > 0 {
				missing = append(missing, tourney.Shard(s).String())
			}
			continue
		case err == errForeign:
			foreign = append(foreign, filepath.Base(r.path))
			continue
		case err != nil:
			return readers, err
		}
		readers = append(readers, r)
		if len(r.damage) > 0 {
			tourney.Noticef(ctx, "%s; %s", r.describeDamage(), howToMend)
			damaged = append(damaged, tourney.Shard(s).String())
		}
		if left := s.slots(need).Without(r.done).Count(); left > 0 {
			unfinished = append(unfinished, fmt.Sprintf("%v (%d left)", tourney.Shard(s), left))
		}
	}
	for _, s := range shardsIn(dir) {
		if s.Count != m.Shards || s.Index < 0 || s.Index >= s.Count {
			foreign = append(foreign, filepath.Base(s.path(dir)))
		}
	}
	if len(missing)+len(unfinished)+len(foreign) == 0 {
		return readers, nil
	}
	faults := describe("missing shards", missing) + describe("unfinished shards", unfinished) +
		describe("damaged shards", damaged) + describe("foreign shards, of another study", foreign)
	if len(foreign) > 0 && len(readers) == 0 && m.Checksum == "" {
		faults += "\n  or else the manifest is damaged; " + howToMend
	}
	return readers, fmt.Errorf("%s cannot be merged%s", dir, faults)
}

func describe(what string, shards []string) string {
	if len(shards) == 0 {
		return ""
	}
	return fmt.Sprintf("\n  %s: %s", what, strings.Join(shards, ", "))
}
