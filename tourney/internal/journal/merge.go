package journal

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"strings"

	"github.com/tron/tron/tourney"
)

// Merge writes the output from the journals of all shards, and gives each result to
// tally, unless that is nil. Every job in need must be done; otherwise the error
// names the shards at fault.
func Merge(ctx context.Context, dir string, m Manifest, need tourney.Span, out Output, tally func(job uint64, result []byte) error) error {
	readers, err := openShards(ctx, dir, m, need)
	defer closeAll(readers)
	if err != nil {
		return err
	}
	if m.GrowingTo > 0 {
		tourney.Noticef(ctx, "an extension of %s is unfinished, and is left out", dir)
	}
	return out.write(ctx, dir, func(w *bufio.Writer) error {
		return each(ctx, readers, m.Jobs, func(job uint64, result []byte) error {
			shown := result
			if out.Shown != nil {
				shown = out.Shown(result)
			}
			_, err := w.Write(shown)
			if tally == nil {
				return err
			}
			return cmp.Or(err, tally(job, result))
		})
	})
}

// Visit gives visit the results that a folder holds so far, in order.
func Visit(ctx context.Context, dir string, m Manifest, visit func(job uint64, result []byte) error) error {
	readers, err := openShards(ctx, dir, m, tourney.Span{})
	defer closeAll(readers)
	if err != nil {
		return err
	}
	return each(ctx, readers, max(m.Jobs, m.GrowingTo), visit)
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
		case errors.Is(err, fs.ErrNotExist):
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
