package history

import (
	"bytes"
	"context"
	"crypto/sha256"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"
)

// A Repository builds the commits of the git repository that holds the working folder. It
// only reads from git, and builds in the user's cache.
type Repository struct {
	Notice func(string) // is told of what takes long, and of what is left out

	top       string
	cache     string
	toolchain string // all that a build depends on, besides its commit
}

// A Commit is named by its whole hash.
type Commit struct{ Hash, Subject string }

// Short returns the start of the hash.
func (c Commit) Short() string { return c.Hash[:7] }

// Open finds the repository. It comes before all other methods.
func (r *Repository) Open(ctx context.Context) (err error) {
	r.top, err = run(ctx, "", "git", "rev-parse", "--show-toplevel")
	if err != nil {
		return err
	}
	r.toolchain, err = run(ctx, r.top, "go", "env", "GOVERSION", "GOOS", "GOARCH", "GOAMD64", "GOARM64", "GOEXPERIMENT", "GOFLAGS")
	if err != nil {
		return err
	}
	cache, err := os.UserCacheDir()
	r.cache = filepath.Join(cache, "tron", "builds")
	return err
}

// Commit returns the commit that a revision names.
func (r *Repository) Commit(ctx context.Context, revision string) (Commit, error) {
	hash, err := run(ctx, r.top, "git", "rev-parse", "--verify", "--end-of-options", revision+"^{commit}")
	if err != nil || strings.HasPrefix(hash, "^") {
		return Commit{}, fmt.Errorf("%q is no commit of %s", revision, r.top)
	}
	commits, err := r.list(ctx, "--max-count=1", hash)
	if err != nil {
		return Commit{}, err
	}
	return commits[0], nil
}

// Range returns A and the commits of "A..B", oldest first. A merge counts as one commit.
func (r *Repository) Range(ctx context.Context, text string) ([]Commit, error) {
	from, to, _ := strings.Cut(strings.TrimSpace(text), "..")
	if from == "" || !strings.Contains(text, "..") || strings.HasPrefix(to, ".") {
		return nil, fmt.Errorf("%q is not allowed; give two revisions, as in HEAD~10..HEAD", text)
	}
	if to == "" {
		to = "HEAD"
	}
	first, err := r.Commit(ctx, from)
	if err != nil {
		return nil, err
	}
	last, err := r.Commit(ctx, to)
	if err != nil {
		return nil, err
	}
	later, err := r.list(ctx, "--first-parent", "--reverse", first.Hash+".."+last.Hash)
	if err == nil && len(later) == 0 {
		err = fmt.Errorf("%q is an empty range; give the older revision first", text)
	}
	return append([]Commit{first}, later...), err
}

func (r *Repository) list(ctx context.Context, args ...string) (commits []Commit, err error) {
	text, err := run(ctx, r.top, "git", append([]string{"rev-list", "--pretty=oneline"}, args...)...)
	for line := range strings.Lines(text) {
		hash, subject, _ := strings.Cut(strings.TrimSpace(line), " ")
		commits = append(commits, Commit{hash, subject})
	}
	return commits, err
}

// Build returns the path of a commit's tron. Commits that differ only in what is not
// compiled give the same bytes.
func (r *Repository) Build(ctx context.Context, c Commit) (string, error) {
	path := filepath.Join(r.cache, fmt.Sprintf("%s-%s.exe", c.Hash, digest(r.toolchain)))
	if _, err := os.Stat(path); err == nil {
		return path, nil
	}
	r.Notice(fmt.Sprintf("building %s %s", c.Short(), c.Subject))
	if err := os.MkdirAll(r.cache, 0o777); err != nil {
		return "", err
	}
	work, err := os.MkdirTemp(r.cache, "work-")
	if err != nil {
		return "", err
	}
	defer os.RemoveAll(work)
	source, archive, built := filepath.Join(work, "source"), filepath.Join(work, "source.tar"), filepath.Join(work, "tron.exe")
	if _, err := run(ctx, r.top, "git", "archive", "--prefix=source/", "--output="+archive, c.Hash); err != nil {
		return "", err
	}
	if _, err := run(ctx, work, "tar", "-xf", archive); err != nil {
		return "", err
	}
	if _, err := run(ctx, source, "go", "build", "-trimpath", "-buildvcs=false", "-ldflags=-buildid=", "-o", built, "./cmd/tron"); err != nil {
		return "", fmt.Errorf("it does not build: %w", err)
	}
	return path, os.Rename(built, path) // So the cache never holds half a build.
}

func digest(text string) string { return fmt.Sprintf("%.8x", sha256.Sum256([]byte(text))) }

// run returns the output of a tool. Its error has the start of the tool's own words.
func run(ctx context.Context, dir, tool string, args ...string) (string, error) {
	var stderr bytes.Buffer
	cmd := exec.CommandContext(ctx, tool, args...)
	cmd.Dir, cmd.Stderr, cmd.WaitDelay = dir, &stderr, 200*time.Millisecond
	cmd.Env = append(cmd.Environ(), "GOWORK=off")
	cmd.Cancel = func() error { return cmd.Process.Signal(os.Interrupt) } // Then go removes its own work folder.
	out, err := cmd.Output()
	switch {
	case ctx.Err() != nil:
		return "", ctx.Err()
	case err != nil && stderr.Len() > 0:
		return "", fmt.Errorf("%s %s: %.300s", tool, args[0], strings.Join(strings.Fields(stderr.String()), " "))
	}
	return strings.TrimSpace(string(out)), err
}
