// Package bench times a search, tunes it, and holds it to the simple implementation
// in package reference. Nothing is timed without being checked.
//
// Each job is a struct of settings with a method Run. The jobs are written in the packages
// below internal, whose documentation has all their fields.
package bench

import (
	"context"
	"io"

	"github.com/tron/tron/bench/internal/history"
	"github.com/tron/tron/bench/internal/outside"
	"github.com/tron/tron/bench/internal/scale"
	"github.com/tron/tron/bench/internal/timing"
	"github.com/tron/tron/bench/internal/trial"
	"github.com/tron/tron/bench/internal/tune"
	"github.com/tron/tron/bench/internal/verify"
	"github.com/tron/tron/bench/suite"
	"github.com/tron/tron/bitboard"
	"github.com/tron/tron/search"
)

// A Case is a position (Setup and Moves), a Depth to search it to, and perhaps the answer to Want.
type Case = trial.Case

// A Searcher is a search that can be verified, timed and compared: a [search.Engine], or the
// caller's own. Its one method is Search, as the engine has it. The result needs Best and Value.
type Searcher = trial.Searcher

// SearchFunc makes a [Searcher] of a func(p *bitboard.Position, depth int) (best bitboard.Move, value int).
type SearchFunc = trial.SearchFunc

// ErrWrong is wrapped by every error that reports a wrong result.
var ErrWrong = trial.ErrWrong

// ErrSkip is the error of a [Searcher] for a position that is beyond its means. A [Verification] counts it and goes on.
var ErrSkip = trial.ErrSkip

// Suite returns the 16 cases of the quick suite.
func Suite() []Case { return suite.Quick() }

// AtDepth returns cases at another depth, as for a search that cannot reach their own.
func AtDepth(cases []Case, depth int) (changed []Case) {
	for _, c := range cases {
		if c.Depth != depth {
			c.Depth, c.Want = depth, nil
		}
		changed = append(changed, c)
	}
	return changed
}

// A Verification holds the engine, or the search that NewSearcher makes, to the reference.
// It draws Count positions, or as many as Time allows, at depths from MinDepth to MaxDepth.
type Verification = verify.Verification

// Coverage counts what a [Verification] has checked.
type Coverage = verify.Coverage

// An Audit checks the result of one search, however deep, within a Time. It finds the value again
// by another road, and holds a sample of the search's own cuts to a plain alpha-beta.
type Audit = verify.Audit

// Findings say what an [Audit] has checked.
type Findings = verify.Findings

// Perft counts the leaves of the unpruned search tree below each move. A line ends
// at the depth, which is at least 1, or where the mover is shut in.
func Perft(ctx context.Context, p *bitboard.Position, depth int) (map[bitboard.Move]uint64, error) {
	return verify.Perft(ctx, p, depth)
}

// CheckPerft holds a program to [Perft]. On a difference it descends to the first move that differs.
func CheckPerft(ctx context.Context, program *Program, c Case) error {
	return verify.CheckPerft(ctx, program, c)
}

// A Benchmark times the engine, or a Searcher, on some Cases.
type Benchmark = timing.Benchmark

// A Report is the outcome of a [Benchmark]. Its method Write saves it as a bench file.
type Report = timing.Report

// ReadReport reads a bench file.
func ReadReport(r io.Reader) (*Report, error) { return timing.ReadReport(r) }

// A Change compares one benchmark in two reports. Its Verdict is "same", "faster", "slower" or "wrong".
type Change = timing.Change

// Compare says what got faster or slower by more than a tolerance, which is a share such as 0.1.
// The warnings say why the runs may not be comparable.
func Compare(old, new *Report, tolerance float64) (changes []Change, warnings []string) {
	return timing.Compare(old, new, tolerance)
}

// A Comparison times two searchers, Ours and Theirs, in alternation, until it can tell which is faster.
type Comparison = timing.Comparison

// Fresh is a [Searcher] that makes a new engine with these options for each search.
type Fresh = timing.Fresh

// An Outcome is the result of a [Comparison].
type Outcome = timing.Outcome

// A Ratio is the time or work of one side over that of the other, with its interval.
type Ratio = timing.Ratio

// An Ablation makes a [Comparison] for each technique of the search, with it and without.
type Ablation = timing.Ablation

// A History compares each of some commits with the first.
type History = history.History

// A Repository builds the commits of the git repository that holds the working folder.
type Repository = history.Repository

// Machine returns a line that tells this machine from others.
func Machine() string { return timing.Machine() }

// A Tuner finds the fastest kernel, table size, thread count and knobs.
type Tuner = tune.Tuner

// A Scaling measures what more threads gain on one search, or predicts it.
type Scaling = scale.Scaling

// A Program is a [Searcher] that asks an outside engine, which speaks as "tron engine" does.
type Program = outside.Program

// A Build is a [Searcher] that runs "tron search" of another executable.
type Build = outside.Build

// Flags returns the flags of the tron command that give an engine these options.
func Flags(o search.Options) string { return trial.Flags(o) }

// Interleaving returns the simulation that a seed stands for in the commands that repeat a mismatch.
func Interleaving(seed uint64) *search.Simulation { return verify.Interleaving(seed) }
