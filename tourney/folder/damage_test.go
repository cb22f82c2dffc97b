package folder_test

import (
	"bytes"
	"context"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tron/tron/tourney"
	"github.com/tron/tron/tourney/census"
	"github.com/tron/tron/tourney/internal/journal"
	"github.com/tron/tron/tourney/match"
	"github.com/tron/tron/tourney/stats"
	"github.com/tron/tron/tourney/sweep"
)

var everyByte = flag.Bool("every-byte", false, "damage and cut each file at every byte, and not at a sample")

// A study is the commands of one kind of folder. Each returns its result as text.
type study struct {
	output string
	shards int
	run    func(context.Context, tourney.Storage) error
	merge  func(ctx context.Context, dir string) (any, error)
}

func sweepOf(s sweep.Study, shards int) study {
	return study{"games.csv", shards, func(ctx context.Context, where tourney.Storage) error {
		_, err := s.Run(ctx, sweep.Options{Storage: where})
		return err
	}, func(ctx context.Context, dir string) (any, error) { return sweep.Merge(ctx, dir, sweep.Options{}) }}
}

func censusOf(s census.Study, shards int) study {
	return study{"starts.csv", shards, func(ctx context.Context, where tourney.Storage) error {
		_, err := s.Run(ctx, census.Options{Storage: where})
		return err
	}, func(ctx context.Context, dir string) (any, error) { return census.Merge(ctx, dir, census.Options{}) }}
}

func matchOf(s match.Study, shards int) study {
	return study{"games.jsonl", shards, func(ctx context.Context, where tourney.Storage) error {
		_, err := s.Run(ctx, match.Options{Storage: where})
		return err
	}, func(ctx context.Context, dir string) (any, error) {
		r, err := match.Merge(ctx, dir, match.Options{})
		r.Test = nil // It would be printed as an address.
		return r, err
	}}
}

// complete runs every shard and merges them. It returns the result with the output.
func (s study) complete(ctx context.Context, dir string) (string, error) {
	for i := range s.shards {
		if err := s.run(ctx, tourney.Storage{Dir: dir, Shard: tourney.Shard{Index: i, Count: s.shards}, Workers: 1}); err != nil {
			return "", err
		}
	}
	return s.read(ctx, dir)
}

func (s study) read(ctx context.Context, dir string) (string, error) {
	result, err := s.merge(ctx, dir)
	output, _ := os.ReadFile(filepath.Join(dir, s.output))
	return fmt.Sprintf("%+v\n%s", result, output), err
}

func TestAnyWrongByteOrCutIsHarmlessOrNamedAndMended(t *testing.T) {
	bots := []string{"random", "wall-hugger"}
	for name, s := range map[string]study{
		"sweep":  sweepOf(sweep.Study{Seed: 7, Games: 6, Size: sweep.Range{Low: 4, High: 4}, SoloDepth: sweep.Range{Low: 2, High: 2}}, 2),
		"census": censusOf(census.Study{Width: 3, Height: 2, Members: []int{1, 1}}, 2),
		"match":  matchOf(match.Study{Seed: 7, Games: 6, Bots: bots}, 2),
		"sprt":   matchOf(match.Study{Seed: 7, Games: 6, Bots: bots, SPRT: &stats.SPRT{Elo1: 5}}, 1),
	} {
		t.Run(name, func(t *testing.T) { s.damageEveryFile(t, t.TempDir()) })
	}
}

func TestFoldersWithoutASpareAreMendedToo(t *testing.T) {
	const stored = "../../testdata/stored/"
	aSweep, _ := sweep.Open(stored + "sweep-1")
	aCensus, _ := census.Open(stored + "census-1")
	aMatch, _ := match.Open(stored + "match-1")
	for name, s := range map[string]study{"sweep-1": sweepOf(aSweep, 2), "census-1": censusOf(aCensus, 2), "match-1": matchOf(aMatch, 1)} {
		t.Run(name, func(t *testing.T) {
			dir := t.TempDir()
			if err := os.CopyFS(dir, os.DirFS(stored+name)); err != nil {
				t.Fatal(err)
			}
			s.damageEveryFile(t, dir)
		})
	}
}

// damageEveryFile takes a finished folder, or makes one if dir is empty.
func (s study) damageEveryFile(t *testing.T, dir string) {
	finish := s.read
	if !journal.HasJournals(dir) {
		finish = s.complete
	}
	want, err := finish(t.Context(), dir)
	if err != nil {
		t.Fatal(err)
	}
	paths, whole := journal.Files(dir), map[string][]byte{}
	for _, path := range paths {
		whole[path], _ = os.ReadFile(path)
	}
	random, tried := rand.New(rand.NewPCG(14, 0)), 0
	for _, path := range paths {
		places := random.Perm(len(whole[path]))
		switch {
		case testing.Short():
			places = places[:2]
		case !*everyByte:
			places = places[:12]
		}
		for _, i := range places {
			wrong := bytes.Clone(whole[path])
			wrong[i] ^= []byte{1 << random.IntN(8), byte(1 + random.IntN(255))}[random.IntN(2)]
			for _, text := range [][]byte{wrong, wrong[:i]} {
				_ = os.RemoveAll(dir)
				for other, text := range whole {
					_ = os.MkdirAll(filepath.Dir(other), 0o777)
					_ = os.WriteFile(other, text, 0o666)
				}
				_ = os.WriteFile(path, text, 0o666)
				mustSay := filepath.Ext(path) == ".journal" && len(text) == len(wrong)
				if fault := s.check(t.Context(), dir, want, mustSay); fault != nil {
					t.Fatalf("%s with %d of %d bytes, byte %d made %q: %v", filepath.Base(path), len(text), len(wrong), i, wrong[i], fault)
				}
				tried++
			}
		}
	}
	t.Logf("%d damaged folders", tried)
}

// check reads a damaged folder, runs its commands again, and reads it once more.
func (s study) check(ctx context.Context, dir, want string, mustSay bool) error {
	var said string
	ctx = tourney.WithNotice(ctx, func(text string) { said += text })
	got, err := s.read(ctx, dir)
	if err == nil && got != want && said == "" {
		return fmt.Errorf("without a word, the result is %s", got)
	}
	if mustSay && !strings.Contains(said, "damaged") {
		return fmt.Errorf("the damage is not named: %q, error %v", said, err)
	}
	got, err = s.complete(ctx, dir)
	if err != nil && strings.Contains(err.Error(), "use a newer one") && len(journal.Files(dir)) == 2+s.shards {
		return nil // Without a checksum, a format made higher cannot be told from that of a later version.
	}
	if err != nil || got != want {
		return fmt.Errorf("after the same command the result is %s, error %v", got, err)
	}
	said = ""
	if _, err := s.read(ctx, dir); err != nil || said != "" {
		return fmt.Errorf("the mended folder gives %q, error %v", said, err)
	}
	return nil
}
