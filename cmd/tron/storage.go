package main

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"runtime"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/tron/tron/tourney/folder"

	"github.com/spf13/cobra"

	"github.com/tron/tron/bitboard"
	"github.com/tron/tron/cmd/internal/cli"
	"github.com/tron/tron/internal/printable"
	"github.com/tron/tron/tourney"
	"github.com/tron/tron/tourney/bot"
)

// storageFlags say where a study is kept, and which part of it to run.
type storageFlags struct{ tourney.Storage }

func (f *storageFlags) add(cmd *cobra.Command) {
	cli.Flag(cmd, &f.Dir, "out", "DIR", "keep the results in this folder; the same command resumes", cli.Text)
	cli.Flag(cmd, &f.Shard, "shard", "I/N", "run only part I, from 0, of N; tron merge joins them", parseShard)
}

func addAllowChangedFlag(cmd *cobra.Command, to *bool) {
	cmd.Flags().BoolVar(to, "allow-changed", false, "count the games of two versions of a bot as those of one")
}

func parseShard(text string) (s tourney.Shard, err error) {
	index, count, _ := strings.Cut(text, "/")
	s.Count, err = cli.Number(1, math.MaxInt32)(count)
	if err == nil {
		s.Index, err = cli.Number(0, s.Count-1)(index)
	}
	if err != nil {
		return s, fmt.Errorf("%q is not a shard; give I/N, with I from 0 to N-1", text)
	}
	return s, nil
}

// settle sets the seed and the games of a study: as given, or else the folder's.
func (f *storageFlags) settle(given cli.Seed, seed, games *uint64, open func(dir string) (seed, games uint64, err error)) error {
	if f.Shard.Count > 1 && given.Given == nil {
		return cli.Usagef("shard", "it needs --seed, so that all shards play the same study")
	}
	*seed = cli.NewSeed()
	if f.Dir != "" {
		// If the folder cannot be read, the study's run mends it or says why not.
		if storedSeed, storedGames, err := open(f.Dir); err == nil {
			*seed, *games = storedSeed, cmp.Or(*games, storedGames)
		}
	}
	if given.Given != nil {
		*seed = *given.Given
	}
	return nil
}

// announcingSeed gives the seed once a study has begun, so that a refusal stays
// a single message.
func announcingSeed(cmd *cobra.Command, s tourney.Storage, seed uint64) tourney.Storage {
	announce, update := sync.OnceFunc(func() { cli.Noticef(cmd, "seed: %d", seed) }), s.Progress
	s.Progress = func(done, total uint64) {
		announce()
		update(done, total)
	}
	return s
}

// run runs a study of some kind with progress, and puts its error in the user's terms.
func (f *storageFlags) run(cmd *cobra.Command, kind, unit string, workers int, study func(tourney.Storage) error) error {
	if f.Shard.Count > 1 && f.Dir == "" {
		return cli.Usagef("shard", "it needs --out, a folder for tron merge to find its results in")
	}
	results := folder.Results(f.Dir, kind)
	if err := cli.CheckOutput("out", results); f.Dir != "" && err != nil {
		return err
	}
	s, progress := f.Storage, cli.NewProgress(cmd, unit)
	s.Workers, s.Progress = workers, progress.Update
	err := study(s)
	progress.Done()
	switch {
	case f.Dir == "":
	case cmd.Context().Err() != nil && err != nil:
		cli.Noticef(cmd, "stopped; the same command goes on from here")
	case err == nil && f.Shard.Count > 1:
		cli.Noticef(cmd, "shard %v is done; when all are, run: tron merge %s", f.Shard, printable.Path(f.Dir))
	case err == nil:
		cli.Noticef(cmd, "the results are in %s", results)
	}
	return blameStudy(err)
}

func warnOfCrowding(cmd *cobra.Command, workers int, moveTime time.Duration, bots ...string) {
	timed := func(text string) bool {
		spec, _ := bot.Parse(text) // The study tells of any fault.
		return spec.WithMoveTime(moveTime).Timed()
	}
	if cores := runtime.GOMAXPROCS(0); workers > cores && slices.ContainsFunc(bots, timed) {
		cli.Noticef(cmd, "warning: %d workers on %d cores will make timed bots weaker", workers, cores)
	}
}

// blameStudy makes a refusal the user's error.
func blameStudy(err error) error {
	if errors.As(err, new(*bitboard.SetupError)) {
		return blameSetup(err)
	}
	if errors.Is(err, bot.ErrChanged) {
		return cli.Usagef("", "%w, or give --allow-changed", err)
	}
	if errors.Is(err, tourney.ErrRefused) {
		return cli.Usage("", err)
	}
	return err
}

// printWith prints a study's report, if it has one, also when that comes with an error.
func printWith(cmd *cobra.Command, format cli.Format, report *cli.Report, err error) error {
	if report == nil {
		return err
	}
	return cmp.Or(format.Print(cmd, *report), err)
}
