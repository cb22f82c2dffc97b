// Package report reads the results of games and censuses, and sums them up.
//
// Rows stream through a tally whose size depends only on the kinds of game. The text
// of a summary and of an error holds no control characters. A summary's Write methods
// leave it to the writer to keep an error, as a [bufio.Writer] does.
package report

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tron/tron/internal/sheet"
	"github.com/tron/tron/tourney"
	"github.com/tron/tron/tourney/internal/journal"
)

// Options are the surroundings of a reading.
type Options struct {
	Stdin    io.Reader         // what the path "-" reads; nil for the standard input
	Progress func(rows uint64) // may be nil
	OnFile   func(path string) // is told of each file that the figures rest on; may be nil

	// By names the fields for [Summary.Groups] and for comparisons: size, depths, solo-depth,
	// coalition-depth, members, first or distance.
	By []string

	// Where holds conditions on those fields, such as size=7..9 or first=solo. Only the games
	// that meet them all are counted.
	Where []string

	// Against is another study, to compare with start by start, and AgainstWhere picks among its
	// games. Unlike the others, those are kept in memory.
	Against, AgainstWhere []string

	// Tidy, if not nil, is sent a CSV table with a row for each game, as the games are read.
	Tidy io.Writer
}

// A reader goes through files and folders.
type reader struct {
	Options
	ctx       context.Context
	tally     *tally
	censuses  []censusCounts
	lines     uint64 // read so far
	seen      fileSet
	seeds     map[uint64]string   // the sweep that first had each
	ways      string              // in which the players of the first sweep take turns
	namesakes map[string][]string // the bots that have come up, by their names
	notes     notes

	by       grouping
	groups   map[facet]*counter
	baseline *baseline // nil without another study
	perfect  []*perfectPlay
	tidy     tidyTable
}

// Read sums up result files, folders of them, and the folders of sweeps and
// censuses. A fault in them matches [tourney.ErrRefused].
func Read(ctx context.Context, paths []string, o Options) (*Summary, error) {
	var damage []string
	r := newReader(tourney.WithNotice(ctx, func(text string) {
		if !slices.Contains(damage, text) { // A census may be read twice.
			damage = append(damage, text)
		}
	}), o)
	s, err := r.read(paths)
	if err != nil {
		for _, text := range damage {
			tourney.Noticef(ctx, "%s", text)
		}
		return nil, plainError{err}
	}
	r.notes.lines = append(damage, r.notes.lines...)
	s.Notes = r.notes.list()
	if r.tally.rows > 0 && s.Games == 0 {
		return nil, journal.RefuseField("where", "none of the %d games meets every condition", r.tally.rows)
	}
	if s.Games == 0 && (len(s.Censuses) == 0 || o.Tidy != nil) {
		reasons := append([]string{"found no games in " + strings.Join(s.Paths, ", ")}, s.Notes...)
		return nil, journal.Refuse("%s", strings.Join(reasons, "; "))
	}
	return s, nil
}

func newReader(ctx context.Context, o Options) *reader {
	return &reader{
		Options: o, ctx: ctx, tally: newTally(), censuses: []censusCounts{}, seen: fileSet{}, seeds: map[uint64]string{},
		namesakes: map[string][]string{}, groups: map[facet]*counter{}, tidy: tidyTable{w: o.Tidy},
	}
}

// isResultFile reports whether a file in a folder is read, by its name.
func isResultFile(path string) bool {
	extension := strings.ToLower(filepath.Ext(path))
	return extension == ".csv" || extension == ".tsv"
}

// path reads a file or a folder that the user named, or that a folder holds.
func (r *reader) path(path string, named bool) error {
	if err := r.ctx.Err(); err != nil {
		return err
	}
	if named && path == "-" {
		r.tally.begin(design{})
		in := cmp.Or[io.Reader](r.Stdin, os.Stdin)
		return r.stream("standard input", func() (io.ReadCloser, error) { return io.NopCloser(in), nil })
	}
	info, err := os.Stat(path)
	switch {
	case !named && (err != nil || !info.IsDir()) && !isResultFile(path):
		r.notes.add(otherFiles, path)
	case errors.Is(err, fs.ErrNotExist):
		return journal.Refuse("%s: there is no such file or folder", path)
	case err != nil:
		return err
	case !named && !info.IsDir() && !info.Mode().IsRegular():
		r.notes.add(otherFiles, path)
	case !r.seen.add(info):
		r.notes.add(reachedTwice, path)
	case info.IsDir():
		return r.folder(path, named)
	case named:
		return r.namedFile(path)
	default:
		return r.file(path, design{})
	}
	return nil
}

