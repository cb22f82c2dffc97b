package main

import (
	"cmp"
	"fmt"
	"math"
	"os/exec"
	"slices"
	"strings"
	"time"

	"github.com/kballard/go-shellquote"
	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/tron/tron/bench"
	"github.com/tron/tron/bitboard"
	"github.com/tron/tron/cmd/internal/cli"
	"github.com/tron/tron/search"
)

type verifyFlags struct {
	verification   bench.Verification
	cases          caseFlags
	depths         depthRange
	sizes, players depthRange
	engine         engineFlags
	program        programFlags
	audit          auditFlags
	format         cli.Format
}

func verifyCommand() *cobra.Command {
	var f verifyFlags
	cmd := &cobra.Command{
		Use:   "verify",
		Short: "Check the engine against the simple implementation",
		Long: `Check the engine against the simple implementation and a plain alpha-beta, on random positions
at depths 1 to 48, whole games and proofs. The hardest positions are held to other searches.
Each position is searched on every kernel, with drawn table sizes, thread counts and tunings.
--kernel and --hash narrow the choice. --threads counts positions checked side by side.
A mismatch is shrunk, and printed as a command that repeats it, or else that repeats the run.

With setup flags and --depth N, or with --from DIR, it audits the result of that one search instead.`,
		Example: `  tron verify
  tron verify --count 1000000 --seed 1
  tron verify --depth 24..32 --time 15s
  tron verify --time 1m --search-threads 64
  tron verify --value margin
  tron verify --engine "python3 mine.py" --depth 1..8 --sizes 4..8 --players 2 --no-walls
  tron verify --positions openings.csv
  tron verify --size 30x20 --members "1 1" --depth 36 --time 1m
  tron verify --from deep --time 10m`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error { return f.run(cmd) },
	}
	v := &f.verification
	cli.Flag(cmd, &v.Count, "count", "N", "random positions to check", cli.Number[uint64](1, math.MaxInt64))
	cli.Flag(cmd, &v.Time, "time", "DURATION",
		"stop after this long (default 5s without --count or --positions, and for an audit, 20s after its search)", cli.Duration)
	f.cases.setup.add(cmd)
	f.audit.add(cmd)
	v.Threads = []int{1, 2, 7}
	cli.Flag(cmd, &v.Threads, "search-threads", "LIST", `thread counts to search with (default "1 2 7")`, cli.List(threadCount))
	cli.Flag(cmd, &f.cases.file, "positions", "FILE", "a CSV file of positions, with a column for each setup flag", cli.Text)
	cli.Flag(cmd, &f.depths, "depth", "A..B", "one depth or a range, for the random positions or in place of the file's", parseDepthRange)
	addValueFlag(cmd, &v.Valuation)
	cli.Flag(cmd, &f.sizes, "sizes", "A..B", "the widths and heights of the random positions", rangeOf(cli.Number(1, bitboard.MaxSide)))
	cli.Flag(cmd, &f.players, "players", "A..B", "the numbers of players in them", rangeOf(cli.Number(2, bitboard.MaxPlayers)))
	cmd.Flags().BoolVar(&v.NoWalls, "no-walls", false, "draw no position with walls")
	f.program.add(cmd)
	f.engine.add(cmd)
	f.engine.addTuning(cmd)
	f.format.AddWithoutCSV(cmd)
	return cmd
}

func (f *verifyFlags) run(cmd *cobra.Command) (err error) {
	if f.wantsAudit(cmd) {
		return f.runAudit(cmd)
	}
	if flag := firstGiven(cmd, auditOnly); flag != "" {
		return cli.Usagef(flag, "it is for the audit of one position; give setup flags and --depth, or --from")
	}
	v := f.verification
	v.MinDepth, v.MaxDepth = f.depths.least, f.depths.most
	if v.Cases, err = f.readCases(cmd); err != nil {
		return err
	}
	for i := range v.Cases {
		v.Cases[i].Valuation = v.Valuation
	}
	if flag := firstGiven(cmd, drawingFlags); v.Cases != nil && flag != "" {
		return cli.Usagef(flag, "it is for random positions, and cannot go with --positions")
	}
	v.MinSide, v.MaxSide, v.MinPlayers, v.MaxPlayers = f.sizes.least, f.sizes.most, f.players.least, f.players.most
	if err := v.Limits.Check(); err != nil {
		return cli.Usage("sizes", err)
	}
	if _, err := f.engine.engine(); err != nil {
		return err
	}
	if v.Count == 0 && v.Time == 0 && v.Cases == nil {
		v.Time = 5 * time.Second
	}
	if f.engine.Kernel != bitboard.Auto {
		v.Kernels = []bitboard.Kernel{f.engine.Kernel}
	}
	v.TableBytes = cmp.Or(f.engine.TableBytes, -1)
	if err := f.useProgram(cmd, &v); err != nil {
		return err
	}
	progress := cli.NewProgress(cmd, "positions")
	v.Seed, v.Workers, v.Tuning = f.cases.setup.seed.Use(cmd), f.engine.Threads, f.engine.Tuning
	v.Command = commandWithout(cmd, "seed", "threads", "count", "time")
	v.Progress = func(done uint64) { progress.Update(done, max(v.Count, uint64(len(v.Cases)))) }
	covered, failure := v.Run(cmd.Context())
	progress.Done()
	return cmp.Or(failure, f.format.Print(cmd, coverageReport(covered, v.Seed, v.NewSearcher == nil, failure == nil)))
}

