package journal

import (
	"bufio"
	"bytes"
	"context"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/tron/tron/tourney"
)

// Output is the file that a finished study leaves: a header, and then the results.
type Output struct {
	Name, Header string
	JobLines     int // the most lines that one result has; 0 for 1

	// Shown returns the part of a result that the file holds. If it is nil, that is all.
	Shown func(result []byte) []byte
}

func (o Output) path(dir string) string { return filepath.Join(dir, o.Name) }

// lines returns the most lines that the output of so many jobs has.
func (o Output) lines(jobs uint64) uint64 {
	return uint64(strings.Count(o.Header, "\n")) + jobs*uint64(max(o.JobLines, 1))
}

// write replaces the output, unless that would make it shorter.
func (o Output) write(ctx context.Context, dir string, results func(*bufio.Writer) error) error {
	path := o.path(dir)
	return withLock(ctx, dir, o.Name, func() error {
		draft, err := writeDraft(dir, path, func(w *bufio.Writer) error {
			_, _ = w.WriteString(o.Header) // The error stays with w.
			return results(w)
		})
		if err != nil {
			return err
		}
		lost, err := linesLost(ctx, path, draft)
		if err == nil && lost == 0 {
			return os.Rename(draft, path)
		}
		if err == nil {
			tourney.Noticef(ctx, "%s is left as it is, for it has %d more lines than the journals now give; "+
				"run the whole study to mend them, or move the file away", path, lost)
		}
		_ = os.Remove(draft) // The next draft takes its place in any case.
		return err
	})
}

// linesLost returns how many more lines a file has than its draft. A file of the
// draft's very size can have more only by damage, and so counts as having none.
func linesLost(ctx context.Context, path, draft string) (uint64, error) {
	old, err := os.Stat(path)
	if err != nil {
		return 0, nil
	}
	info, err := os.Stat(draft)
	if err != nil || info.Size() == old.Size() {
		return 0, err
	}
	before, err := countLines(ctx, path)
	if err != nil {
		return 0, err
	}
	after, err := countLines(ctx, draft)
	return before - min(before, after), err
}

// countLines returns the lines of a file, or 0 if there is no such file.
func countLines(ctx context.Context, path string) (lines uint64, err error) {
	if _, err := os.Stat(path); os.IsNotExist(err) {
		return 0, nil
	}
	file, err := openRegular(path)
	if err != nil {
		return 0, err
	}
	defer file.Close()
	buffer := make([]byte, 1<<18)
	for ctx.Err() == nil {
		n, err := file.Read(buffer)
		lines += uint64(bytes.Count(buffer[:n], []byte{'\n'}))
		if err == io.EOF {
			return lines, nil
		} else if err != nil {
			return 0, err
		}
	}
	return 0, ctx.Err()
}