// A fileSet holds files, whatever the paths and links to them. Only those of one size and time are compared.
type fileSet map[[2]int64][]fs.FileInfo

// add reports whether a file is new.
func (s fileSet) add(info fs.FileInfo) bool {
	key := [2]int64{info.Size(), info.ModTime().UnixNano()}
	if slices.ContainsFunc(s[key], func(other fs.FileInfo) bool { return os.SameFile(info, other) }) {
		return false
	}
	s[key] = append(s[key], info)
	return true
}

func (r *reader) folder(dir string, named bool) error {
	own, err := r.study(dir, named)
	if err != nil {
		return err
	}
	entries, err := os.ReadDir(dir)
	if err != nil {
		return err
	}
	for _, entry := range entries {
		path := filepath.Join(dir, entry.Name())
		switch {
		case own[entry.Name()]:
		case strings.HasPrefix(entry.Name(), "."):
			r.notes.add(otherFiles, path)
		case own != nil && !entry.IsDir(): // most likely made from the study's own games
			r.notes.add(besideStudy, path)
		default:
			if err := r.path(path, false); err != nil {
				return err
			}
		}
	}
	return nil
}

func (r *reader) uses(paths ...string) {
	for _, path := range paths {
		if r.OnFile != nil {
			r.OnFile(path)
		}
	}
}

func (r *reader) file(path string, d design) error {
	r.tally.begin(d)
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return r.stream(path, func() (io.ReadCloser, error) { return os.Open(path) })
	}
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	r.uses(path)
	return r.rows(path, file)
}

// stream reads a pipe or a terminal. Opening or reading one may wait for ever, so that
// happens on a goroutine that the end of the context leaves behind.
func (r *reader) stream(name string, open func() (io.ReadCloser, error)) error {
	in, out := io.Pipe()
	defer in.Close()
	defer context.AfterFunc(r.ctx, func() { out.CloseWithError(r.ctx.Err()) })()
	go func() {
		from, err := open()
		if err == nil {
			defer from.Close()
			_, err = io.Copy(out, from)
		}
		out.CloseWithError(err)
	}()
	return r.rows(name, in)
}

// rows counts the games of a result file.
func (r *reader) rows(name string, text io.Reader) error {
	lines, d, games := sheet.NewLines(text), new(decoder), 0
	for lines.Next() {
		isGame, err := d.decode(lines.Bytes())
		if err != nil && lines.Err() == nil { // else a failed read has cut the line short
			return journal.Refuse("%s: line %d: %w", name, lines.Number, err)
		}
		if isGame {
			if err := r.tally.add(&d.row); err != nil {
				return journal.Refuse("%s: %w", name, err)
			}
			games++
		}
		if err := r.tick(); err != nil {
			return err
		}
	}
	switch err := lines.Err(); {
	case errors.Is(err, sheet.ErrLongLine):
		return journal.Refuse("%s: %w", name, err)
	case err != nil:
		return fmt.Errorf("%s: %w", name, err)
	case !d.begun && len(d.titles) > 0:
		return journal.Refuse("%s: line %d: %.60q is not a result row, and the file has none", name, d.titleLine, d.titles[0])
	case games == 0:
		r.notes.add(emptyFiles, name)
	}
	return nil
}

// tick counts a line, and now and then shows progress and looks for a signal.
func (r *reader) tick() error {
	r.lines++
	if r.lines%1024 != 0 {
		return nil
	}
	if r.Progress != nil {
		r.Progress(r.lines)
	}
	return cmp.Or(r.ctx.Err(), r.tidy.err) // Nobody waits for the rest of a table whose pipe has closed.
}