// drawingFlags say which random positions to draw.
var drawingFlags = []string{"count", "sizes", "players", "no-walls"}

// firstGiven returns the first of some flags that is given another value than its default, if any is.
func firstGiven(cmd *cobra.Command, flags []string) string {
	for _, flag := range flags {
		if cli.Changes(cmd, flag) {
			return flag
		}
	}
	return ""
}

// commandWithout returns the command as it was given, but for some flags.
func commandWithout(cmd *cobra.Command, flags ...string) string {
	words := strings.Fields(cmd.CommandPath())
	cmd.Flags().Visit(func(f *pflag.Flag) {
		if !slices.Contains(flags, f.Name) {
			words = append(words, "--"+f.Name+"="+f.Value.String())
		}
	})
	return shellquote.Join(words...)
}

// useProgram has the verification check the program of --engine, if there is one.
func (f *verifyFlags) useProgram(cmd *cobra.Command, v *bench.Verification) error {
	if f.program.Command == nil {
		return f.program.check()
	}
	ours := []string{"kernel", "hash", "search-threads"}
	for _, t := range search.Techniques {
		ours = append(ours, t.Name+"-depth")
	}
	if flag := firstGiven(cmd, ours); flag != "" {
		return cli.Usagef(flag, "it does not reach the program of --engine; put it in that command")
	}
	v.NewSearcher = func() (bench.Searcher, error) {
		return &bench.Program{Command: f.program.Command, Limit: f.program.Limit}, nil
	}
	return nil
}

// programFlags name an outside engine.
type programFlags struct{ bench.Program }

const answerTime = 10 * time.Second

func (f *programFlags) add(cmd *cobra.Command) {
	cli.Flag(cmd, &f.Command, "engine", "COMMAND", "check this program, which must answer as tron engine does", parseCommand)
	f.Limit = answerTime
	cli.Flag(cmd, &f.Limit, "answer-time", "DURATION", "the longest wait for one answer of --engine (default 10s)", cli.Duration)
}

func (f *programFlags) check() error {
	if f.Command == nil && f.Limit != answerTime {
		return cli.Usagef("answer-time", "it is for --engine")
	}
	return nil
}

func parseCommand(text string) ([]string, error) {
	words, err := shellquote.Split(text)
	if err != nil || len(words) == 0 {
		return nil, fmt.Errorf("%q is no command; check its quotes", text)
	}
	_, err = exec.LookPath(words[0])
	return words, err
}

// readCases returns the user's positions, each at every depth of --depth.
func (f *verifyFlags) readCases(cmd *cobra.Command) ([]bench.Case, error) {
	if f.cases.file != "" && f.depths.least == f.depths.most {
		f.cases.depth = f.depths.least
	}
	cases, err := f.cases.readWithDepths(cmd, depthOrDefault)
	if err != nil || f.depths.least == f.depths.most {
		return cases, err
	}
	var all []bench.Case
	for depth := f.depths.least; depth <= f.depths.most; depth++ {
		all = append(all, bench.AtDepth(cases, depth)...)
	}
	return all, nil
}

type depthRange struct{ least, most int }

var parseDepthRange = rangeOf(depthNumber)

// rangeOf returns a reader of one number, or of a range A..B.
func rangeOf(number func(string) (int, error)) func(string) (depthRange, error) {
	return func(text string) (depthRange, error) {
		first, last, isRange := strings.Cut(text, "..")
		if !isRange {
			last = first
		}
		least, leastErr := number(first)
		most, mostErr := number(last)
		if err := cmp.Or(leastErr, mostErr); err != nil {
			return depthRange{}, fmt.Errorf("%w, or a range as in 4..8", err)
		}
		if least > most {
			return depthRange{}, fmt.Errorf("%q is an empty range; put the lower number first", text)
		}
		return depthRange{least, most}, nil
	}
}
