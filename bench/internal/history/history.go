// Package history builds the commits of a repository, and tracks speed across them.
package history

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"

	"github.com/tron/tron/bench/internal/outside"
	"github.com/tron/tron/bench/internal/timing"
	"github.com/tron/tron/bench/internal/trial"
	"github.com/tron/tron/bench/suite"
	"github.com/tron/tron/search"
)

// History compares each of some commits with the first that builds.
type History struct {
	Repository *Repository
	Commits    []Commit
	Comparison timing.Comparison // without its searchers
	Options    search.Options

	findings map[string]finding // by the digests of both builds
	file     string             // that keeps them until the run is finished
}

// A finding is what is kept of a comparison.
type finding struct {
	Ratio   timing.Ratio
	Verdict string
}

// A Point is the speed of one commit. Above 1, it is faster.
type Point struct {
	Commit
	Ratio timing.Ratio // beside the first commit

	// Change is "faster" or "slower" if the speed changed at this commit, and "too noisy to tell"
	// if it may have. Step is then its speed beside the point before.
	Change string
	Step   timing.Ratio

	path, digest string // of its build
}

// Skipped is a commit that has no point.
type Skipped struct {
	Commit
	Reason error
	Failed bool // it builds and starts, but its comparison failed
}

// Run returns a point for each commit that can be measured. After an interruption it goes on
// from the comparisons that it had finished.
func (h History) Run(ctx context.Context) (points []Point, skipped []Skipped, err error) {
	h.resume()
	if c := &h.Comparison; !c.Work { // Steps within the tolerance are not named, so half of it is precise enough.
		c.Enough = timing.Within(c.Tolerance/2, len(c.Images))
	}
	for _, commit := range h.Commits {
		p, err := h.build(ctx, commit)
		built := err == nil
		if built {
			err = h.measure(ctx, &p, points)
		}
		switch {
		case ctx.Err() != nil:
			h.Repository.Notice("stopped; the same command goes on from here")
			return nil, nil, ctx.Err()
		case err != nil:
			h.Repository.Notice(fmt.Sprintf("skipping %s: %v", commit.Short(), err))
			skipped = append(skipped, Skipped{commit, err, built})
		default:
			points = append(points, p)
		}
	}
	_ = os.Remove(h.file) // There may be none.
	if len(points) == 0 {
		return nil, skipped, errors.New("no commit could be built and run")
	}
	return points, skipped, nil
}

// build also tries a small search, so that a commit from before a flag is not blamed on the others.
func (h History) build(ctx context.Context, c Commit) (Point, error) {
	path, err := h.Repository.Build(ctx, c)
	if err != nil {
		return Point{}, err
	}
	program, err := os.ReadFile(path)
	if err != nil {
		return Point{}, err
	}
	small := h.cases()[0]
	small.Depth, small.Want = 1, nil
	try := timing.Comparison{Ours: h.searcher(path), Theirs: h.searcher(path), Cases: []trial.Case{small}, Time: h.Comparison.Time}
	try.Enough = func(*timing.Outcome) bool { return true }
	_, err = try.Run(ctx)
	return Point{Commit: c, path: path, digest: digest(string(program))}, err
}

// measure names a change only if a comparison with the point before bears it out. The
// difference of two ratios has the noise of both, and only says where to look.
func (h History) measure(ctx context.Context, p *Point, earlier []Point) error {
	if len(earlier) == 0 {
		p.Ratio = level.Ratio
		return nil
	}
	overall, err := h.compare(ctx, *p, earlier[0])
	p.Ratio = overall.Ratio
	before := earlier[len(earlier)-1]
	if err != nil || math.Abs(math.Log(p.Ratio.Mean/before.Ratio.Mean)) <= h.Comparison.Tolerance/2 {
		return err
	}
	step, err := h.compare(ctx, *p, before)
	inDoubt := step.Verdict == timing.Noisy && math.Abs(math.Log(step.Ratio.Mean)) > math.Log1p(h.Comparison.Tolerance)
	if step.Verdict == timing.Faster || step.Verdict == timing.Slower || inDoubt {
		p.Change, p.Step = step.Verdict, step.Ratio
	}
	return err
}

// level is the finding on a build and itself.
var level = finding{timing.Ratio{Mean: 1, Low: 1, High: 1}, timing.Same}

func (h History) compare(ctx context.Context, ours, theirs Point) (finding, error) {
	if ours.digest == theirs.digest {
		return level, nil
	}
	key := ours.digest + " " + theirs.digest
	if found, ok := h.findings[key]; ok {
		return found, nil
	}
	h.Repository.Notice(fmt.Sprintf("comparing %s with %s", ours.Short(), theirs.Short()))
	c := h.Comparison
	c.Ours, c.Theirs = h.searcher(ours.path), h.searcher(theirs.path)
	out, err := c.Run(ctx)
	if err != nil {
		return finding{}, err
	}
	h.findings[key] = finding{out.Geomean, out.Verdict}
	if err := h.save(); err != nil {
		h.Repository.Notice(fmt.Sprint("this comparison would be made again after an interruption: ", err))
	}
	return h.findings[key], nil
}

func (h History) searcher(path string) trial.Searcher {
	return outside.Build{Path: path, Options: h.Options}
}

func (h History) cases() []trial.Case {
	if len(h.Comparison.Cases) == 0 {
		return suite.Quick()
	}
	return h.Comparison.Cases
}

// resume reads the findings of an unfinished run that asked the same on this machine.
func (h *History) resume() {
	c := h.Comparison
	question := fmt.Sprintln(timing.Machine(), c.Only, c.Time, c.Tolerance, c.Images, c.Work)
	for _, named := range h.cases() {
		question += fmt.Sprintln(named.Name, trial.Command(named, h.Options))
	}
	h.file = filepath.Join(h.Repository.cache, "unfinished-1-"+digest(question)+".json")
	text, _ := os.ReadFile(h.file)
	if json.Unmarshal(text, &h.findings) != nil || h.findings == nil { // Without the file, all is measured.
		h.findings = map[string]finding{}
	}
}

func (h History) save() error {
	text, err := json.Marshal(h.findings)
	if err != nil {
		return err
	}
	if err := os.WriteFile(h.file+".new", text, 0o666); err != nil {
		return err
	}
	return os.Rename(h.file+".new", h.file)
}
